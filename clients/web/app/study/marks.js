// The signs that judge a move or a position.

export const MOVE_MARKS = ["!", "?", "!!", "??", "!?", "?!"];
export const POSITION_MARKS = ["$18", "$16", "$10", "$13", "$17", "$19"];

/** The numbered marks that have a sign. @type {Record<string, string>} */
const SIGNS = { $7: "□", $10: "=", $13: "∞", $14: "⩲", $15: "⩱", $16: "±", $17: "∓", $18: "+−", $19: "−+" };

/** @param {string} mark */
export const signOf = (mark) => (Object.hasOwn(SIGNS, mark) ? SIGNS[mark] : mark);

/**
 * A move has at most one mark of its own, and one of its position.
 * @param {import("./draft.js").Draft} draft
 * @param {StudyNode} node
 * @param {string} mark
 */
export function toggleMark(draft, node, mark) {
  const isOfMove = MOVE_MARKS.includes(mark);
  const isRival = (/** @type {string} */ other) =>
    isOfMove ? MOVE_MARKS.includes(other) : /^\$1\d$/.test(other);
  draft.edit(() => {
    const { marks = [] } = node.notes;
    const others = marks.filter((other) => !isRival(other));
    if (marks.includes(mark)) node.notes.marks = others;
    else node.notes.marks = isOfMove ? [mark, ...others] : [...others, mark];
  });
}
