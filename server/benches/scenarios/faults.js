// The long forms of the tests in server/tests/faults.

import { text } from "node:stream/consumers";
import { launch } from "../bench.js";
import { figure } from "../figures.js";

/** @typedef {import("../main.js").Scenario} Scenario */

/**
 * Gives the lines that the test has marked for the page.
 * @param {string} name
 */
async function runTest(name) {
  if (!(await launch("cargo", ["build", "--workspace", "--locked"]).succeeded))
    throw new Error("the build failed");
  const args = [
    "test",
    "--workspace",
    "--locked",
    "--test",
    "faults",
    "--",
    "--include-ignored",
    "--nocapture",
    name,
  ];
  const { child, succeeded } = launch("cargo", args);
  const output = await text(child.stdout);
  const lines = [...output.matchAll(/figures: (.*)/g)].map(([, line]) => line);
  if (!(await succeeded) || lines.length === 0) throw new Error(`${name} failed\n${output}`);
  return lines.join("\n").replace(/\d{4,}/g, (digits) => figure(Number(digits)));
}

/** @type {Scenario} */
export function kills(bench) {
  return runTest(bench.quick ? "kills::a_few" : "kills::two_hundred");
}

/** @type {Scenario} */
export function soak(bench) {
  return runTest(bench.quick ? "soak::a_few" : "soak::twenty_minutes");
}

/** @type {Scenario} */
export function stalls(bench) {
  return runTest(bench.quick ? "abuse::a_few_readers" : "abuse::many_readers");
}
