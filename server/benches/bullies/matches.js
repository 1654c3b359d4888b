// The matches that bullies prepare.

import { Player } from "./player.js";

/** @typedef {import("./player.js").Message} Message */

/** Xiangqi is drawn after 100 plies without progress. */
const QUIET_PLIES = 70;

/** @param {string} url */
export async function arriveInPair(url) {
  return [await Player.arrive(url), await Player.arrive(url)];
}

/** @param {Player[]} pair The first seat's, then the second's. @param {Message} options */
export async function seat([first, second], options) {
  const { match, code } = await first.ok({ type: "create", seat: "first", ...options });
  await second.ok({ type: "join", code });
  return /** @type {string} */ (match);
}

/** Spares the pieces for as long as the rules allow. @param {Message} state */
function lastingMoves({ position, legal }) {
  const [rows, , , , quiet] = position.split(" ");
  const cells = rows.replace(/\d/g, (/** @type {string} */ run) => ".".repeat(Number(run))).split("/");
  const at = (/** @type {string} */ point) => cells[9 - Number(point[1])][point.charCodeAt(0) - 97];
  const progresses = (/** @type {string} */ move) => at(move.slice(2)) !== "." || /p/i.test(at(move));
  const fitting = legal.filter((/** @type {string} */ move) => progresses(move) === quiet > QUIET_PLIES);
  return /** @type {string[]} */ (fitting.length > 0 ? fitting : legal);
}

/**
 * A running xiangqi match of this many plies. It is the same game in every run.
 * @param {Player[]} pair
 * @param {number} plies
 */
export async function longMatch(pair, plies) {
  for (let seed = 1; seed < 50; seed++) {
    const match = await seat(pair, { game: "xiangqi" });
    /** @type {string[]} */
    const moves = [];
    for (let chance = seed; ; chance = (chance * 48_271) % 2_147_483_647) {
      const mover = pair[moves.length % 2];
      const state = await mover.turn(match, moves.length - 1);
      if (state.result) break;
      if (moves.length === plies) return { match, moves };
      const choices = lastingMoves(state);
      moves.push(choices[chance % choices.length]);
      await mover.move(match, moves[moves.length - 1]);
    }
  }
  throw new Error(`no game lasted ${plies} plies`);
}

/**
 * Plays the house for ever, and tells how long each of its moves took.
 * @param {Player} player
 * @param {number} house
 * @param {(ms: number) => unknown} replied
 */
export async function playHouse(player, house, replied) {
  for (;;) {
    const { match } = await player.ok({
      type: "create",
      game: "xiangqi",
      seat: "first",
      opponent: { house },
    });
    for (let state = await player.turn(match); !state.result; ) {
      await player.move(match, lastingMoves(state)[0]);
      const began = performance.now();
      state = await player.turn(match, state.step);
      await replied(performance.now() - began);
    }
  }
}
