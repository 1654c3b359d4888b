// Lists in index.html the style sheets and modules that every way into the hall needs,
// so that they load side by side.
import { readFile } from "node:fs/promises";
import { inClient, keepCurrent } from "./generated.js";
import { needs } from "./imports.js";

const LANDING_PAGES = ["hall", "join", "match"];
/** Any other sheet is loaded by the page that needs it. */
const SHEETS = ["base.css", "controls.css", "pages.css", "board.css", "prompts.css"];

/** @param {string} first */
const pathsOf = async (first) => [...(await needs(first)).keys()];

const pages = await Promise.all(LANDING_PAGES.map((name) => pathsOf(`app/pages/${name}.js`)));
const shared = pages.reduce((common, paths) => common.filter((path) => paths.includes(path)));
const modules = [...new Set([...(await pathsOf("app/main.js")), ...shared])].slice(1).sort();
const links = [
  ...SHEETS.map((name) => `    <link rel="stylesheet" href="app/styles/${name}">\n`),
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
