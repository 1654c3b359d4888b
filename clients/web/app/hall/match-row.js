// A match in a list of one player's: a small board, the opponent, and how it stands.
import { MiniBoard } from "../boards/mini.js";
import { kindName, startOf } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { t } from "../core/text.js";
import { row } from "../ui/list.js";
import { pairing, plainName } from "../ui/player.js";
import { classes, div, link, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * @param {Match | Wire.Record} match
 * @param {Seat | null} seat whose list it is; with nobody's, both players are named
 * @param {string} look the link's classes
 * @param {...Children} lines
 */
export function matchRow(match, seat, look, ...lines) {
  const { game, variant, players } = match;
  const opponent = seat && players[otherSeat(seat)];
  const last = "last" in match ? match.last : null;
  const position = match.position ?? startOf(match);
  return row(
    String(match.match),
    "",
    link(
      look,
      `m/${match.match}`,
      h(MiniBoard, { game, variant, position, last: last?.move, flipped: seat === "second" }),
      div(
        "grow",
        strong("", !seat ? pairing(players) : opponent ? plainName(opponent) : t("openSeat")),
        div("hint", kindName(match)),
        ...lines,
      ),
    ),
  );
}

/**
 * @param {Wire.Record} record
 * @param {{id: string}} player
 * @returns {Seat}
 */
export const seatOf = ({ players }, { id }) => (players.first?.id === id ? "first" : "second");

/** @param {"win" | "loss" | "drawn" | "aborted" | "inProgress" | "waitingForOpponent"} outcome */
export const outcomeLabel = (outcome) =>
  span(classes("state", ["win", "loss"].includes(outcome) && outcome), t(outcome));

/**
 * @param {Wire.MatchResult} result
 * @param {Seat} seat
 */
export function outcomeOf({ winner, reason }, seat) {
  if (winner) return winner === seat ? "win" : "loss";
  return reason === "aborted" ? "aborted" : "drawn";
}
