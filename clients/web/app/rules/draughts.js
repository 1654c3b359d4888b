import { drawn, only, repeated, told } from "./rule.js";

const FLYING = "classic brazilian russian pool international";

/**
 * Every dark square from Black's back row on, in the order of their numbers.
 * @param {number} size
 */
const squaresOf = (size) =>
  Array.from({ length: (size * size) / 2 }, (_, index) => {
    const row = Math.floor((2 * index) / size);
    return "abcdefghij"[((2 * index) % size) + ((row + 1) % 2)] + (size - row);
  });

/** @param {string} variant */
function start(variant) {
  const [size, men] = variant === "international" ? [10, 20] : [8, 12];
  const first = ["pool", "english"].includes(variant) ? "B" : "W";
  const position = `${first}:W${squaresOf(size).slice(-men)}:B${squaresOf(size).slice(0, men)}`;
  return [{ ...drawn("start", { position, isStart: true }), values: { men } }];
}

/** @param {number} top the far row */
const moving = (top) => [
  drawn("man", { position: "W:Wc3:Bf6", reach: "c3 b4 d4" }),
  drawn("crowning", {
    position: `W:Wc${top - 1}:Bh6`,
    moves: `c${top - 1}-d${top}`,
    leaves: `B:WKd${top}:Bh6`,
  }),
  only(FLYING, drawn("king", { position: "W:WKd4,f6,a7:Bh6", reach: "d4 a1 b2 c3 e5 b6 c5 e3 f2 g1" })),
  only("english", drawn("shortKing", { position: "W:WKd4:Bh6", reach: "d4 c3 c5 e3 e5" })),
];

/** @param {number} top the far row */
function capturing(top) {
  /** The points that only the larger board has. @param {string} points */
  const beyond = (points) => (top > 8 ? ` ${points}` : "");
  const [near, before] = [top - 2, top - 1];
  const bothWays = "W:Wd4:Be5,c3";
  const oneOrTwo = "W:Wa3,g3:Bb4,f4,f6";
  const pastFarRow = `W:Wb${near}:Bc${before},e${before},h2`;
  return [
    only(FLYING, drawn("jump", { position: bothWays, reach: "d4 f6 b2" })),
    only(
      "english",
      drawn(
        "forwardJump",
        { position: bothWays, reach: "d4 f6" },
        { position: "W:WKd4:Be5,c3", reach: "d4 f6 b2" },
      ),
    ),
    drawn("duty", { position: "W:Wc1:Bd2,f4,f6", reach: "c1 e3 g5 e7" }),
    only(
      "classic russian pool english",
      drawn("choice", { position: oneOrTwo, reach: "a3 c5" }, { position: oneOrTwo, reach: "g3 e5 g7" }),
    ),
    only(
      "brazilian international",
      drawn(
        "most",
        { position: oneOrTwo, reach: "g3 e5 g7", refuses: ["a3xc5", "must_take_most"] },
        { position: "W:Wa3,g3:BKb4,f4,f6", refuses: ["a3xc5", "must_take_most"] },
      ),
    ),
    only(FLYING, drawn("kingJump", { position: "W:WKa1:Bd4", reach: `a1 e5 f6 g7 h8${beyond("i9 j10")}` })),
    only(FLYING, drawn("kingGoesOn", { position: "W:WKa1:Bc3,f4", reach: `a1 e5 g3 h2${beyond("i1")}` })),
    only(
      "classic brazilian pool international",
      drawn("passesFarRow", {
        position: pastFarRow,
        moves: `b${near}xd${top}xf${near}`,
        leaves: `B:Wf${near}:Bh2`,
      }),
    ),
    only("russian", drawn("crownedOnTheWay", { position: "W:Wb6:Bc7,f6,a3", reach: "b6 d8 g5 h4" })),
    only("english", drawn("crowningEnds", { position: pastFarRow, moves: "b6xd8", leaves: "B:WKd8:Be7,h2" })),
    told("victimsStay", { position: "W:WKd4:Be5,c3", moves: "d4xf6", leaves: "B:WKf6:Bc3" }),
  ];
}

const LAPSE = "W:Wd4,a3,e1:Be5,b8,h6";

const HUFFING = [
  drawn(
    "lapse",
    { position: LAPSE, ringed: "d4", moves: "a3-b4" },
    { position: "W:Wc1:Bd2,f4,h8", moves: "c1xe3", leaves: "B:We3:Bf4,h8" },
  ),
  told("huff", { position: LAPSE, moves: "a3-b4 huff:d4", leaves: "B:Wb4,e1:Be5,b8,h6" }),
  told("demand", {
    position: LAPSE,
    moves: "a3-b4 demand",
    leaves: LAPSE,
    refuses: ["a3-b4", "must_capture"],
  }),
  told("playOn", { position: LAPSE, moves: "a3-b4 e5xc3xa5", refuses: ["demand", "no_lapse"] }),
].map((rule) => only("classic", rule));

/** @param {string} variant */
function ending(variant) {
  const quiet = { english: 40, international: 25 }[variant] ?? 15;
  /** @type {(moves: number, position: string) => Example} */
  const limit = (moves, position) => ({ position, drawnAfter: [moves, "endgame_limit"] });
  return [
    told(
      "loss",
      { position: "W:Wc3:Bd4", moves: "c3xe5", ends: ["no_pieces", "white"] },
      { position: "W:Wa3:Bb4,c5", ends: ["no_moves", "black"] },
    ),
    told("repetition", {
      position: "W:WKc1,g1:BKf8,b8",
      moves: repeated(2, "c1-b2 f8-e7 b2-c1 e7-f8"),
      ends: ["repetition", null],
    }),
    told("quiet", { position: "W:WKc1,Ke1,a1,g1,a3:BKd8,Kf8,b8,h8,a7", drawnAfter: [quiet, "no_progress"] }),
    only(
      "brazilian russian international",
      told("againstTwo", limit(5, "W:WKc1,Ke1:BKb8"), limit(5, "W:WKc1:BKb8")),
    ),
    only("international", told("againstThree", limit(16, "W:WKc1,Ke1,a1:BKb8"))),
    only("pool", told("threeKings", limit(13, "W:WKc1,Ke1,Kg1:BKb8"))),
    only("brazilian russian", told("fourOrFive", limit(30, "W:WKc1,a1:BKf8,h8"))),
    only("brazilian russian", told("sixOrSeven", limit(60, "W:WKc1,a1,g1:BKf8,b8,h8"))),
    only("brazilian russian international", drawn("longDiagonal", limit(5, "W:WKc1,Ke1,Kg1:BKh8"))),
  ];
}

/** @type {Rulebook} */
export const draughts = {
  variants: ["classic", "brazilian", "russian", "pool", "english", "international"],
  chapters(variant) {
    const size = variant === "international" ? 10 : 8;
    const chapters = {
      start: start(variant),
      moving: moving(size),
      capturing: capturing(size),
      huffing: HUFFING,
      ending: ending(variant),
    };
    if (!["english", "international"].includes(variant)) return chapters;
    // The examples are written in coordinates, and these boards are numbered.
    const numbered = (/** @type {string} */ square) => String(squaresOf(size).indexOf(square) + 1);
    return JSON.parse(JSON.stringify(chapters).replace(/[a-j]\d+/g, numbered));
  },
};
