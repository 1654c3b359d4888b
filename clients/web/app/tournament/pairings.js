// Games as rows: those of a round, and those of one entrant.
import { sidesOf } from "../core/games.js";
import { isDeleted, nameOf } from "../core/names.js";
import { profilePath } from "../core/router.js";
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { button, empty, iconButton, problem, spinner } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { list, row } from "../ui/list.js";
import { plainName } from "../ui/player.js";
import { classes, div, link, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { useWhole } from "./follow.js";
import { askToRemove, openCorrection } from "./organiser.js";
import { outingsByPlayer } from "./results.js";
import { tiebreaksOf } from "./standings.js";

/** Of an entrant's games in a long arena, the latest. */
const MOST_GAMES_SHOWN = 100;

/**
 * @param {Contest} contest
 * @param {Seat} seat
 */
export function sideDot({ options }, seat) {
  const side = sidesOf(options)[seat];
  return h("span", { class: `dot ${side}`, role: "img", "aria-label": t(`side.${side}`) });
}

/** @param {Wire.Pairing} pairing */
function scoreOf({ match, points, second }) {
  if (points) return second ? points.join("–") : `+${points[0]}`;
  return match ? t("gameRunning") : "–";
}

/** @param {Wire.Pairing} pairing */
export const remarkOn = ({ corrected, forfeit }) =>
  corrected ? t("corrected") : forfeit ? t("byForfeit") : "";

/**
 * @param {Contest} contest
 * @param {Fixture} fixture
 * @param {{label: Children, manages: boolean}} look
 */
function gameRow(contest, fixture, { label, manages }) {
  const { number, first, second, match, points } = fixture;
  const players = [first, second].map((id) => (id ? contest.playerOf(id) : null));
  /** @param {Seat} seat @param {number} index */
  const side = (seat, index) =>
    span(
      classes("side", seat, second && points?.[index] === 2 && "winner"),
      second && sideDot(contest, seat),
      players[index] ? plainName(players[index]) : span("hint", t("bye")),
    );
  const score = span(
    classes("verdict", match && !points && "going"),
    scoreOf(fixture),
    span("remark", remarkOn(fixture)),
  );
  const cells = [span("number", label), side("first", 0), score, side("second", 1)];
  const correct = `${t("correctResult")}: ${players.map(nameOf).join(" – ")}`;
  return row(
    String(number),
    classes(players.some(isMe) && "mine"),
    match ? link("fixture", `m/${match}`, cells) : div("fixture", cells),
    manages &&
      span("mend", points && second && iconButton("edit", correct, () => openCorrection(contest, fixture))),
  );
}

/**
 * @param {Contest} contest
 * @param {(Fixture & {label: Children})[]} fixtures
 * @param {boolean} manages
 */
export const gameList = (contest, fixtures, manages) =>
  list(
    "fixtures",
    fixtures.map((fixture) => gameRow(contest, fixture, { label: fixture.label, manages })),
    empty(t("noGamesYet")),
  );

/** @param {{contest: Contest, standing: Wire.Standing, manages: boolean}} props */
function Entrant({ contest, standing, manages }) {
  const { player, rank, points, seed, state, tiebreaks } = standing;
  const { whole, failure } = useWhole(contest, contest.round > 0);
  const figures = [
    ...(contest.round > 0
      ? [
          [t("place"), rank],
          [t("points"), points],
        ]
      : []),
    ...tiebreaksOf(contest).map((name) => [t(`tiebreak.${name}`), tiebreaks[name]]),
    [t("seed"), seed],
  ];
  const fixtures = (whole && outingsByPlayer(whole).get(player.id))?.map(({ fixture }, index) => ({
    ...fixture,
    label: contest.options.format === "arena" ? index + 1 : fixture.round,
  }));
  return [
    h(
      "dl",
      { class: "figures" },
      figures.map(([name, value]) => div("", h("dt", null, name), h("dd", null, value))),
    ),
    problem(failure),
    contest.round > 0 &&
      (whole ? gameList(whole, fixtures?.slice(-MOST_GAMES_SHOWN) ?? [], manages) : !failure && spinner()),
    div(
      "buttons even",
      !isDeleted(player) && link("button", profilePath(player), t("toProfile")),
      manages &&
        contest.status !== "finished" &&
        state !== "removed" &&
        button(t("removeEntrant"), () => askToRemove(contest, player), { kind: "danger" }),
    ),
  ];
}

/**
 * @param {Contest} contest
 * @param {Wire.Standing} standing
 * @param {boolean} manages
 */
export const openEntrant = (contest, standing, manages) =>
  openDialog(
    () => nameOf(standing.player),
    () => h(Entrant, { contest, standing, manages }),
  );
