import { askReferee } from "../core/api.js";
import { notationSystem, pieceStyle } from "../core/preferences.js";
import { Refusal } from "../core/refusal.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { characters } from "./characters.js";
import {
  at,
  circle,
  disc,
  downFrom,
  FILES,
  grid,
  label,
  path,
  pointsIn,
  readRanks,
  round,
  slab,
  through,
} from "./drawing.js";
import { GLYPHS } from "./glyphs-xiangqi.js";

const MARGIN = 72;
const WIDTH = 800 + 2 * MARGIN;
const HEIGHT = 900 + 2 * MARGIN;
const RANKS = downFrom(9, 10);
const STATIONS = pointsIn("b2 h2 b7 h7 a3 c3 e3 g3 i3 a6 c6 e6 g6 i6");
const PALACES = ["d0 f2", "f0 d2", "d9 f7", "f9 d7"].map(pointsIn);

/** Red's, then Black's. */
const CHARACTERS = /** @type {Record<string, string>} */ ({
  K: "帥將",
  A: "仕士",
  B: "相象",
  N: "傌馬",
  R: "俥車",
  C: "炮砲",
  P: "兵卒",
});

/** A silhouette, then the details that are cut out of it. */
const SYMBOLS = /** @type {Record<string, string[]>} */ ({
  K: ["M-20 11-25-15-11-4 0-24 11-4 25-15 20 11ZM-20 15h40v6h-40Z", ""],
  A: ["M0-24C7-19 14-17 21-17 21 4 14 18 0 26-14 18-21 4-21-17-14-17-7-19 0-24Z", "M-7-7 7 7M7-7-7 7"],
  B: [
    "M-3-17C8-20 26-18 26 0V20H16V9H4V20H-6V4C-10 4-14 3-17 0V12C-17 21-28 22-29 14L-24 13-25-7C-25-20-10-23-3-17Z",
    "M-16-9h.1M-4-12C3-10 2-2-5-1",
  ],
  N: [
    "M-14 23C-14 12-2 8-1-1-5 2-9 2-13 6-16 10-24 7-24 1-20-6-16-13-10-18L-9-27-2-21C16-21 22-2 20 23Z",
    "M-9-9h.1",
  ],
  R: ["M-18-23h8v6h6v-6h8v6h6v-6h8v13l-6 5v16l7 6v6h-38v-6l7-6v-16l-6-5Z", "M-9-7H9M-9 13H9"],
  C: [
    "M-22-3 18-24 25-11-14 11C-24 15-30 2-22-3ZM-13 11a13 13 0 1 1 26 0 13 13 0 1 1-26 0",
    "M-7 11a7 7 0 1 1 14 0 7 7 0 1 1-14 0M13-19l4 9",
  ],
  P: ["M-5-6a10 10 0 1 1 10 0h6v5H5C6 8 10 12 16 16V22H-16V16C-10 12-6 8-5-1h-6v-5Z", ""],
});

/** @type {Design["sides"]} */
const sides = { first: "red", second: "black" };
const points = grid(9, RANKS, (file, row) => ({ x: MARGIN + 100 * file, y: MARGIN + 100 * row }));

/** The corner marks where cannons and soldiers start. @param {Spot} spot */
const station = ({ x, y }) =>
  [-1, 1]
    .filter((across) => Math.abs(x + across - WIDTH / 2) < 400)
    .flatMap((across) =>
      [-1, 1].map((down) => `M${x + across * 22} ${y + down * 8}h${-across * 14}v${down * 14}`),
    )
    .join("");

