// Runs the scenarios named on the command line, and fills in their places in the page.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { Bench, ROOT } from "./bench.js";
import { BULLIES } from "./bullies/bullies.js";
import { describeMachine, Page } from "./page.js";
import { archive } from "./scenarios/archive.js";
import { bullies } from "./scenarios/bullies.js";
import { alone, memory, peers, release } from "./scenarios/comparison.js";
import { kills, soak, stalls } from "./scenarios/faults.js";
import { bots, games, late, lobby, sockets, spectators } from "./scenarios/scale.js";
import { tournament } from "./scenarios/tournament.js";

/** @typedef {(bench: Bench, page: Page) => Promise<string>} Scenario Gives Markdown. */

const USUAL = { peers, memory, games, sockets, spectators, lobby, late, archive, bots, bullies, tournament };
/** @type {Record<string, Scenario>} */
const SCENARIOS = { ...USUAL, release, kills, soak, stalls, alone };

const HELP = `Usage: server/benches/run [OPTIONS] [SCENARIO...]

Prints each scenario's figures, and writes them into docs/benchmarks.md.

  ${Object.keys(USUAL).join(" ")}
              Run if none is named
  release     This server beside the last release, in turns
  kills stalls soak
              The long fault tests
  alone       Boardhall's part of "peers", for tuning; it is only printed
  --quick     A fiftieth of the work, to try the scripts; the page goes to target/benches
  --rounds N  Take medians of N runs
  --seconds N Measure each load for this long
  --colyseus  In "release", Colyseus takes turns too
  --released  Aim "bullies" at the last release; the figures are only printed
  --bully B   Run only this bully, or several; the figures are only printed. One of
              ${Object.keys(BULLIES).join(" ")}

BOARDHALL_BIN names a server to measure in place of a release build, and BOARDHALL_CLIENT_BIN
the load tool, if it is not beside it. BOARDHALL_RELEASED_BIN names an optimised build of the last
release, which is otherwise made from git's history. Every run's report is added to
target/benches/reports.jsonl.`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      quick: { type: "boolean" },
      rounds: { type: "string" },
      seconds: { type: "string" },
      colyseus: { type: "boolean" },
      released: { type: "boolean" },
      bully: { type: "string", multiple: true },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(HELP);
  const names = positionals.length > 0 ? positionals : Object.keys(USUAL);
  const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
  if (unknown)
    throw new Error(`there is no scenario "${unknown}"; choose from ${Object.keys(SCENARIOS).join(", ")}`);
  for (const [flag, value = "1"] of Object.entries({ rounds: values.rounds, seconds: values.seconds }))
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${flag} takes a whole number from 1 up`);
  const stranger = values.bully?.find((name) => !Object.hasOwn(BULLIES, name));
  if (stranger) throw new Error(`there is no bully "${stranger}"; --help lists them`);
  if (process.platform !== "linux") throw new Error("the benchmarks read /proc, and so need Linux");

  const bench = new Bench({
    ...values,
    seconds: values.seconds ? Number(values.seconds) : undefined,
    quick: values.quick ?? false,
    rounds: values.rounds ? Number(values.rounds) : undefined,
  });
  const page = new Page(bench.quick ? bench.folder : join(ROOT, "docs"));
  for (const name of names) {
    const began = performance.now();
    try {
      const figures = await SCENARIOS[name](bench, page);
      console.log(`\n## ${name} (${Math.round((performance.now() - began) / 1000)} s)\n\n${figures}\n`);
      const isPartial = name === "alone" || (name === "bullies" && (values.bully || values.released));
      if (!isPartial) page.fill(name, figures);
      if (name in USUAL && !isPartial) page.fill("machine", describeMachine(bench.scratch));
    } catch (cause) {
      fail(cause, `${name}: `);
    }
  }
}

/** @param {unknown} cause */
function fail(cause, where = "") {
  console.error(`error: ${where}${cause instanceof Error ? cause.message : cause}`);
  process.exitCode = 1;
}

await main().catch(fail);
