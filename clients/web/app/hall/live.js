// The matches being played in a lobby. The server picks a few to show as boards.
import { MiniBoard } from "../boards/mini.js";
import { clockName, kindName, sidesOf } from "../core/games.js";
import { SECOND, t } from "../core/text.js";
import { clockFace, sinceState } from "../match/time.js";
import { empty } from "../ui/controls.js";
import { useInterval, useMessage, useRedraw } from "../ui/hooks.js";
import { list, row } from "../ui/list.js";
import { pairing, plainName } from "../ui/player.js";
import { card, classes, div, link, span } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { tableRow } from "./lists.js";

/** @param {string} id a lobby */
export function useBoards(id) {
  const [boards, setBoards] = useState(/** @type {Glimpse[]} */ ([]));
  useMessage("lobby_boards", (message) => {
    if (message.lobby !== id) return;
    const receivedAt = performance.now();
    setBoards(message.boards.map((state) => /** @type {Glimpse} */ ({ ...state, receivedAt })));
  });
  return boards;
}

/** @param {{board: Glimpse, seat: Seat}} props */
export function SmallClock({ board, seat }) {
  const running = board.clock?.running === seat;
  const [, redraw] = useRedraw();
  useInterval(redraw, running ? SECOND / 2 : null);
  const clock = board.game_clock ?? board.clock;
  if (!clock) return null;
  const left = Math.max(0, clock[seat] - (running ? sinceState(board) : 0));
  return span(classes("small-clock", running && "running"), clockFace(left).replace(/\.\d$/, ""));
}

/**
 * @param {Glimpse} board
 * @param {Seat} seat
 */
function seatLine(board, seat) {
  const side = sidesOf(board)[seat];
  const player = board.players[seat];
  return div(
    "live-seat",
    h("span", { class: `dot ${side}`, role: "img", "aria-label": t(`side.${side}`) }),
    plainName(player),
    player?.bot && span("badge", t("bot")),
    player?.rating != null && span("rating", player.rating),
    h(SmallClock, { board, seat }),
  );
}

/**
 * @param {Glimpse} board
 * @param {Wire.Options} options
 */
function liveBoard(board, options) {
  const { match, game, variant, position, last } = board;
  const brief = options.handicap ? t(`handicap.${options.handicap}`) : clockName(options.clock);
  const id = `live-${match}`;
  return row(
    match,
    "live-board",
    h(
      "div",
      { id },
      seatLine(board, "second"),
      h(MiniBoard, { game, variant, position, last: last?.move }),
      seatLine(board, "first"),
      div("hint", kindName(board), " · ", brief),
    ),
    h("a", { href: `m/${match}`, "aria-label": t("watch"), "aria-describedby": id }),
  );
}

/**
 * @param {Wire.LobbyMessage} lobby
 * @param {Glimpse[]} boards
 */
export function liveMatches({ lobby, tables }, boards) {
  const live = tables.filter(({ status }) => status === "playing" || status === "setup");
  const drawn = boards.flatMap((board) => {
    const table = live.find(({ match }) => match === board.match);
    return table ? [liveBoard(board, table.options)] : [];
  });
  const rows = live
    .filter((table) => !boards.some(({ match }) => match === table.match))
    .map(({ match, players, options }) =>
      tableRow(
        match,
        pairing(players),
        options,
        options.spectators && link("button small", `m/${match}`, t("watch")),
      ),
    );
  return card(
    [t("liveMatches"), live.length > 0 && span("count", live.length)],
    list("live-boards", drawn),
    list("rows more-live", rows, !live.length && empty(t("noLiveMatches"))),
    link("button small", `l/${lobby}?finished`, t("finishedMatches")),
  );
}
