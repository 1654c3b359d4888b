// A record's tree, seen along one line from the start.

/**
 * One move of a line, with the place in the tree that it comes from.
 * @typedef {object} Step
 * @property {Wire.Ply} ply
 * @property {number | null} line the index of its variation, or null in the main line
 * @property {number} index in that line
 * @property {Wire.MoveNote} [note]
 * @property {string | null} [preface] the comment that stands before a variation's first move
 */

/**
 * The moves from the start to the end of a line.
 * @param {Wire.Record} record
 * @param {number | null} last
 * @returns {Step[]}
 */
export function stepsOf(record, last) {
  /** @type {Step[][]} */
  const parts = [];
  for (let [line, length] = [last, Infinity]; ; ) {
    const side = line === null ? null : record.variations?.[line];
    const { history, notes = [] } = side ?? record;
    const byPly = new Map(notes.map((note) => [note.ply, note]));
    parts.unshift(
      history.slice(0, length).map((ply, index) => ({
        ply,
        line,
        index,
        note: byPly.get(index + 1),
        preface: side && index === 0 ? byPly.get(0)?.comment : undefined,
      })),
    );
    if (!side) return parts.flat();
    [line, length] = [side.parent ?? null, side.index];
  }
}

/**
 * Gives a function that finds the other moves in a step's place, each with its line.
 * @param {Wire.Record} record
 * @returns {(step: Step) => {line: number | null, ply: Wire.Ply}[]}
 */
export function alternativesIn({ history, variations = [] }) {
  /** @type {Map<string, {line: number | null, ply: Wire.Ply}[]>} */
  const forks = new Map();
  const forkOf = variations.map(({ parent = null, index, history: moves }, line) => {
    const key = `${parent} ${index}`;
    const replaced = (parent === null ? history : variations[parent].history)[index];
    const fork = forks.get(key) ?? [{ line: parent, ply: replaced }];
    forks.set(key, fork);
    fork.push({ line, ply: moves[0] });
    return fork;
  });
  return ({ line, index }) => {
    const fork = line !== null && index === 0 ? forkOf[line] : forks.get(`${line} ${index}`);
    return fork?.filter((other) => other.line !== line) ?? [];
  };
}
