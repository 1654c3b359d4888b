// The reader's matches in a tournament, and opening the next one for them.
import { isNews } from "../core/match-news.js";
import { myMatches } from "../core/matches.js";
import { go } from "../core/router.js";
import { store } from "../core/store.js";
import { isLive } from "../hall/away.js";
import { useEffect } from "../vendor/hooks.js";
import { isLeague } from "./results.js";

/** @param {string} tournament */
export const ownMatches = (tournament) => myMatches().filter((match) => match.tournament === tournament);

/**
 * Opens a match that this browser has not shown yet, so coming back from it does not open it again.
 * A hidden tab leaves it alone, since the tab in sight would then not tell of it.
 * @param {string} tournament
 * @param {{ready: boolean, replace?: boolean, contest: Contest | null}} when
 */
export function useNextMatch(tournament, { ready, replace = false, contest }) {
  // A league's games begin all at once, and none of them is the next.
  const inRounds = contest && !isLeague(contest.options);
  const next = ownMatches(tournament).find(
    (match) => isNews(match) && (inRounds || isLive(match.options.clock)),
  );
  const due = ready && store.online && !document.hidden ? next?.match : undefined;
  useEffect(() => {
    if (due) go(`m/${due}`, { replace });
  }, [due]);
}
