// What the page says of things that have happened, or are about to.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { NO_SERVER } from "./support/line.js";
import { test } from "./support/programs.js";
import {
  accept,
  analyse,
  createInvite,
  MARSHAL_IN_FRONT,
  playOut,
  resign,
  sendArmy,
  startMatch,
} from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

test("in an outage the clock stands, and a move made meanwhile is played", async (t) => {
  const hall = await Hall.open(t, "--resume-timeout", "5m");
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { choices: ["3+2"] });
  await playOut([ola, wei], "a1 d1");
  await ola.sees("Your turn");
  for (const player of [ola, wei]) player.tolerate(NO_SERVER);
  await hall.stop("SIGKILL");
  await ola.sees("The clocks show the time at which the connection broke.");
  const clocks = await ola.texts(".clock");
  await ola.page.waitForTimeout(1200);
  await ola.pick("g1");
  await ola.sees("Your move will be sent when the connection is back.");
  assert.deepEqual(await ola.texts(".clock"), clocks);
  await hall.start();
  await wei.hears("g1", /White/);

  await hall.stop("SIGKILL");
  await wei.page.close();
  await hall.start();
  await ola.sees("The server was away. The clock waits");
  assert.equal(await ola.page.locator(".clock.running").count(), 0);
});

test("a slow clock gives the first move its time, and a match that is taken back to its start can be resigned", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Nine men/);
  await ola.choose("Other");
  await ola.field("Or days a move").fill("0.5");
  const wei = await accept(t, await createInvite(ola, { side: "White" }), "Wei");
  await ola.sees(/11:5\d:\d\d left for the first move/);
  await playOut([ola, wei], "a1 d1");
  await ola.press("Take back");
  await wei.press("Accept");
  await eventually(() => ola.moves(), []);
  assert.equal(await ola.find("button", "Abort").count(), 0);
  await ola.press("Offer draw");
  await wei.press("Decline");
  await ola.sees("Your opponent declined the draw.");
  await resign(ola);
});

test("a start and a result reach a player who was away, and an abort says why", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Draughts/);
  const link = await createInvite(ola, { name: "Ola", side: "White" });
  await ola.page.goto("about:blank");
  const wei = await accept(t, link, "Wei");
  await ola.page.goto(`${hall.url}leaderboard`);
  await ola.sees("Draughts: your match has begun.");
  await ola.follow("Open");
  await ola.sees("Your turn");

  await ola.page.goto("about:blank");
  await wei.press("Abort");
  await wei.sees("You called the match off.");
  await ola.page.goto(`${hall.url}leaderboard`);
  await ola.sees("Wei · Aborted · Your opponent called the match off.");
  await ola.press("Dismiss");
  await ola.page.reload();
  await ola.follow("Play");
  await ola.sees("Open tables");
  assert.deepEqual(await ola.texts(".prompt"), []);
});

test("an offer can be withdrawn or declined, and a rematch offer goes when its sender leaves", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  const watcher = await Visitor.arrive(t, wei.page.url());
  await watcher.sees("The players cannot read spectators while the match runs.");
  await playOut([ola, wei], "a1 d1");
  await ola.press("Offer draw");
  await wei.sees("Your opponent offers a draw.");
  await ola.press("Withdraw");
  for (const player of [wei, ola]) await eventually(() => player.texts(".prompt"), []);
  await wei.press("Take back");
  await ola.sees("Your opponent asks to take a move back.");
  await ola.play("g1");
  await wei.sees("Your opponent declined the takeback.");

  await resign(ola);
  await ola.press("Rematch");
  await wei.sees("Your opponent offers a rematch.");
  await ola.follow("Play");
  await wei.seesNo("Your opponent offers a rematch.");
});

test("the reason for an illegal move is given for taps and drags, and stays", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  wei.tolerate(/status of 400.*api\/referee/);
  async function start(game, position, ready) {
    await analyse(wei, hall.url, { game, position });
    await wei.page.locator(`[data-point="${ready}"].active`).waitFor();
  }
  await start("xiangqi", "3k5/4r4/9/9/9/9/9/4N4/9/4K4 w - - 90", "e0");
  await wei.sees("Moves left before a draw by the move limit: 5");
  await wei.pick("e2");
  await wei.sees("shields your general");
  await wei.pick("d4");
  await wei.sees("Your general would be in check from e8 (Chariot).");
  await wei.pick("d4");
  await wei.sees("Your general would be in check from e8 (Chariot).");

  await start("xiangqi", "3k5/4r4/9/9/9/9/9/9/9/N3K4 w", "e0");
  await wei.pick("a0");
  await wei.sees("You are in check, and that piece cannot help.");
  await wei.drag("a0", "b2");
  await wei.sees("Your general would still be in check from e8 (Chariot).");
});

test("a mine says why it stays, and everyone learns whose field marshal fell", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi", { choices: ["Chinese"] });
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await sendArmy(wei, "DPCLG/R1E1B/RJ1PM/E1D1B/JNCEP/NFNLL");
  const watcher = await Visitor.arrive(t, ola.page.url());
  await ola.sees("Your turn");
  await ola.pick("a1");
  await ola.sees("Mines and the flag never move.");
  await playOut([ola, wei], "a6-a7 a8-a7");
  for (const visitor of [ola, wei, watcher]) {
    await visitor.sees("Red: A field marshal has fallen");
    await visitor.seesNo("Blue: A field marshal has fallen");
  }
});

test("the position editor keeps its work through the rules, and takes men out of the hand", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await analyse(ola, hall.url, { game: "morris" });
  await ola.press("Edit position");
  await ola.pick("a1", "d1");
  await ola.hit(ola.page.locator(".heading a"));
  await ola.page.waitForURL(/rules\/morris/);
  await ola.page.goBack();
  await ola.press("Done");
  await eventually(() => ola.field("Position").inputValue(), ".../.../.../....../.../.../WW. w 7 9");
  await ola.press("Edit position");
  await ola.press("Start position");
  await ola.press("Done");
  await eventually(() => ola.field("Position").inputValue(), ".../.../.../....../.../.../... w 9 9");
});
