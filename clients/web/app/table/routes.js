// The server's legal moves, as the points that a player picks to make them.

/** @typedef {{move: string, picks: string[]}} Route */

/**
 * @param {Design} design
 * @param {string[]} legal
 * @param {Record<string, string>} [others] further routes, each with its entry of `legal`
 */
export function routesOf(design, legal, others = {}) {
  /** @type {Route[]} */
  const all = [...legal.map((move) => [move, move]), ...Object.entries(others)]
    .map(([route, move]) => ({ move, picks: design.picks(route) }))
    .filter(({ picks }) => picks.length);

  /** The routes that begin with these points. @param {string[]} start */
  const from = (start) => all.filter(({ picks }) => start.every((point, index) => picks[index] === point));

  return {
    all,
    from,
    /** The points that can follow these. @param {string[]} start */
    next: (start) => [...new Set(from(start).flatMap(({ picks }) => picks[start.length] ?? []))],
    /** The move that these points make, if they make one. @param {string[]} start */
    exactly: (start) => from(start).find(({ picks }) => picks.length === start.length),
    /**
     * One route for each move that goes on from these points and ends on `end`.
     * @param {string[]} start
     * @param {string} end
     */
    endingOn: (start, end) =>
      from(start)
        .filter(({ picks }) => picks.length > start.length && picks.at(-1) === end)
        .filter(({ move }, index, found) => found.findIndex((other) => other.move === move) === index),
  };
}
