import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import {
  at,
  box,
  circle,
  downFrom,
  grid,
  label,
  path,
  pointsIn,
  readRanks,
  slab,
  through,
} from "./drawing.js";
import { RANKS, TILE, tile } from "./junqi-pieces.js";

const [COLUMN, ROW, FRONT] = [104, 58, 36];
const MARGIN = { x: 66, y: 44 };
const WIDTH = 4 * COLUMN + 2 * MARGIN.x;
const HEIGHT = 11 * ROW + FRONT + 2 * MARGIN.y;
const FILES = [..."abcde"];

export const CAMPS = pointsIn("b3 d3 c4 b5 d5 b8 d8 c9 b10 d10");
const HEADQUARTERS = pointsIn("b1 d1 b12 d12");
const STATION = { width: 56, height: 26, corner: 5 };
/** An occupied camp grows, since its piece would hide it. */
const FULL_CAMP = { width: 98, height: 55, corner: 18 };
const FORT = "M-48 27V-28h14v6h13v-6h14v6h14v-6h14v6h13v-6h14V27Z";
const MOUNTAIN = "M-26 10-12-9-4 1 6-13 26 10Z";

/** @type {Design["sides"]} */
const sides = { first: "red", second: "blue" };

/** @param {number} rank */
const alongRank = (rank) => FILES.map((file) => file + rank);

/**
 * @param {string} file
 * @param {number} top
 * @param {number} count
 */
const alongFile = (file, top, count) => downFrom(top, count).map((rank) => file + rank);

const RAILS = [...[2, 6, 7, 11].map(alongRank), alongFile("a", 11, 10), alongFile("e", 11, 10), ["c7", "c6"]];
const ROADS = [
  ...downFrom(12, 12).map(alongRank),
  ...FILES.flatMap((file) => [alongFile(file, 12, 6), alongFile(file, 6, 6)]),
  ...["a2 e6", "e2 a6", "c2 e4 c6 a4 c2", "a7 e11", "e7 a11", "c7 e9 c11 a9 c7"].map(pointsIn),
];

/**
 * A move names only its ends, so the piece is shown taking the shortest free way along the rails.
 * @type {Design["trace"]}
 */
function trace([from, to], before) {
  const ways = new Map([[from, [from]]]);
  const [fileGap, rankGap] = [0, 1].map((part) => (to ? Math.abs(place(from)[part] - place(to)[part]) : 0));
  for (const [point, way] of fileGap + rankGap > 1 ? ways : []) {
    if (point === to) return { trail: way, victims: [] };
    if (point !== from && before.has(point)) continue;
    for (const rail of RAILS.filter((line) => line.includes(point))) {
      for (const next of [rail[rail.indexOf(point) - 1], rail[rail.indexOf(point) + 1]]) {
        if (next && !ways.has(next)) ways.set(next, [...way, next]);
      }
    }
  }
  return { trail: to ? [from, to] : [from], victims: [] };
}

/** @param {string} point */
const place = (point) => [FILES.indexOf(point[0]), Number(point.slice(1))];

/**
 * The sides whose field marshal fell in a fight that revealed a flag.
 * @param {Wire.Ply} fight
 * @param {Pieces} before
 * @param {Pieces} after
 */
function bereaved({ move, announces = [] }, before, after) {
  const count = announces.filter((name) => name === "flag_revealed").length;
  const fighters = pointsIn(move).flatMap((point) => before.get(point) ?? []);
  if (count !== 1) return count ? fighters.map(({ side }) => side) : [];
  // A player knows one of the two pieces. A spectator knows neither, but sees which flag appears.
  const known = fighters.find(({ kind }) => kind !== "X");
  const flag = [...after].find(([point, { kind }]) => kind === "F" && before.get(point)?.kind !== "F")?.[1];
  const fallen = known ? fighters.find((piece) => (piece === known) === (known.kind === "M")) : flag;
  return fallen ? [fallen.side] : [];
}

