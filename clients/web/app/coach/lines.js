// The engine's moves, as arrows and as words.
import { complain } from "../core/refusal.js";
import { spelling } from "../table/moves.js";
import { div } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * An arrow for each hop, and a ring for a man that is placed, removed or huffed.
 * @param {Design} design
 * @param {string} position before the move
 * @param {string} move
 * @param {Shape["colour"]} colour
 * @param {boolean} [faint]
 * @returns {Shape[]}
 */
export function shapesOf(design, position, move, colour, faint) {
  const picks = move.startsWith("huff:") ? [move.slice("huff:".length)] : design.picks(move);
  // A typed move may be in any notation.
  if (!picks.every((point) => design.points.has(point))) return [];
  const trail = picks.length > 1 ? design.trace(picks, design.read(position)).trail : picks;
  const stops = picks.filter((point) => trail.includes(point));
  const rings = picks.filter((point) => stops.length === 1 || !stops.includes(point));
  return [
    ...stops.slice(1).map((to, hop) => ({ from: stops[hop], to, colour, faint })),
    ...rings.map((point) => ({ from: point, to: point, colour, faint })),
  ];
}

/**
 * As many moves as fit in a row. The first stands for them all under Tab.
 * @param {Wire.Ply[]} moves
 * @param {(moves: Wire.Ply[]) => void} onPick gets the line up to the move that was tapped
 */
export const lineOfMoves = (moves, onPick) =>
  div(
    "line-of-moves",
    moves.map((ply, index) =>
      h(
        "button",
        { type: "button", tabIndex: index ? -1 : 0, onClick: () => onPick(moves.slice(0, index + 1)) },
        spelling(ply),
      ),
    ),
  );

/**
 * The control may lie below the screen, so the board comes back into sight.
 * @param {Study} study
 * @param {StudyNode} node
 */
export function show(study, node) {
  study.goTo(node);
  scrollTo(0, 0);
}

/**
 * Keeps the moves as a line, and shows its end.
 * @param {Study} study
 * @param {StudyNode} from
 * @param {Wire.Ply[]} moves
 */
export function showLine(study, from, moves) {
  try {
    show(study, study.addLine(from, moves)[moves.length - 1]);
  } catch (failure) {
    complain(failure);
  }
}

/**
 * @param {Seat} seat whose chance is wanted
 * @param {Seat | null | undefined} owner whose chance it is
 * @param {number} chance
 */
export const chanceOf = (seat, owner, chance) => (seat === owner ? chance : 1 - chance);

/**
 * @param {Seat} seat
 * @param {Wire.MatchResult | null | undefined} result
 */
export const pointsOf = (seat, result) => (result?.winner ? chanceOf(seat, result.winner, 1) : 0.5);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;
