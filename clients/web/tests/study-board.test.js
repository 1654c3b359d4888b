// The study board: variations and notes, what keeps them, and what they become.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { newTab } from "./support/keepers.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { analyse, playOut, resign } from "./support/scenes.js";
import { ask, sitDown, twoPlayers } from "./support/tables.js";
import { eventually, Visitor } from "./support/visitor.js";

const present = (visitor) => visitor.texts(".moves [aria-current]");
const variations = (visitor) => visitor.texts(".variation button");
const names = (visitor) => visitor.texts(".seat .name");
const shapes = ({ page }) =>
  page.locator(".drawn > g").evaluateAll((all) => all.map((one) => one.classList[0]));

async function tryMoves(visitor, moves) {
  for (const move of moves.split(" ")) {
    await visitor.pick(...move.split(/[-x]/));
    await eventually(() => present(visitor), [move]);
  }
}

async function exported(visitor, format) {
  await visitor.press("Share and save");
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(format)]);
  await visitor.press("Close");
  return readFile(await download.path());
}

test("a lost match is annotated on a phone, and its file has all of it", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  await sitDown(hall, [ola, wei], { game: "draughts", variant: "international" });
  await playOut([ola, wei], "32-28 19-23 28x19 14x23");
  await ola.field("Message").fill("Good ga");
  await resign(wei);
  await ola.find("button", "Play from here").waitFor();
  assert.equal(await ola.field("Message").inputValue(), "Good ga");

  await wei.page.locator(".study").waitFor();
  await tryMoves(wei, "31-27");
  for (let step = 0; step < 4; step++) await wei.press("Previous move");
  await tryMoves(wei, "18-23");
  await wei.press("Annotate");
  await wei.field("Comment").fill("Calmer <b>and</b> safer");
  await wei.press("Good move");
  await audit(wei, "study-annotate");
  await wei.page.setViewportSize(SMALLEST.viewport);
  await wei.press("Draw arrows");
  await wei.press("Red");
  await wei.drag("23", "29");
  await wei.press("Blue");
  await wei.pick("28", "28");
  await wei.press("Done");
  await wei.page.reload();

  async function findsAll() {
    await eventually(() => wei.moves(), ["32-28", "19-23", "18-23!", "28x19", "14x23", "31-27"]);
    await wei.sees("Calmer <b>and</b> safer");
    await eventually(async () => (await shapes(wei)).sort(), ["B", "R"]);
    assert.deepEqual(await variations(wei), ["18-23!", "31-27"]);
    assert.deepEqual(await names(wei), ["Ola", "Wei"]);
    await allInSight(wei, ".stage, .notes, .moves, .bar .button:visible");
  }
  await findsAll();
  const file = await exported(wei, "PDN");
  assert.match(String(file), /\[Result "2-0"\]/);
  await wei.press("Discard my changes");
  await wei.press("Discard my changes");
  await eventually(() => variations(wei), []);

  await wei.page.goto(`${hall.url}open`);
  await wei.openFile("mine.pdn", file);
  await wei.press("Next move");
  await wei.hit(wei.find("group", "Next moves").getByRole("button", { name: "18-23" }));
  await findsAll();
  await wei.page.reload();
  await findsAll();
  await wei.openFile("next.pdn", Buffer.from("1. c3-d4 *"));
  await eventually(() => wei.moves(), ["c3-d4"]);
});

