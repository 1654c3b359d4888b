// The board, the clocks, the state of play and the bar of actions, on one screen of any size.
import assert from "node:assert/strict";
import { join } from "node:path";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { playOut, resign } from "./support/scenes.js";
import { ask, BLITZ, DAYS, sitDown, twoPlayers } from "./support/tables.js";
import { eventually } from "./support/visitor.js";

const ESSENTIALS =
  ".stage > .board, .clock, .turn, .result, .prompt:has(.button), .past, .bar .button:visible";
const SIZES = ["360x553", "390x664", "412x839", "553x360", "740x360", "768x1024", "1024x768", "1366x768"];
const OPENINGS = {
  draughts: "c3-b4 d6-c5 b4xd6 c7xe5 e3-d4",
  morris: "d2 d6 f4 b4 f2",
  xiangqi: "h2e2 h9g7 h0g2 i9h9 e2e6",
  junqi: "c6-c7 e7-e6 b6-b5 b7-b8 a6-a7",
};

const boardOf = ({ page }) => page.locator(".stage > .board").boundingBox();

async function fits(player, look) {
  await allInSight(player, ESSENTIALS);
  const scroll = () => [scrollY, document.documentElement.scrollWidth - innerWidth];
  assert.deepEqual(await player.page.evaluate(scroll), [0, 0], look);
  if (process.env.SCREENSHOTS)
    await player.page.screenshot({ path: join(process.env.SCREENSHOTS, `${look}.png`) });
}

for (const [game, opening] of Object.entries(OPENINGS)) {
  test(`${game} is on one screen at every size, with an offer open and while stepping`, async (t) => {
    const hall = await Hall.open(t);
    const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
    await sitDown(hall, [ola, wei], { game, clock: BLITZ });
    await playOut([ola, wei], opening);
    await wei.sees("Your turn");
    await fits(wei, `${game}-playing`);
    const board = await boardOf(wei);
    assert.ok(board.width === 360 && board.height >= 360, JSON.stringify(board));

    await wei.press("Previous move");
    await wei.sees("You are looking at an earlier position.");
    await fits(wei, `${game}-stepping`);
    assert.deepEqual(await boardOf(wei), board);
    await wei.press("Next move");
    if (game === "junqi") {
      await wei.pick("a5");
      await wei.find("button", "Bomb").waitFor();
      await fits(wei, "junqi-picker");
      assert.deepEqual(await boardOf(wei), board);
      await wei.press("Close");
    }

    await ola.press("Offer draw");
    await wei.sees("Your opponent offers a draw.");
    if (game !== "junqi") assert.deepEqual(await boardOf(wei), board);
    for (const size of SIZES.toReversed()) {
      const [width, height] = size.split("x").map(Number);
      await wei.page.setViewportSize({ width, height });
      await fits(wei, `${game}-offer-${size}`);
    }
    await resign(ola);
    await ola.press("Rematch");
    await wei.sees("Your opponent offers a rematch.");
    await fits(wei, `${game}-over`);
  });
}

test("the smallest phone holds the longest languages, and its menu leads to the rest", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: { ...SMALLEST, locale: "ru" } });
  const match = await sitDown(hall, [ola, wei], { game: "draughts", clock: BLITZ });
  await playOut([ola, wei], "c3-d4 f6-e5");
  await ask(ola, { type: "move", match, move: "a3-b4" });
  await wei.find("button", "Фук d4").waitFor();
  await fits(wei, "russian-huff");
  await wei.press("Ещё");
  await wei.press("Настройки");
  await wei.choose("Polski");
  await wei.press("Zamknij");
  await fits(wei, "polish-huff");

  await wei.press("Więcej");
  await audit(wei, "table-menu");
  await wei.page.setViewportSize(SMALLEST.viewport);
  await wei.press("Obróć planszę");
  await eventually(() => wei.texts(".near .name"), ["Ola"]);
  await wei.press("Więcej");
  await wei.press("Czat");
  await allInSight(wei, ".chat form, .prompt");
  await wei.follow("Boardhall");
  await wei.page.waitForURL(hall.url);
});

test("on a desktop the board has the window's height, and an empty chat takes little room", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "draughts", clock: BLITZ });
  for (const [width, height] of [
    [1366, 768],
    [1920, 1000],
  ]) {
    await ola.page.setViewportSize({ width, height });
    await allInSight(ola, `${ESSENTIALS}, .chat, .moves, .heading`);
    assert.ok((await boardOf(ola)).height > 0.88 * height);
    assert.ok((await ola.page.locator(".chat").boundingBox()).height < 0.25 * height);
    assert.ok((await ola.page.locator(".near .clock").boundingBox()).height > 55);
  }
});

/** Counts the locks that the page holds. A browser without a screen would grant none. */
const prepare = ({ page }) =>
  page.addInitScript(() => {
    window.locks = new Set();
    navigator.wakeLock.request = async () => {
      const lock = { release: async () => window.locks.delete(lock) };
      window.locks.add(lock);
      return lock;
    };
  });

test("the screen stays awake in a live match, again after a pause, and not in correspondence", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: { prepare } });
  const locks = (count) => eventually(() => wei.page.evaluate(() => window.locks.size), count);
  await sitDown(hall, [ola, wei], { game: "morris", clock: BLITZ });
  await locks(1);
  await wei.page.evaluate(() => {
    window.locks.clear();
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await locks(1);
  await ola.press("Abort");
  await locks(0);

  await sitDown(hall, [ola, wei], { game: "morris", clock: DAYS });
  await playOut([ola, wei], "a1 d1");
  await locks(0);
});