/** @type {Design["backdrop"]} */
function backdrop(place, flipped) {
  const files = [...FILES.slice(0, 9)];
  const lines = [
    ...RANKS.map((rank) => [`a${rank}`, `i${rank}`]),
    ...files.flatMap((file) => [pointsIn(`${file}0 ${file}4`), pointsIn(`${file}5 ${file}9`)]),
    ...PALACES,
  ];
  const bank = (/** @type {string} */ text, /** @type {number} */ x) =>
    h("g", { class: "inscription", transform: at({ x, y: HEIGHT / 2 }) }, characters(GLYPHS, text, 54, 100));
  return [
    slab(WIDTH, HEIGHT),
    h("rect", { class: "river", x: MARGIN, y: MARGIN + 400, width: 800, height: 100 }),
    path(
      "line",
      lines.map((line) => through(line.map(place))).join("") + STATIONS.map(place).map(station).join(""),
    ),
    h("rect", { class: "line heavy", x: MARGIN, y: MARGIN, width: 800, height: 900 }),
    bank("楚河", MARGIN + 200),
    bank("漢界", MARGIN + 600),
    RANKS.map((rank) => label("", rank, { ...place(`a${rank}`), x: 13 })),
    // Both notations count the files from each player's own right.
    files.map((_, index) => {
      const x = MARGIN + 100 * index;
      const file = files[flipped ? 8 - index : index];
      const name = notationSystem() === "coordinates" ? file : `${9 - index} · ${file}`;
      return [label("", index + 1, { x, y: 14 }), label("", name, { x, y: HEIGHT - 12 })];
    }),
  ];
}

/** @param {Piece} piece */
function draw({ side, kind }) {
  const [silhouette, details] = SYMBOLS[kind] ?? [];
  const face =
    pieceStyle() === "characters"
      ? characters(GLYPHS, CHARACTERS[kind]?.[side === "red" ? 0 : 1] ?? "", 54)
      : h("g", { transform: "scale(1.08)" }, path("ink", silhouette), path("cut", details));
  return h("g", { class: "ivory" }, disc(side, 45, circle("groove", 38), face));
}

/** @type {NonNullable<Design["write"]>} */
function write(pieces, turn) {
  const letter = (/** @type {Piece | undefined} */ piece) =>
    piece?.side === "red" ? piece.kind : (piece?.kind.toLowerCase() ?? ".");
  const ranks = RANKS.map((rank) =>
    [...FILES.slice(0, 9)].map((file) => letter(pieces.get(file + rank))).join(""),
  );
  return `${ranks.join("/").replace(/\.+/g, (run) => String(run.length))} ${turn === "first" ? "w" : "b"} - - 0 1`;
}

/**
 * The referee tells a pin from a block, when it is shown the position without the piece.
 * @param {string} point
 * @param {Pieces} pieces
 * @param {Wire.Hints} hints
 */
async function whyStuck(point, pieces, { check }) {
  const piece = pieces.get(point);
  if (check) return t("cannotAnswerCheck");
  if (piece?.kind === "K") return t("blockedOrUnsafe");
  const others = new Map([...pieces].filter(([other]) => other !== point));
  const position = write(others, piece?.side === sides.first ? "first" : "second", { first: 0, second: 0 });
  try {
    const { hints } = await askReferee({ game: "xiangqi", position });
    return t(hints?.check ? "pinned" : "blockedOrUnsafe");
  } catch (failure) {
    const facing = failure instanceof Refusal && failure.error.params?.cause === "generals_facing";
    return t(facing ? "pinnedBetweenGenerals" : "blockedOrUnsafe");
  }
}

/**
 * @param {string} variant
 * @returns {Design}
 */
export const design = (variant) => ({
  game: "xiangqi",
  variant,
  sides,
  width: WIDTH,
  height: HEIGHT,
  points,
  cell: { width: 100, height: 100 },
  shape: round(45),
  kinds: { K: "general", A: "advisor", B: "elephant", N: "horse", R: "chariot", C: "cannon", P: "soldier" },
  cover: { position: "3akab2/9/9/9/9/9/2n1P1p2/4C1N2/3r5/2BAKAB2 w", crop: "210 612 524 418" },
  twoStyles: true,
  backdrop,
  draw,
  read: (position) => readRanks(position, 9, sides),
  write,
  picks: pointsIn,
  spell: (picks) => picks.join(""),
  trace: (trail) => ({ trail, victims: [] }),
  whyStuck,
});
