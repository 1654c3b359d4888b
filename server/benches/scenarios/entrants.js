// A Swiss of bots, in a process of its own: node entrants.js URL BOTS ROUNDS THINK_MS
// It prints a line once all have entered, starts at SIGUSR2, and prints its figures at the end.

import { once } from "node:events";
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Player } from "../bullies/player.js";

/** @typedef {import("../bullies/player.js").Message} Message */

const url = process.argv[2];
const [bots, rounds, thinkMs] = process.argv.slice(3).map(Number);
const LONGEST_RUN_MS = 1_800_000;
const GLANCE_MS = 500;
setTimeout(() => process.exit(1), LONGEST_RUN_MS);

let moves = 0;

/** Plays at random in every match that comes. @param {string} tournament */
async function enter(tournament) {
  const player = await Player.arrive(url, 0, { bot: true });
  let answered = "";
  player.onState = async ({ match, step, legal }) => {
    if (legal.length === 0 || answered === `${match} ${step}`) return;
    answered = `${match} ${step}`;
    if (thinkMs > 0) await sleep(thinkMs);
    await player.move(match, legal[Math.floor(Math.random() * legal.length)]);
    moves++;
  };
  await player.ok({ type: "join_tournament", tournament });
}

const organiser = await Player.arrive(url);
const { tournament } = await organiser.ok({
  type: "create_tournament",
  name: "Benchmark",
  format: "swiss",
  rounds,
  game: "draughts",
  variant: "russian",
  clock: { initial_ms: 600_000, increment_ms: 1000 },
  pause_ms: 0,
});
for (let entered = 0; entered < bots; entered++) await enter(tournament);
const told = once(process, "SIGUSR2");
console.log("entered");
await told;
// Real bots have machines of their own, so their CPU must not count as harm.
setPriority(19);

const began = performance.now();
await organiser.ok({ type: "watch_tournament", tournament });
await organiser.ok({ type: "start_tournament", tournament });
/** @type {Message} */
let record;
do {
  await sleep(GLANCE_MS);
  record = /** @type {Message} */ (await (await fetch(`${url}/api/tournaments/${tournament}`)).json());
} while (record.status !== "finished");
const seconds = (performance.now() - began) / 1000;

const played = record.rounds.flat().filter((/** @type {Message} */ game) => game.match && !game.forfeit);
if (played.length !== (rounds * bots) / 2) throw new Error(`only ${played.length} games were played`);
console.log(JSON.stringify({ seconds, games: played.length, moves }));
process.exit(0);
