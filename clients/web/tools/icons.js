// Draws app/icons from app/icon.svg. It needs Chromium.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { inClient } from "./generated.js";

const GREEN = "body { background: #1d6b57 }";

/** Each file's size, and what it changes. Phones cut their own shape out of a full square. */
const ICONS = /** @type {const} */ ([
  ["192", 192, ""],
  ["512", 512, ""],
  // Only a circle four fifths as wide is sure to be kept.
  ["maskable", 512, `${GREEN} svg { scale: 0.78 }`],
  ["apple", 180, `${GREEN} svg { scale: 0.92 }`],
  // Android's status bar takes the outline alone.
  ["badge", 96, "rect { display: none } circle { fill: #fff } path { stroke: #fff } svg { scale: 1.25 }"],
]);

const drawing = await readFile(inClient("app/icon.svg"), "utf8");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
for (const [name, size, style] of ICONS) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(
    `<style>body { margin: 0; overflow: hidden } svg { display: block } ${style}</style>${drawing}`,
  );
  const path = fileURLToPath(inClient(`app/icons/${name}.png`));
  await page.screenshot({ path, omitBackground: true });
}
await browser.close();
