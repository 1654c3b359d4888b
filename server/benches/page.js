// The marked places of docs/benchmarks.md.

import { closeSync, fsyncSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "./bench.js";
import { figure } from "./figures.js";

const NAME = "benchmarks.md";

export class Page {
  /** @param {string} folder Where to write it, with its pictures. */
  constructor(folder) {
    this.path = join(folder, NAME);
    writeFileSync(this.path, readFileSync(join(ROOT, "docs", NAME)));
  }

  /** @param {string} place @param {string} markdown */
  fill(place, markdown) {
    const [opening, closing] = [`<!-- ${place} -->`, `<!-- /${place} -->`];
    const page = readFileSync(this.path, "utf8");
    const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
    if (start < 0 || end < start)
      throw new Error(`${this.path} has no place between ${opening} and ${closing}`);
    writeFileSync(this.path, `${page.slice(0, start)}${opening}\n${markdown}\n${page.slice(end)}`);
  }

  /** @param {string} link As the page names it. @param {string} picture */
  attach(link, picture) {
    const path = join(dirname(this.path), link);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, picture);
  }
}

/**
 * Every move waits for a sync, so the disk is part of the machine.
 * @param {string} folder
 */
export function describeMachine(folder) {
  const file = openSync(join(folder, "sync"), "w");
  const times = Array.from({ length: 500 }, () => {
    const began = performance.now();
    writeSync(file, Buffer.alloc(4096, 1), 0, 4096, 0);
    fsyncSync(file);
    return performance.now() - began;
  }).sort((a, b) => a - b);
  closeSync(file);
  const model = cpus()[0]?.model.trim() ?? "an unknown processor";
  return (
    `Measured on ${availableParallelism()} cores of ${model}, with ${Math.round(totalmem() / 2 ** 30)} GiB and Node ${process.versions.node}.\n` +
    `Rewriting and syncing 4 KiB takes its disk ${figure(times[250])} ms, or ${figure(times[495])} ms at p99.`
  );
}
