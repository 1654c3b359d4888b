// A whole Swiss, as its organiser and its players see it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Field, joinAs, opens, standingsOn } from "./support/entrants.js";
import { Hall } from "./support/hall.js";
import { NO_SERVER, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { resign } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const BOTS = ["Ada", "Bo", "Cy", "Di"];
/** Two bots draw. Any other game goes to whoever stands earlier here. */
const BY_STRENGTH = ["Wei", "Ada", "Ola", "Bo", "Cy", "Ivan", "Di"];

function pointsFor(name, opponent) {
  if (!opponent) return 2;
  if (BOTS.includes(name) && BOTS.includes(opponent)) return 1;
  return BY_STRENGTH.indexOf(name) < BY_STRENGTH.indexOf(opponent) ? 2 : 0;
}

/** Rank, name, points, Buchholz, its cut and wins. Only who met whom is taken from the server. */
function workedOut(rounds, bySeed) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const met = (name) =>
    rounds
      .flat()
      .flatMap(({ first, second }) => (first === name ? [second] : second === name ? [first] : []));
  const points = (name) => sum(met(name).map((opponent) => pointsFor(name, opponent)));
  const rows = bySeed.map((name) => {
    const theirs = met(name).map((opponent) => (opponent ? points(opponent) : 0));
    const wins = met(name).filter((opponent) => opponent && pointsFor(name, opponent) === 2).length;
    return { name, figures: [points(name), sum(theirs), sum(theirs) - Math.min(...theirs), wins] };
  });
  const order = (a, b) => a.figures.map((figure, index) => b.figures[index] - figure).find(Boolean) ?? 0;
  return rows
    .toSorted(order)
    .map((row) => [1 + rows.filter((other) => order(other, row) < 0).length, row.name, ...row.figures]);
}

async function saved(visitor, button) {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(button)]);
  return readFile(await file.path(), "utf8");
}

test("three browsers and four bots play a Swiss through a crash, to standings worked out apart", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press("New tournament");
  await ola.field("Tournament name").fill("Friday <b>night</b>");
  await ola.field("Rounds").fill("3");
  await ola.field("Game").selectOption("morris");
  await ola.field("Your name").fill("Ola");
  await ola.unfold("More options");
  await ola.field("Seconds between rounds").fill("0");
  await ola.press("Create the tournament");
  const link = await ola.field("Link to this tournament").inputValue();
  assert.deepEqual(await ola.texts("h1"), ["Friday <b>night</b>"]);
  await ola.press("Join");
  await ola.sees("You are in.");

  const people = {
    Ola: ola,
    Wei: await Visitor.arrive(t, link, SMALLEST),
    Ivan: await Visitor.arrive(t, link),
  };
  for (const name of ["Wei", "Ivan"]) await joinAs(people[name], name);
  const field = new Field(t, hall, link.split("/").pop());
  await field.enter(BOTS);
  await eventually(async () => (await standingsOn(ola)).length, 7);
  await ola.press("Start now");

  async function begin(game, round) {
    for (const [name, point] of [
      [game.first, "a1"],
      [game.second, "a4"],
    ]) {
      if (!people[name]) continue;
      await opens(people[name], game);
      await people[name].sees(new RegExp(`Round ${round} of 3 · Place \\d of 7`));
      await people[name].play(point);
    }
  }

  async function finish(game) {
    const { first, second } = game;
    if (pointsFor(first, second) === 1) return field.draw(game);
    const loser = pointsFor(first, second) ? second : first;
    if (!people[loser]) return field.resign(game, loser);
    await eventually(async () => (await people[loser].moves()).length, 2);
    await resign(people[loser]);
  }

  async function crash() {
    for (const visitor of Object.values(people)) visitor.tolerate(NO_SERVER);
    await hall.stop("SIGKILL");
    for (const visitor of Object.values(people)) await visitor.sees("Reconnecting…");
    await hall.start();
    for (const visitor of Object.values(people)) await visitor.seesNo("Reconnecting…");
  }

  const rounds = [];
  for (const round of [1, 2, 3]) {
    rounds.push(await field.round(round));
    const [decided, ...others] = rounds.at(-1).filter(({ second }) => second);
    await Promise.all([decided, ...others].map((game) => begin(game, round)));
    await finish(decided);
    if (round === 2) await crash();
    for (const game of others) await finish(game);
  }

  const expected = workedOut(rounds, ["Ola", "Wei", "Ivan", ...BOTS]);
  for (const [name, visitor] of Object.entries(people)) {
    const [rank, , points] = expected.find((row) => row[1] === name);
    await visitor.follow(new RegExp(`^The tournament is over · Place ${rank} of 7`));
    await eventually(() => standingsOn(visitor), expected);
    await visitor.sees(`Your place: ${rank} of 7 · Points: ${points}`);
  }
  const winners = expected.filter(([rank]) => rank === 1).map(([, name]) => name);
  assert.deepEqual(await ola.texts(".podium .place-1 .name"), winners);
  const pairs = rounds.flat().map(({ first, second }) => String([first, second].sort()));
  assert.equal(new Set(pairs).size, 12);

  const [, ...lines] = (await saved(ola, "Standings (CSV)")).trim().split("\n");
  assert.deepEqual(
    lines.map((line) => BY_STRENGTH.find((name) => line.split(/[",]/).includes(name))),
    expected.map(([, name]) => name),
  );
  assert.equal((await saved(ola, "Games (JSON Lines)")).trim().split("\n").length, 9);
});
