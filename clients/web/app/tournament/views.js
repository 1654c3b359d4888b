// The card with the standings, the pairings, and the crosstable or bracket, a page at a time.
import { nameOf } from "../core/names.js";
import { isMe } from "../core/store.js";
import { language, t } from "../core/text.js";
import { bareField, Choice, empty, iconButton, problem, Select, spinner } from "../ui/controls.js";
import { useRedraw, useStateFor } from "../ui/hooks.js";
import { div, h2, p, section, span } from "../ui/tags.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Bracket } from "./bracket.js";
import { crosstable } from "./crosstable.js";
import { useWhole } from "./follow.js";
import { gameList, openEntrant } from "./pairings.js";
import { fixturesOf, isLeague } from "./results.js";
import { rankingExplained, standingsTable } from "./standings.js";
import { roundName } from "./words.js";

/** As many as a crowd's message holds, so the first page needs no fetch. */
const PAGE_ROWS = 32;
/** The largest league. */
const MOST_IN_CROSSTABLE = 101;
const BRACKET_ROUNDS = 6;

/** The view stands in the address, so that Back from a game returns to it. */
function useAddress() {
  const [, redraw] = useRedraw();
  const address = new URL(location.href);
  /** @param {string} name @param {string} value an empty one is left out */
  function set(name, value) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
    history.replaceState(null, "", address);
    redraw();
  }
  return { asked: address.searchParams, set };
}

/** With the one that opens first at the front. @param {Contest} contest */
function viewsOf({ options, round, entrants, partial }) {
  if (!round) return [["standings", t("entrants")]];
  const common = [
    ["standings", t("standings")],
    ["pairings", t(options.format === "arena" ? "arenaGames" : "pairings")],
  ];
  const drawn =
    options.format === "knockout"
      ? [["bracket", t("bracket")]]
      : options.format === "round_robin" && entrants <= MOST_IN_CROSSTABLE
        ? [["crosstable", t("crosstable")]]
        : [];
  const leads = !partial && (options.format === "knockout" || isLeague(options));
  return leads ? [...drawn, ...common] : [...common, ...drawn];
}

/**
 * @param {number} page
 * @param {number} count
 * @param {(page: number) => void} turn
 */
function pager(page, count, turn) {
  const [from, to] = [page * PAGE_ROWS + 1, Math.min((page + 1) * PAGE_ROWS, count)];
  return div(
    "row pager",
    iconButton("previous", t("previousPage"), () => turn(page - 1), { disabled: page === 0 }),
    h("span", { class: "hint", role: "status" }, t("rowsShown", { from: Math.min(from, to), to, count })),
    iconButton("next", t("nextPage"), () => turn(page + 1), { disabled: to >= count }),
  );
}

/**
 * A round's games by board, or all of an arena's with the latest first.
 * @param {Contest} contest
 * @param {number} round
 */
function gamesIn(contest, round) {
  const games = fixturesOf(contest)
    .filter((fixture) => fixture.round === round)
    .map((fixture, index) => ({ ...fixture, label: index + 1 }));
  return contest.options.format === "arena" ? games.reverse() : games;
}

/** @param {{contest: Contest, own: Wire.Standing | null | undefined, manages: boolean}} props */
export function Views({ contest: live, own, manages }) {
  const { asked, set } = useAddress();
  const views = viewsOf(live);
  const [view] = views.find(([name]) => name === asked.get("view")) ?? views[0];
  const chosen = Number(asked.get("round"));
  const round = live.rounds[chosen - 1] ? chosen : live.round;
  const [query, setQuery] = useState("");
  const sought = query.trim().toLowerCase();
  const [turnedTo, turn] = useStateFor(`${view}/${view === "pairings" && round}/${sought}`, 0);
  const wantsWhole = view !== "standings" || turnedTo > 0 || Boolean(sought);
  const { whole, failure } = useWhole(live, wantsWhole);
  const contest = wantsWhole ? whole : live;

  /** @param {Contest} shown */
  function contents(shown) {
    if (view === "bracket")
      return { count: 0, page: 0, body: h(Bracket, { contest: shown, mostRounds: BRACKET_ROUNDS }) };
    const fits = (/** @type {Wire.Player} */ player) => nameOf(player).toLowerCase().includes(sought);
    const onPick = (/** @type {Wire.Standing} */ standing) => openEntrant(shown, standing, manages);
    const games =
      view === "pairings" &&
      gamesIn(shown, round).filter(({ first, second }) =>
        [first, second].some((id) => id && fits(shown.playerOf(id))),
      );
    const standings = shown.standings.filter(({ player }) => fits(player));
    const count = games ? games.length : shown.partial ? shown.entrants : standings.length;
    const page = Math.max(0, Math.min(turnedTo, Math.ceil(count / PAGE_ROWS) - 1));
    const range = [page * PAGE_ROWS, (page + 1) * PAGE_ROWS];
    if (!count)
      return { count, page, body: empty(sought ? t("nobodyFits") : t(games ? "noGamesYet" : "noEntrants")) };
    if (games) return { count, page, body: gameList(shown, games.slice(...range), manages) };
    const rows = standings.slice(...range);
    if (view === "crosstable") return { count, page, body: crosstable(shown, rows, onPick) };
    // The reader's own line is on every page.
    if (own && !sought && !rows.some(({ player }) => isMe(player)))
      rows[own.rank < rows[0]?.rank ? "unshift" : "push"](own);
    return { count, page, body: standingsTable(shown, rows, onPick) };
  }

  // Each move on a small board redraws the page.
  const drawn = useMemo(
    () => contest && contents(contest),
    [contest, view, round, sought, turnedTo, own, manages, language()],
  );
  const isLong =
    view !== "bracket" && (live.entrants > PAGE_ROWS || Boolean(sought) || (drawn?.count ?? 0) > PAGE_ROWS);
  const rounds = view === "pairings" && live.rounds.length > 1;
  const corrected =
    view !== "pairings" && view !== "standings" && contest?.rounds.flat().some((game) => game.corrected);
  return section(
    "card views",
    h2(
      views.length > 1 ? "spoken" : "",
      t(live.round ? "tournamentResults" : "entrants"),
      span("count", live.entrants),
    ),
    views.length > 1 &&
      h(Choice, {
        label: t("tournamentResults"),
        options: views,
        value: view,
        onChange: (name) => set("view", name),
      }),
    (rounds || isLong) &&
      div(
        "row wrap finder",
        rounds &&
          h(Select, {
            label: t("round"),
            options: live.rounds.map((_, index) => [String(index + 1), roundName(live, index + 1)]),
            value: String(round),
            onChange: (picked) => set("round", Number(picked) === live.round ? "" : picked),
          }),
        isLong &&
          bareField(t("findEntrant"), {
            type: "search",
            required: false,
            value: query,
            onInput: (event) => setQuery(event.currentTarget.value),
          }),
        isLong && pager(drawn?.page ?? turnedTo, drawn?.count ?? live.entrants, turn),
      ),
    problem(failure),
    drawn ? drawn.body : !failure && spinner(),
    corrected && p("hint", `* ${t("corrected")}`),
    live.round > 0 && view !== "pairings" && rankingExplained(live),
  );
}
