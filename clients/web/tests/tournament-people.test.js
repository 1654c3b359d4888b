// What a tournament's organiser and players can do, and who gets in.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Field, joinAs, opens, standingsOn } from "./support/entrants.js";
import { Hall } from "./support/hall.js";
import { becomeHost, comeIn, makeLobby } from "./support/keepers.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { playOut, resign, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const LINK = "Link to this tournament";
const idOn = ({ page }) => new URL(page.url()).pathname.split("/").pop();
const gameOf = (games, name) => games.find(({ first, second }) => [first, second].includes(name));

async function organise(visitor, choices = []) {
  await visitor.press("New tournament");
  for (const choice of choices) await visitor.choose(choice);
  await visitor.press("Create the tournament");
  await visitor.field(LINK).waitFor();
}

test("an organiser starts, pauses, corrects, removes and cancels, and the hall lists it", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = [await Visitor.arrive(t, hall.url), await Visitor.arrive(t, hall.url, SMALLEST)];
  await ola.press("New tournament");
  await ola.unfold("More options");
  await audit(ola, "tournament-form");
  await ola.field("Start").fill("2020-01-01T10:00");
  await ola.press("Create the tournament");
  await ola.sees("That start has passed.");
  await ola.field("Start").fill("");
  await ola.field("Seconds between rounds").fill("0");
  await ola.find("button", "Create the tournament").dblclick();
  await ola.sees("It takes two entrants to start.");
  await wei.find("link", "Draughts tournament").waitFor();
  assert.equal(await wei.find("link", "Draughts tournament").count(), 1);
  await wei.follow("Draughts tournament");

  const field = new Field(t, hall, idOn(ola));
  await field.enter(["Ada", "Bo", "Cy", "Di"]);
  await audit(ola, "tournament-open");
  await ola.press("Start now");
  await wei.sees("Round 1 of");
  assert.equal(await wei.find("button", "Pause").count(), 0);
  await ola.press("Pause");
  await wei.sees("Paused");
  const games = await field.round(1);
  await field.favouritesWin(games);
  await wei.submit({ Message: "<i>nice</i>" });
  await ola.sees("<i>nice</i>");
  await ola.press("Remove this message");
  await wei.seesNo("<i>nice</i>");

  const { first, second } = gameOf(games, "Ada");
  await ola.choose("Pairings");
  await ola.press(`Correct the result: ${first} – ${second}`);
  await ola.choose("1–1 · Draw");
  await audit(ola, "tournament-correction");
  await ola.press("Save");
  await eventually(async () => (await standingsOn(wei)).map((row) => row[2]), [2, 1, 1, 0]);
  await wei.choose("Pairings");
  await wei.find("link", /1–1 corrected/).waitFor();
  await audit(ola, "tournament-pairings");

  await ola.choose("Standings");
  await ola.find("button", "Di").press("Enter");
  await audit(ola, "tournament-entrant");
  await ola.press("Remove from the tournament");
  await ola.sees("Di gets no more games");
  await ola.press("Remove from the tournament");
  await ola.sees("Removed");
  assert.equal((await field.read()).round, 1);
  await ola.press("Resume");
  assert.equal(gameOf(await field.round(2), "Di"), undefined);
  await wei.sees("Bye");

  await ola.press("Cancel the tournament");
  await ola.sees("will end for good");
  await ola.press("Cancel the tournament");
  await wei.sees("Cancelled");
  assert.equal(await wei.find("list", "Podium").count(), 0);
});

test("a player's board leads back, and they sit out, withdraw and return", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "swiss", rounds: 4, game: "draughts", pause_ms: 0 });
  const wei = await Visitor.arrive(t, field.url, SMALLEST);
  await wei.find("button", "Join").waitFor();
  await allInSight(wei, "h1, .joining [type=submit]");
  await wei.press("Join");
  await wei.press("Withdraw");
  await wei.sees("Nobody has joined yet.");
  await joinAs(wei, "Wei");
  await field.enter(["Ada", "Bo", "Cy", "Di", "Eve"]);
  await field.order("start_tournament");

  const games = await field.round(1);
  const own = gameOf(games, "Wei");
  await opens(wei, own);
  await wei.sees("Round 1 of 4 · Place 1 of 6");
  await allInSight(wei, ".stage, .seat, .tournament-line, .bar");
  assert.equal(await wei.find("button", /Abort|Take ?back|Give/i).count(), 0);
  await wei.follow(/Standings$/);
  await wei.press("Sit out a round");
  await wei.sees("You sit out the next round.");
  assert.equal(wei.page.url(), field.url);
  await wei.follow(/^Your (move|match)/);
  await resign(wei);
  assert.equal(await wei.find("button", "Rematch").count(), 0);
  await wei.follow("Standings");

  await field.favouritesWin(games.filter((game) => game !== own));
  const second = await field.round(2);
  assert.equal(gameOf(second, "Wei"), undefined);
  await wei.press("Withdraw");
  await wei.sees("You will get no more games");
  await wei.press("Withdraw");
  await wei.press("Join again");
  await wei.sees("Your next match opens here by itself.");
  await field.favouritesWin(second);
  await opens(wei, gameOf(await field.round(3), "Wei"));
});

