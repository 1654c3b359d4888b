// What the four drawings share.
import { h } from "../vendor/preact.js";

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
  const corners = { x: x - size.width / 2, y: y - size.height / 2, rx: corner && Math.max(corner + grow, 4) };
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
export const slab = (width, height) => [
  h("rect", { class: "slab", width, height, rx: 14 }),
  grain(width, height),
];

/**
 * Streaks of wood. Plain shapes, because a noise filter would slow every drag on a phone.
 * @param {number} width
 * @param {number} height
 */
export function grain(width, height) {
  const layers = ["", "", ""];
  for (let index = 0, y = 20; y < height - 24; index++) {
    const chance = Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;
    const [rise, fall] = [Math.sin(y / 140) * 26, Math.cos(y / 190) * 22].map(Math.round);
    const thick = 1 + chance * chance * 13;
    const bend = (/** @type {number} */ by) => [
      `${width * 0.3} ${y + rise + by}`,
      `${width * 0.65} ${y + fall + by}`,
    ];
    layers[index % 3] += `M0 ${y}C${bend(0)} ${width} ${y}v1C${bend(thick).reverse()} 0 ${y + 1}Z`;
    y += 4 + Math.round(((chance * 7) % 1) * 11);
  }
  return layers.map((streaks) => path("grain", streaks));
}

/** @param {number} radius */
export const round = (radius) => ({ width: 2 * radius, height: 2 * radius, corner: radius });

/** The light on a piece's upper rim. @param {number} r */
const gleam = (r) => path("gleam", `M${-r} 0A${r} ${r} 0 0 1 ${r} 0A${r} ${r - 5} 0 0 0 ${-r} 0`);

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
    h("g", { transform: "translate(0 -1.5)" }, gleam(radius - 1.5), ...face),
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
