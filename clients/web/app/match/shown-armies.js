// The end of a Junqi match shows both armies, so the opponent would know the same one next time.
import { otherSeat } from "../core/matches.js";
import { recall, revise } from "../core/storage.js";

const REMEMBERED = 20;

/**
 * @param {Match} match
 * @param {Seat} you
 * @param {string} layout
 */
const entryFor = ({ players }, you, layout) => `${players[otherSeat(you)]?.id} ${layout}`;

/** @param {Match} match */
export function noteShownArmy(match) {
  const layout = match.you && match.layouts?.[match.you];
  if (!match.you || !layout) return;
  const entry = entryFor(match, match.you, layout);
  revise("shown-armies", [entry], (entries) => [...new Set([entry, ...entries])].slice(0, REMEMBERED));
}

/** @type {(...army: Parameters<typeof entryFor>) => boolean} */
export const opponentHasSeen = (...army) =>
  recall("shown-armies", /** @type {string[]} */ ([])).includes(entryFor(...army));
