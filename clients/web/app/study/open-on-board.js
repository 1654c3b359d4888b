// Which board the analysis page shows.
import { go } from "../core/router.js";
import { rememberDraft } from "../core/storage.js";

/** What a board began as. The changes to it are kept under its key. */
/** @typedef {Line & {key: string, ply: number, flipped?: boolean}} Opening */

/** @param {string} key */
export const isOwnBoard = (key) => key.startsWith("a/");

/**
 * @param {Line} line
 * @param {boolean} [flipped]
 * @returns {Opening}
 */
export function newOpening({ game, variant, start, history }, ply = 0, flipped = false) {
  const key = `a/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  return { key, game, variant, start, history, ply, flipped };
}

/**
 * Takes a line over to the analysis page, as a board of its own.
 * @param {Line} line
 * @param {number} ply
 * @param {boolean} [flipped]
 */
export function openOnBoard(line, ply, flipped) {
  const opening = newOpening(line, ply, flipped);
  rememberDraft("analysis", opening);
  go("analysis");
  return opening;
}
