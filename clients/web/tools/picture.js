// Draws docs/images/boards.png with the client's own boards. It needs Chromium and pngquant, but no server.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { inClient } from "./generated.js";

const BOARDS = [
  {
    kind: { game: "draughts", variant: "classic" },
    position: "W:Wa1,e1,g1,b2,f2,h2,a3,c3,g3,Kd8:Bb8,f8,h8,a7,g7,h6,a5,d4,d6",
    marks: { last: ["e5", "d4"], selected: "c3", targets: ["e5"] },
  },
  {
    kind: { game: "morris", variant: "classic" },
    position: "B../.BW/.B./.WB.WB/B../WWW/..B b 2 3",
    marks: { last: ["d2"], lines: [["b2", "d2", "f2"]] },
  },
  {
    kind: { game: "xiangqi", variant: "classic" },
    position: "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1CN1C1N2/9/R1BAKABR1 b",
    marks: { last: ["b0", "c2"], selected: "g7", targets: ["f5", "h5", "e8"] },
  },
  {
    kind: { game: "junqi", variant: "classic" },
    position: "xxxxx/xxxxx/x1x1x/2x2/1x1x1/2x1x/D3G/1P1L1/1J1PM/E1D1B/JNC1P/NFNLL r",
    marks: { last: ["c8", "c9"] },
  },
];

const PAGE = `<!doctype html>
<link rel="stylesheet" href="app/styles/board.css">
<style>#boards { display: inline-flex; gap: 20px } .board { width: auto; height: 420px }</style>
<script type="module">
  import { h, render } from "./app/vendor/preact.js";
  import { Picture } from "./app/boards/picture.js";
  import { preferences } from "./app/core/preferences.js";
  Object.assign(preferences, { pieces: "characters", notation: "coordinates" });
  render(${JSON.stringify(BOARDS)}.map((board) => h(Picture, board)), document.getElementById("boards"));
</script>
<div id="boards"></div>`;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1800, height: 500 } });
await page.route("**", (route) => {
  const path = new URL(route.request().url()).pathname.slice(1);
  return route.fulfill(
    path ? { path: fileURLToPath(inClient(path)) } : { body: PAGE, contentType: "text/html" },
  );
});
await page.goto("http://localhost/");
await page.waitForFunction(`document.querySelectorAll(".board").length === ${BOARDS.length}`);
const path = fileURLToPath(inClient("../../docs/images/boards.png"));
await page.locator("#boards").screenshot({ path, omitBackground: true });
await browser.close();
execFileSync("pngquant", ["--force", "--nofs", "--strip", "--output", path, path]);
