// A real server on a free port, with a data folder of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BOARDHALL } from "./programs.js";

export async function end(child, signal = "SIGKILL") {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

/** Runs once the browsers have closed, so that none of them sees a server go. */
export const atTheVeryEnd = (t, hook) => t.after(() => t.after(hook));

export class Hall {
  #child;
  #listen;

  static open(t, ...flags) {
    return Hall.openAt(t, "127.0.0.1:0", ...flags);
  }

  /** The server stops with the test. */
  static async openAt(t, listen, ...flags) {
    if (!existsSync(BOARDHALL)) throw new Error(`${BOARDHALL} is missing. Run: cargo build -p boardhall`);
    const hall = new Hall();
    hall.#listen = listen;
    hall.flags = flags;
    hall.folder = await mkdtemp(join(tmpdir(), "boardhall-web-"));
    atTheVeryEnd(t, async () => {
      await hall.stop();
      await rm(hall.folder, { recursive: true, force: true });
    });
    await hall.start();
    return hall;
  }

  /** After a stop it comes back on the same port. */
  async start() {
    const flags = ["--listen", this.#listen, "--data", join(this.folder, "data"), ...this.flags];
    const child = spawn(BOARDHALL, flags, { stdio: ["ignore", "pipe", "pipe"] });
    this.#child = child;
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    const lines = createInterface(child.stdout);
    const printed = (pattern) =>
      new Promise((found) => lines.on("line", (line) => pattern.test(line) && found(line.match(pattern)[0])));
    this.hostLink = printed(/https?:\/\/\S+host#\S+/);
    const url = await Promise.race([printed(/https?:\/\/[\d.]+:\d+/), once(child, "close").then(() => null)]);
    if (!url) throw new Error(`the server did not start:\n${log}`);
    if (this.#listen.endsWith(":0")) this.#listen = new URL(url).host;
    this.url = `http://${this.#listen}/`;
  }

  stop(signal) {
    return end(this.#child, signal);
  }
}
