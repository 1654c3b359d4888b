// Medians, and how figures are written.

/** @typedef {import("./bench.js").Report} Report */

/**
 * @template T
 * @param {T[]} results
 * @param {(result: T) => number} read
 */
export function median(results, read) {
  const sorted = results.map(read).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * Whole numbers from 100 up, and two or three digits below.
 * @param {number} value
 */
export function figure(value) {
  const digits = Math.abs(value) >= 100 || Number.isInteger(value) ? 0 : Math.abs(value) >= 1 ? 1 : 2;
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {(string | number)[][]} rows The heading first. Columns after the first are figures. */
export function table([heading, ...rows]) {
  /** @param {(string | number)[]} cells */
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  return [line(heading), `|---|${"--:|".repeat(heading.length - 1)}`, ...rows.map(line)].join("\n");
}

/** @param {unknown[]} rounds */
export function basis({ length }) {
  return length === 1 ? "One run." : `Medians of ${length} runs.`;
}

/** @type {(report: Report) => number} */
export const cpu = (report) => report.server.cpu_us_per_move;
/** @type {(report: Report) => number} */
export const pace = (report) => report.moves_per_second;
/** @type {(report: Report) => number} */
export const p50 = (report) => report.latency_ms.p50;
/** @type {(report: Report) => number} */
export const p99 = (report) => report.latency_ms.p99;
/** @type {(report: Report) => number} */
export const peakMegabytes = (report) => report.server.peak_bytes / 1e6;
/** @type {(report: Report) => number} */
export const kibPerMatch = ({ server, matches }) =>
  (server.resident_bytes - server.idle_bytes) / 1024 / matches;
