// What the four rulebooks are written with.

/**
 * A rule that words alone make clear.
 * @param {string} name
 * @param {...Example} examples
 * @returns {Rule}
 */
export const told = (name, ...examples) => ({ name, examples });

/**
 * A rule with a board, which shows its first example.
 * @param {string} name
 * @param {...Example} examples
 * @returns {Rule}
 */
export const drawn = (name, ...examples) => ({ name, examples, drawn: true });

/**
 * @param {string} variants parted by spaces
 * @param {Rule} rule
 * @returns {Rule}
 */
export const only = (variants, rule) => ({ ...rule, only: variants.split(" ") });

/**
 * @param {number} times
 * @param {string} moves
 */
export const repeated = (times, moves) => Array(times).fill(moves).join(" ");