test("whoever misses a game forfeits it, and is paired again once they are back", async (t) => {
  const hall = await Hall.open(t, "--setup-timeout", "3s");
  const field = await Field.create(t, hall, { format: "arena", game: "junqi" });
  const wei = await Visitor.arrive(t, field.url, SMALLEST);
  await joinAs(wei, "Wei");
  await field.enter(["Ada"]);
  await field.order("start_tournament");
  await wei.sees("By forfeit");
  await wei.sees("You missed a game");
  assert.equal((await field.read()).rounds.flat().length, 1);
  await wei.press("I am back");
  await eventually(async () => (await field.read()).rounds.flat().length, 2);
});

test("a player joins by keyboard, is told so, and sees the start and the break counted down", async (t) => {
  const hall = await Hall.open(t);
  const timing = { starts_at: Date.now() + 3_000_000, pause_ms: 600_000 };
  const field = await Field.create(t, hall, { format: "round_robin", twice: true, ...timing });
  const ola = await Visitor.arrive(t, field.url);
  await ola.sees(/Starts in 4\d:\d\d/);
  // A screen reader tells only of changes to a region that was there before.
  const region = await ola.page.locator(".own-entry [role=status]").elementHandle();
  await ola.submit({ "Your name": "Ola" });
  await eventually(() => region.textContent(), /^You are in/);
  await field.enter(["Ada"]);
  await field.order("start_tournament");
  await ola.sees("Round 1 of 2");
  await resign(ola);
  await ola.sees(/Next round in 9:\d\d · Place 2 of 2/);
});

test("a round does not take anyone out of another game", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "knockout", game: "junqi" });
  const [ola, wei] = await startMatch(t, hall.url, "Draughts", { choices: ["10+5"] });
  const friendly = ola.page.url();
  await ola.page.goto(field.url);
  await ola.press("Join");
  await ola.sees("You are in.");
  await ola.page.goto(friendly);
  await field.enter(["Ada"]);
  await field.order("start_tournament");
  await ola.sees("Junqi: your tournament match has begun.");
  await playOut([ola, wei], "a3-b4 h6-g5");
  assert.equal(ola.page.url(), friendly);
  await ola.follow("Open");
  await ola.sees("Round 1 of 1");
  await ola.find("button", "Ready").waitFor();
  assert.equal(await ola.find("button", "Abort").count(), 0);
});

test("the host's link lets entrants into a private hall, and anyone else is told that theirs does not", async (t) => {
  const hall = await Hall.open(t, "--private");
  const [ola, invite] = await becomeHost(t, hall);
  await ola.follow("Play");
  await organise(ola);
  const plain = await ola.field(LINK).inputValue();
  const stranger = await Visitor.arrive(t, plain, SMALLEST);
  await stranger.sees("This hall is private");
  await ola.press("Make a link that lets newcomers in");
  await ola.sees("Whoever has this link can come in");
  await ola.page.reload();
  await eventually(() => ola.field(LINK).inputValue(), /#./);
  const link = await ola.field(LINK).inputValue();

  const wei = await Visitor.arrive(t, link, SMALLEST);
  await wei.sees("You are invited to a tournament");
  await audit(wei, "tournament-gate");
  await joinAs(wei, "Wei");
  await eventually(() => standingsOn(ola), [[1, "Wei"]]);
  await eventually(() => wei.page.url(), plain);

  const ivan = await comeIn(t, invite, "Ivan");
  await organise(ivan);
  await ivan.sees("only its host can make a link that lets newcomers in");
  assert.equal(await ivan.find("button", /^Make a link/).count(), 0);
});

test("an owner's link lets an entrant or an onlooker into a private lobby", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await makeLobby(ola, "Club", "secret");
  await organise(ola, ["Round robin"]);
  const wei = await Visitor.arrive(t, await ola.field(LINK).inputValue());
  await wei.sees("This is for the members of a private lobby.");
  await ola.press("Make a link that lets newcomers in");
  await eventually(() => ola.field(LINK).inputValue(), /#./);
  const link = await ola.field(LINK).inputValue();

  await wei.page.goto(link);
  await joinAs(wei, "Wei");
  const ivan = await Visitor.arrive(t, link);
  await ivan.find("checkbox", "I only want to watch").check();
  await ivan.press("Come in");
  await eventually(() => standingsOn(ivan), [[1, "Wei"]]);
  await ivan.find("link", "Club").waitFor();
});
