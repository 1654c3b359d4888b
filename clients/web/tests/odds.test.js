// Fair games between unequal friends, from the form through the invite to the board.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { createInvite, register } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const ODDS = "Handicap and move limit";

test("a handicap, two clocks and a move limit are named wherever the match shows, and remembered", async (t) => {
  const hall = await Hall.open(t);
  const ola = await register(t, hall.url, "Ola");
  await ola.follow("Play");
  await ola.press(/^Xiangqi/);
  await ola.find("checkbox", "Rated match").check();
  await ola.seesNo("Choose a clock");
  await ola.unfold(ODDS);
  await ola.sees("Choose a clock to give the two sides different times");
  await ola.field("Handicap").selectOption("Two-horse handicap");
  for (const choice of ["30+20", "3 min"]) await ola.choose(choice);
  await ola.find("checkbox", "A different clock for me").check();
  await ola.field("My minutes").fill("12");
  assert.ok(await ola.find("checkbox", "A match with a handicap is not rated").isDisabled());
  await audit(ola, "odds");
  await ola.unfold("More options");
  await ola.find("checkbox", /^List the table/).check();
  const link = await createInvite(ola, { side: "I do, as Red" });
  const rest = "up to 3 min a move · Casual · Two-horse handicap";
  await ola.sees(`You 12+0, opponent 30+20 · ${rest}`);

  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.sees(`You 30+20, opponent 12+0 · ${rest}`);
  await wei.page.goto(link);
  await wei.sees(`You 30+20, opponent 12+0 · ${rest} · You play Black`);
  await wei.sees("You receive the handicap");
  await audit(wei, "join-odds");
  await wei.press("Join");
  await ola.hears("b0", /empty/);
  await ola.hears("b9", /Horse/);
  await ola.sees(`Red 12+0, Black 30+20 · ${rest}`);

  await ola.follow("Play");
  await ola.press(/^Xiangqi/);
  await ola.sees("Your opponent has 30+20.");
  await ola.choose("Anyone");
  await ola.seesNo(ODDS);
  await ola.press("Find an opponent");
  await ola.sees("Xiangqi · 30+20 · Rated");
});

test("a challenge tells its receiver which clock is theirs, and a handicap can be taken from the computer", async (t) => {
  const hall = await Hall.open(t);
  const wei = await register(t, hall.url, "Wei");
  const ola = await Visitor.arrive(t, `${hall.url}p/Wei`);
  await ola.press("Challenge");
  await ola.choose("3 days a move");
  await ola.unfold(ODDS);
  await ola.find("checkbox", "A different clock for me").check();
  await ola.sees("This clock already limits each move.");
  await ola.press("Challenge");
  await wei.sees("You 3 days a move, opponent 1 day a move");

  await wei.press("Decline");
  await wei.follow("Play");
  await wei.press(/^Xiangqi/);
  await wei.choose("Computer");
  await wei.unfold(ODDS);
  await wei.field("Handicap").selectOption("Chariot handicap");
  await wei.choose("My opponent");
  await wei.press("Play");
  await wei.sees("Your turn");
  assert.equal((await wei.pointsThatAre("Chariot (Red)")).length, 1);
  assert.equal((await wei.moves()).length, 1);
});

test("Join anyway is in sight on the smallest phone, in every language", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Draughts/);
  const link = await createInvite(ola, { name: "Ola", choices: ["3+2"], side: "White" });
  await ola.page.close();
  for (const locale of ["en", "pl", "ru", "zh"]) {
    const wei = await Visitor.arrive(t, link, { ...SMALLEST, locale });
    await eventually(() => wei.page.locator(".warning").count(), 1);
    await allInSight(wei, ".warning, .invitation .stack > .form > [type=submit]:visible");
    await wei.page.close();
  }
});
