// What the referee really refuses, against the texts. tools/texts.js holds the languages to the same gaps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { LESSONS } from "../app/hall/lessons.js";
import names from "../app/text/en/games.js";
import texts from "../app/text/en/refusals.js";
import { BOARDHALL } from "./support/programs.js";

const grid = (files, lowest, ranks) =>
  [...files].flatMap((file) => Array.from({ length: ranks }, (_, rank) => file + (lowest + rank)));

/** For each game: its points, and those that the tried moves start from. */
const BOARDS = {
  draughts: [grid("abcdefgh", 1, 8), "c1 c3 g1 g5 e5 b8"],
  morris: [grid("abcdefg", 1, 7), "d2 d1 a7 e4"],
  xiangqi: [grid("abcdefghi", 0, 10), "e0 e1 e2 e4 c4 a0 d9"],
  junqi: [grid("abcde", 1, 12), "a4 a6 b1 a1 d1 d6 a9"],
};
const MORE_POSITIONS = {
  xiangqi: ["4k4/9/9/9/4r4/9/2P6/9/4A4/R3K4 w", "4k4/9/9/9/9/9/9/4B4/9/R3K4 w"],
  junqi: ["1f3/5/5/l4/1p3/5/P4/5/R4/5/5/NF1L1 r"],
};
const VARIANTS = { draughts: ["classic", "brazilian", "english"], junqi: ["classic", "chinese"] };

test("each refusal of a move has a text, and the values to fill it", (t) => {
  const queries = Object.entries(BOARDS).flatMap(([game, [points, origins]]) => {
    const moves = origins.split(" ").flatMap((from) => points.map((to) => `${from}-${to}`));
    moves.push(...points, "demand", "huff:c3", "nonsense", "R9+9", "H2+3");
    const positions = LESSONS[game].flatMap(({ position }) => position?.replaceAll("x", "l") ?? []);
    positions.push(...(MORE_POSITIONS[game] ?? []));
    return (VARIANTS[game] ?? ["classic"]).flatMap((variant) =>
      positions.flatMap((position) => moves.map((move) => ({ game, variant, position, moves: [move] }))),
    );
  });
  const input = queries.map((query) => JSON.stringify(query)).join("\n");
  const lines = execFileSync(BOARDHALL, ["referee"], { input, maxBuffer: 1e8, encoding: "utf8" });
  const refusals = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ reason }) => reason);
  for (const { reason, params } of refusals) {
    const text = texts[`refusal.${reason}`];
    assert.ok(text, `${reason} has no text`);
    for (const [, gap] of text.matchAll(/\{(\w+)\}/g)) assert.ok(gap in params, `${reason} lacks ${gap}`);
    if (params.piece) assert.ok(names[`piece.${params.piece}`], `${params.piece} has no name`);
  }
  const reasons = new Set(refusals.map(({ reason }) => reason));
  t.diagnostic(`${reasons.size} reasons`);
  assert.ok(reasons.size >= 30, [...reasons].join());
});
