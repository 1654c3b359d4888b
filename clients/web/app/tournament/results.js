// What follows from a tournament's pairings: each player's games, and a knock-out's bracket.
import { isLive } from "../hall/away.js";

/** All its games run at once. @param {Wire.TournamentOptions} options */
export const isLeague = ({ format, clock }) => format === "round_robin" && !isLive(clock);

/** @param {Wire.Pairing} pairing */
export const isRunning = ({ match, points }) => Boolean(match) && !points;

/**
 * @param {Pick<Wire.Tournament, "rounds">} tournament
 * @returns {Fixture[]}
 */
export const fixturesOf = ({ rounds }) =>
  rounds.flatMap((pairings, index) => pairings.map((pairing) => ({ ...pairing, round: index + 1 })));

/**
 * @param {Wire.Pairing} pairing
 * @param {string | null} player
 */
export const pointsOf = ({ first, points }, player) => points?.[first === player ? 0 : 1];

/**
 * Each player's games, in order.
 * @param {Pick<Wire.Tournament, "rounds">} tournament
 */
export function outingsByPlayer(tournament) {
  /** @type {Map<string, Outing[]>} */
  const outings = new Map();
  for (const fixture of fixturesOf(tournament)) {
    const { first, second } = fixture;
    for (const player of second ? [first, second] : [first]) {
      if (!outings.has(player)) outings.set(player, []);
      const opponent = player === first ? (second ?? null) : first;
      outings.get(player)?.push({ fixture, opponent, points: pointsOf(fixture, player) });
    }
  }
  return outings;
}

/** A round's games by pair, in the order of the bracket. @param {Wire.Pairing[]} round */
function gamesByPair(round) {
  /** @type {Map<string, Wire.Pairing[]>} */
  const pairs = new Map();
  for (const game of round) {
    const pair = [game.first, game.second].sort().join();
    pairs.set(pair, [...(pairs.get(pair) ?? []), game]);
  }
  return [...pairs.values()];
}

/**
 * Every round of a knock-out up to the final, with those that are still to come.
 * @param {Pick<Contest, "rounds" | "standingOf">} contest
 * @returns {Tie[][]}
 */
export function bracketOf({ rounds, standingOf }) {
  const seedOf = (/** @type {string} */ player) => standingOf(player)?.seed ?? 0;

  /**
   * @param {Wire.Pairing[]} games
   * @param {Wire.Pairing[] | undefined} next the round after, which has the last word even after a correction
   */
  function winnerOf(games, next) {
    const players = [games[0].first, games[0].second].flatMap((player) => player ?? []);
    if (next) return players.find((id) => next.some(({ first, second }) => id === first || id === second));
    if (games.some(({ points }) => !points)) return null;
    const total = (/** @type {string} */ id) =>
      games.reduce((sum, game) => sum + (pointsOf(game, id) ?? 0), 0);
    return players.sort((a, b) => total(b) - total(a) || seedOf(a) - seedOf(b))[0];
  }

  /** @type {Tie[][]} */
  const bracket = [];
  for (let size = gamesByPair(rounds[0] ?? []).length; size >= 1; size /= 2) {
    const [before, index] = [bracket.at(-1), bracket.length];
    const pairs = gamesByPair(rounds[index] ?? []);
    const ties = Array.from({ length: size }, (_, place) => {
      const games = pairs[place] ?? [];
      const players = before
        ? before.slice(2 * place, 2 * place + 2).map(({ winner }) => winner)
        : [games[0].first, games[0].second ?? null];
      return { players, games, winner: (games.length && winnerOf(games, rounds[index + 1])) || null };
    });
    bracket.push(ties);
  }
  return bracket;
}
