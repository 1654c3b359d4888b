// What the room sees of each format, on the page and on a projector.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Field, joinAs, opens, standingsOn } from "./support/entrants.js";
import { Hall } from "./support/hall.js";
import { allInSight } from "./support/line.js";
import { test } from "./support/programs.js";
import { eventually, Visitor } from "./support/visitor.js";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"];

/** What each row's cells show, without the words for screen readers. */
const cellsOf = ({ page }, rows, cells) =>
  page.locator(rows).evaluateAll((all, cells) => {
    const shown = (cell) => (cell.querySelector("[aria-hidden]") ?? cell).textContent;
    return all.map((row) => [...row.querySelectorAll(cells)].map(shown));
  }, cells);

test("a league is a crosstable, and opens none of its games by itself", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "round_robin", clock: { per_move_ms: 86_400_000 } });
  await field.enter(NAMES.slice(0, 3));
  const ola = await Visitor.arrive(t, field.url);
  await joinAs(ola, "Ola");
  await field.order("start_tournament");
  await eventually(() => ola.find("link", /^Your (move|match)/).count(), 3);

  const games = [...(await field.round(1)), ...(await field.round(2)), ...(await field.round(3))];
  const between = (...names) =>
    games.find(({ first, second }) => names.includes(first) && names.includes(second));
  await field.resign(between("Ada", "Cy"), "Ada");
  await field.resign(between("Bo", "Cy"), "Bo");
  await field.draw(between("Ada", "Bo"));
  await eventually(
    () => cellsOf(ola, ".crosstable tbody tr", ".name, td"),
    [
      ["Cy", "", "2", "2", "•", "4"],
      ["Ada", "0", "", "1", "•", "1"],
      ["Bo", "0", "1", "", "•", "1"],
      ["Ola", "•", "•", "•", "", "0"],
    ],
  );
  assert.equal(ola.page.url(), field.url);
  await ola.unfold("How places are decided");
  await ola.sees("The points from each game times that opponent’s total");
  await audit(ola, "tournament-league");
  await ola.follow("2");
  await opens(ola, between("Ada", "Cy"));
});

test("a knock-out is drawn with its byes and deciders, up to the podium", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "knockout" });
  await field.enter(NAMES.slice(0, 6));
  const ola = await Visitor.arrive(t, field.url);
  await field.order("start_tournament");
  const ties = () => cellsOf(ola, ".tie", ".name, .hint, .tally");

  const [, level, , other] = await field.round(1);
  await field.draw(level);
  await field.resign(other, "Cy");
  await eventually(async () => (await field.round(1)).length, 5);
  await eventually(ties, [
    ["Ada", "Bye"],
    ["Di", "1", "•", "Eve", "1", "•"],
    ["Bo", "Bye"],
    ["Cy", "0", "Fay", "2"],
    ["Ada", "…"],
    ["Bo", "Fay"],
    ["…", "…"],
  ]);
  await audit(ola, "tournament-knockout");
  for (const round of [1, 2, 3]) await field.favouritesWin(await field.round(round));
  await eventually(async () => (await ties()).at(-1), ["Ada", "2", "Bo", "0"]);
  await eventually(() => cellsOf(ola, ".podium li", ".name"), [["Ada"], ["Bo"], ["Di", "Fay"]]);
  await audit(ola, "tournament-podium");
});

test("an arena counts down, and its time stands still in a pause", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "arena", minutes: 20 });
  await field.enter(NAMES.slice(0, 4));
  const ola = await Visitor.arrive(t, field.url);
  await field.order("start_tournament");
  const left = async () => (await ola.texts(".countdown"))[0];
  await eventually(left, /^19:\d\d$/);
  const first = await left();
  await eventually(async () => (await left()) < first, true);
  await field.favouritesWin(await field.round(1));
  await eventually(async () => (await standingsOn(ola)).map((row) => row[2]), [2, 2, 0, 0]);
  await audit(ola, "tournament-arena");

  await field.order("pause_tournament");
  await ola.sees("Paused");
  const held = await left();
  await ola.page.waitForTimeout(1500);
  assert.equal(await left(), held);
});

