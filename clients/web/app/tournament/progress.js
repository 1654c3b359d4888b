// How far a tournament has come, at the head of its page.
import { t } from "../core/text.js";
import { div } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { isLeague } from "./results.js";
import { Countdown, roundName, roundOf } from "./words.js";

/** @param {Contest} contest */
function stageOf(contest) {
  const { status, cancelled, paused, options, round, total_rounds } = contest;
  if (cancelled || status !== "running") return t(`stage.${cancelled ? "cancelled" : status}`);
  if (paused) return t("stage.paused");
  if (options.format === "arena" || isLeague(options) || !round) return t("stage.running");
  return options.format === "knockout" ? roundName(contest, round) : roundOf(round, total_rounds);
}

/** @param {Contest} contest */
export const progress = (contest) =>
  div(
    `progress ${contest.paused ? "paused" : contest.status}`,
    h("strong", { role: "status" }, stageOf(contest)),
    h(Countdown, { contest }),
  );
