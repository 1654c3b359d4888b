// The names that the server makes up are English. They are shown in the reader's language.
import { t } from "./text.js";

const GUEST = /^Guest-(\d+)$/;
const HOUSE_BOT = /^0{8}(?:-0{4}){3}-0{11}([1-6])$/;

/** The house levels' numbers, the weakest first. */
export const LEVELS = [..."123465"];

/** @param {string | number} level */
export const levelName = (level) => (Number(level) === 6 ? "4½" : String(level));

/** @typedef {{name: string, id?: string} | null | undefined} Named */

/** Nobody else may take that name. @param {Named} player */
export const isDeleted = (player) => player?.name === "Deleted player";

/** @param {Named} player */
export const hasOwnName = (player) => Boolean(player && !GUEST.test(player.name));

/** @param {Named} player */
export function nameOf(player) {
  if (!player?.name) return "?";
  if (isDeleted(player)) return t("deletedPlayer");
  const level = player.id?.match(HOUSE_BOT)?.[1];
  if (level) return t("houseName", { level: levelName(level) });
  const number = player.name.match(GUEST)?.[1];
  return number ? t("guestName", { number }) : player.name;
}

/** The values for a text with a `{name}` gap. @param {Named} player */
export const naming = (player) => ({ name: nameOf(player) });

/**
 * The server's spelling of a name that was typed as `nameOf` shows it.
 * @param {string} typed
 */
export function storedName(typed) {
  const name = typed.trim();
  const number = name.match(/\d+$/)?.[0];
  const isGuest = number && name.toLowerCase() === t("guestName", { number }).toLowerCase();
  return isGuest ? `Guest-${number}` : name;
}
