// Lists in index.html the style sheets, and the modules that every way into the hall needs,
// so that they load side by side.
import { readdir, readFile } from "node:fs/promises";
import { posix } from "node:path";
import { inClient, keepCurrent } from "./generated.js";

const LANDING_PAGES = ["hall", "join", "match"];
/** The other sheets build on these, and follow them by name. */
const FIRST_SHEETS = ["base.css", "controls.css", "pages.css", "board.css", "table.css"];

/**
 * A module, and all that it imports at once.
 * @param {string} first
 */
async function needs(first) {
  const paths = new Set([first]);
  for (const path of paths) {
    const source = await readFile(inClient(path), "utf8");
    for (const [, name] of source.matchAll(/^(?:import |.* from )"(.+)";$/gm)) {
      paths.add(posix.join(posix.dirname(path), name));
    }
  }
  return [...paths];
}

const pages = await Promise.all(LANDING_PAGES.map((name) => needs(`app/pages/${name}.js`)));
const shared = pages.reduce((common, paths) => common.filter((path) => paths.includes(path)));
const modules = [...new Set([...(await needs("app/main.js")), ...shared])].slice(1).sort();
const present = (await readdir(inClient("app/styles"))).filter((name) => name.endsWith(".css")).sort();
const sheets = new Set([...FIRST_SHEETS.filter((name) => present.includes(name)), ...present]);
const links = [
  ...[...sheets].map((name) => `    <link rel="stylesheet" href="app/styles/${name}">\n`),
  ...modules.map((path) => `    <link rel="modulepreload" href="${path}">\n`),
];
const page = await readFile(inClient("app/index.html"), "utf8");
await keepCurrent(
  "app/index.html",
  page
    .replace(/^ *<link rel="(?:stylesheet|modulepreload)".*\n/gm, "")
    .replace("  </head>", `${links.join("")}  </head>`),
  "node tools/preload.js",
);
