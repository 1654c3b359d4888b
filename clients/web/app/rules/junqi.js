import { drawn, only, repeated, told } from "./rule.js";

const ARMY = "DPCLG/B1E1R/RJ1PM/E1D1B/JNCEP/NFNLL";
const ENEMY = "llnfn/pecnj/b1d1e/mp1jr/r1e1b/glcpd";

/**
 * The army with two of its pieces swapped, by their places in its text.
 * @param {number} one
 * @param {number} other
 * @param {string} reason
 * @returns {Example}
 */
function misplaced(one, other, reason) {
  const letters = [...ARMY];
  [letters[one], letters[other]] = [letters[other], letters[one]];
  return { position: `${ENEMY}/${ARMY} r`, refusesArmy: [letters.join(""), reason] };
}

const START = [
  drawn("start", misplaced(7, 8, "camp_not_empty")),
  told("flagPlace", misplaced(31, 34, "flag_placement")),
  told("minePlace", misplaced(25, 18, "mine_placement")),
  told("bombPlace", misplaced(6, 0, "bomb_placement")),
];

const IN_HEADQUARTERS = "1f3/5/5/l4/5/5/5/5/P4/5/5/NF1L1 r";

const MOVING = [
  drawn("road", { position: "1f3/5/5/l4/5/5/5/5/2P2/5/5/1F3 r", reach: "c4 b3 c3 d3 b4 d4 b5 c5 d5" }),
  drawn("railway", {
    position: "1f3/5/5/l4/5/5/5/5/R4/5/5/1F3 r",
    reach: "a4 a2 a3 a5 a6 a7 a8 a9 b3 b4 b5",
  }),
  drawn("engineer", {
    position: "1f3/5/5/5/5/5/l4/5/4l/E4/5/1F3 r",
    reach: "a3 b3 a4 a5 a6 a2 b2 c2 d2 e2 e3 e4",
  }),
  told(
    "camp",
    { position: "1f3/5/5/5/5/5/5/Pl3/5/5/5/1F3 r", refuses: ["a5-b5", "safe_in_camp"] },
    { position: "1f3/5/5/p4/5/5/5/lP3/5/5/5/1F3 r", moves: "b5-a5", outcome: "won" },
  ),
  told(
    "immobile",
    { position: IN_HEADQUARTERS, refuses: ["a1-a2", "immobile_piece"] },
    { position: "1f3/5/5/l4/5/5/5/5/P4/5/5/1F3 r", reach: "b1" },
  ),
  only("classic", told("mayLeave", { position: IN_HEADQUARTERS, moves: "d1-d2" })),
  only("chinese", told("held", { position: IN_HEADQUARTERS, refuses: ["d1-d2", "held_in_headquarters"] })),
];

/**
 * @param {string} attacker
 * @param {string} defender
 * @param {Example["outcome"]} outcome
 * @returns {Example}
 */
const fight = (attacker, defender, outcome) => ({
  position: `1f3/${defender}4/${attacker}3p/5/5/5/5/5/5/4P/5/1F3 r`,
  moves: "a10-a11",
  outcome,
});

const FIGHTS = [
  drawn("attack", fight("G", "c", "won"), fight("C", "g", "lost"), fight("C", "c", "both")),
  told("bomb", fight("B", "m", "both"), fight("M", "b", "both"), fight("B", "n", "both")),
  only("classic", told("mineFalls", fight("E", "n", "won"), fight("M", "n", "both"))),
  only("chinese", told("mineStays", fight("E", "n", "won"), fight("M", "n", "lost"))),
  only("chinese", told("marshal", { ...fight("B", "m", "both"), announces: ["flag_revealed"] })),
];

const ONE_EACH = "1f3/5/5/l4/5/5/5/5/4P/5/5/1F3 r";

const ENDING = [
  told(
    "flag",
    { position: "1f3/1E3/5/l4/5/5/5/5/5/5/5/1F3 r", moves: "b11-b12", ends: ["flag_taken", "red"] },
    { position: "1f3/1B3/5/l4/5/5/5/5/5/5/5/1F3 r", moves: "b11-b12", ends: ["flag_taken", "red"] },
  ),
  told(
    "noMove",
    { position: "1f3/5/5/l4/P4/5/5/5/5/5/5/1F3 r", moves: "a8-a9", ends: ["no_moves", "red"] },
    { position: "1f3/5/5/l4/L4/5/5/5/5/5/5/1F3 r", moves: "a8-a9", ends: ["no_moves", null] },
  ),
  told(
    "quiet",
    { position: ONE_EACH, drawnAfter: [35, "no_progress"] },
    { position: ONE_EACH, moves: repeated(5, "e4-e5 a9-a8 e5-e4 a8-a9") },
  ),
];

/** @type {Rulebook} */
export const junqi = {
  variants: ["classic", "chinese"],
  chapters: () => ({ start: START, moving: MOVING, fights: FIGHTS, ending: ENDING }),
};
