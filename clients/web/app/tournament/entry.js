// The reader's own part in a tournament: joining, resting, leaving and coming back.
import { awaitsMe, otherSeat } from "../core/matches.js";
import { naming } from "../core/names.js";
import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { NotifyLine } from "../push/lazy.js";
import { button } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { Entrance } from "../ui/identity.js";
import { classes, div, link, p, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { ownMatches } from "./own-matches.js";
import { isLeague } from "./results.js";

/** @param {string} tournament */
const join = (tournament) => request({ type: "join_tournament", tournament });

/** @param {Contest} contest */
function withdraw({ tournament, status, options }) {
  const leave = () => request({ type: "leave_tournament", tournament });
  if (status === "open" || options.format === "arena") return leave();
  const text = t(options.format === "swiss" ? "confirmWithdraw" : "confirmWithdrawAndLose");
  return confirmThen({ title: t("withdrawEntry"), text, action: leave });
}

/** Everyone who is still in a knock-out shares the first rank. @param {Contest} contest @param {Wire.Standing} standing */
const isKnockedOut = ({ options, status }, { rank }) =>
  options.format === "knockout" && status === "running" && rank > 1;

/** It is there before one joins, or a screen reader would not tell that it worked. @param {...Children} lines */
const news = (...lines) => h("div", { class: "grow", role: "status" }, ...lines);

/** @param {Contest} contest */
function newcomer({ tournament, entry_open, options, status, entrants, most_entrants }) {
  if (status === "finished") return null;
  if (options.open_to === "bots") return p("hint", t("refusal.bots_only"));
  if (!entry_open)
    return p("hint", t(entrants >= most_entrants ? "refusal.tournament_full" : "refusal.entry_closed"));
  const enter = () => join(tournament);
  return div(
    "own-entry joining",
    news(),
    h(Entrance, { submit: t("join"), onNamed: enter, onSignedIn: enter }),
  );
}

/** @param {Match} match */
function matchLink(match) {
  const opponent = match.you && match.players[otherSeat(match.you)];
  const label = t(awaitsMe(match) ? "yourMoveAgainst" : "yourMatchAgainst", naming(opponent));
  return link(classes("button", awaitsMe(match) && "primary"), `m/${match.match}`, span("name", label));
}

/**
 * What an active entrant with no match waits for.
 * @param {Contest} contest
 * @param {Wire.Standing} standing
 */
function outlook(contest, standing) {
  const { status, rounds, round, total_rounds, options } = contest;
  if (status === "open") return t("youAreIn");
  if (rounds[round - 1]?.some(({ first, second }) => first === standing.player.id && !second))
    return t("youHaveBye");
  const isLast = round === total_rounds && options.format !== "arena" && (options.games ?? 1) === 1;
  return t(isLast || isLeague(options) ? "othersFinish" : "nextOpensItself");
}

/**
 * @param {Contest} contest
 * @param {Wire.Standing} standing
 * @returns {{text?: string, actions?: Children}}
 */
function situation(contest, standing) {
  const { tournament, status, options, round, total_rounds } = contest;
  const { state } = standing;
  if (status === "finished") return {};
  if (state === "removed") return { text: t("refusal.entrant_removed") };
  if (isKnockedOut(contest, standing)) return { text: t("knockedOut") };
  if (state !== "active") {
    const label = state === "absent" ? t("iAmBack") : t(state === "resting" ? "playNextRound" : "joinAgain");
    return {
      text: t(`youAre.${state}`),
      actions: button(label, () => join(tournament), { kind: "primary" }),
    };
  }
  const rest = () => request({ type: "leave_tournament", tournament, one_round: true });
  const mayRest = options.format === "swiss" && status === "running" && round < (total_rounds ?? 0);
  const pauses = options.format === "arena" && status === "running";
  return {
    text: ownMatches(tournament).length ? undefined : outlook(contest, standing),
    actions: [
      mayRest && button(t("sitOut"), rest, { kind: "small" }),
      button(t(pauses ? "takeBreak" : "withdrawEntry"), () => withdraw(contest), { kind: "small" }),
    ],
  };
}

/** @param {{contest: Contest, standing: Wire.Standing | null | undefined}} props */
export function OwnEntry({ contest, standing }) {
  if (!standing) return newcomer(contest);
  const { tournament, status, entrants, cancelled, options } = contest;
  if (cancelled) return null;
  const { text, actions } = situation(contest, standing);
  const matches = ownMatches(tournament);
  const ranked = status === "finished" || (status === "running" && options.format !== "knockout");
  return div(
    classes("own-entry", status !== "finished" && standing.state === "absent" && "absent"),
    news(
      ranked && strong("", t("yourPlace", { rank: standing.rank, count: entrants, points: standing.points })),
      text && p("", text),
    ),
    matches.length > 0 && div("buttons own-matches", matches.map(matchLink)),
    actions && div("buttons", actions),
    status === "open" && options.starts_at && h(NotifyLine, { about: "begun" }),
  );
}