test("lines are promoted and deleted by keyboard, and outlast a second tab, Back and another game", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  async function keys(...names) {
    for (const name of names) await ola.page.keyboard.press(name, { delay: 30 });
  }
  await tryMoves(ola, "c3-d4 f6-g5 b2-c3");
  await keys("ArrowLeft", "ArrowLeft");
  await tryMoves(ola, "b6-a5 b2-c3");
  assert.deepEqual(await variations(ola), ["b6-a5", "b2-c3"]);
  await keys("p");
  await eventually(() => variations(ola), ["f6-g5", "b2-c3"]);
  await keys("ArrowLeft", "ArrowDown", "2", "c");
  await eventually(() => ola.page.evaluate(() => document.activeElement.tagName), "TEXTAREA");
  await ola.page.keyboard.type("Too soon");
  await keys("Escape", "Delete", "Delete");
  await ola.sees("Moves deleted: 2");
  assert.deepEqual(await variations(ola), []);
  await ola.press("Undo");
  await eventually(() => variations(ola), ["f6-g5?", "b2-c3"]);

  const tab = await newTab(ola, `${hall.url}analysis`);
  await tab.sees("Too soon");
  await tab.press("To the start");
  await tryMoves(tab, "a3-b4");
  await ola.page.bringToFront();
  await tryMoves(ola, "g3-h4");
  const all = ["c3-d4", "a3-b4", "b6-a5", "f6-g5?", "b2-c3", "g3-h4", "b2-c3"];
  for (const visitor of [ola, tab]) await eventually(() => visitor.moves(), all);
  await audit(ola, "study-analysis");

  await ola.field("Game").selectOption("xiangqi");
  await ola.sees("No moves yet");
  await ola.field("Game").selectOption("draughts");
  await eventually(() => ola.moves(), all);
  await ola.press("New board");
  await ola.sees("No moves yet");
  await ola.page.goBack();
  await eventually(() => present(ola), ["g3-h4"]);
  await ola.press("New board");
  await ola.press(/^Draughts.*Moves: 7/);
  await eventually(() => ola.moves(), all);
});

test("the browser keeps the last thirty boards, and says when it can keep none", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  await tryMoves(ola, "c3-d4");
  const stored = await ola.page.evaluate(async () => {
    const shelf = await import(new URL("study/shelf.js", document.querySelector("script[type=module]").src));
    const [{ key, start }] = shelf.labels();
    const board = shelf.take(key);
    const count = () => Object.keys(localStorage).filter((name) => name.includes(":board:")).length;
    for (let copy = 0; copy < 40; copy++) shelf.put(`a/${copy}`, start, board);
    const many = count();
    board.rows[0][2].comment = "x".repeat(900_000);
    for (let copy = 0; copy < 3; copy++) shelf.put(`a/large${copy}`, start, board);
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return [many, count()];
  });
  assert.deepEqual(stored, [30, 2]);
  await tryMoves(ola, "f6-g5 b2-c3");
  await ola.sees("This browser cannot keep these changes.");
  assert.match(String(await exported(ola, "PDN")), /1\. c3-d4 f6-g5 2\. b2-c3/);
});

test("a study is saved under a link, read by another, and deleted", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await analyse(ola, hall.url, { game: "morris" });
  await tryMoves(ola, "d2 d6");
  await ola.press("Flip the board");
  await ola.press("Share and save");
  await ola.unfold("Names and event");
  await ola.field("White").fill("Ann");
  await ola.field("Black").fill("Bo");
  await audit(ola, "study-share");
  await ola.submit({ Title: "The <i>cross</i>" });
  const link = await ola.field("Link to this study").inputValue();
  await ola.press("Close");

  const wei = await Visitor.arrive(t, link, SMALLEST);
  await wei.find("heading", "The <i>cross</i>").waitFor();
  await eventually(() => names(wei), ["Ann", "Bo"]);
  await tryMoves(wei, "f4");
  assert.deepEqual(await wei.moves(), ["d2", "f4", "d6"]);
  assert.equal(await wei.find("button", "Delete the study").count(), 0);

  await ola.follow(/^The <i>cross/);
  await ola.page.waitForURL(link);
  await eventually(() => ola.moves(), ["d2", "d6"]);
  await ola.press("Delete the study");
  await ola.press("Delete the study");
  await ola.page.waitForURL(/analysis$/);
  wei.tolerate(/status of 404/);
  await wei.page.reload();
  await wei.page.locator(".card .problem").waitFor();
  await wei.page.goto(`${hall.url}analysis`);
  await wei.press(/^Ann – Bo/);
  await eventually(() => wei.moves(), ["d2", "f4", "d6"]);
});

