// Moves, and what came of them, in words.
import { pieceName } from "../boards/board.js";
import { t } from "../core/text.js";
import { spelling } from "./moves.js";
import { positionAt } from "./scene.js";

/**
 * What a screen reader says of a move.
 * @param {Design} design
 * @param {Line} line
 * @param {number} ply
 */
export function spokenMove(design, line, ply) {
  const played = line.history[ply - 1];
  if (!played) return "";
  const before = design.read(positionAt(line, ply - 1));
  const picks = design.picks(played.move);
  const mover = before.get(picks[0]);
  const trail = picks.length
    ? design.trace(picks, before).trail.filter((point) => picks.includes(point))
    : [];
  const parts = [
    mover ? pieceName(design, mover) : t(`side.${design.sides[played.seat ?? "first"]}`),
    trail.length ? trail.join(" – ") : spelling(played),
    played.outcome && played.outcome !== "moved"
      ? t(`outcome.${played.outcome}`)
      : trail.length && played.captured?.length && t("takes", { points: played.captured }),
    ...(played.announces ?? []).map((name) => t(`announce.${name}`)),
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * The ply before a seat's latest turn. A quick reply must not wipe out the news of that turn.
 * @param {Wire.Ply[]} history
 * @param {Seat | null | undefined} seat
 */
export function sinceTurnOf(history, seat) {
  const end = history.findLastIndex((ply) => ply.seat === seat);
  return history.slice(0, Math.max(end, 0)).findLastIndex((ply) => ply.seat !== seat) + 1;
}

/**
 * What happened on the way to a ply, what its move called out, and which ending is near.
 * @param {Design} design
 * @param {Line} line
 * @param {number} ply
 * @param {{hints?: Wire.Hints | null, since?: number}} [extra]
 */
export function callouts(design, line, ply, { hints, since = Math.max(ply - 1, 0) } = {}) {
  const piecesAt = (/** @type {number} */ index) => design.read(positionAt(line, index));
  const events = line.history
    .slice(since, ply)
    .flatMap(
      (played, index) => design.tell?.(played, piecesAt(since + index), piecesAt(since + index + 1)) ?? [],
    );
  // The board's module may have told of an announcement in its own words already.
  const announced = [...new Set(line.history[ply - 1]?.announces)]
    .map((name) => t(`announce.${name}`))
    .filter((text) => !events.some((event) => event.includes(text)));
  const varying = (hints?.must_vary ?? []).map((seat) =>
    t("mustVary", { side: t(`side.${design.sides[seat]}`) }),
  );
  const limit = hints?.draw_in ? [t("drawIn", { count: Math.ceil(hints.draw_in / 2) })] : [];
  return [...events, ...announced, ...varying, ...limit];
}
