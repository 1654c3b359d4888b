// Starts servers, and runs the load tool against them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/**
 * @typedef {{count: number, p50: number, p99: number, p999: number, max: number}} Percentiles
 * @typedef {object} Report The part of the load tool's report that the scenarios read.
 * @property {number} matches
 * @property {number} sockets
 * @property {number} seconds
 * @property {number} moves
 * @property {number} moves_per_second
 * @property {number} matches_finished
 * @property {number} bytes_per_move
 * @property {number} lobby_frames
 * @property {number} house_moves
 * @property {number} own_cores
 * @property {Percentiles} latency_ms
 * @property {Percentiles} spectator_latency_ms
 * @property {Percentiles} lobby_latency_ms
 * @property {Record<"cpu_us_per_move" | "cores" | "idle_bytes" | "resident_bytes" | "peak_bytes", number>} server
 *
 * @typedef {Record<string, string | number | boolean | undefined>} Work The load tool's flags.
 * @typedef {{name: string, peer?: string, script?: string[], isRelease?: boolean, limits?: string[]}} Contender
 * @typedef {{contender: Contender, url: string, pid: number, readyMs: number}} Running
 */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const HERE = join(ROOT, "server/benches");

/** @type {Contender} */
export const BOARDHALL = { name: "Boardhall" };
/** @type {Contender} */
export const RELEASE = { name: "The release", isRelease: true };
export const COLYSEUS = { name: "Colyseus", peer: "colyseus", script: ["peers/colyseus.js"] };
export const QUIET_COLYSEUS = {
  name: "Colyseus, no heartbeat",
  peer: "colyseus",
  script: ["peers/colyseus.js", "--no-heartbeat"],
};
export const BOARDGAME = { name: "boardgame.io", peer: "boardgame-io", script: ["peers/boardgame.js"] };

/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/**
 * The program has none of the caller's Boardhall settings, and ends when this one does.
 * @param {string} program
 * @param {string[]} args
 */
export function launch(program, args) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("BOARDHALL_"));
  const env = { ...Object.fromEntries(inherited), NODE_ENV: "production", RUST_LOG: "warn" };
  const child = spawn(program, args, { cwd: HERE, env, stdio: ["ignore", "pipe", "inherit"] });
  children.add(child);
  const succeeded = once(child, "exit").then(([code]) => children.delete(child) && code === 0);
  return { child, succeeded };
}

/** @param {Running} running */
export async function openSockets({ url }) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const count = metrics.match(/^boardhall_sockets (\d+)/m)?.[1];
  if (!count) throw new Error("/metrics does not count the sockets");
  return Number(count);
}

export class Bench {
  /** @type {{server: string, client: string} | undefined} */
  #binaries;

  /** @param {{quick: boolean, rounds?: number, seconds?: number, colyseus?: boolean, released?: boolean, bully?: string[]}} options */
  constructor(options) {
    const { quick, rounds } = options;
    this.options = options;
    this.quick = quick;
    this.rounds = rounds;
    const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"], { cwd: ROOT });
    /** @type {string} */
    this.target = JSON.parse(metadata.toString()).target_directory;
    this.folder = join(this.target, "benches");
    mkdirSync(this.folder, { recursive: true });
    // Not the system's temporary folder, which may be in memory.
    this.scratch = mkdtempSync(join(this.folder, "data-"));
    process.on("exit", () => rmSync(this.scratch, { recursive: true, force: true }));
  }

  get binaries() {
    if (!this.#binaries) {
      const { BOARDHALL_BIN, BOARDHALL_CLIENT_BIN } = process.env;
      if (!BOARDHALL_BIN) {
        execFileSync("cargo", ["build", "--release", "--workspace", "--locked"], {
          cwd: ROOT,
          stdio: "inherit",
        });
      }
      const server = resolve(BOARDHALL_BIN || join(this.target, "release/boardhall"));
      this.#binaries = { server, client: resolve(BOARDHALL_CLIENT_BIN || `${server}-client`) };
    }
    return this.#binaries;
  }

