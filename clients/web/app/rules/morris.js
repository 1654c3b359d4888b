import { drawn, only, repeated, told } from "./rule.js";

/** @type {Record<string, number>} */
const MEN = { classic: 9, lasker: 10, twelve: 12 };

const MEN_IN_HAND = "B../.../.../....../.../.W./... w 8 8";
const FOUR_EACH = "B../..B/.B./.B..W./.../.W./W.W w 0 0";

const MOVING = [
  drawn("slide", { position: FOUR_EACH, reach: "d2 b2 f2 d1 d3" }),
  drawn("fly", { position: "B../..B/.B./.B..../.../.W./W.W w 0 0", moves: "a1-e5" }),
  only("classic twelve", told("placeFirst", { position: MEN_IN_HAND, refuses: ["d2-d3", "must_place"] })),
  only(
    "lasker",
    told("placeOrSlide", { position: MEN_IN_HAND, moves: "d2-d3" }, { position: MEN_IN_HAND, moves: "d3" }),
  ),
];

const MILLS = [
  drawn("mill", { position: "B../.B./.../.....B/.../WW./... w 6 6", moves: "f2xd6", ringed: "a7 d6 g4" }),
  drawn(
    "safe",
    { position: "BBB/.../.../.B..../.../WW./... w 5 5", moves: "f2xb4", ringed: "b4" },
    { position: "BBB/.../.../....../.../WW./... w 5 5", ringed: "a7 d7 g7" },
  ),
  drawn(
    "coupled",
    { position: "B.B/.B./B../.B..../.../W.W/WWW w 0 0", moves: "d1-d2xc5 b4-c4 d2-d1xc4" },
    { position: "BB./B../B.B/....W./..B/W../WWW w 0 0", moves: "f4-f2", announces: ["coupled_mills"] },
  ),
  only("twelve", drawn("diagonal", { position: "B../.B./.../....../.../W../W.. w 9 9", moves: "c3xd6" })),
  told("twoMills", {
    position: "B../.B./.../....../.W./W.W/.W. w 4 4",
    moves: "d2xa7",
    leaves: ".../.B./.../....../.W./WWW/.W. b 3 4",
  }),
];

const ENDING = [
  drawn("blocked", { position: "WWB/BB./.../WB..../.../B../WB. w 0 0", ends: ["no_moves", "black"] }),
  told("twoMen", {
    position: "B.B/.B./.../....W./.../WW./W.. w 0 0",
    moves: "f4-f2xd6",
    ends: ["too_few_pieces", "white"],
  }),
  only(
    "twelve",
    told("full", {
      position: "WBW/BWB/WBW/BWBBWB/WBW/BWB/WB. w 1 0",
      moves: "g1",
      ends: ["board_full", null],
    }),
  ),
  told("repetition", {
    position: FOUR_EACH,
    moves: repeated(2, "d2-d3 a7-d7 d3-d2 d7-a7"),
    ends: ["repetition", null],
  }),
  told("quiet", { position: FOUR_EACH, drawnAfter: [50, "no_progress"] }),
];

/** @type {Rulebook} */
export const morris = {
  variants: Object.keys(MEN),
  chapters(variant) {
    const men = MEN[variant];
    const position = `.../.../.../....../.../.../... w ${men} ${men}`;
    const start = { ...drawn("start", { position, isStart: true }), values: { men } };
    return { start: [start], moving: MOVING, mills: MILLS, ending: ENDING };
  },
};
