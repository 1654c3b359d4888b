// A hall with people in it: one's own matches, the usual game, live boards, profiles and past matches.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { audit } from "./support/audit.js";
import { gather, playBetween, tokenOf } from "./support/crowd.js";
import { Hall } from "./support/hall.js";
import { faultyLine, makeLobby } from "./support/keepers.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { createInvite, PASSWORD, register } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const days = (count) => ({ per_move_ms: count * 86_400_000 });

/** Ola in a browser and on a socket, and Wei on a socket. */
async function twoFriends(t, settings) {
  const hall = await Hall.open(t);
  const ola = await register(t, hall.url, "Ola", settings);
  const person = await gather(t, hall.url);
  return {
    hall,
    ola,
    person,
    pair: [await person("Ola", { token: await tokenOf(ola) }), await person("Wei")],
  };
}

async function finish(pair, options, loser) {
  const match = await playBetween(pair, options);
  if (loser) await loser("resign", { match });
  else for (const player of pair) await player("offer", { match, what: "draw" });
}

async function downloaded(visitor, name) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(name)]);
  return [file.suggestedFilename(), await readFile(await file.path(), "utf8")];
}

test("My matches comes first, with boards, time left, offers and recent results", async (t) => {
  const { hall, ola, pair } = await twoFriends(t, SMALLEST);
  const [, wei] = pair;
  await finish(pair, { game: "xiangqi" }, wei);
  await playBetween(pair, { game: "draughts" }, 1);
  const slow = await playBetween(pair, { game: "xiangqi", clock: days(3) });
  const pressing = await playBetween(pair, { game: "morris", clock: days(1) }, "a1 d1");
  await wei("offer", { match: slow, what: "draw" });

  await ola.page.goto(hall.url);
  await eventually(
    () => ola.texts(".my-match .standing"),
    ["Your turn 23 hr left", "Your turn 2.9 days left", "Opponent’s turn "],
  );
  await allInSight(ola, ".my-matches > :first-child");
  assert.match((await ola.texts(".my-match"))[1], /Xiangqi.*Your opponent offers a draw/);
  await eventually(() => ola.page.locator(".my-match .morris .face").count(), 2);
  await eventually(() => ola.texts(".recent"), ["Won Wei Xiangqi"]);
  await audit(ola, "my-matches");

  await pair[0]("resign", { match: pressing });
  await eventually(() => ola.texts(".recent"), ["Lost Wei Nine men’s morris", "Won Wei Xiangqi"]);
  for (let count = 0; count < 5; count++) await pair[0]("create", { game: "morris" });
  await ola.press("Show all (7)");
  await eventually(() => ola.page.locator(".my-match").count(), 7);
});

test("the usual match starts in one tap, once, and choices belong to their player", async (t) => {
  const hall = await Hall.open(t);
  await register(t, hall.url, "Wei");
  const ola = await Visitor.arrive(t, hall.url, SMALLEST);
  const usual = ola.find("button", /^Play your usual/);
  await ola.sees("Pick a game, send a link");
  assert.equal(await usual.count(), 0);
  await ola.press(/^Draughts/);
  for (const choice of ["Computer", "1", "Russian", "Other", "White"]) await ola.choose(choice);
  await ola.field("Minutes each").fill("25");
  await ola.press("Play");
  await ola.point("c3").waitFor();
  await ola.page.goto(hall.url);
  const words = "Play your usual Draughts · Russian · 25+3 · Casual · Computer 1";
  assert.equal(await usual.textContent(), words);
  await allInSight(ola, ".usual");
  await usual.evaluate((button) => [button.click(), button.click()]);
  await ola.point("c3").waitFor();
  await eventually(async () => (await ola.texts(".clock")).join(), "25:00,25:00");

  await ola.page.goto(hall.url);
  await eventually(() => ola.page.locator(".my-match").count(), 2);
  await ola.press(/^Xiangqi/);
  assert.equal(await ola.field("Minutes each").inputValue(), "25");
  await createInvite(ola, { choices: ["A friend"], side: "Red" });
  await ola.page.goto(hall.url);
  assert.equal(await usual.textContent(), words);

  await ola.page.goto(`${hall.url}account`);
  await ola.submit({ Name: "Wei", Password: PASSWORD });
  await ola.press("Leave the guest behind");
  await ola.find("link", "Account: Wei").waitFor();
  await ola.follow("Boardhall");
  await ola.press(/^Draughts/);
  for (const choice of ["With huffing", "No clock"]) assert.ok(await ola.find("radio", choice).isChecked());
  assert.equal(await ola.page.locator(".usual").count(), 0);
});

