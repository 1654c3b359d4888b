// What the referee really refuses, against the texts. tools/texts.js holds the languages to the same gaps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { chaptersOf } from "../app/rules/books.js";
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

/** The refusals of the queries, each of which must have a text and the values to fill it. */
function explained(queries) {
  const input = queries.map((query) => JSON.stringify(query)).join("\n");
  const lines = execFileSync(BOARDHALL, ["referee"], { input, maxBuffer: 1e8, encoding: "utf8" });
  const refusals = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ reason }) => reason);
  for (const { reason, params } of refusals) {
    const text = texts[["refusal", reason, params.cause].filter(Boolean).join(".")];
    assert.ok(text, `${reason} ${params.cause} has no text`);
    for (const [, gap] of text.matchAll(/\{(\w+)\}/g)) assert.ok(gap in params, `${reason} lacks ${gap}`);
    if (params.piece) assert.ok(names[`piece.${params.piece}`], `${params.piece} has no name`);
    if (params.side) assert.ok(names[`side.${params.side}`], `${params.side} has no name`);
  }
  return refusals;
}

test("each refusal of a move has a text, and the values to fill it", (t) => {
  const queries = Object.entries(BOARDS).flatMap(([game, [points, origins]]) => {
    const moves = origins.split(" ").flatMap((from) => points.map((to) => `${from}-${to}`));
    moves.push(...points, "demand", "huff:c3", "nonsense", "R9+9", "H2+3");
    const rules = chaptersOf({ game, variant: "classic" }).flatMap((chapter) => chapter.rules);
    const positions = rules.filter(({ drawn }) => drawn).map(({ examples }) => examples[0].position);
    positions.push(...(MORE_POSITIONS[game] ?? []));
    return (VARIANTS[game] ?? ["classic"]).flatMap((variant) =>
      positions.flatMap((position) => moves.map((move) => ({ game, variant, position, moves: [move] }))),
    );
  });
  const refusals = explained(queries);
  const reasons = new Set(refusals.map(({ reason }) => reason));
  t.diagnostic(`${reasons.size} reasons`);
  assert.ok(reasons.size >= 30, [...reasons].join());
});

const BAD_POSITIONS = {
  draughts: ["", "W:Wa2:Bh8", "W:Wa1:Ba1", "W:Wb8:Bh6", "W:W:B", "W:W20-32:B1"],
  morris: [
    "",
    ".../... w 9 9",
    ".../.../.../.../.../.../... w 9 9",
    "K../.../.../....../.../.../... w 9 9",
    ".../.../.../....../.../.../... w 9 10",
    ".../.../.../....../.../.../... w 0 0",
  ],
  xiangqi: [
    "",
    "9/9 w",
    "3k4/9/9/9/9/9/9/9/9/4K4 w",
    "3k5/9/9/9/9/9/9/9/9/4K4 x",
    "9/9/9/9/9/9/9/9/9/4K4 w",
    "3k5/9/9/9/9/9/9/9/9/RRR1K4 w",
    "3k5/9/9/9/2B6/9/9/9/9/4K4 w",
    "4k4/9/9/9/9/9/9/9/9/4K4 w",
    "3k5/9/9/9/9/9/9/9/9/3RK4 w",
  ],
  junqi: [
    "",
    "3f1/5/5/5/5/5/x4/5/5/5/5/1F3 r",
    "3f1/5/5/5/5/5/MM3/5/5/5/5/1F3 r",
    "3f1/5/5/5/5/5/5/5/5/5/5/F4 r",
    "5/5/5/5/5/5/5/5/5/5/5/5 r",
  ],
};

test("each cause of a bad position has a text, and the values to fill it", () => {
  const queries = Object.entries(BAD_POSITIONS).flatMap(([game, positions]) =>
    positions.map((position) => ({ game, position })),
  );
  const refusals = explained(queries);
  assert.equal(refusals.length, queries.length);
  const met = new Set(refusals.map(({ params }) => `refusal.bad_position.${params.cause}`));
  assert.deepEqual(met, new Set(Object.keys(texts).filter((key) => key.startsWith("refusal.bad_position."))));

  const examples = refusals.flatMap(({ params }, index) =>
    params.example ? { game: queries[index].game, position: params.example } : [],
  );
  assert.equal(examples.length, 4);
  assert.deepEqual(explained(examples), []);
});
