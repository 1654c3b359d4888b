// The outline and the diagrams of each rules page. The words are in `text/*/rules.js`.
import { pointsIn } from "../boards/drawing.js";

/** @typedef {{name: string, position?: string, marks?: Marks, crop?: string}} Lesson */

/**
 * @param {string} selected
 * @param {string} targets
 */
const reach = (selected, targets) => ({ selected, targets: pointsIn(targets) });

/** @type {Record<string, Lesson[]>} */
export const LESSONS = {
  draughts: [
    { name: "moving", position: "W:Wc3,Kg5:Bb8,d8", marks: reach("c3", "b4 d4") },
    { name: "capturing", position: "W:Wc1,g1:Bd2,f4,f6,b6", marks: reach("c1", "e3 g5 e7") },
    { name: "huffing", position: "B:Wd4,b4,e1:Be5,b8,h6", marks: { last: ["a3", "b4"], urgent: ["d4"] } },
    { name: "ending" },
  ],
  morris: [
    { name: "moving", position: "B../.W./..B/.B..W./.../.W./W.B w 0 0", marks: reach("d2", "b2 f2 d1 d3") },
    {
      name: "mills",
      position: "B../.B./.../...W.B/.../WWW/... w 5 6",
      marks: { lines: [pointsIn("b2 d2 f2")], urgent: pointsIn("a7 d6 g4") },
    },
    {
      name: "coupled",
      position: "B.B/.B./.../.B..../.../W.W/WWW w 0 0",
      marks: { lines: [pointsIn("a1 d1 g1")], ...reach("d1", "d2") },
    },
    { name: "ending" },
  ],
  xiangqi: [
    { name: "palace", position: "3k5/9/9/6p2/9/9/9/4B4/4A4/4K4 w", marks: reach("e2", "c4 g4 c0 g0") },
    { name: "horse", position: "3k5/9/9/9/4p4/4N4/9/9/9/R3K4 w", marks: reach("e4", "c5 g5 c3 g3 d2 f2") },
    {
      name: "cannon",
      position: "3k5/4r4/9/4p4/9/2P1C1P2/9/4B4/9/4K4 w",
      marks: reach("e4", "e8 e5 e3 d4 f4"),
    },
    { name: "ending" },
    { name: "repetition" },
  ],
  junqi: [
    { name: "army" },
    { name: "setup", position: "xxxxx/xxxxx/x1x1x/xx1xx/x1x1x/xxxxx/DPCLG/B1E1R/RJ1PM/E1D1B/JNCEP/NFNLL r" },
    {
      name: "moving",
      position: "1x3/5/5/x4/5/5/3P1/5/R4/5/5/1F3 r",
      marks: reach("a4", "a2 a3 a5 a6 a7 a8 a9 b3 b4 b5"),
    },
    { name: "fights" },
    { name: "ending" },
  ],
};

/** @type {Record<string, number>} */
export const ARMY_SIZES = { M: 1, G: 1, D: 2, R: 2, C: 2, J: 2, P: 3, L: 3, E: 3, B: 2, N: 3, F: 1 };

/** The rules pages also open at a closed door, where the server's list cannot be had. @type {Record<string, string[]>} */
export const VARIANTS = {
  draughts: ["classic", "brazilian", "russian", "pool", "english", "international"],
  morris: ["classic", "lasker", "twelve"],
  xiangqi: [],
  junqi: ["classic", "chinese"],
};
