// What stands beside a player's name: men in hand, or the pieces by which they lead.

import { t } from "../core/text.js";
import { span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * @param {Side} side
 * @param {number} count
 */
const hand = (side, count) =>
  count > 0 &&
  h(
    "span",
    { class: "hand", role: "img", "aria-label": t("inHand", { count }) },
    Array.from({ length: count }, () => span(`stone ${side}`)),
    span("count", count),
  );

/**
 * @param {Design} design
 * @param {Piece} piece
 */
export const loosePiece = (design, piece) =>
  h("svg", { class: "loose-piece", viewBox: "-50 -50 100 104", "aria-hidden": true }, design.draw(piece));

/**
 * @param {Design} design
 * @param {string} position
 * @param {Seat} seat
 */
export function material(design, position, seat) {
  const side = design.sides[seat];
  if (design.inHand) return hand(side, design.inHand(position)[seat]);
  if (design.blindAttacks) return null;

  const pieces = [...design.read(position).values()];
  /** @param {Piece[]} some */
  const leadIn = (some) => some.reduce((lead, piece) => lead + (piece.side === side ? 1 : -1), 0);
  // A crowning changes a piece's kind, so draughts players count heads.
  if (design.staggered) {
    const count = leadIn(pieces);
    const look = { class: "lead", role: "img", "aria-label": t("ahead", { pieces: count }) };
    return count > 0 && h("span", look, `+${count}`);
  }

  const kinds = Object.keys(design.kinds).flatMap((kind) =>
    Array(Math.max(0, leadIn(pieces.filter((piece) => piece.kind === kind)))).fill(kind),
  );
  const enemy = design.sides[seat === "first" ? "second" : "first"];
  const names = kinds.map((kind) => t(`piece.${design.kinds[kind]}`));
  return (
    kinds.length > 0 &&
    h(
      "span",
      { class: "lead", role: "img", "aria-label": t("ahead", { pieces: names }) },
      kinds.map((kind) => span("", loosePiece(design, { side: enemy, kind }))),
    )
  );
}
