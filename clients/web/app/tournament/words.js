// A tournament's terms and progress, in words.
import { kindName, termsOf } from "../core/games.js";
import { DAY, duration, language, MINUTE, SECOND, t } from "../core/text.js";
import { clockFace, sinceState } from "../match/time.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { fixturesOf, isLeague, isRunning } from "./results.js";

/** @param {Wire.TournamentOptions} options */
export function termsLine(options) {
  const { format, rounds, minutes, games = 1, twice, open_to } = options;
  return [
    isLeague(options) ? t("league") : t(`format.${format}`),
    format === "swiss" && t("roundCount", { count: rounds }),
    format === "arena" && duration((minutes ?? 0) * MINUTE),
    twice && t("twiceRound"),
    games > 1 && t("gameCount", { count: games }),
    kindName(options),
    termsOf(options),
    open_to !== "all" && t(`openTo.${open_to}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Pick<Contest, "options" | "total_rounds">} contest
 * @param {number} round
 */
export function roundName({ options, total_rounds: total }, round) {
  const toGo = options.format === "knockout" && total ? total - round : -1;
  return [t("final"), t("semiFinals"), t("quarterFinals")][toGo] ?? t("roundNumber", { round });
}

/**
 * @param {number} round
 * @param {number | null | undefined} total
 */
export const roundOf = (round, total) =>
  total ? t("roundOf", { round, total }) : t("roundNumber", { round });

/** @param {number | undefined} points */
export const outcomeName = (points) => (points === undefined ? "going" : ["lost", "level", "won"][points]);

/** What is waited for, where no time can be told. @param {Contest} contest */
function awaited(contest) {
  const { status, options, entrants, paused, partial } = contest;
  if (status === "open" && !options.starts_at) return t("startsOnButton");
  if (status === "open") return entrants < 2 ? t("startsWithTwo") : "";
  if (status === "finished") return "";
  if (paused) return t("noNewGames");
  if (options.format === "arena") return t("lastGames");
  const count = partial ? 0 : fixturesOf(contest).filter(isRunning).length;
  return count ? t("gamesRunning", { count }) : "";
}

/** @param {{contest: Contest}} props */
export function Countdown({ contest }) {
  const { status, options, in_ms, paused } = contest;
  const left = in_ms == null ? 0 : in_ms - (paused ? 0 : sinceState(contest));
  const [, redraw] = useRedraw();
  useInterval(redraw, left > 0 && !paused ? SECOND / 4 : null);
  if (left <= 0 || (paused && options.format !== "arena")) return span("awaited", awaited(contest));
  const time =
    left >= DAY ? duration(left) : clockFace(Math.ceil(left / SECOND) * SECOND).replace(/\.0$/, "");
  const words = status === "open" ? t("startsIn") : t(options.format === "arena" ? "endsIn" : "nextRoundIn");
  return h("span", { class: "awaited", role: "timer" }, words, " ", span("countdown", time));
}

/** @param {number} at */
export const dateAndTime = (at) =>
  new Intl.DateTimeFormat(language(), { dateStyle: "full", timeStyle: "short" }).format(at);
