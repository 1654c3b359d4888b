// Puzzles, from the hall's daily one to a miss and its solution.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { eventually, Visitor } from "./support/visitor.js";

const SMALLEST = { phone: true, viewport: { width: 360, height: 553 } };
const pointsOf = (move) => move.match(/[a-j]\d+|\d+/g);

/** Without a token, so that nobody's rating is touched. */
async function ask(hall, path, body) {
  const headers = { "Content-Type": "application/json" };
  const init = body && { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch(`${hall.url}api/${path}`, init)).json();
}

async function withSolution(hall, id) {
  const { history } = await ask(hall, `puzzles/${id}`, { give_up: true });
  return { ...(await ask(hall, `puzzles/${id}`)), line: history };
}

/** The puzzle on the visitor's board. */
async function onBoard(hall, { page }) {
  await page.locator(".game-table .to-move").waitFor();
  return withSolution(hall, page.url().split("/").at(-1));
}

const ownRating = async (visitor) => (await visitor.texts(".near .puzzle-rating strong")).join();

test("a newcomer solves the hall's daily puzzle, which is rated once", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url, SMALLEST);
  await ola.follow(/to play and win/);
  const { puzzle, line, turn } = await onBoard(hall, ola);
  assert.equal(puzzle, (await ask(hall, "puzzles/daily")).puzzle);
  const before = Number(await ownRating(ola));
  for (const [index, { move, seat }] of line.entries()) {
    if (seat !== turn) continue;
    await eventually(async () => (await ola.moves()).length, index);
    await ola.page.locator(".near.to-move").waitFor();
    await ola.submit({ "Type a move": move });
    // The day's solution may skip a capture.
    const anyway = ola.find("button", "Play it anyway");
    await anyway.or(ola.page.locator(".moves button").nth(index)).first().waitFor({ state: "attached" });
    if (await anyway.count()) await ola.hit(anyway);
  }
  await ola.sees("Solved");
  const [after, change] = (await ownRating(ola)).split(" +").map(Number);
  assert.ok(change > 0 && after === before + change, await ownRating(ola));

  await ola.page.reload();
  await ola.sees("This try is not rated.");
  await ola.press("Give up");
  await ola.sees("The solution");
  assert.equal(await ownRating(ola), String(after));
  await ola.follow("Boardhall");
  await ola.find("link", /to play and win Solved/).waitFor();
});

test("a miss costs points and shows the solution, while an illegal or a lost move costs nothing", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.follow("Puzzles");
  await ola.choose("Xiangqi");
  await ola.page.locator(".card:has(.chips) .board.xiangqi").waitFor();
  await audit(ola, "puzzles");
  await ola.hit(ola.page.locator(".card:has(.chips) .puzzle-link"));
  const { puzzle, game, position, line } = await onBoard(hall, ola);
  const before = await ownRating(ola);
  const { legal } = await ask(hall, "referee", { game, position });
  const misses = async (move) =>
    (await ask(hall, `puzzles/${puzzle}`, { moves: [move] })).verdict === "failed";
  while (!(await misses(legal[0]))) legal.shift();

  ola.tolerate(/Failed to load resource.*api\/puzzles/);
  await ola.submit({ "Type a move": "a0i9" });
  await ola.page.locator(".tools .problem").waitFor();
  await ola.page.route(/api\/puzzles/, (route) => route.abort(), { times: 1 });
  await ola.pick(...pointsOf(legal[0]));
  await ola.page.locator(".prompt.question").waitFor();
  assert.equal(await ownRating(ola), before);

  await ola.pick(...pointsOf(legal[0]));
  await ola.sees("Not that move");
  assert.match(await ownRating(ola), /^\d+ −[1-9]\d*$/);
  assert.equal((await ola.moves()).length, line.length);
  await ola.page.locator(".drawn .G").waitFor();
  await audit(ola, "puzzle-missed");
  await ola.press("Next move");
  await ola.hears(pointsOf(line[0].move)[0], /empty/);

  await ola.press("Analyse");
  await ola.page.waitForURL(/analysis/);
  await eventually(() => ola.field("Position").inputValue(), line[0].position);
  await ola.page.goBack();
  await ola.press("Give up");
  await ola.press("Next puzzle");
  await ola.page.waitForURL((url) => !url.pathname.endsWith(puzzle));
  assert.equal((await onBoard(hall, ola)).game, "xiangqi");
  await ola.field("Game").selectOption("morris");
  await ola.page.locator(".board.morris").waitFor();
  await ola.page.goto(`${hall.url}puzzles/none`);
  await ola.sees("There is no such puzzle.");
});
