// Which puzzles there are, and the way to the next one.
import { getJson } from "../core/api.js";
import { variantName } from "../core/games.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";

/** @typedef {{game: string, variant: string}} Kind */

/** @returns {Kind[]} */
export const puzzleKinds = () =>
  store.games.flatMap(({ game, variants }) =>
    variants.filter(({ puzzles }) => puzzles).map(({ name }) => ({ game, variant: name })),
  );

/**
 * What the lists of games and of variants need. A game with one variant has no second list.
 * @param {Kind} kind
 * @param {(kind: Kind) => void} onChange
 * @returns {import("../ui/controls.js").ChoiceProps[]}
 */
export function kindChoices({ game, variant }, onChange) {
  const kinds = puzzleKinds();
  const within = (/** @type {string} */ name) => kinds.filter((kind) => kind.game === name);
  const games = {
    label: t("game"),
    options: [...new Set(kinds.map((kind) => kind.game))].map((name) => [name, t(`game.${name}`)]),
    value: game,
    onChange: (/** @type {string} */ picked) => onChange(within(picked)[0]),
  };
  const variants = {
    label: t("variant"),
    options: within(game).map((kind) => [kind.variant, variantName(kind)]),
    value: variant,
    onChange: (/** @type {string} */ picked) => onChange({ game, variant: picked }),
  };
  return variants.options.length > 1 ? [games, variants] : [games];
}

/**
 * @param {Kind} kind
 * @param {string} [after] the puzzle that is on the board
 * @returns {Promise<Wire.Puzzle>}
 */
export const nextPuzzle = ({ game, variant }, after) =>
  getJson(`api/puzzles/next?${new URLSearchParams({ game, variant, ...(after && { after }) })}`);
