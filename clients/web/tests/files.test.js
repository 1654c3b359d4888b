// Opening files: large collections, guesses, notes, and QQ's armies.
import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test as plainTest } from "node:test";
import { gzipSync } from "node:zlib";
import { readJql, writeJql } from "../app/files/jql.js";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { WEAK_FLANK } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const names = (visitor) => visitor.texts(".seat .name");
const rows = (visitor) => visitor.texts(".file-games .headline");

test("a large collection is searched, and each game is worked out when it is opened", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`, SMALLEST);
  const game = (white, event, moves) =>
    `[Event "${event}"]\n[White "${white}"]\n[Black "Wei"]\n[GameType "20"]\n${moves} 2-0\n\n`;
  const games = Array.from({ length: 2100 }, (_, index) => game(`Player ${index + 1}`, "League", "1. 32-28"));
  games.push(game("Zoë Łuk", "Winter cup", "1. 31-27"), game("Ann", "Winter cup", "1. 31-22"));
  await ola.openFile("all.bin", gzipSync(games.join("")));
  await eventually(async () => (await rows(ola)).length, 50);
  await ola.press("Show more");
  await eventually(async () => (await rows(ola)).at(-1), "100. Player 100 – Wei");

  const search = (words) => ola.field("Search by player or event").fill(words);
  await search("luk ZOE");
  await eventually(() => rows(ola), ["2101. Zoë Łuk – Wei"]);
  await search("nobody");
  await ola.sees("No game matches.");
  await search("winter");
  await ola.sees("2 / 2102");
  await audit(ola, "file-list");
  await ola.press(/Ann/);
  await ola.sees("Game 2102, half-move 1:");
  await ola.press(/Zoë/);
  await eventually(() => ola.moves(), ["31-27"]);

  await ola.follow("Boardhall");
  await ola.sees("Pull up a chair");
  await ola.page.goBack();
  await eventually(() => names(ola), ["Wei", "Zoë Łuk"]);
  await ola.press("More");
  await ola.press("Games in this file");
  await ola.find("heading", "Open a file").waitFor();
  assert.equal((await rows(ola)).length, 2);
});

test("a slow game does not overtake the one chosen after it", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  const games = Array.from({ length: 40 }, (_, index) => `[White "P${index + 1}"][Black "B"]\n1. 32-28 *\n`);
  await ola.openFile("all.pdn", Buffer.from(games.join("\n")));
  await ola.sees("1. P1 – B");
  const [held, arrived] = [{}, {}];
  for (const signal of [held, arrived]) {
    signal.promise = new Promise((resolve) => Object.assign(signal, { resolve }));
  }
  await ola.page.route(/api\/import/, async (route) => {
    if (!route.request().postData().includes('"P1"')) return route.continue();
    const response = await route.fetch();
    await held.promise;
    await route.fulfill({ response });
    arrived.resolve();
  });
  await ola.press(/^1\. P1 /);
  await ola.press(/^2\. P2 /);
  await eventually(() => names(ola), ["B", "P2"]);
  held.resolve();
  await arrived.promise;
  await ola.press("Next move");
  await ola.hears("28", "28, Man (White)");
  assert.deepEqual(await names(ola), ["B", "P2"]);
});

test("a guess is shown, and the other reading is one tap away", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`, SMALLEST);
  await ola.openFile("a.pdn", Buffer.from('[Black "Bo"]\n[White "Ann"]\n[FEN "W:W29,22,18:B14,10,6."]\n0-1'));
  await ola.sees("Read as English. It could also be:");
  await allInSight(ola, ".prompt button");
  await audit(ola, "file-guess");
  await eventually(() => names(ola), ["Ann", "Bo"]);
  await ola.press("International");
  await ola.sees("Read as International. It could also be:");
  await ola.point("50").waitFor();
  await eventually(() => names(ola), ["Bo", "Ann"]);
});

