// Copies Preact, unmodified, from the pinned package.
import { readFile } from "node:fs/promises";
import { inClient, keepCurrent } from "./generated.js";

const FILES = {
  "preact.module.js": "dist/preact.module.js",
  "hooks.module.js": "hooks/dist/hooks.module.js",
  "LICENSE.txt": "LICENSE",
};

for (const [name, source] of Object.entries(FILES)) {
  const content = await readFile(inClient(`node_modules/preact/${source}`), "utf8");
  await keepCurrent(`app/vendor/${name}`, content, "node tools/vendor.js");
}
