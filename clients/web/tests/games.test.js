// Each game from its invite to its end, between a desktop with a mouse and a phone with touch.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { MARSHAL_IN_FRONT, playOut, sendArmy, startMatch, WEAK_FLANK } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

async function downloaded(visitor, button) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(button)]);
  return readFile(await file.path(), "utf8");
}

test("draughts is played to the last piece, and stays to be replayed and saved", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts");
  await ola.sees("Your turn");
  assert.ok((await ola.centre("a1")).y > (await ola.centre("h8")).y, "White sees White at the bottom");
  assert.ok((await wei.centre("a1")).y < (await wei.centre("h8")).y, "Black sees Black at the bottom");
  assert.match(await ola.page.title(), /Your turn/);
  assert.doesNotMatch(await wei.page.title(), /Your turn/);

  const moves =
    "c3-b4 d6-c5 b4xd6 c7xe5 e3-f4 b8-c7 f4xd6xb8 d8-c7 b8xf4 e7-d6 f4xc7xa5 f8-e7 g3-f4 h6-g5 f4xh6xf8xd6 a7-b6 a5xd8xg5 h8-g7 d2-c3 g7-f6 g5xd8".split(
      " ",
    );
  await ola.play(moves[0], (points) => ola.drag(...points));
  await wei.play(moves[1], (points) => wei.drag(...points));
  await playOut([ola, wei], moves.slice(2).join(" "));
  await ola.sees("You won");
  await wei.sees("You lost");
  await wei.sees("Every piece was taken.");
  assert.deepEqual(await wei.pointsThatAre("Black"), []);

  const reader = await Visitor.arrive(t, ola.page.url());
  await reader.sees("White won");
  assert.deepEqual(await reader.moves(), moves);
  await reader.press("To the start");
  await eventually(async () => (await reader.pointsThatAre("Black")).length, 12);
  await reader.page.keyboard.press("ArrowRight");
  await reader.hears(moves[0].slice(3), /Man \(White\)/);
  await reader.press("Share and save");
  const [pdn, json] = [await downloaded(reader, "PDN"), await downloaded(reader, "JSON")];
  assert.match(pdn, /\[White "Ola"\]/);
  assert.deepEqual(JSON.parse(json).result, { winner: "first", reason: "no_pieces" });
  for (const saved of [pdn, json]) {
    await reader.page.goto(`${hall.url}open`);
    await reader.openFile("saved", Buffer.from(saved));
    await eventually(() => reader.moves(), moves);
    await reader.sees("Draughts · With huffing");
    await reader.sees("White won");
  }
});

test("a skipped capture is confirmed, then demanded, huffed or let pass", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts");
  await playOut([ola, wei], "c3-d4 f6-e5");
  await eventually(() => ola.pointsThatAre("marked"), ["d4"]);

  async function lapse(from, to) {
    await ola.sees("Your turn");
    await ola.pick(from, to);
    await ola.sees("This skips a capture.");
    await ola.press("Play it anyway");
    await wei.sees("Your opponent skipped a capture.");
  }
  await lapse("a3", "b4");
  await wei.find("button", "Demand").press("Enter");
  await wei.page.locator("[data-point]:focus").waitFor();
  await ola.hears("a3", /Man \(White\)/);
  await ola.pick("a3");
  await ola.sees("You must capture.");
  await ola.pick("d4", "f6");
  await wei.play("g7xe5");

  await playOut([ola, wei], "e3-d4");
  await wei.sees("Your turn");
  await wei.pick("h6", "g5");
  await wei.press("Play it anyway");
  await ola.press("Play on");
  await ola.pick("a3", "b4");
  await ola.press("Play it anyway");

  await wei.press("Huff d4");
  await ola.hears("d4", "d4, empty");
  await wei.play("b6-a5");
  await eventually(async () => (await ola.moves()).slice(-3), ["a3-b4", "Huff d4", "b6-a5"]);
});

test("morris is played through a mill to a blockade", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  await playOut([ola, wei], "e3 e4 c3 d3 c5 c4 d5 d6");
  await eventually(() => ola.find("img", "Men in hand: 5").count(), 2);
  await ola.sees("Your turn");
  await ola.pick("e5");
  await ola.sees("Mill! Take one of the marked men.");
  assert.deepEqual(await ola.pointsThatAre("marked"), ["c4", "d3", "d6", "e4"]);
  await ola.pick("d3");
  await wei.page.locator(".mill").waitFor({ state: "attached" });
  await playOut([wei, ola], "d3 b4 b2 b6 a4 d2 d1 a1 f2");
  await wei.sees("You won");
  await ola.sees("No legal move was left.");
});

