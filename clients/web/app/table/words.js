// Moves and results in words.
import { pieceName } from "../boards/board.js";
import { sidesOf } from "../core/games.js";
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
 * How the last move's fight went, what it called out, and who must vary after a repetition warning.
 * @param {Design} design
 * @param {Wire.Ply | undefined} played
 * @param {Wire.Hints | null} [hints]
 */
export function callouts(design, played, hints) {
  const announced = [...new Set(played?.announces)].map((name) => t(`announce.${name}`));
  const varying = (hints?.must_vary ?? []).map((seat) =>
    t("mustVary", { side: t(`side.${design.sides[seat]}`) }),
  );
  const fought = played?.outcome && played.outcome !== "moved";
  const fight = fought ? [`${design.picks(played.move).at(-1)}: ${t(`outcome.${played.outcome}`)}`] : [];
  return [...fight, ...announced, ...varying];
}

/**
 * @param {{game: string, variant: string}} kind
 * @param {Wire.MatchResult} result
 * @param {Seat | null} [you]
 */
export function verdict(kind, { winner, reason }, you) {
  if (reason === "aborted") return t("aborted");
  if (!winner) return t("drawn");
  if (you) return t(winner === you ? "youWon" : "youLost");
  return t("sideWon", { side: t(`side.${sidesOf(kind)[winner]}`) });
}
