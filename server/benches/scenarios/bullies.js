// What one client within the default limits can do to everyone else.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { BOARDHALL, launch, openSockets, RELEASE } from "../bench.js";
import { BULLIES } from "../bullies/bullies.js";
import { basis, median, p50, p99, table } from "../figures.js";

/** @typedef {import("../bench.js").Bench} Bench */
/** @typedef {import("../bench.js").Running} Running */

/** All the players come from one address. No other limit is raised. */
const LIMITS = ["--guests-per-hour", "100000"];
const GLANCE_MS = 50;

/** @param {Running} running */
function residentBytes({ pid }) {
  return 1024 * Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1] ?? 0);
}

/**
 * The same load twice on one server: in peace, and then beside the bully.
 * @param {Bench} bench
 * @param {string} name
 * @param {Running} running
 */
async function endure(bench, name, running) {
  const [matches, seconds] = [bench.size(500), bench.options.seconds ?? (bench.quick ? 2 : 5)];
  const work = { matches, rate: bench.size(2000), plies: 200, "warm-up": "500ms", duration: `${seconds}s` };
  const args = ["bullies/main.js", running.url, name, ...(bench.quick ? ["quick"] : [])];
  const { child, succeeded } = launch(process.execPath, args);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  try {
    if ((await lines.next()).done) throw new Error(`the bully "${name}" could not prepare`);
    const quiet = await bench.load(running, work);

    let hasEnded = false;
    // A server that stalls or dies fails the load, which is a result too.
    const bullied = bench.load(running, work).catch(() => undefined);
    bullied.then(() => {
      hasEnded = true;
    });
    await sleep(200);
    while (!hasEnded && (await openSockets(running)) < 2 * matches) await sleep(GLANCE_MS * 2);
    child.kill("SIGUSR2");
    let peak = 0;
    for (const until = performance.now() + 1000 * (seconds + 1); performance.now() < until; ) {
      peak = Math.max(peak, residentBytes(running));
      await sleep(GLANCE_MS);
    }
    child.kill("SIGTERM");
    const got = String((await lines.next()).value);
    if (!(await succeeded)) throw new Error(`the bully "${name}" failed`);
    return { quiet, bullied: await bullied, grownBytes: peak - quiet.server.resident_bytes, got };
  } finally {
    child.kill("SIGKILL");
  }
}

/** @type {import("../main.js").Scenario} */
export async function bullies(bench) {
  const victim = { ...(bench.options.released ? RELEASE : BOARDHALL), limits: LIMITS };
  const names = bench.options.bully ?? Object.keys(BULLIES);
  const rounds = await bench.repeat(1, async () => {
    const results = [];
    for (const name of names)
      results.push(await bench.serve(victim, (running) => endure(bench, name, running)));
    return results;
  });
  const rows = names.map((name, place) => {
    const results = rounds.map((round) => round[place]);
    const reports = results.flatMap((result) => result.bullied ?? []);
    // A shared machine's noise drifts within minutes, so each bully has its own yardstick.
    const quietP99 = median(results, ({ quiet }) => p99(quiet));
    const latencies =
      reports.length < results.length
        ? ["–", "the load failed", "–"]
        : [median(reports, p50), median(reports, p99), median(reports, p99) / quietP99];
    const megabytes = median(results, ({ grownBytes }) => grownBytes / 1e6);
    return [BULLIES[name].title, quietP99, ...latencies, megabytes, results[0].got];
  });
  const heading = ["Bully", "Quiet p99, ms", "p50 beside it, ms", "p99 beside it, ms", "Times the quiet p99"];
  return `${table([[...heading, "Growth, MB", "What it got"], ...rows])}\n\n${basis(rounds)}`;
}
