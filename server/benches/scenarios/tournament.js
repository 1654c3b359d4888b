// What a large tournament of bots does to everyone else.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { BOARDHALL, launch, openSockets } from "../bench.js";
import { basis, median, p99, table } from "../figures.js";

/** @typedef {import("../bench.js").Bench} Bench */

/** All the players come from one address. No other limit is raised. */
const SERVER = { ...BOARDHALL, limits: ["--guests-per-hour", "100000"] };
const WARM_UP_MS = 500;
const PACES = [
  { title: "Think for 20 ms", thinkMs: 20 },
  { title: "Answer at once", thinkMs: 0 },
];

/**
 * The same load twice on one server: in peace, and then from the tournament's start to its end.
 * @param {Bench} bench
 * @param {number} thinkMs
 * @param {import("../bench.js").Running} running
 */
async function hold(bench, thinkMs, running) {
  const [bots, rounds] = bench.quick ? [8, 3] : [256, 9];
  const matches = bench.size(500);
  const work = { matches, rate: bench.size(2000), plies: 200, "warm-up": `${WARM_UP_MS}ms`, duration: "20s" };
  const args = ["scenarios/entrants.js", running.url, ...[bots, rounds, thinkMs].map(String)];
  const { child, succeeded } = launch(process.execPath, args);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  try {
    if ((await lines.next()).done) throw new Error("the bots could not enter");
    const quiet = await bench.load(running, work);

    /** @param {(count: number) => boolean} holds */
    const sockets = async (holds) => {
      while (!holds(await openSockets(running))) await sleep(100);
    };
    await sockets((count) => count <= bots + 1);
    const started = sockets((count) => count > bots + 2 * matches)
      .then(() => sleep(WARM_UP_MS))
      .then(() => child.kill("SIGUSR2"));
    const [beside] = await Promise.all([bench.load(running, work, succeeded), started]);
    if (!(await succeeded)) throw new Error("the tournament did not run to its end");
    /** @type {{seconds: number, games: number, moves: number}} */
    const own = JSON.parse((await lines.next()).value);
    return { quiet, beside, ...own };
  } finally {
    child.kill("SIGKILL");
  }
}

/** @type {import("../main.js").Scenario} */
export async function tournament(bench) {
  const rounds = await bench.repeat(3, async () => {
    const results = [];
    for (const { thinkMs } of PACES)
      results.push(await bench.serve(SERVER, (running) => hold(bench, thinkMs, running)));
    return results;
  });
  const rows = PACES.map(({ title }, place) => {
    const results = rounds.map((round) => round[place]);
    const quiet = median(results, (result) => p99(result.quiet));
    const beside = median(results, (result) => p99(result.beside));
    const own = [
      median(results, ({ games }) => games),
      median(results, ({ seconds }) => seconds),
      median(results, ({ moves, seconds }) => moves / seconds),
    ];
    return [title, ...own, quiet, beside, beside / quiet];
  });
  const others = ["Others' quiet p99, ms", "Others' p99 beside it, ms", "Times the quiet p99"];
  return `${table([["The bots", "Games", "Seconds", "Their moves/s", ...others], ...rows])}\n\n${basis(rounds)}`;
}
