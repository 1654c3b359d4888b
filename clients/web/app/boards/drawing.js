// What the four drawings share.
import { h } from "preact";

export const FILES = "abcdefghij";

/** @param {Spot} spot */
export const at = ({ x, y }) => `translate(${x} ${y})`;

/** @param {Spot[]} spots */
export const through = (spots) => `M${spots.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/**
 * @param {string} classes
 * @param {string} d
 */
export const path = (classes, d) => h("path", { class: classes, d });

/**
 * @param {string} classes
 * @param {number} r
 * @param {Spot} [spot]
 */
export const circle = (classes, r, { x, y } = { x: 0, y: 0 }) =>
  h("circle", { class: classes, r, cx: x, cy: y });

/**
 * A rounded rectangle around its centre.
 * @param {string} classes
 * @param {Design["shape"]} shape
 * @param {Spot} [spot]
 * @param {number} [grow]
 */
export function box(classes, { width, height, corner }, { x, y } = { x: 0, y: 0 }, grow = 0) {
  const size = { width: width + 2 * grow, height: height + 2 * grow };
  const corners = { x: x - size.width / 2, y: y - size.height / 2, rx: corner && corner + grow };
  return h("rect", { class: classes, ...size, ...corners });
}

/**
 * @param {string} classes
 * @param {string | number} text
 * @param {Spot} spot
 */
export const label = (classes, text, { x, y }) => h("text", { class: classes, x, y, dy: "0.35em" }, text);

/**
 * @param {number} width
 * @param {number} height
 */
export const slab = (width, height) => h("rect", { class: "slab", width, height, rx: 14 });

/** @param {number} radius */
export const round = (radius) => ({ width: 2 * radius, height: 2 * radius, corner: radius });

/**
 * A round piece with a visible edge and a shadow.
 * @param {Side} side
 * @param {number} radius
 * @param {...Children} face
 */
export const disc = (side, radius, ...face) =>
  h(
    "g",
    { class: side },
    circle("shadow", radius, { x: 1, y: 6 }),
    circle("edge", radius, { x: 0, y: 2.5 }),
    circle("face", radius, { x: 0, y: -1.5 }),
    h("g", { transform: "translate(0 -1.5)" }, ...face),
  );

/** @param {string} move @returns {string[]} */
export const pointsIn = (move) => move.match(/[a-j]\d+|\d+/g) ?? [];

/**
 * Reads ranks of letters and counts of empty points, the top rank first.
 * @param {string} position
 * @param {number} topRank
 * @param {Record<Seat, Side>} sides upper case is the first seat's
 * @returns {Pieces}
 */
export function readRanks(position, topRank, sides) {
  const pieces = new Map();
  for (const [row, rank] of position.split(" ")[0].split("/").entries()) {
    const letters = rank.replace(/\d/g, (count) => ".".repeat(Number(count)));
    for (const [file, letter] of [...letters].entries()) {
      const kind = letter.toUpperCase();
      const side = letter === kind ? sides.first : sides.second;
      if (letter !== ".") pieces.set(`${FILES[file]}${topRank - row}`, { side, kind });
    }
  }
  return pieces;
}

/**
 * @param {number} files
 * @param {number[]} ranks from the top
 * @param {(file: number, row: number) => Spot} locate
 * @returns {Map<string, Spot>}
 */
export const grid = (files, ranks, locate) =>
  new Map(
    ranks.flatMap((rank, row) =>
      [...FILES.slice(0, files)].map(
        (file, column) => /** @type {const} */ ([file + rank, locate(column, row)]),
      ),
    ),
  );

/**
 * @param {number} top
 * @param {number} count
 */
export const downFrom = (top, count) => Array.from({ length: count }, (_, index) => top - index);
