// The outline and the examples of each rules page. The words are in `text/*/rules.js`.
import { draughts } from "./draughts.js";
import { junqi } from "./junqi.js";
import { morris } from "./morris.js";
import { xiangqi } from "./xiangqi.js";

/** @type {Record<string, Rulebook>} */
export const RULEBOOKS = { draughts, morris, xiangqi, junqi };

/**
 * The rules that hold in a variant.
 * @param {{game: string, variant: string}} kind
 */
export const chaptersOf = ({ game, variant }) =>
  Object.entries(RULEBOOKS[game]?.chapters(variant) ?? {})
    .map(([name, rules]) => ({ name, rules: rules.filter(({ only }) => only?.includes(variant) ?? true) }))
    .filter(({ rules }) => rules.length > 0);
