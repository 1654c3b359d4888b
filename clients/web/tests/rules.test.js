// The rules pages: every example against the referee, and the pages as a reader meets them.
import assert from "node:assert/strict";
import { test as plainTest } from "node:test";
import { pointsIn } from "../app/boards/drawing.js";
import { chaptersOf, RULEBOOKS } from "../app/rules/books.js";
import texts from "../app/text/en/rules.js";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const KINDS = Object.entries(RULEBOOKS).flatMap(([game, { variants }]) =>
  variants.map((variant) => ({ game, variant })),
);
const rulesOf = (kind) => chaptersOf(kind).flatMap(({ rules }) => rules);
const words = (text = "") => text.split(" ").filter(Boolean);
const setOf = (points) => [...new Set(points)].sort();

async function post(hall, route, query) {
  const response = await fetch(`${hall.url}api/${route}`, { method: "POST", body: JSON.stringify(query) });
  return response.json();
}

/** The seat of a colour. */
function seatOf({ variant }, side) {
  if (side === null) return null;
  const first = ["pool", "english"].includes(variant) ? ["black"] : ["white", "red"];
  return first.includes(side) ? "first" : "second";
}

const DIAGONALS = { 8: "a1 b2 c3 d4 e5 f6 g7 h8", 10: "46 41 37 32 28 23 19 14 10 5" };

/** Plays on with no capture, crowning, check or repetition, until the referee ends the game. */
async function shuffle(ask, { game, variant }, { name }) {
  const diagonal = words(DIAGONALS[variant === "international" ? 10 : 8]);
  const placement = ({ position }) => position.split(" ").slice(0, 2).join();
  const kings = ({ position }) => (game === "draughts" ? position.split("K").length : 0);
  const seen = new Set();

  function choices({ legal, position }, played) {
    const isKing = (move) => game !== "draughts" || new RegExp(`K${pointsIn(move)[0]}\\b`).test(position);
    // A man's move now and then keeps the shorter limit on moves of kings away.
    const wantsMan = ["fourOrFive", "sixOrSeven"].includes(name) && played % 25 === 24;
    // One limit runs only while the lone king, which is Black's, has the long diagonal to itself.
    const onDiagonal = (move) => diagonal.includes(pointsIn(move)[1]);
    const fits = {
      longDiagonal: (move) => onDiagonal(move) === position.startsWith("B"),
      againstThree: (move) => !onDiagonal(move),
    };
    const quiet = legal.filter((move) => !move.includes("x") && isKing(move) !== wantsMan);
    const kept = quiet.filter(fits[name] ?? Boolean);
    const turn = (played * 7) % (kept.length || 1);
    return [...kept.slice(turn), ...kept.slice(0, turn)];
  }

  async function walk(moves, state) {
    if (state.result) return state.result.winner ? null : [moves.length / 2, state.result.reason];
    assert.ok(
      seen.add(placement(state)).size < 400,
      `no way on from ${state.position} after ${moves.length}`,
    );
    for (const move of choices(state, moves.length)) {
      const next = await ask([...moves, move]);
      const forcing = next.hints?.must_capture?.length || next.hints?.check;
      const fought = next.last.captured?.length || (next.last.outcome ?? "moved") !== "moved";
      if (forcing || fought || kings(next) !== kings(state) || seen.has(placement(next))) continue;
      const end = await walk([...moves, move], next);
      if (end) return end;
    }
    return null;
  }
  return walk([], await ask([]));
}

/** What the picture marks. */
function checkMarks({ game }, { reach, ringed, check }, { legal, hints }) {
  if (reach) {
    const [piece, ...targets] = words(reach);
    const routes = legal.filter((move) => !hints?.lapses?.includes(move)).map(pointsIn);
    const own = routes.filter(([from]) => from === piece);
    const landings = own.flatMap((route) => (game === "draughts" ? route.slice(1) : route[1]));
    assert.deepEqual(setOf(landings), setOf(targets));
  }
  if (ringed) {
    const due = game === "morris" ? legal.flatMap((move) => move.split("x").slice(1)) : hints.must_capture;
    assert.deepEqual(setOf(due), setOf(words(ringed)));
  }
  assert.equal(hints?.check ?? undefined, check);
}

async function checkExample(hall, kind, rule, example) {
  const refer = (position, moves) => post(hall, "referee", { ...kind, position, moves });
  async function ask(moves, position = example.position) {
    const answer = await refer(position, moves);
    assert.ok(answer.legal, answer.message);
    return answer;
  }
  const { isStart, leaves, refuses, outcome, announces, ends, drawnAfter, refusesArmy } = example;
  const moves = words(example.moves);
  const [first, last] = [await ask([]), await ask(moves)];
  checkMarks(kind, example, first);
  assert.deepEqual(last.result, ends ? { reason: ends[0], winner: seatOf(kind, ends[1]) } : null);
  if (isStart) assert.equal(first.position, (await refer()).position);
  if (leaves) assert.equal(last.position, (await ask([], leaves)).position);
  if (refuses) assert.equal((await refer(example.position, [...moves, refuses[0]])).reason, refuses[1]);
  if (outcome) assert.equal(last.last.outcome, outcome);
  if (announces) assert.deepEqual(last.announces, announces);
  if (drawnAfter) assert.deepEqual(await shuffle(ask, kind, rule), drawnAfter);
  if (refusesArmy) {
    const own = example.position.split(" ")[0].split("/").slice(6).join("/");
    assert.equal((await post(hall, "layout", { layout: own })).layout, own);
    assert.equal((await post(hall, "layout", { layout: refusesArmy[0] })).reason, refusesArmy[1]);
  }
}

