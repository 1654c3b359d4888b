// The same games on Boardhall and on its peers.

import { BOARDGAME, BOARDHALL, COLYSEUS, QUIET_COLYSEUS, RELEASE } from "../bench.js";
import { chart } from "../chart.js";
import { basis, cpu, figure, kibPerMatch, median, p50, p99, pace, table } from "../figures.js";

/** @typedef {import("../bench.js").Bench} Bench */
/** @typedef {import("../bench.js").Contender} Contender */
/** @typedef {import("../bench.js").Report} Report */
/** @typedef {import("../main.js").Scenario} Scenario */

const RIVALS = [BOARDHALL, COLYSEUS, BOARDGAME];
const CHART = "images/benchmarks.svg";

/**
 * The games outlast the run, since the servers start matches in ways that cannot be compared.
 * Node needs the long warm-up to compile.
 * @param {Bench} bench
 */
function morris(bench) {
  return { matches: bench.size(500), plies: 800, "warm-up": "4s" };
}

/** @param {Bench} bench @param {Contender[]} contenders @param {import("../bench.js").Work} work */
async function measureEach(bench, contenders, work) {
  /** @type {Map<Contender, Report>} */
  const reports = new Map();
  for (const contender of contenders) reports.set(contender, await bench.measure(contender, work));
  return reports;
}

/**
 * Boardhall's figure, then each other as a multiple of it too.
 * @param {(number | undefined)[]} values
 */
function withRatios([ours = Number.NaN, ...theirs]) {
  return [
    ours,
    ...theirs.map((value) => (value === undefined ? "–" : `${figure(value)} (${figure(value / ours)}×)`)),
  ];
}

/** @type {Scenario} */
export async function peers(bench, page) {
  const [work, rate] = [morris(bench), bench.size(2000)];
  const everyone = [BOARDHALL, COLYSEUS, QUIET_COLYSEUS, BOARDGAME];
  const rounds = await bench.repeat(3, async () => {
    const flat = await measureEach(bench, RIVALS, work);
    const paced = await measureEach(bench, everyone, { ...work, rate });
    const topRate = Math.round(flat.get(COLYSEUS)?.moves_per_second ?? 0);
    // A server that cannot reach that rate has no cost at it. Colyseus's own is that of flat out.
    const faster = [...flat].filter(([rival, report]) => rival !== COLYSEUS && pace(report) >= topRate);
    const top = await measureEach(
      bench,
      faster.map(([rival]) => rival),
      { ...work, rate: topRate },
    );
    return { flat, paced, top: new Map([...flat].filter(([rival]) => rival === COLYSEUS).concat([...top])) };
  });
  /** @type {(load: "flat" | "paced" | "top", read: (report: Report) => number) => (number | undefined)[]} */
  const row = (load, read) =>
    everyone.map((contender) => {
      const reports = rounds.flatMap((round) => round[load].get(contender) ?? []);
      return reports.length > 0 ? median(reports, read) : undefined;
    });
  /** @type {(values: (number | undefined)[]) => (string | number)[]} */
  const cells = (values) =>
    values[0] === undefined ? values.map((value) => value ?? "–") : withRatios(values);
  /** @type {(values: (number | undefined)[]) => [string, number][]} */
  const bars = (values) =>
    values.flatMap((value, place) => (value === undefined ? [] : [[everyone[place].name, value]]));

  const at = `at ${figure(rate)} moves/s`;
  const panels = [
    { title: "Server CPU per move, flat out", unit: "µs", bars: bars(row("flat", cpu)) },
    {
      title: `From sending a move to the opponent seeing it, p99 ${at}`,
      unit: "ms",
      bars: bars(row("paced", p99)),
    },
    { title: "Memory per live match with two sockets", unit: "KiB", bars: bars(row("paced", kibPerMatch)) },
  ];
  page.attach(CHART, chart(`Morris, ${work.matches} matches. Less is better.`, panels));
  const figures = table([
    [`Morris, ${work.matches} matches`, ...everyone.map(({ name }) => name)],
    ["CPU per move flat out, µs", ...cells(row("flat", cpu))],
    ["CPU per move at Colyseus's top rate, µs", ...cells(row("top", cpu))],
    [`CPU per move ${at}, µs`, ...cells(row("paced", cpu))],
    [`p50 ${at}, ms`, ...cells(row("paced", p50))],
    [`p99 ${at}, ms`, ...cells(row("paced", p99))],
    [`p99.9 ${at}, ms`, ...cells(row("paced", (report) => report.latency_ms.p999))],
    [`Memory per match ${at}, KiB`, ...cells(row("paced", kibPerMatch))],
    ["Moves a second flat out", ...cells(row("flat", pace))],
    [
      `Moves a second made when asked for ${figure(rate)}`,
      ...row("paced", pace).map((value) => value ?? "–"),
    ],
    [
      "Bytes to the players per move",
      ...row("paced", (report) => report.bytes_per_move).map((value) => value ?? "–"),
    ],
  ]);
  const note =
    "In brackets is the multiple of Boardhall's figure. A dash was not run, or is a rate out of reach.";
  return `![Bar charts of CPU, latency and memory, from the table below](${CHART})\n\n${figures}\n\n${basis(rounds)} ${note}`;
}

