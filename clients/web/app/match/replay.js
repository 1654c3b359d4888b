// A finished match on the study board.
import { useDraft, useStudy } from "../study/use-study.js";
import { resultBanner } from "../table/table.js";
import { classes, div } from "../ui/tags.js";

/** @typedef {import("../table/table.js").TableProps} TableProps */

/**
 * @param {Match} match
 * @param {TableProps} table the match's own
 * @returns {TableProps}
 */
export function useReplay(match, table) {
  const { game, variant, start, history, players, result, you } = match;
  const { design, ply, flipped, beside, terms, context, children } = table;
  const record = { game, variant, start, history, players, result };
  const source = { key: `m/${match.match}`, match: match.match, you, record, ply, flipped };
  const { table: study, isAtEnd } = useStudy(useDraft(source), design, { actions: table.actions, children });
  const banner = result && resultBanner(match, result, you);
  return {
    ...study,
    players,
    beside,
    terms,
    context,
    status: [div(classes(!isAtEnd && "elsewhere"), banner)],
    ...(isAtEnd && { turn: null, turnLine: null }),
  };
}
