// One bully in a process of its own: node main.js URL NAME [quick]
// It prints a line once it is prepared, begins at SIGUSR2, and reports and ends at SIGTERM.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { figure } from "../figures.js";
import { BULLIES } from "./bullies.js";
import { answers } from "./player.js";

const [url, name, quick] = process.argv.slice(2);
const LONGEST_RUN_MS = 600_000;
setTimeout(() => process.exit(1), LONGEST_RUN_MS);

const { bully, harm } = await BULLIES[name].prepare(url, (full) => (quick ? Math.ceil(full / 50) : full));
const told = once(process, "SIGUSR2");
process.on("SIGTERM", () => {
  const counts = [...answers].map(([kind, count]) => `${figure(count)} × ${kind}`);
  console.log([counts.join(", "), harm?.()].filter(Boolean).join("; "));
  process.exit(0);
});
console.log("prepared");
await told;
// A real bully has a machine of its own, so none of its threads may keep a core from the others.
execFileSync("chrt", ["--all-tasks", "--idle", "--pid", "0", `${process.pid}`]);
await bully();
