// Learning from a game: the engine's view, the review, and another try at each mistake.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { NO_SERVER } from "./support/line.js";
import { test } from "./support/programs.js";
import { analyse } from "./support/scenes.js";
import { ask } from "./support/tables.js";
import { eventually, Visitor } from "./support/visitor.js";

const SMALLEST = { phone: true, viewport: { width: 360, height: 553 } };
/** Red mates at once on the d-file, or in two after a5a9. After any quiet move, Black mates. */
const RACE = "3k5/9/9/9/R8/1R7/9/7r1/6r2/4K4 w";
const RACE_LOST = `[Game "Chinese Chess"]\n[FEN "${RACE}"]\n\n1. a5a6 h2h0 0-1`;

const count = (visitor, selector) => visitor.page.locator(selector).count();
const shownMove = async (visitor) => (await visitor.texts(".moves [aria-current]")).join();

async function loseToComputer(ola, hall) {
  const terms = { game: "xiangqi", position: RACE, seat: "first", opponent: { house: 4 } };
  const { match } = await ask(ola, { type: "create", ...terms });
  await ola.page.goto(`${hall.url}m/${match}`);
  await ola.play("a5a6");
  await ola.sees("You lost");
}

test("on a phone, a player loses, reviews, retries the blunder, and finds a new line and comment in the file", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url, SMALLEST);
  await loseToComputer(ola, hall);
  await ola.press("Review");
  await ola.sees("Accuracy");
  assert.deepEqual(await ola.texts(".review-tally tbody tr:last-child td"), ["1", "0"]);

  await ola.hit(ola.page.locator(".fault"));
  await eventually(() => shownMove(ola), /R9\+1\?\?/);
  assert.equal(await ola.page.evaluate(() => scrollY), 0);

  await ola.press("Try again");
  await ola.sees("Find a better move.");
  await ola.pick("a5", "a6");
  await ola.sees("That is the move of the game.");
  await ola.pick("b4", "b5");
  await ola.sees("There is better than R8+1.");
  // Not the engine's own move, but it wins as surely.
  await ola.pick("a5", "a9");
  await ola.sees("Good move!");
  await ola.press("Done");
  await ola.sees("Better moves found: 1 of 1.");

  await ola.press("Previous move");
  await ola.pick("a5", "a9");
  await eventually(() => shownMove(ola), /R9\+4/);
  await ola.press("Annotate");
  await ola.field("Comment").fill("Check first, then mate");
  await ola.press("Done");
  await ola.press("Share and save");
  const [download] = await Promise.all([ola.page.waitForEvent("download"), ola.press("PGN")]);

  // Another browser has nothing but the file.
  const wei = await Visitor.arrive(t, `${hall.url}open`, SMALLEST);
  await wei.openFile(download.suggestedFilename(), await readFile(await download.path()));
  await wei.hit(wei.page.locator(".moves button", { hasText: "R9+4" }));
  await wei.sees("Check first, then mate");
  await wei.hears("a9", /Chariot \(Red\)/i);
  assert.match((await wei.moves()).join(" "), /R9\+1.*R9\+4.*R8\+2/);
});

test("a match's review outlasts a restart and a reload, and its graph leads to the blunder", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await loseToComputer(ola, hall);
  ola.tolerate(NO_SERVER);
  ola.tolerate(/Failed to load resource/);
  await ola.find("button", "Review").waitFor();
  await hall.stop();
  await ola.press("Review");
  await ola.page.locator(".coach-row .problem").waitFor();
  await hall.start();
  const graph = ola.find("slider", "Chances through the game");
  const told = () => graph.getAttribute("aria-valuetext");
  await graph.press("Home");
  await eventually(told, "Start position, Red: chances 100%");
  await graph.press("PageDown");
  await eventually(told, "1. R9+1, Blunder, Red: chances 0%");
  await audit(ola, "review");

  await hall.stop();
  await hall.start();
  await ola.page.reload();
  await graph.press("End");
  await graph.click();
  await eventually(() => shownMove(ola), /R9\+1\?\?/);
  await ola.hit(ola.page.locator(".review-strip .line-of-moves button").first());
  await eventually(() => shownMove(ola), /R[89]=6/);

  await ola.press("Try again as Red");
  await ola.page.reload();
  await ola.sees("Find a better move.");
  assert.deepEqual(await ola.moves(), []);
  await ola.press("Solution");
  await ola.sees("Best:");
  await audit(ola, "try-again");
  await ola.press("Done");
  await ola.sees("Better moves found: 0 of 1.");
});

