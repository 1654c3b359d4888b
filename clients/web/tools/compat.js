// Fails if the client uses anything that the oldest supported Safari lacks, by MDN's compatibility data.
// What the page can do without is allowed under a comment that begins with "Optional:".
import { readdir, readFile } from "node:fs/promises";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptUses } from "./compat/scripts.js";
import { styleUses } from "./compat/styles.js";
import { lackOf } from "./compat/support.js";
import { inClient } from "./generated.js";

/** A browser that lacks these passes over them, and nothing but a nicety is lost. */
const NICETIES =
  /^css\.properties\.(cursor|-webkit-tap-highlight-color)\b|\.options_preventScroll_parameter$/;

const folder = process.argv[2] ?? fileURLToPath(inClient("app"));
const files = (await readdir(folder, { recursive: true })).map((name) => `${folder}/${name}`);
const uses = scriptUses(files.filter((file) => file.endsWith(".js") && !file.includes("/vendor/")));
for (const file of files.filter((file) => file.endsWith(".css"))) {
  uses.push(...styleUses(file, await readFile(file, "utf8")));
}

for (const { file, line, feature } of uses) {
  const lack = lackOf(feature);
  if (!lack || NICETIES.test(feature)) continue;
  const above = (await readFile(file, "utf8")).split("\n")[line - 2] ?? "";
  if (/^\s*\/[/*] Optional: /.test(above)) continue;
  console.error(`${relative(".", file)}:${line}: ${feature} ${lack}`);
  process.exitCode = 1;
}
