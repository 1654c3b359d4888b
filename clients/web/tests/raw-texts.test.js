// Nothing that is meant for programs reaches people: refusals, unknown addresses and files.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { becomeHost } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { eventually, Visitor } from "./support/visitor.js";

const problems = async (visitor) => (await visitor.texts(".problem")).join();

test("a limit and a number that the server cannot read are told in plain words", async (t) => {
  const hall = await Hall.open(t, "--guesses-per-minute", "1");
  const [ola] = await becomeHost(t, hall);
  await ola.page.goto(`${hall.url}host`);
  await ola.submit({ "How many people": "99999999999" });
  await eventually(() => problems(ola), "Give a number of people from 1 to a billion, or leave it empty.");

  const wei = await Visitor.arrive(t, `${hall.url}account`, { phone: true });
  await wei.submit({ Name: "Ola", Password: "not this one" });
  await wei.sees("Wrong name or password.");
  await wei.submit({ Name: "Ola", Password: "nor this one" });
  await eventually(() => problems(wei), /^Too many wrong passwords or invites .* Try again in \d+ (sec|min)/);
});

test("the cause of a bad position is in the reader's language", async (t) => {
  const hall = await Hall.open(t);
  const olga = await Visitor.arrive(t, `${hall.url}analysis`, { locale: "ru" });
  olga.tolerate(/status of 4\d\d.*api\/referee/);
  await olga.field("Игра").selectOption("xiangqi");
  await olga.submit({ "Вставьте позицию": "3k5/9/9/9/2B6/9/9/9/9/4K4 w" });
  await olga.sees("Слон (Красные): эта фигура не может попасть на c5.");
});

test("an unknown address gets a page, at any depth and at a closed door", async (t) => {
  for (const flags of [[], ["--private"]]) {
    const hall = await Hall.open(t, ...flags);
    const ola = await Visitor.arrive(t, `${hall.url}rules/junqi/`, { phone: true });
    await ola.find("heading", "Junqi · Classic").waitFor();
    ola.tolerate(/status of 404/);
    for (const path of ["nowhere", "m", "account/ola", "rules/chess", "rules/junqi/a/b"]) {
      await ola.page.goto(hall.url + path);
      await ola.find("heading", "There is no such page").waitFor();
    }
    await audit(ola, "missing");
    await ola.follow("Back to the hall");
    await ola.sees(flags.length ? "This hall is private" : "Pull up a chair");
  }
});

test("the games of a file keep their numbers after an unreadable one", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  const listed = async () =>
    (await ola.field("Games in this file").locator("option").allTextContents()).map((text) => text.trim());
  const game = (name, move) => `[White "${name}"]\n[Black "Wei"]\n[GameType "25"]\n1. ${move} *\n\n`;
  await ola.openFile("club.pdn", Buffer.from(game("A", "c3-d4") + game("B", "c3-c4") + game("C", "a3-b4")));
  await eventually(listed, ["1. A – Wei", "3. C – Wei"]);
  await ola.sees("Game 2, half-move 1");

  await ola.press("Open another file");
  const response = await fetch(`${hall.url}api/import`, { method: "POST", body: game("D", "c3-d4") });
  const [record] = (await response.json()).records;
  await ola.openFile("club.jsonl", Buffer.from(`{"game":${`\n${JSON.stringify(record)}`.repeat(2)}`));
  await eventually(listed, ["2. D – Wei", "3. D – Wei"]);
  await ola.sees("Game 1: This is not a Boardhall record.");
});

test("a file is called too big from the size at which the server refuses it", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  const file = (size) => Buffer.from("1. c3-d4 *".padEnd(size));
  // Handing the browser a path is many times quicker than handing it so many bytes.
  async function open(size) {
    const path = join(hall.folder, `${size}.pdn`);
    await writeFile(path, file(size));
    await ola.page.locator("input[type=file]").setInputFiles(path);
  }
  await open(20 * 2 ** 20 + 1);
  await ola.sees("This file is too big. Split it into parts of up to 20 MB.");
  const refused = await fetch(`${hall.url}api/import`, { method: "POST", body: file(20 * 2 ** 20 + 1) });
  assert.equal(refused.status, 413);
  await open(20 * 2 ** 20);
  await eventually(() => ola.moves(), ["c3-d4"]);
});
