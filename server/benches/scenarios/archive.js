// A hall with a million finished matches, beside one with a few.

import { execFileSync } from "node:child_process";
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { BOARDHALL, HERE } from "../bench.js";
import { basis, cpu, figure, median, p99, table } from "../figures.js";

const FILE = "boardhall.db";
const PAGE = 50;

/**
 * Copies the hall's matches until it holds at least `least`.
 * @param {string} data
 * @param {number} least
 * @returns {{matches: number, player: string, own: number}} With the player who has most.
 */
function multiply(data, least) {
  const args = [join(HERE, "scenarios/multiply.py"), join(data, FILE), `${least}`];
  return JSON.parse(execFileSync("python3", args, { stdio: ["ignore", "pipe", "inherit"] }).toString());
}

/** @param {string} url @param {string} player */
async function timeList(url, player) {
  const times = [];
  while (times.length < 21) {
    const began = performance.now();
    const answer = await fetch(`${url}/api/players/${encodeURIComponent(player)}/matches?limit=${PAGE}`);
    const lines = (await answer.text()).trim().split("\n");
    times.push(performance.now() - began);
    if (!answer.ok || lines.length !== PAGE)
      throw new Error(`a player's list has ${lines.length} lines: ${lines[0]}`);
  }
  return median(times, (time) => time);
}

/** @type {import("../main.js").Scenario} */
export async function archive(bench) {
  const [small, large] = [bench.newData(), bench.newData()];
  const seed = { matches: 5, plies: 10, listed: true, "warm-up": "0s", duration: "1s" };
  await bench.serve(BOARDHALL, (running) => bench.load(running, seed), small);
  cpSync(small, large, { recursive: true });
  const halls = [
    { data: small, ...multiply(small, 1000) },
    { data: large, ...multiply(large, bench.size(1_000_000)) },
  ].map((hall) => ({ ...hall, megabytes: statSync(join(hall.data, FILE)).size / 1e6 }));

  const work = { matches: bench.size(500), rate: bench.size(2000), plies: 200 };
  const rounds = await bench.repeat(1, async () => {
    const results = [];
    for (const { data, player } of halls) {
      /** @param {import("../bench.js").Running} running */
      const use = async (running) => {
        if (!(await fetch(`${running.url}/readyz`)).ok) throw new Error("the hall is open, but not ready");
        return {
          ready: running.readyMs,
          list: await timeList(running.url, player),
          report: await bench.load(running, work),
        };
      };
      results.push(await bench.serve(BOARDHALL, use, data));
    }
    return results;
  });
  const rows = halls.map(({ matches, megabytes, own }, place) => {
    const results = rounds.map((round) => round[place]);
    return [
      figure(matches),
      megabytes,
      median(results, ({ ready }) => ready),
      median(results, ({ report }) => cpu(report)),
      median(results, ({ report }) => p99(report)),
      own,
      median(results, ({ list }) => list),
    ];
  });
  const heading = ["Stored matches", "File, MB", "Start, ms", "CPU per move, µs", "p99, ms"];
  return `${table([[...heading, "One player's matches", `Their newest ${PAGE}, ms`], ...rows])}\n\n${basis(rounds)}`;
}