test("a projector follows the rounds untouched, and replays Junqi face up only once a game is over", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "swiss", rounds: 2, game: "junqi" });
  const wall = await Visitor.arrive(t, field.url);
  await wall.follow("Projector");
  await field.enter(NAMES, { plies: 4 });
  await wall.sees("Hal");
  await wall.find("img", "QR code of the link").waitFor();
  await audit(wall, "projector-open");

  const ranksShown = () =>
    wall.page
      .locator(".live-board")
      .evaluateAll((all) => all.map((board) => Boolean(board.querySelector(".strength"))));
  const linked = () =>
    wall.page.locator(".live-board > a").evaluateAll((all) => all.map(({ href }) => href.split("/").pop()));
  await field.order("start_tournament");
  const games = await field.round(1);
  await eventually(
    linked,
    games.map(({ match }) => match),
  );
  await field.favouritesWin(games.slice(0, 1));
  await eventually(ranksShown, [true, false, false, false]);
  const picture = () => wall.page.locator(".live-board .board").first().innerHTML();
  const still = await picture();
  await eventually(async () => (await picture()) !== still, true);
  await allInSight(wall, ".banner, .ranking, .way-in, .live-board");
  await audit(wall, "projector");

  await field.favouritesWin(games.slice(1));
  const last = await field.round(2);
  await wall.sees("Round 2 of 2");
  await eventually(
    linked,
    last.map(({ match }) => match),
  );
  await wall.seesNo("Scan to join");
  await field.favouritesWin(last);
  await wall.sees("Finished");
  await eventually(
    () => wall.texts(".podium .place-1 .name"),
    (await field.read()).standings.filter(({ rank }) => rank === 1).map(({ player }) => player.name),
  );
  await allInSight(wall, ".banner, .podium, .ranking, .live-board");
});

test("a projector leaves out the Junqi game of whoever is signed in on it", async (t) => {
  const hall = await Hall.open(t);
  const field = await Field.create(t, hall, { format: "swiss", game: "junqi" });
  const ola = await Visitor.arrive(t, field.url);
  await joinAs(ola, "Ola");
  await ola.follow("Projector");
  await field.enter(NAMES.slice(0, 3));
  await field.order("start_tournament");
  await ola.sees("your tournament match has begun");
  await eventually(async () => (await ola.texts(".live-board .name")).length, 2);
  assert.ok(!(await ola.texts(".live-board .name")).includes("Ola"));
});

test("a thousand entrants are paged and searched, and fetched only when asked for", async (t) => {
  const hall = await Hall.open(t, "--no-rate-limits");
  const field = await Field.create(t, hall, { format: "swiss" });
  const names = Array.from({ length: 999 }, (_, index) => `Pupil ${String(index + 1).padStart(3, "0")}`);
  const classes = Array.from({ length: 27 }, (_, index) => names.slice(index * 37, (index + 1) * 37));
  await Promise.all(classes.map((pupils) => field.enter(pupils, { plies: 0 })));
  let fetched = 0;
  const prepare = ({ page }) =>
    page.on("request", (request) => (fetched += request.url().includes("api/tournaments/")));
  const ola = await Visitor.arrive(t, field.url, { prepare });
  await joinAs(ola, "Ola");
  await ola.sees("1–32 of 1000");
  await eventually(async () => (await standingsOn(ola)).slice(32), [[1000, "Ola"]]);
  await field.order("start_tournament");
  await ola.follow(/Place 1 of 1000/);
  await ola.sees("Round 1 of 5");
  assert.equal(fetched, 0);

  await ola.press("Next page");
  const { standings } = await field.read();
  const second = standings.slice(32, 64).map(({ player }) => player.name);
  await eventually(() => ola.texts(".ranking .name"), [...second, "Ola"]);
  await ola.field("Find a player").fill("pupil 777");
  await eventually(() => ola.texts(".ranking .name"), ["Pupil 777"]);
  await ola.choose("Pairings");
  await eventually(
    async () => (await ola.texts(".fixture")).map((game) => game.includes("Pupil 777")),
    [true],
  );
  await ola.field("Find a player").fill("");
  await ola.sees("1–32 of 500");
  await audit(ola, "tournament-crowd");
  await ola.follow("Projector");
  await eventually(() => ola.page.locator(".live-board").count(), 8);
  await allInSight(ola, ".banner, .ranking, .way-in, .live-board");
});
