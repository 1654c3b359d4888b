// A knock-out, drawn from left to right.
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { plainName } from "../ui/player.js";
import { classes, div, li, p, span } from "../ui/tags.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { scoreLink } from "./crosstable.js";
import { bracketOf, pointsOf } from "./results.js";
import { roundName } from "./words.js";

/**
 * @param {Contest} contest
 * @param {Tie} tie
 */
function tieBox({ playerOf, standingOf }, { players, games, winner }) {
  const isBye = games.length > 0 && !games[0].second;
  const lines = players.map((id) => {
    if (!id) return div("contender", span("seed"), span("hint", isBye ? t("bye") : "…"));
    return div(
      classes("contender", winner && (id === winner ? "winner" : "out"), isMe({ id }) && "mine"),
      span("seed", standingOf(id)?.seed),
      plainName(playerOf(id)),
      id === winner && span("spoken", t("goesOn")),
      !isBye && games.map((game) => scoreLink(game, pointsOf(game, id))),
    );
  });
  return li("", div("tie", lines));
}

/** @param {{contest: Contest, mostRounds: number}} props a larger bracket is drawn from a later round on */
export function Bracket({ contest, mostRounds }) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const rounds = bracketOf(contest);
  const skipped = Math.max(0, rounds.length - mostRounds);
  useLayoutEffect(() => {
    const current = frame.current?.querySelector(".current");
    if (current instanceof HTMLElement)
      frame.current?.scrollTo(current.offsetLeft - current.offsetWidth / 2, 0);
  }, [contest.round]);
  const columns = rounds.slice(skipped).map((ties, index) => {
    const round = skipped + index + 1;
    return div(
      classes("bracket-round", round === contest.round && "current"),
      h("h3", { class: "label" }, roundName({ ...contest, total_rounds: rounds.length }, round)),
      h(
        "ol",
        null,
        ties.map((tie) => tieBox(contest, tie)),
      ),
    );
  });
  return [
    skipped > 0 && p("hint", t("bracketFrom", { round: skipped + 1 })),
    h(
      "div",
      { class: "sideways bracket", role: "region", "aria-label": t("bracket"), tabIndex: 0, ref: frame },
      columns,
    ),
  ];
}
