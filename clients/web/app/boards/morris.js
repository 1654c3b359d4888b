import { t } from "../core/text.js";
import { circle, disc, FILES, label, path, pointsIn, round, slab, through } from "./drawing.js";

const SIZE = 740;
const MARGIN = 70;

/** @param {string} text */
const linesOf = (text) => text.split(" ").map(pointsIn);

const RANKS = linesOf("a7d7g7 b6d6f6 c5d5e5 a4b4c4e4f4g4 c3d3e3 b2d2f2 a1d1g1");
const STRAIGHT = linesOf(
  "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 a1a4a7 b2b4b6 c3c4c5 d1d2d3 d5d6d7 e3e4e5 f2f4f6 g1g4g7",
);
const DIAGONAL = linesOf("a1b2c3 a7b6c5 g1f2e3 g7f6e5");

const points = new Map(
  RANKS.flat().map((name) => [
    name,
    { x: MARGIN + 100 * FILES.indexOf(name[0]), y: MARGIN + 100 * (7 - Number(name[1])) },
  ]),
);

/** @param {string} position @returns {Pieces} */
function read(position) {
  const letters = position.split(" ")[0].replaceAll("/", "");
  const pieces = new Map();
  for (const [index, point] of RANKS.flat().entries()) {
    const side = { W: "white", B: "black" }[letters[index]];
    if (side) pieces.set(point, { side, kind: "M" });
  }
  return pieces;
}

/** @type {NonNullable<Design["write"]>} */
function write(pieces, turn, inHand) {
  const letter = (/** @type {string} */ point) => pieces.get(point)?.side[0].toUpperCase() ?? ".";
  const board = RANKS.map((rank) => rank.map(letter).join("")).join("/");
  return `${board} ${turn === "first" ? "w" : "b"} ${inHand.first} ${inHand.second}`;
}

/** @type {Design["trace"]} */
function trace(picks, before) {
  const length = before.has(picks[0]) ? 2 : 1;
  return { trail: picks.slice(0, length), victims: picks.slice(length) };
}

/**
 * @param {string} variant
 * @returns {Design}
 */
export function design(variant) {
  const lines = variant === "twelve" ? [...STRAIGHT, ...DIAGONAL] : STRAIGHT;
  return {
    game: "morris",
    variant,
    sides: { first: "white", second: "black" },
    width: SIZE,
    height: SIZE,
    points,
    cell: { width: 100, height: 100 },
    shape: round(36),
    kinds: { M: "stone" },
    cover: {
      position: ".../BW./.BW/.WB.W./B../WWW/... w 2 2",
      marks: { lines: [["b2", "d2", "f2"]] },
      crop: "80 125 580 490",
    },
    backdrop: (place) => [
      slab(SIZE, SIZE),
      path("line heavy", lines.map((line) => through(line.map(place))).join("")),
      RANKS.flat().map((point) => circle("node", 11, place(point))),
      ["a1", "b2", "c3", "d1", "e5", "f6", "g7"].map((name) =>
        label("", name[0], { ...place(name), y: SIZE - 16 }),
      ),
      RANKS.map(([name]) => label("", name[1], { ...place(name), x: 16 })),
    ],
    draw: ({ side }) => disc(side, 36, circle("groove", 26), circle("groove", 9)),
    read,
    write,
    inHand(position) {
      const [first, second] = position.split(" ").slice(2).map(Number);
      return { first, second };
    },
    picks: pointsIn,
    spell(picks, before) {
      const { trail, victims } = trace(picks, before);
      return [trail.join("-"), ...victims].join("x");
    },
    trace,
    whyStuck(point, pieces) {
      const beside = lines.flatMap((line) =>
        line.filter((_, index) => [line[index - 1], line[index + 1]].includes(point)),
      );
      return beside.every((next) => pieces.has(next)) ? t("hemmedIn") : t("refusal.must_place");
    },
    mills: (pieces) =>
      lines.filter((line) =>
        line.every((point) => pieces.has(point) && pieces.get(point)?.side === pieces.get(line[0])?.side),
      ),
  };
}
