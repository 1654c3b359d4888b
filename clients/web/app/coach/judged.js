// A review's moves, each with its place in the tree.
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";

/** @typedef {Wire.ReviewedMove & {node: StudyNode, before: StudyNode, played: Wire.Ply, seat: Seat}} Judged */

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {StudyNode[]} nodes
 * @param {Wire.ReviewedMove[]} moves
 * @returns {Judged[]}
 */
export const judgedMoves = (nodes, moves) =>
  nodes.flatMap((node, index) => {
    const { parent: before, played } = node;
    const move = moves[index];
    return move && before && played ? { ...move, node, before, played, seat: played.seat ?? "first" } : [];
  });

/** @param {Judged["verdict"] | undefined} verdict */
export const verdictSign = (verdict) =>
  verdict &&
  h(
    "span",
    { class: `verdict-sign ${verdict}`, role: "img", "aria-label": t(`verdict.${verdict}`) },
    SIGNS[verdict],
  );
