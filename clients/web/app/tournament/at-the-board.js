// The line on a tournament's match: its round, the player's rank, and what comes next.

import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { Prompt } from "../ui/prompts.js";
import { link, span } from "../ui/tags.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useTournament } from "./follow.js";
import { useNextMatch } from "./own-matches.js";
import { Countdown, roundOf } from "./words.js";

/** With no pause between games, this is all the time there is to see how one ended. */
const RESULT_SHOWN_MS = 2500;

/** @param {boolean} over */
function useResultSeen(over) {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const timer = over ? setTimeout(() => setSeen(true), RESULT_SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [over]);
  return seen;
}

/** @param {{match: Match, tournament: string}} props */
export function TournamentLine({ match, tournament }) {
  const { you, result, round } = match;
  const waits = Boolean(you && result);
  const { contest, entry } = useTournament(tournament, { ownOnly: !waits });
  const seen = useResultSeen(waits);
  useNextMatch(tournament, { ready: !you || seen, replace: Boolean(you), contest });

  const standing = you ? entry?.standing : null;
  const running = entry?.status === "running";
  const ended = you && entry?.status === "finished";
  const counts = waits && running && contest?.in_ms && !contest.paused;
  const parts = [
    ended
      ? t(entry.cancelled ? "tournamentCancelled" : "tournamentOver")
      : round
        ? roundOf(round, entry?.total_rounds)
        : t("tournament"),
    standing && !entry?.cancelled && t("placeOf", { rank: standing.rank, count: entry?.entrants }),
  ];
  const back = () => request({ type: "join_tournament", tournament });
  return [
    link(
      "tournament-line",
      `t/${tournament}`,
      icon("trophy"),
      span(
        "name",
        counts
          ? [h(Countdown, { contest }), parts[1] && ` · ${parts[1]}`]
          : parts.filter(Boolean).join(" · "),
      ),
      span("spoken", t("standings")),
      icon("next"),
    ),
    running &&
      standing?.state === "absent" &&
      h(Prompt, {
        kind: "question",
        text: t("youAre.absent"),
        actions: button(t("iAmBack"), back, { kind: "primary" }),
      }),
  ];
}
