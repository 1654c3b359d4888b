// Copies Preact from the pinned package. Only the hooks' import is changed, to a path that a browser can follow.
import { readFile } from "node:fs/promises";
import { inClient, keepCurrent } from "./generated.js";

/** @param {string} path */
const packaged = (path) => readFile(inClient(`node_modules/preact/${path}`), "utf8");

const FILES = {
  "preact.js": await packaged("dist/preact.module.js"),
  "preact.d.ts": 'export * from "preact";\n',
  "hooks.js": (await packaged("hooks/dist/hooks.module.js")).replace('from"preact"', 'from"./preact.js"'),
  "hooks.d.ts": 'export * from "preact/hooks";\n',
  "LICENSE.txt": await packaged("LICENSE"),
};

for (const [name, content] of Object.entries(FILES)) {
  await keepCurrent(`app/vendor/${name}`, content, "node tools/vendor.js");
}
