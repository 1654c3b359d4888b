// The boards that were worked on in this browser. Each has a key of its own in the storage.
import { recall, remember, thisTab } from "../core/storage.js";

export const MOST_BOARDS = 30;
/** Safari has room for 2.5 million, and the rest of the hall needs some. */
const MOST_CHARACTERS = 2_000_000;

/** @typedef {Pick<Wire.Record, "game" | "variant" | "players"> & {tags: Record<string, string>}} Heading */
/** @typedef {{moves: string[], flipped: boolean}} Place */
/** @typedef {{stamp: number, heading: Heading, rows: import("./tree.js").Row[], place: Place}} Stored */
/** @typedef {Heading & {key: string, start: string, moves: number, size: number, at: number}} Label */

/** @param {string} key */
export const slotOf = (key) => `board:${key}`;

/** The latest first. */
export const labels = () => recall("boards", /** @type {Label[]} */ ([]));

/** @param {string} key */
export const take = (key) => recall(slotOf(key), /** @type {Stored | null} */ (null));

/** @param {string} key */
export function discard(key) {
  remember(slotOf(key), null);
  remember(
    "boards",
    labels().filter((label) => label.key !== key),
  );
}

/**
 * The boards that were changed longest ago make room.
 * @param {string} key
 * @param {string} start
 * @param {Stored} board
 * @returns {boolean} whether it will outlast the page
 */
export function put(key, start, board) {
  const size = JSON.stringify(board).length;
  if (size > MOST_CHARACTERS) return false;
  const { Event = "", Title = "" } = board.heading.tags;
  const tags = { Event: Event.slice(0, 200), Title: Title.slice(0, 200) };
  const label = { ...board.heading, tags, key, start, moves: board.rows.length - 1, size, at: Date.now() };
  let total = 0;
  const kept = [label, ...labels().filter((other) => other.key !== key)].filter((one, index) => {
    total += one.size;
    const fits = index < MOST_BOARDS && total <= MOST_CHARACTERS;
    if (!fits) remember(slotOf(one.key), null);
    return fits;
  });
  remember("boards", kept);
  return remember(slotOf(key), board);
}

const places = () => thisTab.recall("places", /** @type {[string, Place][]} */ ([]));

/** Where this tab stood on a board. @param {string} key */
export const placeOn = (key) => new Map(places()).get(key);

/**
 * @param {string} key
 * @param {Place} place
 */
export function keepPlace(key, place) {
  const others = places().filter(([other]) => other !== key);
  thisTab.remember("places", [[key, place], ...others].slice(0, MOST_BOARDS));
}
