// What a player can choose about the board, and what it explains.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST, slowLine } from "./support/line.js";
import { test } from "./support/programs.js";
import { analyse, playOut, resign } from "./support/scenes.js";
import { BLITZ, sitDown, twoPlayers } from "./support/tables.js";
import { eventually, Visitor } from "./support/visitor.js";

async function set(player, ...labels) {
  await player.press("More");
  await player.press("Settings");
  for (const label of labels) await player.hit(player.field(label));
  await player.press("Close");
}

test("a forced move plays itself when asked, but not after a takeback or over a huff", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "draughts" });
  await set(ola, "Play a forced move by itself");
  await playOut([ola, wei], "c3-d4 f6-e5");
  await eventually(() => wei.moves(), ["c3-d4", "f6-e5", "d4xf6"]);

  await ola.page.clock.install();
  await ola.press("Take back");
  await wei.press("Accept");
  await ola.sees("Your turn");
  await ola.page.clock.runFor(1000);
  await ola.pick("a3", "b4");
  await ola.press("Play it anyway");
  await eventually(() => wei.moves(), ["c3-d4", "f6-e5", "a3-b4"]);

  await wei.press("Play on");
  await wei.pick("h6", "g5");
  await wei.press("Play it anyway");
  await ola.sees("Your opponent skipped a capture.");
  await ola.page.clock.runFor(1000);
  await ola.press("Huff e5");
  await eventually(async () => (await wei.moves()).at(4), "Huff e5");
});

test("premoves can be switched off, and every move confirmed", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "morris", clock: BLITZ });
  await set(wei, "Premoves");
  await set(ola, "Always");
  await wei.pick("d1");
  await ola.pick("a1");
  await ola.press("Confirm");
  await wei.play("g7");
  await eventually(() => ola.moves(), ["a1", "g7"]);
});

test("a player's own move sounds at once on a slow line, and only once", async (t) => {
  const hall = await Hall.open(t);
  const line = slowLine();
  const [ola, wei] = await twoPlayers(t, hall, { first: { prepare: line.prepare } });
  await sitDown(hall, [ola, wei], { game: "morris" });
  await playOut([ola, wei], "a1 d1");
  await ola.sees("Your turn");
  await ola.page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 50)));
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      return start.call(this, when);
    };
  });
  const tones = () => ola.page.evaluate(() => window.tones);
  line.hold();
  await ola.pick("g7");
  await eventually(tones, 1);
  await line.release();
  await wei.play("d2");
  await ola.hears("d2", /Black/);
  await eventually(tones, 2);
});

test("themes and coordinates change the board, last, and cost nothing until chosen", async (t) => {
  const hall = await Hall.open(t);
  const fetched = [];
  const prepare = ({ page }) => page.on("request", (request) => fetched.push(request.url()));
  const ola = await Visitor.arrive(t, `${hall.url}analysis`, { prepare });
  const styleOf = (part, name) =>
    ola.page
      .locator(`.stage ${part}`)
      .first()
      .evaluate((shape, key) => getComputedStyle(shape)[key], name);
  const look = async () => [
    await styleOf(".dark-squares", "fill"),
    await styleOf(".groove", "display"),
    await styleOf("text", "display"),
  ];
  assert.deepEqual(await look(), ["rgb(169, 124, 85)", "inline", "block"]);
  assert.deepEqual(
    fetched.filter((url) => /themes|settings-form|settings\.css/.test(url)),
    [],
  );

  await set(ola, "Green", "Flat", "Coordinates");
  await eventually(look, ["rgb(111, 144, 89)", "none", "none"]);
  await ola.page.reload();
  await eventually(look, ["rgb(111, 144, 89)", "none", "none"]);
  await ola.press("Settings");
  await audit(ola, "themes");
});

test("the view of only the board and clocks still asks, and ends with the match", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  await sitDown(hall, [ola, wei], { game: "xiangqi", clock: BLITZ });
  await playOut([ola, wei], "h2e2 h9g7");
  const extras = ({ page }) => page.locator(":is(.top, .moves, .chat, .name, .deeds > *):visible").count();
  await wei.press("More");
  await wei.press("Only the board and clocks");
  await ola.page.keyboard.press("z");
  for (const player of [ola, wei]) {
    await eventually(() => extras(player), 0);
    await allInSight(player, ".board, .clock, .way-out");
  }
  await audit(ola, "board-only");
  await ola.press("Show everything");
  await ola.press("Offer draw");
  await wei.press("Decline");
  await resign(ola);
  await wei.find("button", "Rematch").waitFor();
});

test("a pin and a light square are explained at once, and the right button draws", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  ola.tolerate(/status of 400.*api\/referee/);
  for (const [position, point, reason] of [
    ["3k5/4r4/9/9/9/9/9/4N4/9/4K4 w", "e2", "That piece is pinned: it shields your general from check."],
    ["4k4/9/9/9/9/9/9/4N4/9/4K4 w", "e2", "without it the generals would face each other."],
    ["3k5/9/9/9/9/9/9/9/R8/NR2K4 w", "a0", "That piece has no free point"],
  ]) {
    await analyse(ola, hall.url, { game: "xiangqi", position });
    await ola.page.locator(".turn.mine").waitFor();
    await ola.pick(point);
    await ola.sees(reason);
  }

  await analyse(ola, hall.url, { game: "draughts" });
  await ola.page.locator(".turn.mine").waitFor();
  const { mouse } = ola.page;
  async function drag(start, end, button) {
    await mouse.move(start.x, start.y);
    await mouse.down({ button });
    await mouse.move(end.x, end.y, { steps: 3 });
    await mouse.up({ button });
  }
  const [from, to] = [await ola.centre("c3"), await ola.centre("d4")];
  await drag(from, to, "right");
  await ola.page.locator(".drawn .arrow").waitFor();
  await drag(from, { x: from.x, y: to.y }, "left");
  await ola.sees("Pieces stand only on the dark squares.");
  await ola.pick("d4");
  await eventually(() => ola.moves(), ["c3-d4"]);
  assert.equal(await ola.page.locator(".drawn .arrow").count(), 0);
});
