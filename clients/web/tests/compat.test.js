// Browsers other than the newest: what Safari 15.4 lacks is found, and an older one is told.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as plainTest } from "node:test";
import { fileURLToPath } from "node:url";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { Visitor } from "./support/visitor.js";

/** Each line, and the feature for which it must be refused. */
const SAMPLES = {
  "sample.js": [
    ["[1].toSorted();", "Array.toSorted"],
    ["Object.groupBy([1], String);", "Object.groupBy"],
    ["new Set().union(new Set());", "Set.union"],
    ["new Map().keys().map(String);", "Iterator.map"],
    ["AbortSignal.timeout(1);", "AbortSignal.timeout_static"],
    ["document.querySelector('form')?.requestSubmit();", "HTMLFormElement.requestSubmit"],
    ["document.body.inert = true;", "HTMLElement.inert"],
    ["requestIdleCallback(String);", "requestIdleCallback"],
    ["new CompressionStream('gzip');", "CompressionStream"],
    ["document.body.focus({ focusVisible: true });", "options_focusVisible_parameter"],
    ["/(?<=a)b/.test('');", "lookbehind_assertion"],
    ["class Late { static {} }", "initialization_blocks"],
    ["h('div', { popover: 'auto' });", "popover"],
    ["[1].findLast(String) + [1].at(-1) + { toSorted: 1 }.toSorted;"],
    ["// Optional: it only adds a buzz."],
    ["navigator.vibrate?.(1);"],
  ],
  "sample.css": [
    ["a { color: color-mix(in srgb, red, blue) }", "color-mix"],
    ["a { --ink: light-dark(red, blue) }", "light-dark"],
    ["a { width: 1cqw }", "container_query_length_units"],
    ["a { grid-template-rows: subgrid }", "subgrid"],
    ["a { user-select: none }", "user-select"],
    ["a { & b { top: 0 } }", "nesting"],
    ["a { b { top: 0 } }", "nesting"],
    ["a:user-invalid { top: 0 }", "user-invalid"],
    ["@media (width < 1px) { a { top: 0 } }", "range_syntax"],
    ["@starting-style { a { top: 0 } }", "starting-style"],
    ["a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none }"],
  ],
};

plainTest("the check of compatibility finds what Safari 15.4 lacks, and nothing else", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "boardhall-compat-"));
  t.after(() => rm(folder, { recursive: true }));
  for (const [name, lines] of Object.entries(SAMPLES)) {
    await writeFile(join(folder, name), lines.map(([line]) => line).join("\n"));
  }
  const tool = fileURLToPath(new URL("../tools/compat.js", import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [tool, folder], { encoding: "utf8" });
  assert.equal(status, 1);
  for (const [name, lines] of Object.entries(SAMPLES)) {
    for (const [index, [line, feature]] of lines.entries()) {
      const said = stderr.split("\n").filter((fault) => fault.includes(`${name}:${index + 1}:`));
      if (feature) assert.ok(said.join().includes(feature), `${line}\n${stderr}`);
      else assert.deepEqual(said, [], line);
    }
  }
});

test("a browser that is too old gets a sentence, and a newer one does not", async (t) => {
  const hall = await Hall.open(t);
  const sockets = [];
  const old = await Visitor.arrive(t, hall.url, {
    phone: true,
    async prepare({ page }) {
      page.on("websocket", (socket) => sockets.push(socket.url()));
      // Safari 15.3 lacks these.
      await page.addInitScript("delete window.HTMLDialogElement; delete window.structuredClone");
    },
  });
  await old.sees(/This browser is too old.*iOS 15\.4/);
  await old.sees(/Этот браузер/);
  await old.page.waitForLoadState("networkidle");
  assert.deepEqual(sockets, []);

  const ola = await Visitor.arrive(t, hall.url);
  await ola.sees("Pull up a chair");
  await ola.seesNo("This browser is too old");
  assert.equal(await ola.page.locator("script[type=importmap]").count(), 0);
});