test("live matches show as boards with names and running clocks, and playing bots are present", async (t) => {
  const hall = await Hall.open(t);
  const person = await gather(t, hall.url);
  const pair = [await person("Wei"), await person("Tiny", { bot: true })];
  const clock = { initial_ms: 1_800_000, increment_ms: 0 };
  const match = await playBetween(pair, { game: "morris", clock }, "a1 d1");
  const kim = await Visitor.arrive(t, hall.url);
  await eventually(() => kim.texts(".live-board .name"), ["Tiny", "Wei"]);
  await eventually(async () => (await kim.texts(".people .name")).includes("Tiny"), true);
  const men = kim.page.locator(".live-board .face");
  await kim.page.locator(".live-board").scrollIntoViewIfNeeded();
  await eventually(() => men.count(), 2);
  const running = async () => (await kim.texts(".small-clock.running")).join();
  const earlier = await running();
  assert.match(earlier, /^(30:00|29:\d\d)$/);
  await eventually(async () => (await running()) < earlier, true);
  await pair[0]("move", { match, move: "g1" });
  await eventually(() => men.count(), 3);
  assert.match((await kim.texts(".live-seat:has(.running)")).join(), /^Tiny/);
  await audit(kim, "live-boards");

  await kim.find("link", "Watch").press("Enter");
  await kim.page.waitForURL(new RegExp(match));
  await kim.page.goBack();
  await men.first().waitFor({ state: "attached" });
  await pair[1]("resign", { match });
  await kim.sees("Nothing to watch just now.");
  assert.equal(await kim.page.locator(".live-board").count(), 0);
});

test("a profile has results by game, the score between two, a filter and downloads", async (t) => {
  const { hall, ola, person, pair } = await twoFriends(t);
  const [wei, kim] = [pair[1], await person("Kim")];
  await finish(pair, { game: "draughts" }, wei);
  await finish(pair, { game: "draughts", variant: "russian" }, wei);
  await finish(pair, { game: "xiangqi" }, null);
  await finish([wei, kim], { game: "draughts" }, kim);

  await ola.page.goto(`${hall.url}p/Wei`);
  await eventually(
    () => ola.texts(".tallies tbody :is(th, td)"),
    ["Draughts", "1", "0", "2", "Xiangqi", "0", "1", "0"],
  );
  assert.deepEqual(await ola.texts(".score"), ["You 2½ : ½ Wei"]);
  const listed = (...states) => eventually(() => ola.texts(".my-match .state"), states);
  await listed("Won", "Draw", "Lost", "Lost");
  await audit(ola, "profile-results");
  const [name, lines] = await downloaded(ola, "JSON Lines");
  assert.deepEqual([name, lines.trim().split("\n").length], ["Wei.jsonl", 4]);
  assert.match((await downloaded(ola, "PGN (Xiangqi)"))[1], /\[Red "Ola"\]/);

  await ola.field("Game").selectOption("draughts");
  await listed("Won", "Lost", "Lost");
  await ola.find("checkbox", "Against me").check();
  await listed("Lost", "Lost");
  assert.equal((await downloaded(ola, "PDN (Draughts)"))[1].match(/\[Black "Wei"\]/g).length, 2);
  await ola.follow(/^Ola.*Lost/);
  await ola.sees("By resignation.");
  await ola.page.goBack();
  await listed("Lost", "Lost");
  await ola.field("Result").selectOption("win");
  await ola.sees("No match fits the filter.");
});

test("a private lobby lists its finished matches page by page, and gives them as one file", async (t) => {
  const { hall, ola, pair } = await twoFriends(t);
  await ola.page.goto(hall.url);
  const lobby = (await makeLobby(ola, "Tuesday club", PASSWORD)).split("/").at(-1);
  await pair[1]("enter", { lobby, password: PASSWORD });
  for (let count = 0; count < 13; count++) await finish(pair, { game: "draughts", lobby }, pair[1]);
  await finish(pair, { game: "draughts" }, pair[0]);
  await ola.follow("Finished matches");
  await eventually(() => ola.texts(".my-match .state"), Array(12).fill("White won"));
  await ola.press("Show more");
  await eventually(() => ola.texts(".my-match strong"), Array(13).fill("Ola – Wei"));
  await audit(ola, "lobby-archive");
  const [name, games] = await downloaded(ola, "PDN (Draughts)");
  assert.deepEqual([name, games.match(/\[White "Ola"\]/g).length], ["Tuesday club.pdn", 13]);
  await ola.follow("Back");
  await ola.sees("Open tables");
});

test("a seek on a socket that has died in silence says so, and stands once the line is back", async (t) => {
  const hall = await Hall.open(t);
  const line = faultyLine();
  const ola = await Visitor.arrive(t, hall.url, { prepare: line.prepare });
  const wei = await Visitor.arrive(t, hall.url);
  await ola.press(/^Nine men/);
  await ola.choose("Anyone");
  const lost = [];
  line.loses = ({ type }) => lost.push(type);
  await ola.press("Find an opponent");
  await ola.sees("The search goes on when the connection is back.");
  await ola.seesNo("Looking for an opponent…");
  assert.equal(lost[lost.indexOf("seek") + 1], "ping");
  await line.cut();
  line.mend();
  await wei.press("Join");
  await ola.page.waitForURL(/\/m\//);
});
