// Lists in index.html the modules that every way into the hall needs, so that they load side by side.
import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { inClient, keepCurrent } from "./generated.js";

const LANDING_PAGES = ["hall", "join", "match"];

const page = await readFile(inClient("app/index.html"), "utf8");
/** @type {Record<string, string>} */
const mapped = JSON.parse(page.match(/"importmap">(.*)<\/script>/)?.[1] ?? "").imports;

/**
 * A module, and all that it imports at once.
 * @param {string} first
 */
async function needs(first) {
  const paths = new Set([first]);
  for (const path of paths) {
    const source = await readFile(inClient(path), "utf8");
    for (const [, name] of source.matchAll(/^(?:import |.* from )"(.+)";$/gm)) {
      paths.add(name in mapped ? posix.normalize(mapped[name]) : posix.join(posix.dirname(path), name));
    }
  }
  return [...paths];
}

const pages = await Promise.all(LANDING_PAGES.map((name) => needs(`app/pages/${name}.js`)));
const shared = pages.reduce((common, paths) => common.filter((path) => paths.includes(path)));
const modules = [...new Set([...(await needs("app/main.js")), ...shared])].slice(1).sort();
const links = modules.map((path) => `    <link rel="modulepreload" href="${path}">\n`).join("");
await keepCurrent(
  "app/index.html",
  page.replace(/^ *<link rel="modulepreload".*\n/gm, "").replace("  </head>", `${links}  </head>`),
  "node tools/preload.js",
);