plainTest("every example of every rule is as the referee says", async (t) => {
  const hall = await Hall.open(t, "--no-rate-limits");
  const { games } = await (await fetch(`${hall.url}api/games`)).json();
  const served = games.flatMap(({ game, variants }) => variants.map(({ name }) => ({ game, variant: name })));
  assert.deepEqual(KINDS, served);
  const faults = [];
  for (const kind of KINDS) {
    for (const rule of rulesOf(kind)) {
      assert.ok(rule.examples.length > 0, rule.name);
      for (const example of rule.examples) {
        const place = `${kind.game} ${kind.variant}, ${rule.name}, ${example.position}`;
        await checkExample(hall, kind, rule, example).catch(({ message }) =>
          faults.push(`${place}: ${message}`),
        );
      }
    }
  }
  assert.equal(faults.length, 0, faults.join("\n"));
});

plainTest("every rule has its words, and all words have their rule", () => {
  const keys = KINDS.flatMap((kind) => [
    `rules.${kind.game}.goal`,
    ...chaptersOf(kind).map(({ name }) => `rules.${name}`),
    ...rulesOf(kind).flatMap(({ name, drawn }) => {
      const pictured = name === "start" ? ["", ".example"] : ["", ".title", ".example"];
      const parts = drawn ? pictured : [""];
      return parts.map((part) => `rules.${kind.game}.${name}${part}`);
    }),
  ]);
  assert.deepEqual(setOf(keys), setOf(Object.keys(texts)));
});

test("a fallen flag in xiangqi ends as the rules page says", async (t) => {
  const hall = await Hall.open(t);
  const { page } = await Visitor.arrive(t, hall.url);
  const kind = { game: "xiangqi", variant: "classic" };
  const { examples } = rulesOf(kind).find(({ name }) => name === "time");
  for (const { position, onTime } of examples) {
    const result = await page.evaluate(runOutOfTime, position);
    assert.deepEqual(result, { reason: "timeout", winner: seatOf(kind, onTime) });
  }
});

/** In the browser: Red moves once against the computer, and then lets its clock run out. */
function runOutOfTime(position) {
  const socket = new WebSocket(new URL("ws", location.href.replace("http", "ws")));
  const send = (message) => socket.send(JSON.stringify(message));
  socket.onopen = () => send({ type: "hello", protocol: 1 });
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => {
      const { type, match, step, legal, result, message } = JSON.parse(data);
      const terms = { position, seat: "first", opponent: { house: 1 }, clock: { initial_ms: 3000 } };
      if (type === "error") reject(new Error(message));
      if (type === "welcome") send({ type: "create", game: "xiangqi", ...terms });
      if (result) resolve(result);
      else if (step === 0 && legal?.length) send({ type: "move", match, step, move: "a0a1" });
    };
  });
}

test("a variant's Rules link opens on that variant, with its own boards and numbers", async (t) => {
  const hall = await Hall.open(t);
  const [, wei] = await startMatch(t, hall.url, "Draughts", { choices: ["International"] });
  await wei.follow("Rules");
  await wei.find("heading", "Draughts · International").waitFor();
  await wei.sees("Each side starts with 20 men");
  await wei.sees(/long diagonal.* 5 moves each/);
  await wei.sees("after 16 moves each against three pieces");
  await wei.seesNo("Huff:");
  await eventually(() => wei.page.locator(".rule .board").first().locator(".face").count(), 40);

  await wei.find("link", "With huffing").press("Enter");
  await wei.sees("Huff:");
  await wei.seesNo("long diagonal");
  assert.equal(await wei.page.locator("a:focus").getAttribute("aria-current"), "true");
  await wei.page.goBack();
  await wei.press("Play");
  await wei.page.locator("dialog[open]", { hasText: "Draughts · International" }).waitFor();
});

test("no rules page leaves a gap or a name unfilled, in any language", async (t) => {
  const hall = await Hall.open(t, "--private");
  for (const locale of ["en", "pl", "ru", "zh"]) {
    const reader = await Visitor.arrive(t, `${hall.url}rules/draughts`, { locale, phone: true });
    for (const { game, variant } of KINDS) {
      const path = `rules/${game}?variant=${variant}`;
      const links = reader.page.locator(`main a[href="rules/${game}"], main a[href="${path}"]`);
      await links.first().click();
      await links.last().click();
      const rules = rulesOf({ game, variant });
      await eventually(
        () => reader.page.locator(".rule .board").count(),
        rules.filter(({ drawn }) => drawn).length,
      );
      const shown = await reader.page.locator("main").innerText();
      for (const { examples, values } of rules) {
        const number = examples[0].drawnAfter?.[0] ?? values?.men;
        if (number) assert.match(shown, new RegExp(`\\b${number}\\b`), `${locale} ${path}`);
      }
      assert.doesNotMatch(shown, /[{}]|undefined|[a-z][A-Z]/, `${locale} ${path}`);
      assert.ok((await reader.page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    }
  }
});