  /** A debug build, which `.ci/released` makes for tests, would be no fair rival. */
  get release() {
    const named = process.env.BOARDHALL_RELEASED_BIN;
    if (named) return resolve(named);
    const source = execFileSync("bash", [join(ROOT, ".ci/released"), "source"])
      .toString()
      .trim();
    const target = join(this.folder, "release");
    const args = ["build", "-q", "--release", "--locked", "--bin", "boardhall", "--target-dir", target];
    execFileSync("cargo", args, { cwd: source, stdio: "inherit" });
    return join(target, "release/boardhall");
  }

  /**
   * A size of the full run, or a fiftieth of it.
   * @param {number} full
   */
  size(full) {
    return this.quick ? Math.ceil(full / 50) : full;
  }

  /**
   * @template T
   * @param {number} usual How many rounds, unless the command line says.
   * @param {() => Promise<T>} round
   */
  async repeat(usual, round) {
    const results = [];
    while (results.length < (this.rounds ?? (this.quick ? 1 : usual))) results.push(await round());
    return results;
  }

  newData() {
    return mkdtempSync(join(this.scratch, "hall-"));
  }

  /**
   * @template T
   * @param {Contender} contender
   * @param {(running: Running) => Promise<T>} use
   * @param {string} [data] A data folder to use and keep.
   */
  async serve(contender, use, data) {
    const folder = data ?? this.newData();
    const flags = [
      "--listen",
      "127.0.0.1:0",
      "--data",
      folder,
      ...(contender.limits ?? ["--no-rate-limits"]),
    ];
    const server = contender.isRelease ? this.release : this.binaries.server;
    const program = contender.script ? process.execPath : server;
    // The disk may still be busy with what an earlier run wrote or deleted.
    execFileSync("sync");
    await sleep(this.quick ? 0 : 2000);
    const began = performance.now();
    const { child, succeeded } = launch(program, contender.script ?? flags);
    try {
      for await (const line of createInterface(child.stdout)) {
        const url = line.match(/ is open at (\S+)\/$/)?.[1];
        if (url)
          return await use({ contender, url, pid: Number(child.pid), readyMs: performance.now() - began });
      }
      throw new Error(`${contender.name} did not start`);
    } finally {
      child.kill(data ? "SIGTERM" : "SIGKILL");
      await succeeded;
      if (!data) rmSync(folder, { recursive: true });
    }
  }

  /**
   * @param {Running} running
   * @param {Work} work
   * @param {Promise<unknown>} [ending] Ends the measuring, in place of any duration.
   * @returns {Promise<Report>}
   */
  async load({ contender, url, pid }, work, ending) {
    const brief = this.quick ? { "warm-up": "500ms", duration: "2s" } : {};
    if (this.options.seconds) brief.duration = `${this.options.seconds}s`;
    if (ending) brief.duration = "1h";
    /** @type {Work} */
    const settings = { "warm-up": "2s", duration: "8s", ...work, ...brief, peer: contender.peer };
    const flags = Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : value === true ? [`--${name}`] : [`--${name}`, `${value}`],
    );
    console.error(`${contender.name}: ${flags.join(" ")}`);
    const args = ["load", "--json", "--url", url, "--server-pid", `${pid}`, ...flags];
    const { child, succeeded } = launch(this.binaries.client, args);
    const interrupt = () => child.kill("SIGINT");
    ending?.then(interrupt, interrupt);
    const output = await text(child.stdout);
    if (!(await succeeded)) throw new Error(`the load on ${contender.name} failed`);
    /** @type {Report} */
    const report = JSON.parse(output);
    if (report.moves === 0) throw new Error(`${contender.name} made no move while it was measured`);
    appendFileSync(
      join(this.folder, "reports.jsonl"),
      `${JSON.stringify({ name: contender.name, flags, report })}\n`,
    );
    const { moves_per_second, server, latency_ms, own_cores } = report;
    console.error(
      `  ${moves_per_second.toFixed(0)} moves/s, ${server.cpu_us_per_move.toFixed(1)} µs a move,` +
        ` p50 ${latency_ms.p50} ms, p99 ${latency_ms.p99} ms, ${(server.resident_bytes / 1e6).toFixed(1)} MB;` +
        ` cores: server ${server.cores.toFixed(2)}, load tool ${own_cores.toFixed(2)}`,
    );
    return report;
  }

  /**
   * One load on a fresh server.
   * @param {Contender} contender
   * @param {Work} work
   */
  measure(contender, work) {
    return this.serve(contender, (running) => this.load(running, work));
  }
}