test("an opened game is reviewed too, once, until the review is closed", async (t) => {
  const hall = await Hall.open(t);
  let asked = 0;
  const prepare = ({ page }) => page.on("request", (request) => request.url().endsWith("/review") && asked++);
  const ola = await Visitor.arrive(t, `${hall.url}open`, { prepare });
  await ola.openFile("race.pgn", Buffer.from(RACE_LOST));
  await ola.find("button", "Review").dblclick();
  await ola.sees("100% → 0%");
  const once = asked;
  await ola.page.reload();
  await ola.sees("100% → 0%");
  assert.equal(asked, once);
  await ola.press("Close the review");
  await eventually(() => count(ola, ".verdict-sign"), 0);
});

test("the engine's view deepens, follows the board, and is not held up by a slow or a refused answer", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  const thinks = [];
  const dropped = [];
  const ofEngine = (request) => request.url().endsWith("api/analyse");
  ola.page.on("request", (request) => ofEngine(request) && thinks.push(request.postDataJSON().think_ms));
  ola.page.on("requestfailed", (request) => ofEngine(request) && dropped.push(request.postDataJSON().moves));
  const setHidden = (value) =>
    ola.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const scores = () => ola.texts(".tray .score-tag");

  await analyse(ola, hall.url, { game: "xiangqi" });
  await ola.press("Engine");
  await eventually(() => thinks.slice(0, 3), [60, 500, 2000]);
  await setHidden(true);
  await eventually(() => dropped.length, 1);
  assert.equal(await count(ola, ".depth.thinking"), 0);
  assert.equal((await scores()).length, 3);
  assert.ok(await count(ola, ".drawn .B"));
  await audit(ola, "engine");
  await setHidden(false);
  await ola.page.locator(".tray .depth.thinking").waitFor();

  await analyse(ola, hall.url, { game: "xiangqi", position: RACE });
  await eventually(scores, ["#1", "#1", "#2"]);
  await ola.find("img", "Red: chances 100%").waitFor();

  // This answer never comes. The lines of the position before must go, and the next one must get its own.
  const held = new Promise((hold) => ola.page.route(/api\/analyse/, hold, { times: 1 }));
  await ola.pick("a5", "a6");
  await held;
  await ola.sees("The engine is thinking…");
  assert.deepEqual([await scores(), await count(ola, ".drawn .B")], [[], 0]);
  ola.tolerate(/status of 429/);
  const json = { code: "rate_limited", reason: "engine_busy", params: {}, message: "", retry_ms: 1000 };
  await ola.page.route(/api\/analyse/, (route) => route.fulfill({ status: 429, json }));
  await ola.pick("h2", "h3");
  await ola.sees("The engine has too much to do.");
  assert.deepEqual(dropped.at(-1), ["a5a6"]);
  await ola.page.unrouteAll({ behavior: "ignoreErrors" });
  await eventually(async () => (await scores())[0], "#1");

  await ola.hit(ola.page.locator(".tray .line-of-moves button").first());
  await ola.sees("The game is over here.");
  await ola.press("Engine");
  await eventually(() => count(ola, ".chance-bar"), 0);
});

test("where the host has switched the engine off, it is not offered, and puzzles still are", async (t) => {
  const hall = await Hall.open(t, "--engine-share", "0");
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  await ola.openFile("race.pgn", Buffer.from(RACE_LOST));
  await ola.find("button", "Annotate").waitFor();
  assert.equal(await ola.find("button", /^(Review|Engine)$/).count(), 0);
  await ola.follow("Puzzles");
  await ola.follow(/to play and win/);
  await ola.sees("Find the best move.");
});