/** @type {Scenario} */
export async function memory(bench) {
  const [few, many] = [bench.size(500), bench.size(4000)];
  const work = { plies: 100, rate: bench.size(1000), "warm-up": "1s", duration: "4s" };
  const rounds = await bench.repeat(1, async () => {
    const sizes = [];
    for (const matches of [few, many])
      sizes.push([...(await measureEach(bench, RIVALS, { ...work, matches })).values()]);
    return sizes;
  });
  /** @param {(few: Report["server"], many: Report["server"]) => number} read */
  const row = (read) =>
    withRatios(
      RIVALS.map((_, rival) => median(rounds, ([few, many]) => read(few[rival].server, many[rival].server))),
    );
  const figures = table([
    ["Resident memory", ...RIVALS.map(({ name }) => name)],
    ["Idle, MB", ...row((few) => few.idle_bytes / 1e6)],
    [`With ${figure(few)} matches, MB`, ...row((few) => few.resident_bytes / 1e6)],
    [`With ${figure(many)} matches, MB`, ...row((_, many) => many.resident_bytes / 1e6)],
    [
      "Each further match, KiB",
      ...row((a, b) => (b.resident_bytes - a.resident_bytes) / 1024 / (many - few)),
    ],
  ]);
  return `${figures}\n\nAt ${figure(work.rate)} moves/s. ${basis(rounds)}`;
}

/** @type {Scenario} */
export async function release(bench) {
  const [work, rate] = [morris(bench), bench.size(2000)];
  const others = bench.options.colyseus ? [RELEASE, COLYSEUS] : [RELEASE];
  const order = [BOARDHALL, RELEASE];
  const rounds = await bench.repeat(3, async () => {
    // Neither always runs first, in case the machine drifts.
    order.reverse();
    const flat = await measureEach(bench, order, work);
    return { flat, paced: await measureEach(bench, [...order, ...others.slice(1)], { ...work, rate }) };
  });
  /** @type {(load: "flat" | "paced", read: (report: Report) => number) => (string | number)[]} */
  const row = (load, read) => {
    const [ours, ...theirs] = [BOARDHALL, ...others].map((contender) => {
      const reports = rounds.flatMap((round) => round[load].get(contender) ?? []);
      return reports.length > 0 ? median(reports, read) : undefined;
    });
    const cells = theirs.map((value) => (ours && value ? [value, (ours / value).toFixed(2)] : ["–", "–"]));
    return [ours ?? "–", ...cells.flat()];
  };
  const at = `at ${figure(rate)} moves/s`;
  const figures = table([
    [`Morris, ${work.matches} matches`, "This server", ...others.flatMap(({ name }) => [name, "Ratio"])],
    ["CPU per move flat out, µs", ...row("flat", cpu)],
    [`CPU per move ${at}, µs`, ...row("paced", cpu)],
    [`p50 ${at}, ms`, ...row("paced", p50)],
    [`p99 ${at}, ms`, ...row("paced", p99)],
  ]);
  return `${figures}\n\n${basis(rounds)} A ratio is this server's figure divided by the one to its left.`;
}

/** @type {Scenario} */
export async function alone(bench) {
  const [work, rate] = [{ ...morris(bench), "warm-up": "1s", duration: "6s" }, bench.size(2000)];
  const flat = await bench.repeat(1, () => bench.measure(BOARDHALL, work));
  const paced = await bench.repeat(1, () => bench.measure(BOARDHALL, { ...work, rate }));
  const readers = [pace, cpu, p50, p99, kibPerMatch];
  return table([
    ["Morris", "Moves/s", "CPU per move, µs", "p50, ms", "p99, ms", "KiB per match"],
    ["Flat out", ...readers.map((read) => median(flat, read))],
    ["Paced", ...readers.map((read) => median(paced, read))],
  ]);
}
