// Classic nine men's morris for the peers, with Boardhall's move text and position text.
// The load tool compares each position and each count of legal moves with Boardhall's engine.

/**
 * @typedef {object} Game
 * @property {number[]} men By seat, a bit for each point.
 * @property {number[]} inHand
 * @property {number} ply
 * @property {number[]} past Each position since the last placement or removal.
 * @property {string[]} legal
 * @property {{move: string, captured?: string[]} | null} last
 * @property {{winner: string | null, reason: string} | null} result
 */

export const SEATS = ["first", "second"];
const POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");
const INDEX = new Map(POINTS.map((name, point) => [name, point]));
const RANK_STARTS = (1 << 3) | (1 << 6) | (1 << 9) | (1 << 15) | (1 << 18) | (1 << 21);
const BOARD = (1 << 24) - 1;
const QUIET_PLIES = 100;
const LINES = [
  ...["a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4", "e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1"],
  ...["a7 a4 a1", "b6 b4 b2", "c5 c4 c3", "d7 d6 d5", "d3 d2 d1", "e5 e4 e3", "f6 f4 f2", "g7 g4 g1"],
].map((line) => line.split(" "));
const MILLS = LINES.map(bitsOf);
const MILLS_THROUGH = POINTS.map((_, point) => MILLS.filter((mill) => (mill >> point) & 1));
const NEIGHBOURS = POINTS.map((name) =>
  bitsOf(LINES.flatMap(([a, b, c]) => (name === b ? [a, c] : name === a || name === c ? [b] : []))),
);

/** @param {string[]} names */
function bitsOf(names) {
  return names.reduce((bits, name) => bits | (1 << (INDEX.get(name) ?? 0)), 0);
}

/** @param {number} bits */
function pointsOf(bits) {
  const points = [];
  for (let rest = bits; rest; rest &= rest - 1) points.push(31 - Math.clz32(rest & -rest));
  return points;
}

/** @param {number} men */
function removable(men) {
  const inMills = MILLS.reduce((bits, mill) => ((men & mill) === mill ? bits | mill : bits), 0);
  return men & ~inMills || men;
}

/** @param {number} own @param {number} enemy @param {number} inHand */
function legalMoves(own, enemy, inHand) {
  /** @type {string[]} */
  const moves = [];
  const empty = BOARD & ~(own | enemy);
  /** @type {(prefix: string, staying: number, targets: number) => void} */
  const add = (prefix, staying, targets) => {
    for (const to of pointsOf(targets)) {
      const text = prefix + POINTS[to];
      const men = staying | (1 << to);
      if (MILLS_THROUGH[to].some((mill) => (men & mill) === mill)) {
        for (const victim of pointsOf(removable(enemy))) moves.push(`${text}x${POINTS[victim]}`);
      } else {
        moves.push(text);
      }
    }
  };
  const sources = pointsOf(own);
  if (inHand > 0) add("", own, empty);
  for (const from of inHand > 0 ? [] : sources) {
    add(`${POINTS[from]}-`, own & ~(1 << from), sources.length === 3 ? empty : empty & NEIGHBOURS[from]);
  }
  return moves;
}

/** @returns {Game} */
export function start() {
  return {
    men: [0, 0],
    inHand: [9, 9],
    ply: 0,
    past: [],
    legal: legalMoves(0, 0, 9),
    last: null,
    result: null,
  };
}

/**
 * @param {Game} game
 * @param {string} move
 * @returns {Game | null} Null if the move is not legal.
 */
export function play(game, move) {
  if (!game.legal.includes(move)) return null;
  const [mover, next] = [game.ply % 2, 1 - (game.ply % 2)];
  const [men, inHand] = [[...game.men], [...game.inHand]];
  const [route, victim] = move.split("x");
  const isPlacement = !route.includes("-");
  men[mover] ^= bitsOf(route.split("-"));
  if (isPlacement) inHand[mover] -= 1;
  if (victim) men[next] ^= bitsOf([victim]);

  const key = (men[0] * 2 ** 24 + men[1]) * 2 + next;
  const past = isPlacement || victim ? [key] : [...game.past, key];
  const legal = legalMoves(men[next], men[mover], inHand[next]);
  let result = null;
  if (pointsOf(men[next]).length + inHand[next] < 3)
    result = { winner: SEATS[mover], reason: "too_few_pieces" };
  else if (legal.length === 0) result = { winner: SEATS[mover], reason: "no_moves" };
  else if (past.filter((seen) => seen === key).length === 3) result = { winner: null, reason: "repetition" };
  else if (past.length > QUIET_PLIES) result = { winner: null, reason: "no_progress" };
  const last = victim ? { move, captured: [victim] } : { move };
  return { men, inHand, ply: game.ply + 1, past, legal: result ? [] : legal, last, result };
}

/**
 * What one seat is shown of the game itself.
 * @param {Game} game
 * @param {number} seat
 */
export function view({ men, inHand, ply, legal, last, result }, seat) {
  let board = "";
  for (let bit = 1; bit <= BOARD; bit <<= 1) {
    if (RANK_STARTS & bit) board += "/";
    board += men[0] & bit ? "W" : men[1] & bit ? "B" : ".";
  }
  const mills = LINES.filter((_, line) => men.some((own) => (own & MILLS[line]) === MILLS[line]));
  return {
    type: "state",
    status: result ? "finished" : "playing",
    step: ply,
    ply,
    position: `${board} ${"wb"[ply % 2]} ${inHand[0]} ${inHand[1]}`,
    last,
    legal: ply % 2 === seat ? legal : [],
    result,
    hints: mills.length > 0 ? { mills } : undefined,
  };
}
