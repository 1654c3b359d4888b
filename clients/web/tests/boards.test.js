// The boards against the referee, and what they show and sound like in motion.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { analyse, MARSHAL_IN_FRONT, playOut, sendArmy, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const pointsIn = (move) => move.match(/[a-j]\d+|\d+/g);

async function ask(hall, route, query) {
  const response = await fetch(
    `${hall.url}api/${route}`,
    query && { method: "POST", body: JSON.stringify(query) },
  );
  return response.json();
}

/** A seeded game that leans to long moves, because captures are the hard ones to enter. */
async function randomGame(hall, kind, plies) {
  let seed = 7;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const moves = [];
  while (moves.length < plies) {
    const { legal } = await ask(hall, "referee", { ...kind, moves });
    if (!legal.length) break;
    const longest = legal.filter((move) =>
      legal.every((other) => pointsIn(other)?.length <= pointsIn(move)?.length),
    );
    const choice = longest.length && below(2) ? longest : legal;
    moves.push(choice[below(choice.length)]);
  }
  return moves;
}

/** Runs in the page, and clicks as a screen reader does. Gives the first move that it could not make. */
async function enterMoves(moves) {
  const pause = () => new Promise((resume) => setTimeout(resume));
  const count = () => document.querySelectorAll(".moves button").length;
  async function click(element) {
    element?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await pause();
  }
  const answer = (label) =>
    click([...document.querySelectorAll(".prompt button")].find((button) => button.textContent === label));
  for (const [index, move] of moves.entries()) {
    if (move === "demand") await answer("Demand");
    else if (move.startsWith("huff:")) await answer(`Huff ${move.slice(5)}`);
    else {
      await answer("Play on");
      for (const point of move.match(/[a-j]\d+|\d+/g))
        await click(document.querySelector(`[data-point="${point}"]`));
      await answer("Stop here");
      await answer("Play it anyway");
    }
    const end = performance.now() + 30_000;
    while (count() <= index && performance.now() < end) await pause();
    if (count() <= index) return move;
  }
}

/** Runs in the page. Gives the points that no arrow keys lead to. */
function beyondArrows(cells) {
  const reached = new Set([cells[0]]);
  for (const cell of reached) {
    for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
      cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
      reached.add(document.activeElement);
    }
  }
  return cells.filter((cell) => !reached.has(cell)).map((cell) => cell.dataset.point);
}

test("a random game of every open variant can be entered point by point", async (t) => {
  const hall = await Hall.open(t, "--no-rate-limits");
  const ola = await Visitor.arrive(t, hall.url, { reducedMotion: "reduce" });
  const { games } = await ask(hall, "games");
  const kinds = games.flatMap(({ game, variants }) =>
    variants.filter(({ start }) => start).map(({ name }) => ({ game, variant: name })),
  );
  assert.ok(kinds.length >= 10);
  for (const kind of kinds) {
    const moves = await randomGame(hall, kind, 50);
    await analyse(ola, hall.url, { game: kind.game, variant: kind.game !== "xiangqi" && kind.variant });
    if (kind.game === "xiangqi") await ola.field("Notation").selectOption("coordinates");
    await ola.page.locator(".status .turn.mine").waitFor();
    assert.deepEqual(await ola.page.locator("[data-point]").evaluateAll(beyondArrows), []);
    assert.equal(await ola.page.evaluate(enterMoves, moves), undefined, JSON.stringify(kind));
    const listed = moves.map((move) => move.replace("huff:", "Huff ").replace("demand", "Demand"));
    assert.deepEqual(await ola.moves(), listed);
  }
});

test("each board has the sides and points that the server publishes", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  for (const { game, variants } of (await ask(hall, "games")).games) {
    for (const { name, sides, points } of variants) {
      const drawn = await ola.page.evaluate(
        async ([module, variant]) => {
          const design = (await import(module)).design(variant);
          return { sides: design.sides, points: [...design.points.keys()] };
        },
        [`${hall.url}app/boards/${game}.js`, name],
      );
      assert.deepEqual(drawn, { sides, points: points.map((point) => point.name) }, `${game} ${name}`);
    }
  }
});

/** Notes each tone and each animation, and lets them go on. */
const prepare = ({ page }) =>
  page.addInitScript(() => {
    Object.assign(window, { tones: 0, routes: [] });
    const [start, animate] = [OscillatorNode.prototype.start, Element.prototype.animate];
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      return start.call(this, when);
    };
    Element.prototype.animate = function (frames, timing) {
      window.routes.push(frames.map(({ transform }) => transform));
      return animate.call(this, frames, timing);
    };
  });

test("a capture travels along its route, shows in the count, and sounds unless muted", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts", { second: { prepare } });
  const noted = (name) => wei.page.evaluate((key) => window[key], name);
  await playOut([ola, wei], "c3-b4 d6-c5 b4xd6 c7xe5 e3-f4 b8-c7 f4xd6xb8");
  await eventually(
    async () => (await noted("routes")).at(-1),
    ["translate(-400px, -400px)", "translate(-200px, -200px)", "translate(0px, 0px)"],
  );
  await wei.find("img", "Ahead by: 2").waitFor();
  await wei.sees("Your turn");
  assert.ok((await noted("tones")) > 0);

  await wei.press("Mute");
  const tones = await noted("tones");
  await playOut([wei, ola], "d8-c7 b8xf4 e7-d6");
  assert.equal(await noted("tones"), tones);
  await wei.press("Mute");
  await ola.play("f4xc7xa5");
  await eventually(async () => (await noted("tones")) > tones, true);
});

test("in Chinese Junqi a fallen field marshal shows his flag, in symbols or characters", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi", { choices: ["Chinese"] });
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await sendArmy(wei, "DPCLM/B1E1R/RJ1PG/E1D1B/JNCEP/NFNLL");
  await ola.play("a6-a7");
  await wei.sees("a7: Both fell");
  for (const side of ["Red", "Blue"])
    await wei.sees(`${side}: A field marshal has fallen, and his flag is shown.`);
  await wei.hears("b1", "b1, Flag (Red)");
  await ola.hears("d12", "d12, Flag (Blue)");
  assert.deepEqual(await ola.page.locator("[data-point]").evaluateAll(beyondArrows), []);

  const numbers = () => wei.page.locator(".board .strength").count();
  assert.ok((await numbers()) > 0);
  await wei.field("Xiangqi and Junqi pieces").selectOption("characters");
  await eventually(numbers, 0);
});