test("comments, marks, times and variations are shown, from a file and from its JSON", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`, SMALLEST);
  const file =
    "{<b>Opening</b>} 1. 32-28!? {[%clk 0:04:58] [%eval 0.2] Sharp} 19-23 " +
    "({Calmer is} 1... 18-23 2. 38-32 (2. 33-29 {Bold})) 2. 28x19 *";
  const answer = await (await fetch(`${hall.url}api/import`, { method: "POST", body: file })).text();
  for (const content of [file, answer]) {
    await ola.openFile("game", Buffer.from(content));
    await ola.sees("<b>Opening</b>");
    await eventually(() => ola.moves(), ["32-28!?", "19-23", "18-23", "38-32", "33-29", "28x19"]);
    await ola.press("Next move");
    await eventually(() => ola.texts(".notes p"), ["Sharp", "4:58 left"]);
    const goOnWith = (move) => ola.hit(ola.find("group", "Next moves").getByRole("button", { name: move }));
    await goOnWith("18-23");
    await ola.sees("Calmer is");
    await goOnWith("33-29");
    await ola.sees("Bold");
    await ola.hears("29", "29, Man (White)");
    await audit(ola, "file-notes");
    await ola.press("Main line");
    await eventually(() => ola.texts(".moves [aria-current]"), ["19-23"]);
    await ola.page.keyboard.press("Home");
    await ola.press("Open another file");
  }
  const [record] = JSON.parse(answer).records;
  record.variations[0].parent = 0;
  await ola.openFile("loop.json", Buffer.from(JSON.stringify(record)));
  await ola.sees("This is not a Boardhall record.");
});

test("an army is saved as a QQ file, and opened from one", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, `${hall.url}army`, SMALLEST);
  const army = () => wei.field("This army as text").inputValue();
  await wei.submit({ "Paste an army": WEAK_FLANK });
  await eventually(army, WEAK_FLANK);
  const [download] = await Promise.all([wei.page.waitForEvent("download"), wei.press("Save as .jql")]);
  const saved = await readFile(await download.path());
  await wei.press("Shuffle");
  await eventually(async () => (await army()) !== WEAK_FLANK, true);
  const [chooser] = await Promise.all([
    wei.page.waitForEvent("filechooser"),
    wei.press("Open QQ file (.jql)"),
  ]);
  await chooser.setFiles({ name: "mine", mimeType: "application/octet-stream", buffer: saved });
  await eventually(army, WEAK_FLANK);

  await wei.openFile("short.jql", saved.subarray(0, 49));
  await wei.sees("That is not an army file of QQ.");
  wei.tolerate(/status of 400.*api\/layout/);
  const flag = saved.indexOf(2, 20);
  [saved[20], saved[flag]] = [saved[flag], saved[20]];
  await wei.openFile("flag.jql", saved);
  await wei.sees("The flag must stand in a headquarters.");
  assert.equal(await army(), WEAK_FLANK);
});

plainTest("whatever one byte of a QQ file becomes, it is refused or read as it stands", () => {
  const file = writeJql(WEAK_FLANK);
  for (const at of file.keys()) {
    for (let byte = 0; byte < 256; byte++) {
      const layout = readJql(file.with(at, byte));
      const isSound = at < 16 || byte === file[at] || (at >= 20 && byte !== 1 && byte < 14);
      assert.equal(layout !== null, isSound, `${byte} at ${at}`);
      if (layout && at >= 20) assert.deepEqual(writeJql(layout), file.with(at, byte));
    }
  }
});

const REAL_ARMY = new URL("../../../../shared/records/other/army.jql", import.meta.url);
const skip = !existsSync(REAL_ARMY) && !process.env.CI && "../shared/records is absent";
if (skip && process.env.BOARDHALL_SKIPS)
  appendFileSync(
    process.env.BOARDHALL_SKIPS,
    "the test of QQ's army in ../shared/records, which is absent\n",
  );

plainTest("a file that QQ wrote is read, and written again byte for byte", { skip }, async () => {
  const file = new Uint8Array(await readFile(REAL_ARMY));
  assert.equal(readJql(file), "MRPED/C1P1C/GE1PD/B1L1J/RNLNB/JFNLE");
  assert.deepEqual(writeJql(readJql(file)), file);
});