/** @type {NonNullable<Design["tell"]>} */
function tell(played, before, after) {
  const { move, outcome } = played;
  if (!outcome || outcome === "moved") return [];
  const [from, to] = pointsIn(move);
  const known = [from, to].flatMap((point) => {
    const piece = before.get(point);
    const rank = piece && RANKS[piece.kind];
    return rank ? t(point === from ? "attacker" : "defender", { rank: t(`piece.${rank.name}`) }) : [];
  });
  return [
    [`${to}: ${t(`outcome.${outcome}`)}`, ...known].join(" · "),
    ...bereaved(played, before, after).map((side) => `${t(`side.${side}`)}: ${t("announce.flag_revealed")}`),
  ];
}

/**
 * @param {string} variant
 * @param {Seat} [half] draws only that seat's half, as its owner faces it
 * @returns {Design}
 */
export function design(variant, half) {
  const height = half ? 5 * ROW + 2 * MARGIN.y : HEIGHT;
  const ranks = half === "second" ? downFrom(12, 6).reverse() : half ? downFrom(6, 6) : downFrom(12, 12);
  const points = grid(5, ranks, (file, row) => ({
    x: MARGIN.x + COLUMN * (half === "second" ? 4 - file : file),
    y: MARGIN.y + ROW * row + (row > 5 ? FRONT : 0),
  }));

  /** @type {Design["backdrop"]} */
  function backdrop(locate) {
    const draw = (/** @type {string[][]} */ lines) =>
      lines
        .map((line) => line.filter((point) => points.has(point)).map(locate))
        .filter((line) => line.length > 1)
        .map(through)
        .join("");
    const stops = [...points.keys()].map((point) => {
      if (CAMPS.includes(point)) return circle("stop camp", 23, locate(point));
      if (!HEADQUARTERS.includes(point)) return box("stop", STATION, locate(point));
      return h("path", { class: "stop fort", d: FORT, transform: at(locate(point)) });
    });
    const mountains = (half ? [] : [1, 3]).map((file) =>
      h("path", {
        class: "mountain",
        d: MOUNTAIN,
        transform: at({ x: MARGIN.x + COLUMN * file, y: height / 2 }),
      }),
    );
    return [
      slab(WIDTH, height),
      path("line road", draw(ROADS)),
      path("rail", draw(RAILS)),
      path("rail sleepers", draw(RAILS)),
      mountains,
      stops,
      FILES.map((file) => label("", file, { ...locate(file + ranks[0]), y: height - 10 })),
      ranks.map((rank) => label("", rank, { ...locate(`a${rank}`), x: 12 })),
    ];
  }

  return {
    game: "junqi",
    variant,
    sides,
    width: WIDTH,
    height,
    points,
    cell: { width: COLUMN, height: ROW },
    shape: TILE,
    blindAttacks: true,
    kinds: {
      ...Object.fromEntries(Object.entries(RANKS).map(([kind, { name }]) => [kind, name])),
      X: "unknown",
    },
    cover: {
      position: "xxxxx/xxxxx/x1x1x/xx1xx/xxx1x/x1xxx/DGMR1/B1E1C/RJ1PL/E1D1B/JNCEP/NFNLL r",
      crop: "106 245 336 272",
    },
    twoStyles: true,
    backdrop,
    draw: tile,
    read: (position) => readRanks(position, 12, sides),
    picks: pointsIn,
    spell: (picks) => picks.join("-"),
    trace,
    tell,
    footing: (point, { x, y }) => CAMPS.includes(point) && box("camp full", FULL_CAMP, { x, y: y + 0.5 }),
    terrain: (point) =>
      CAMPS.includes(point) ? t("camp") : HEADQUARTERS.includes(point) ? t("headquarters") : undefined,
    whyStuck(point, pieces) {
      if (["N", "F"].includes(pieces.get(point)?.kind ?? "")) return t("refusal.immobile_piece");
      const held = variant === "chinese" && HEADQUARTERS.includes(point);
      return t(held ? "refusal.held_in_headquarters" : "hemmedIn");
    },
  };
}
