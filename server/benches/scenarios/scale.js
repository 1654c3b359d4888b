// Boardhall by itself: each game, and work that grows in one direction at a time.

import { availableParallelism } from "node:os";
import { BOARDHALL } from "../bench.js";
import { basis, cpu, figure, median, p50, p99, pace, peakMegabytes, table } from "../figures.js";

/** @typedef {import("../bench.js").Report} Report */
/** @typedef {import("../bench.js").Work} Work */
/** @typedef {import("../main.js").Scenario} Scenario */
/** @typedef {[string, (report: Report) => number]} Column */

const GAMES = ["draughts", "morris", "xiangqi", "junqi"];
/** @type {Record<string, Column>} */
const { PACE, CPU, P50, P99, PEAK, CORES } = {
  PACE: ["Moves/s", pace],
  CPU: ["CPU per move, µs", cpu],
  P50: ["p50, ms", p50],
  P99: ["p99, ms", p99],
  PEAK: ["Peak memory, MB", peakMegabytes],
  CORES: ["Server cores", (report) => report.server.cores],
};

/**
 * A table with one row for each load.
 * @param {import("../bench.js").Bench} bench
 * @param {string} heading
 * @param {[string, Work][]} loads
 * @param {Column[]} columns
 */
async function compare(bench, heading, loads, columns) {
  const rounds = await bench.repeat(1, async () => {
    const reports = [];
    for (const [, work] of loads) reports.push(await bench.measure(BOARDHALL, work));
    return reports;
  });
  const rows = loads.map(([name], load) => [
    name,
    ...columns.map(([, read]) => median(rounds, (round) => read(round[load]))),
  ]);
  return `${table([[heading, ...columns.map(([name]) => name)], ...rows])}\n\n${basis(rounds)}`;
}

/** @type {Scenario} */
export function games(bench) {
  const [matches, rate] = [bench.size(500), bench.size(2000)];
  /** @type {[string, Work][]} */
  const loads = GAMES.flatMap((game) => [
    [`${game}, flat out`, { game, matches, clock: "10+5" }],
    [`${game}, paced`, { game, matches, clock: "10+5", rate }],
  ]);
  /** @type {Column} */
  const ended = ["Matches ended", (report) => report.matches_finished];
  return compare(bench, `${matches} matches`, loads, [PACE, CPU, P50, P99, ended]);
}

/** @type {Scenario} */
export function sockets(bench) {
  /** @type {[string, Work][]} */
  const loads = [500, 9000].map((full) => {
    const matches = bench.size(full);
    // The server pings each socket every 30 s, and the window must hold that cost.
    const work = { matches, rate: bench.size(2000), plies: 200, duration: full > 500 ? "30s" : "8s" };
    return [`${figure(matches)} on ${figure(2 * matches)} sockets`, work];
  });
  return compare(bench, "Live matches", loads, [PACE, CPU, P50, P99, PEAK]);
}

/** @type {Scenario} */
export function spectators(bench) {
  /** @type {[string, Work][]} */
  const loads = [500, 5000].map((full) => {
    const spectators = bench.size(full);
    return [figure(spectators), { matches: 1, rate: 5, plies: 100, spectators, duration: "10s" }];
  });
  return compare(bench, "Spectators of one match, at 5 moves/s", loads, [
    ["CPU per frame, µs", (report) => cpu(report) / report.sockets],
    ["Opponent p50, ms", p50],
    ["Opponent p99, ms", p99],
    ["Spectators p50, ms", (report) => report.spectator_latency_ms.p50],
    ["Spectators p99, ms", (report) => report.spectator_latency_ms.p99],
    PEAK,
  ]);
}

/** @type {Scenario} */
export function lobby(bench) {
  /** @type {[string, Work][]} */
  const loads = [500, 5000].map((full) => {
    const people = bench.size(full);
    // Games of seven plies at 70 moves/s: ten tables come and go each second.
    return [figure(people), { matches: 5, rate: 70, plies: 7, lobby: people }];
  });
  return compare(bench, "People in the lobby", loads, [
    ["New tables/s", (report) => report.matches_finished / report.seconds],
    CORES,
    ["CPU per batch and person, µs", (report) => (cpu(report) * report.moves) / report.lobby_frames],
    ["New table seen, p99, ms", (report) => report.lobby_latency_ms.p99],
    ["Moves p99, ms", p99],
    PEAK,
  ]);
}

/** @type {Scenario} */
export function late(bench) {
  const [matches, rate] = [bench.size(200), bench.size(2000)];
  const work = { matches, rate, plies: 560, "warm-up": "0s", duration: "3s" };
  /** @type {[string, Work][]} */
  const loads = ["morris", "xiangqi", "junqi"].flatMap((game) =>
    [4, 499].map(
      (ply) =>
        /** @type {[string, Work]} */ ([`${game}, from move ${ply + 1}`, { ...work, game, "from-ply": ply }]),
    ),
  );
  return compare(bench, `30 moves in each of ${matches} matches`, loads, [PACE, CPU, P50, P99]);
}

/** @type {Scenario} */
export function bots(bench) {
  const work = { game: "xiangqi", matches: bench.size(500), rate: bench.size(2000) };
  /** @type {[string, Work][]} */
  const loads = [0, 2 * availableParallelism()].map((house) => [`${house}`, { ...work, house }]);
  return compare(bench, `House bots beside ${work.matches} xiangqi matches`, loads, [PACE, CORES, P50, P99]);
}
