import { drawn, repeated, told } from "./rule.js";

const START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

const PIECES = [
  drawn("general", { position: "3k5/9/9/p8/9/9/9/5K3/9/9 w", reach: "f2 e2 f1" }),
  drawn("advisor", { position: "3k5/9/9/p8/9/9/9/9/4A4/4K4 w", reach: "e1 d0 f0 d2 f2" }),
  drawn(
    "elephant",
    { position: "3k5/9/9/9/9/9/5p3/4B4/9/4K4 w", reach: "e2 c4 c0 g0" },
    { position: "3k5/9/9/p8/9/2B6/9/9/9/4K4 w", reach: "c4 a2 e2" },
  ),
  drawn("horse", { position: "3k5/9/9/9/4p4/4N4/9/9/9/4K4 w", reach: "e4 c5 g5 c3 g3 d2 f2" }),
  drawn("chariot", {
    position: "3k5/9/2n6/9/9/2R3P2/9/9/9/2B1K4 w",
    reach: "c4 c5 c6 c7 c3 c2 c1 a4 b4 d4 e4 f4",
  }),
  drawn("cannon", { position: "3k5/4r4/9/4p4/9/2P1C1P2/9/4B4/9/4K4 w", reach: "e4 e8 e5 e3 d4 f4" }),
  drawn(
    "soldier",
    { position: "3k5/9/9/6P2/9/9/2P6/9/9/4K4 w", reach: "g6 g7 f6 h6" },
    { position: "3k5/9/9/6P2/9/9/2P6/9/9/4K4 w", reach: "c3 c4" },
    { position: "3k3P1/9/9/9/9/9/9/9/9/4K4 w", reach: "h9 g9 i9" },
  ),
];

const CHECK = [
  drawn("check", {
    position: "3k5/9/9/9/4r4/9/2P6/9/9/3AK4 w",
    check: "e0",
    reach: "d0 e1",
    refuses: ["c3c4", "still_in_check"],
  }),
  drawn("facing", {
    position: "3k5/9/9/p8/9/9/9/9/4K4/9 w",
    reach: "e1 e0 e2 f1",
    refuses: ["e1d1", "generals_facing"],
  }),
  drawn("checkmate", { position: "R3k4/1R7/9/9/9/9/9/9/9/3K5 b", check: "e9", ends: ["checkmate", "red"] }),
  told("stalemate", { position: "3k5/R8/9/9/9/9/9/9/9/4K4 b", ends: ["stalemate", "red"] }),
];

/**
 * A round of four moves, played until its first position stands for the fourth time.
 * @param {string} position
 * @param {string} round
 * @param {string} [fault] the ending by which Red loses
 * @returns {Example}
 */
const cycle = (position, round, fault) => ({
  position,
  moves: repeated(3, round),
  ends: fault ? [fault, "black"] : ["repetition", null],
});

const CHECKING = "4k4/R8/9/9/9/9/9/9/9/3K5 w";
const CHASING = "b4a4 a7b7 a4b4 b7a7";

const REPETITION = [
  drawn("perpetualCheck", cycle(CHECKING, "a8a9 e9e8 a9a8 e8e9", "perpetual_check")),
  drawn("perpetualChase", cycle("4k4/9/c8/9/9/1R7/9/9/9/3K5 w", CHASING, "perpetual_chase")),
  drawn(
    "protected",
    cycle("4k4/9/c6r1/9/9/1R7/9/9/9/3K5 w", CHASING),
    cycle("4k4/9/r6r1/9/PP7/9/9/9/1C7/3K5 w", "b1a1 a7b7 a1b1 b7a7", "perpetual_chase"),
  ),
  told(
    "fourthTime",
    { position: CHECKING, moves: repeated(2, "a8a7 e9f9 a7a8 f9e9"), announces: ["repetition_warning"] },
    cycle(CHECKING, "a8a7 e9f9 a7a8 f9e9"),
  ),
  told(
    "mayChase",
    cycle("4k4/9/c8/1P7/9/9/9/9/9/3K5 w", "b6a6 a7b7 a6b6 b7a7"),
    cycle("5k3/9/9/9/9/9/9/3c5/4K4/9 w", "e1d1 d2e2 d1e1 e2d2"),
  ),
  told(
    "noChase",
    cycle("4k4/9/r8/9/9/1R7/9/9/9/3K5 w", CHASING),
    cycle("4k4/9/9/p8/9/1R7/9/9/9/3K5 w", "b4a4 e9e8 a4b4 e8e9"),
    cycle("4k4/9/c1c6/9/9/2R6/9/9/9/3K5 w", "c4a4 e9e8 a4c4 e8e9"),
  ),
];

/** Twelve checks, which put the draw off by two moves each. */
const LONG_CHECKING = [
  `${repeated(2, "a8a9 e9e8 a9a8 e8e9")} a8b8 e9f9 b8c8 f9e9`,
  `${repeated(2, "c8c9 e9e8 c9c8 e8e9")} c8b8 e9f9 b8h8 f9e9`,
  `${repeated(2, "h8h9 e9e8 h9h8 e8e9")} h8i8 e9f9 i8b8 f9e9`,
].join(" ");

const ENDING = [
  told("noAttackers", {
    position: "3k5/9/9/9/9/9/9/9/4p4/3AK4 w",
    check: "e0",
    moves: "d0e1",
    ends: ["insufficient_material", null],
  }),
  told(
    "quiet",
    { position: START, drawnAfter: [50, "no_progress"] },
    { position: `${CHECKING} - - 68 1`, moves: LONG_CHECKING, ends: ["no_progress", null] },
  ),
  told(
    "time",
    { position: "3ak4/9/9/9/9/9/9/9/9/R2K5 w", onTime: null },
    { position: "3ak4/9/9/8p/9/9/9/9/9/R2K5 w", onTime: "black" },
  ),
];

/** @type {Rulebook} */
export const xiangqi = {
  variants: ["classic"],
  chapters: () => ({
    start: [drawn("start", { position: START, isStart: true })],
    pieces: PIECES,
    check: CHECK,
    repetition: REPETITION,
    ending: ENDING,
  }),
};