test("xiangqi is played to mate, with its refusals and notations", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Xiangqi");
  await ola.sees("Your turn");
  await ola.pick("b0");
  await eventually(() => ola.pointsThatAre("possible move"), ["a2", "c2"]);
  await ola.pick("d1");
  await ola.sees("The horse is blocked on c0.");

  await playOut([ola, wei], "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5");
  await eventually(() => wei.moves(), ["C8=5", "P1+1", "C5+4", "P1+1", "C2+2", "P9+1"]);
  await wei.field("Notation").selectOption("chinese");
  await eventually(async () => (await wei.moves())[0], "炮八平五");
  await wei.field("Notation").selectOption("coordinates");
  await eventually(async () => (await wei.moves())[0], "b2e2");

  await ola.submit({ "Type a move": "炮二平五" });
  await wei.sees("Checkmate.");
  await ola.sees("You won");
  await wei.page.locator(".marks .check").waitFor();
  await wei.press("Share and save");
  assert.match(await downloaded(wei, "PGN"), /\[Red "Ola"\]/);
});

test("Junqi is set up in secret and played to the flag", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi");
  const army = () => ola.field("This army as text").inputValue();
  await ola.submit({ "Paste an army": " dpclg/b1e1r/rj1pm/e1d1b/jncep/nfnll " });
  await eventually(army, "DPCLG/B1E1R/RJ1PM/E1D1B/JNCEP/NFNLL");
  ola.tolerate(/status of 4\d\d.*api\/layout/);
  await ola.pick("b1", "c6");
  await ola.sees("The flag must stand in a headquarters.");
  await ola.drag("e4", "a6");
  await eventually(army, MARSHAL_IN_FRONT);
  await ola.press("Ready");
  await wei.sees("is ready");
  await sendArmy(wei, WEAK_FLANK);

  await ola.sees("Your turn");
  assert.equal((await ola.pointsThatAre("Unknown piece (Blue)")).length, 25);
  const watcher = await Visitor.arrive(t, ola.page.url());
  await eventually(async () => (await watcher.pointsThatAre("Unknown piece")).length, 50);

  await ola.pick("e7");
  await ola.sees("What can stand on e7?");
  assert.ok(await ola.find("button", "Bomb").isDisabled(), "no bomb starts in the front row");
  await ola.press("General");
  await playOut([ola, wei], "a6-a7 e7-d8");
  await ola.hears("d8", /marked as General/);
  await ola.page.reload();
  await ola.hears("d8", /marked as General/);
  await wei.hears("d8", "d8, General (Blue)");
  await wei.find("img", "Lieutenant").waitFor();

  await playOut([ola, wei], "a7-a8 d8-e7 a8-a9 e7-d8 a9-a10 d8-e7 a10-a11 e7-d8");
  await wei.hears("a11", /can be Field marshal, General, Major general, Brigadier, Colonel, Major$/);
  await playOut([ola, wei], "a11-b11 d8-e7 b11-b12");
  await wei.sees("The flag was taken.");
  await watcher.sees("Red won");
  for (const visitor of [ola, wei, watcher])
    await eventually(() => visitor.pointsThatAre("Unknown piece"), []);
  await wei.hears("b12", "b12, Field marshal (Red)");

  await watcher.press("To the start");
  await watcher.hears("b12", "b12, Flag (Blue)");
  await watcher.page.locator('[data-point="c6"].active').waitFor();
  await watcher.pick("c6", "c7");
  await watcher.sees("c7: The attacker fell");

  await ola.press("Rematch");
  await wei.sees("Your opponent offers a rematch.");
  await wei.press("Accept");
  await ola.hears("d12", "d12, Flag (Blue)");
});

test("a whole game needs only the keyboard, and every move is spoken", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Xiangqi", { second: { phone: false } });
  const { keyboard } = ola.page;
  const focus = () => ola.page.evaluate(() => document.activeElement.dataset.point ?? null);
  async function keys(...names) {
    for (const name of names) await keyboard.press(name);
  }
  await ola.sees("Your turn");
  for (let tabs = 0; !(await focus()); tabs++) {
    assert.ok(tabs < 20, "Tab reaches the board");
    await keyboard.press("Tab");
  }
  assert.equal(await focus(), "a3");
  await keys("ArrowDown", "ArrowRight", "Enter", "Escape");
  assert.deepEqual(await ola.pointsThatAre("possible move"), []);
  await keys("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
  await eventually(() => wei.texts(".tray > [aria-live].spoken"), ["Cannon (Red), b2 – e2"]);
  assert.equal(await focus(), "e2");

  await wei.submit({ "Type a move": "horse" });
  await wei.sees("“horse” is not a move.");
  for (const [index, move] of ["P1+1", "e2e6", "A5A4", "C2+2", "i6-i5", "h4 e4"].entries()) {
    const player = index % 2 ? ola : wei;
    await player.play(move, () => player.submit({ "Type a move": move }));
  }
  await eventually(() => wei.texts(".tray > [aria-live].spoken"), ["Cannon (Red), h4 – e4, Check!"]);
  await eventually(() => wei.texts(".status[aria-live] .result"), ["You lostCheckmate."]);
});
