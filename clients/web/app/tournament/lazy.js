// What a match's page needs of its tournament, fetched only if it has one.
import { loadStyles } from "../core/styles.js";
import { loadTexts } from "../core/text.js";
import { useLazy } from "../ui/hooks.js";
import { h } from "../vendor/preact.js";

const load = () =>
  Promise.all([import("./at-the-board.js"), loadTexts("tournament"), loadStyles("tournament")]);

/** It holds its place from the start, so that the board does not shift. @param {Match} match */
export function useTournamentLine(match) {
  const { tournament } = match;
  const { module } = useLazy(Boolean(tournament), load);
  return tournament && (module ? h(module.TournamentLine, { match, tournament }) : "\u00a0");
}
