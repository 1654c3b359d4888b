import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { circle, disc, FILES, grain, label, path, pointsIn, round } from "./drawing.js";

const CELL = 100;
const CROWN = "M-17 9-21-11-9-2 0-17 9-2 21-11 17 9ZM-17 12h34v5h-34Z";

/** @param {Piece} piece */
const draw = ({ side, kind }) =>
  disc(side, 40, circle("groove", 31), kind === "K" ? path("crown", CROWN) : circle("groove", 19));

/** @param {string} position @returns {Pieces} */
function read(position) {
  const pieces = new Map();
  for (const list of position.split(":").slice(1)) {
    const side = list[0] === "W" ? "white" : "black";
    for (const entry of list.slice(1).split(",").filter(Boolean)) {
      pieces.set(entry.replace("K", ""), { side, kind: entry[0] === "K" ? "K" : "M" });
    }
  }
  return pieces;
}

/**
 * @param {string} variant
 * @returns {Design}
 */
export function design(variant) {
  const size = variant === "international" ? 10 : 8;
  const numbered = ["english", "international"].includes(variant);
  /** @type {Design["sides"]} */
  const sides = ["pool", "english"].includes(variant)
    ? { first: "black", second: "white" }
    : { first: "white", second: "black" };
  const width = size * CELL;

  /** @type {Map<string, Spot>} */
  const points = new Map();
  for (let row = 0; row < size; row++) {
    for (let file = (row + 1) % 2; file < size; file += 2) {
      const name = numbered ? String(points.size + 1) : `${FILES[file]}${size - row}`;
      const [x, y] = [file, row].map((index) => (sides.first === "white" ? index : size - 1 - index) + 0.5);
      points.set(name, { x: x * CELL, y: y * CELL });
    }
  }

  /** Files along the bottom and ranks down the left, each in the other squares' colour. @param {boolean} turned */
  const edgeLabels = (turned) =>
    Array.from({ length: size }, (_, index) => {
      const look = index % 2 ? "on-square on-light" : "on-square";
      const line = turned ? size - 1 - index : index;
      return [
        label(look, FILES[line], { x: (index + 1) * CELL - 10, y: width - 12 }),
        label(look, line + 1, { x: 9, y: width - (index + 1) * CELL + 12 }),
      ];
    });

  /** @type {Design["backdrop"]} */
  function backdrop(place, flipped) {
    const squares = [...points.keys()].map((name) => ({ name, ...place(name) }));
    const names = numbered
      ? squares.map(({ name, x, y }) => label("on-square", name, { x: x - 38, y: y - 39 }))
      : edgeLabels(flipped === (sides.first === "white"));
    const dark = squares.map(({ x, y }) => `M${x - 50} ${y - 50}h100v100h-100Z`).join("");
    return [
      h("rect", { class: "light-squares", width, height: width }),
      path("dark-squares", dark),
      grain(width, width),
      names,
    ];
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {string} point
   */
  function liesBetween(from, to, point) {
    const [a, b, c] = [from, to, point].map((name) => points.get(name));
    if (!a || !b || !c) return false;
    return (c.x - a.x) * (b.y - a.y) === (c.y - a.y) * (b.x - a.x) && (c.x - a.x) * (c.x - b.x) < 0;
  }

  return {
    game: "draughts",
    variant,
    sides,
    width,
    height: width,
    points,
    cell: { width: CELL, height: CELL },
    shape: round(40),
    staggered: true,
    kinds: { M: "man", K: "king" },
    cover: { position: "W:Wa3,c3,g3,d4,f4,b2,d2,Kh4:Bb6,d6,f6,c5,g5,c7,e7,h6", crop: "200 200 500 400" },
    backdrop,
    draw,
    read,
    write(pieces, turn) {
      const list = (/** @type {Side} */ side) =>
        [...pieces].flatMap(([point, piece]) =>
          piece.side === side ? (piece.kind === "K" ? "K" : "") + point : [],
        );
      return `${sides[turn][0].toUpperCase()}:W${list("white")}:B${list("black")}`;
    },
    picks: (move) => (move.startsWith("huff") ? [] : pointsIn(move)),
    spell: (picks) => picks.join("-"),
    tell({ move, seat }) {
      const side = t(`side.${sides[seat ?? "first"]}`);
      if (move === "demand") return [t("hasDemanded", { side })];
      return move.startsWith("huff") ? [t("hasHuffed", { side, point: move.slice("huff:".length) })] : [];
    },
    trace: (trail, before) => ({
      trail,
      victims: [...before.keys()].filter(
        (point) => point !== trail[0] && trail.slice(1).some((to, hop) => liesBetween(trail[hop], to, point)),
      ),
    }),
  };
}
