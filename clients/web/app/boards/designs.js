// Loads each game's drawing when it is first needed.
import { useLoaded } from "../ui/hooks.js";

/** @type {Record<string, () => Promise<{design(variant: string): Design}>>} */
const GAMES = {
  draughts: () => import("./draughts.js"),
  morris: () => import("./morris.js"),
  xiangqi: () => import("./xiangqi.js"),
  junqi: () => import("./junqi.js"),
};

export const GAME_NAMES = Object.keys(GAMES);

/** @type {Map<string, Design>} */
const designs = new Map();

/**
 * @param {{game: string, variant: string}} kind
 * @returns {Design | undefined} undefined while it loads
 */
export function useDesign({ game, variant }) {
  const key = `${game}/${variant}`;
  const { failure } = useLoaded(async () => {
    if (!designs.has(key)) designs.set(key, (await GAMES[game]()).design(variant));
  }, [key]);
  if (failure) throw failure;
  return designs.get(key);
}
