// The standings, and the podium at the end.
import { nameOf } from "../core/names.js";
import { isMe } from "../core/store.js";
import { hasText, t } from "../core/text.js";
import { disclosure } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { plainName } from "../ui/player.js";
import { classes, div, li, p, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { outingsByPlayer } from "./results.js";
import { outcomeName } from "./words.js";

/** In the order in which they count, which the keys of a JSON object do not keep. */
const TIEBREAKS = ["buchholz", "buchholz_cut", "sonneborn_berger", "direct", "wins"];
const LATEST_RESULTS = 11;
const NAMES_ON_A_STEP = 3;

/** @param {Contest} contest */
export const tiebreaksOf = ({ standings, status }) =>
  status === "open" ? [] : TIEBREAKS.filter((name) => name in (standings[0]?.tiebreaks ?? {}));

/**
 * @param {Contest} contest
 * @param {Wire.Standing} standing
 * @param {(standing: Wire.Standing) => void} [onPick]
 */
export function entrantName({ options }, standing, onPick) {
  const { player, state } = standing;
  const name = plainName(player);
  return span(
    "player",
    onPick ? h("button", { type: "button", class: "entrant", onClick: () => onPick(standing) }, name) : name,
    player.bot && span("badge", t("bot")),
    options.rated && span("rating", player.rating),
    state !== "active" && span("badge", t(`entrantIs.${state}`)),
  );
}

/** The entrant's own page of games says the same in words. @param {Outing[]} outings */
const scoreSheet = (outings) =>
  h(
    "span",
    { class: "sheet", "aria-hidden": true },
    outings
      .filter(({ fixture }) => fixture.match || fixture.points)
      .slice(-LATEST_RESULTS)
      .map(({ points }) => span(`tally ${outcomeName(points)}`, points ?? "•")),
  );

/**
 * @param {Contest} contest
 * @param {Wire.Standing[]} rows
 * @param {(standing: Wire.Standing) => void} [onPick]
 */
export function standingsTable(contest, rows, onPick) {
  const begun = contest.round > 0;
  const tiebreaks = begun ? tiebreaksOf(contest) : [];
  const outings = begun && !contest.partial ? outingsByPlayer(contest) : null;
  /** @param {string} kind @param {string} short @param {string} name */
  const head = (kind, short, name) =>
    h(
      "th",
      { scope: "col", class: kind },
      h("abbr", { title: name, "aria-hidden": true }, short),
      span("spoken", name),
    );
  const line = (/** @type {Wire.Standing} */ standing) =>
    h(
      "tr",
      { key: standing.player.id, class: classes(isMe(standing.player) && "mine") },
      h("td", { class: "rank" }, begun ? standing.rank : standing.seed),
      h(
        "th",
        { scope: "row" },
        div(
          "row",
          entrantName(contest, standing, onPick),
          outings && scoreSheet(outings.get(standing.player.id) ?? []),
        ),
      ),
      begun && h("td", { class: "points" }, standing.points),
      tiebreaks.map((name) => h("td", { class: "tiebreak" }, standing.tiebreaks[name])),
    );
  return h(
    "table",
    { class: "ranking", "aria-label": t(begun ? "standings" : "entrants") },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        head("rank", "#", t(begun ? "place" : "seed")),
        h("th", { scope: "col" }, t("name")),
        begun && head("points", t("pointsShort"), t("points")),
        tiebreaks.map((name) => head("tiebreak", t(`tiebreakShort.${name}`), t(`tiebreak.${name}`))),
      ),
    ),
    h("tbody", null, rows.map(line)),
  );
}

/** @param {Contest} contest */
export function rankingExplained(contest) {
  const { format } = contest.options;
  const meanings = tiebreaksOf(contest).map((name) =>
    div(
      "",
      h("dt", null, `${t(`tiebreak.${name}`)} (${t(`tiebreakShort.${name}`)})`),
      h("dd", null, t(`tiebreakHelp.${name}`)),
    ),
  );
  return disclosure(
    t("howRanked"),
    p("hint", t(hasText(`ranking.${format}`) ? `ranking.${format}` : "ranking.points")),
    meanings.length > 0 && h("dl", { class: "hint meanings" }, meanings),
  );
}

/** Those whom nothing parts share a step. @param {Contest} contest */
export function podium({ status, cancelled, standings, options }) {
  if (status !== "finished" || cancelled) return null;
  const steps = [1, 2, 3].map((place) => {
    const here = standings.filter(({ rank }) => rank === place);
    const unnamed = here.length - NAMES_ON_A_STEP;
    return (
      here.length > 0 &&
      li(
        `place-${place}`,
        span("spoken", t("placeNumber", { rank: place })),
        icon("trophy"),
        here
          .slice(0, NAMES_ON_A_STEP)
          .map(({ player }) => h("bdi", { class: "name", title: nameOf(player) }, nameOf(player))),
        unnamed > 0 && span("hint", `+${unnamed}`),
        div(
          "step",
          h("strong", { "aria-hidden": true }, place),
          options.format !== "knockout" && span("", t("pointCount", { points: here[0].points })),
        ),
      )
    );
  });
  return h("ol", { class: "podium", "aria-label": t("podium") }, steps);
}
