// Every way to make a capture, and to spell one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Hall } from "./support/hall.js";
import { BOARDHALL, test } from "./support/programs.js";
import { analyse, playOut, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

function referee(queries) {
  const input = queries.map((query) => JSON.stringify({ game: "draughts", ...query })).join("\n");
  const { stdout } = spawnSync(BOARDHALL, ["referee"], { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return stdout.trim().split("\n").map(JSON.parse);
}

let seed = 11;
function below(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}

const keyOf = (square) => square.join();

/** A white man or king among black men. Most stand on a lattice, so that long captures are common. */
function randomPosition(size) {
  const squares = Array.from({ length: size * size }, (_, index) => [index % size, Math.floor(index / size)]);
  const inner = squares.filter(([x, y]) => (x + y) % 2 === 0 && y > 0 && y < size - 1);
  const parity = below(2);
  const free = inner.filter(([x]) => x % 2 !== parity);
  const from = free[below(free.length)];
  const enemies = inner.filter((square) => square !== from && below(12) < (square[0] % 2 === parity ? 5 : 1));
  return { from, enemies: enemies.slice(0, 8), king: below(3) > 0 };
}

/** Each series of jumps that a flying king could make. The referee says which of them the rules allow. */
function jumps(size, enemies, route, taken = []) {
  return [-1, 1].flatMap((dx) =>
    [-1, 1].flatMap((dy) => {
      const found = [];
      let victim;
      let [x, y] = route.at(-1);
      for (x += dx, y += dy; Math.min(x, y) >= 0 && Math.max(x, y) < size; x += dx, y += dy) {
        const here = keyOf([x, y]);
        if (enemies.has(here) && (victim || taken.includes(here))) break;
        if (enemies.has(here)) victim = here;
        else if (victim) {
          const longer = [...route, [x, y]];
          found.push(longer, ...jumps(size, enemies, longer, [...taken, victim]));
        }
      }
      return found;
    }),
  );
}

/** The next random position that has a capture with more than one route, and all its legal routes. */
function nextCase(variant) {
  const size = variant === "international" ? 10 : 8;
  const numbered = ["english", "international"].includes(variant);
  const name = ([x, y]) =>
    numbered ? String(((size - 1 - y) * size) / 2 + Math.floor(x / 2) + 1) : `${"abcdefgh"[x]}${y + 1}`;
  for (;;) {
    const { from, enemies, king } = randomPosition(size);
    const position = `W:W${king ? "K" : ""}${name(from)}:B${enemies.map(name)}`;
    const tried = jumps(size, new Set(enemies.map(keyOf)), [from]).map((route) => route.map(name));
    if (tried.length < 4 || tried.length > 60) continue;
    const [start, ...answers] = referee([
      { variant, position },
      ...tried.map((route) => ({ variant, position, moves: [route.join("x")] })),
    ]);
    const routes = tried
      .map((points, index) => ({ points, ...answers[index].last }))
      .filter(({ points, captured }) => captured?.length === points.length - 1)
      .map(({ points, move }) => ({ points, move, lapse: Boolean(start.hints.lapses?.includes(move)) }));
    if (routes.some(({ points, move }) => points.join("x") !== move))
      return { position: start.position, routes };
  }
}

/** Runs in the page. Enters each route from the start, and gives what came of it. */
async function enterRoutes(routes) {
  const pause = () => new Promise((resume) => setTimeout(resume));
  async function until(find) {
    const end = performance.now() + 30_000;
    while (!find() && performance.now() < end) await pause();
    return find();
  }
  async function click(element) {
    element?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await pause();
    return Boolean(element);
  }
  const answer = (label) =>
    click([...document.querySelectorAll(".prompt button")].find((button) => button.textContent === label));
  const outcomes = [];
  for (const { points } of routes) {
    await until(() => document.querySelector(`[data-point="${points[0]}"].active`));
    for (const point of points) {
      const cell = document.querySelector(`[data-point="${point}"].active`);
      if (!(await click(cell))) return [...outcomes, `${point} of ${points} is not offered`];
    }
    await answer("Stop here");
    const lapse = await answer("Play it anyway");
    const move = (await until(() => document.querySelector(".moves [aria-current]")))?.textContent;
    outcomes.push({ points, move, lapse });
    await click(document.querySelector('[aria-label="To the start"]'));
  }
  return outcomes;
}

test("every route that the referee allows in random positions can be entered hop by hop", async (t) => {
  const hall = await Hall.open(t, "--no-rate-limits");
  const ola = await Visitor.arrive(t, hall.url, { reducedMotion: "reduce" });
  for (const variant of ["classic", "brazilian", "russian", "pool", "english", "international"]) {
    await analyse(ola, hall.url, { game: "draughts", variant });
    for (let round = 0; round < 2; round++) {
      const { position, routes } = nextCase(variant);
      await ola.submit({ "Paste a position": position });
      await eventually(() => ola.field("Position").inputValue(), position);
      assert.deepEqual(await ola.page.evaluate(enterRoutes, routes), routes, `${variant} ${position}`);
    }
  }
});

test("a king lands where it likes on its way, and a ring goes both ways", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  for (const [variant, position, route, move] of [
    ["classic", "W:WKa1,h2:Bb2,b8,g7", "a1 e5 h8", "a1xc3xh8"],
    ["russian", "W:WKa1,h2:Bb2,b8,g7", "a1 e5 h8", "a1xc3xh8"],
    ["russian", "W:WKa1,h2:Bb2,b8,g7", "a1 h8", "a1xc3xh8"],
    ["classic", "W:Wc3,h2:Bb4,b6,d4,d6,h8", "c3 e5 c7 a5 c3", "c3xa5xc7xe5xc3"],
  ]) {
    await analyse(wei, hall.url, { game: "draughts", variant });
    await wei.submit({ "Paste a position": position });
    await wei.hears("h2", "h2, Man (White)");
    await wei.hears(route.slice(0, 2), /marked/);
    await wei.pick(...route.split(" "));
    await eventually(() => wei.moves(), [move]);
  }
});

test("a lapse is confirmed however it is typed, and a huff can still be typed", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts");
  await playOut([ola, wei], "c3-d4 f6-e5");
  await ola.sees("Your turn");
  for (const typed of ["ab4", "21-17", "A3 B4"]) {
    await ola.submit({ "Type a move": typed });
    await ola.sees("This skips a capture.");
    await ola.page.keyboard.press("Escape");
    await ola.seesNo("This skips a capture.");
  }
  assert.equal((await ola.moves()).length, 2);
  await ola.submit({ "Type a move": "ab4" });
  await ola.press("Play it anyway");

  wei.tolerate(/status of 400.*api\/referee/);
  await wei.sees("Your opponent skipped a capture.");
  await wei.submit({ "Type a move": "huff d4" });
  await ola.sees("Black huffed the piece on d4.");
  await wei.play("h6-g5");
  await ola.sees("Your turn");
  await ola.sees("Black huffed the piece on d4.");
});