test("a game goes on past an unclaimed draw, and a match from it says what it leaves behind", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  const shuffle = "H0-G2 H9-G7 G2-H0 G7-H9 ".repeat(3);
  await ola.openFile("long.pgn", Buffer.from(`[Game "Chinese Chess"]\n${shuffle} H2-E2 *`));
  await ola.press("To the end");
  await ola.press("Previous move");
  await ola.sees("A draw, but you can play on.");
  await ola.press("Next move");
  await ola.pick("h7", "e7");
  await eventually(() => present(ola), ["C8=5"]);
  await ola.press("Play from here");
  await ola.sees("counted from zero");
  await ola.press("Create invite link");
  await ola.page.waitForURL(/\/m\//);
  const { start } = await (await fetch(ola.page.url().replace("/m/", "/api/matches/"))).json();
  assert.match(start, /\/4C1.*w - - 0 1$|1C2C4.*w - - 0 1$/);

  await analyse(ola, hall.url, { game: "draughts", position: "W:Wa3,h2:Bb4,h8" });
  await ola.pick("h2", "g3");
  await ola.press("Play it anyway");
  await ola.sees("Your opponent skipped a capture.");
  await ola.press("Play from here");
  await ola.sees("a match cannot begin with the huff still open");
  await ola.press("After the huff of a3");
  await ola.choose("Computer");
  await ola.choose("Black");
  await ola.press("Play");
  await ola.sees("Your turn");
  assert.deepEqual(await ola.pointsThatAre("White"), ["g3"]);
});

test("a slow answer loses no move and overtakes none, and a failed one does not stick", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  await tryMoves(ola, "c3-d4");
  const held = [];
  await ola.page.route(/api\/referee/, (route) => held.push(route));
  await ola.pick("f6", "g5");
  await eventually(() => held.length, 1);
  await ola.press("Previous move");
  await ola.pick("a3", "b4");
  await eventually(() => held.length, 2);
  await held[1].continue();
  await eventually(() => present(ola), ["a3-b4"]);
  await held[0].continue();
  await eventually(() => ola.moves(), ["c3-d4", "a3-b4", "f6-g5"]);
  assert.deepEqual(await present(ola), ["a3-b4"]);

  ola.tolerate(/ERR_FAILED/);
  await ola.page.reload();
  await eventually(() => held.length, 3);
  await held[2].abort();
  await ola.press("Ask again");
  await eventually(() => held.length, 4);
  await ola.pick("h6", "g5");
  await held[3].continue();
  await eventually(() => held.length, 5);
  await held[4].continue();
  await eventually(() => present(ola), ["h6-g5"]);
  await ola.seesNo("Ask again");
});

test("a Junqi match replays as either player saw it, with what they could deduce", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  const match = await sitDown(hall, [ola, wei], { game: "junqi" });
  await playOut([ola, wei], "a6-a7 e7-d8 a7-a8");
  await wei.sees("Your turn");
  const live = await wei.point("a8").getAttribute("aria-label");
  assert.match(live, /Unknown piece \(Red\), can be Field marshal/);
  await ask(wei, { type: "resign", match });

  await wei.hears("a8", "a8, Field marshal (Red)");
  await wei.press("As Blue saw it");
  await wei.hears("a8", live);
  await wei.pick("a8");
  await wei.sees("a8, as far as Blue could tell:");
  const ranks = () =>
    wei.page.locator(".could-be > *").evaluateAll((tiles) => tiles.map((tile) => tile.title));
  assert.equal((await ranks()).join(", "), live.split("can be ")[1]);
  await allInSight(wei, ".stage, .viewers, .notes, .bar .button:visible");
  for (let step = 0; step < 3; step++) await wei.press("Previous move");
  await wei.hears("a6", "a6, Unknown piece (Red)");
  await wei.press("As Red saw it");
  await wei.hears("a6", "a6, Field marshal (Red)");
  assert.equal((await wei.pointsThatAre("Unknown piece (Blue)")).length, 25);
  await audit(wei, "study-junqi");
  await wei.press("Face up");
  await eventually(() => wei.pointsThatAre("Unknown piece"), []);
  await wei.pick("b12");
  await wei.sees("b12, as far as Red could tell:");
  assert.ok((await ranks()).length > 1 && (await ranks()).includes("Flag"));
});
