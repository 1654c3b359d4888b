// A tournament's games as small boards, which follow the rounds.
import { MiniBoard } from "../boards/mini.js";
import { gameEntry, startOf } from "../core/games.js";
import { release } from "../core/matches.js";
import { nameOf } from "../core/names.js";
import { tell } from "../core/socket.js";
import { isMe, store } from "../core/store.js";
import { language, SECOND, t } from "../core/text.js";
import { SmallClock } from "../hall/live.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { list } from "../ui/list.js";
import { plainName } from "../ui/player.js";
import { div, span } from "../ui/tags.js";
import { useEffect, useMemo, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { sideDot } from "./pairings.js";
import { fixturesOf, isRunning } from "./results.js";
import { outcomeName } from "./words.js";

/** Bots end games faster than anyone could look at them. */
const CHANGE_BOARDS_MS = 2 * SECOND;
const REPLAY_MOVE_MS = 900;
/** A replay rests on its last position for as long as this many moves take. */
const REPLAY_REST = 5;

/**
 * The games that run, from the top board down, and in the places left those that ended last.
 * @param {Contest} contest
 * @param {number} most
 */
function gamesToShow(contest, most) {
  // A player's own view of their pieces must not reach a screen that others see.
  const secret = gameEntry(contest.options.game)?.hidden_pieces;
  const games = fixturesOf(contest).filter(
    ({ match, points, first, second }) =>
      match && (points || !secret || ![first, second].some((id) => id && isMe({ id }))),
  );
  const ended = games.filter(({ points, round }) => points && round === games.at(-1)?.round);
  if (contest.options.format === "arena") ended.reverse();
  return [...games.filter(isRunning), ...ended].slice(0, most).sort((a, b) => a.number - b.number);
}

/**
 * @param {Contest} contest
 * @param {number} most
 */
export function useShownGames(contest, most) {
  const [, redraw] = useRedraw();
  const shown = useRef({ games: /** @type {Fixture[]} */ ([]), at: 0 });
  const wanted = useMemo(() => gamesToShow(contest, most), [contest, most]);
  const differs =
    String(wanted.map(({ match }) => match)) !== String(shown.current.games.map(({ match }) => match));
  if (!differs) shown.current.games = wanted;
  else if (!shown.current.games.length || performance.now() - shown.current.at >= CHANGE_BOARDS_MS)
    shown.current = { games: wanted, at: performance.now() };
  useInterval(redraw, shown.current.games === wanted ? null : CHANGE_BOARDS_MS / 4);
  return shown.current.games;
}

/**
 * Plays a finished game of hidden pieces over and over, face up.
 * @param {Match | undefined} match
 * @param {boolean} wanted
 * @returns {number | null} the ply to show
 */
function useReplay(match, wanted) {
  const [ticks, tick] = useRedraw();
  const plies = wanted && match?.result && match.layouts ? match.history.length : 0;
  useInterval(tick, plies ? REPLAY_MOVE_MS : null);
  return plies ? Math.min((ticks + plies) % (plies + REPLAY_REST), plies) : null;
}

/** @param {{contest: Contest, fixture: Fixture, replays: boolean}} props */
function LiveBoard({ contest, fixture, replays }) {
  const id = fixture.match ?? "";
  useEffect(() => tell({ type: "watch", match: id }), [store.connection]);
  useEffect(() => () => release(id), []);
  const match = store.matches.get(id);
  const ply = useReplay(match, replays);

  /** @param {Seat} seat @param {number} index */
  function seatLine(seat, index) {
    const player = fixture[seat] ?? "";
    const points = fixture.points?.[index];
    const rank = contest.options.format !== "knockout" && contest.standingOf(player)?.rank;
    return div(
      "live-seat",
      sideDot(contest, seat),
      plainName(contest.playerOf(player)),
      ply !== null && index ? span("badge", t("replaying")) : rank && span("rating", `#${rank}`),
      points === undefined
        ? match && h(SmallClock, { board: match, seat })
        : span(`tally ${outcomeName(points)}`, points),
    );
  }

  function draw() {
    const { game, variant } = contest.options;
    const played = ply === null ? undefined : match?.history[ply - 1];
    const position = ply === null ? match?.position : (played?.position ?? match?.start);
    const last = ply === null ? match?.last?.move : played?.move;
    const names = [fixture.first, fixture.second ?? ""].map((player) => nameOf(contest.playerOf(player)));
    const note = match?.status === "setup" && t("armiesBeingSet");
    return h(
      "li",
      { class: "live-board" },
      seatLine("second", 1),
      div(
        "small-stage",
        h(MiniBoard, { game, variant, position: position ?? startOf(contest.options), last }),
        note && span("badge", note),
      ),
      seatLine("first", 0),
      h("a", {
        href: `m/${id}`,
        "aria-label": `${t(fixture.points ? "replayGame" : "watch")}: ${names.join(" – ")}`,
      }),
    );
  }
  return useMemo(draw, [match, fixture, ply, language()]);
}

/**
 * @param {Contest} contest
 * @param {Fixture[]} games
 * @param {boolean} [replays]
 */
export const boardList = (contest, games, replays = false) =>
  list(
    "live-boards",
    games.map((fixture) => h(LiveBoard, { key: fixture.match, contest, fixture, replays })),
  );
