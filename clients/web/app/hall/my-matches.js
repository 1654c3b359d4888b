// The player's unfinished matches, and their latest results.
import { getRecords } from "../core/api.js";
import { awaitsMe, myMatches, otherSeat, timeAllowed } from "../core/matches.js";
import { recall, remember } from "../core/storage.js";
import { store } from "../core/store.js";
import { DAY, duration, HOUR, MINUTE, SECOND, t } from "../core/text.js";
import { clockFace, sinceState } from "../match/time.js";
import { NotifyLine } from "../push/lazy.js";
import { button } from "../ui/controls.js";
import { guestAdvice, isLong } from "../ui/guest.js";
import { useInterval, useLoaded, useRedraw } from "../ui/hooks.js";
import { list, row } from "../ui/list.js";
import { plainName } from "../ui/player.js";
import { card, classes, div, link, span } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { matchRow, outcomeLabel, outcomeOf, seatOf } from "./match-row.js";

/** More would push the games off a phone's second screen too. */
const SHOWN_AT_FIRST = 6;
const RESULTS_SHOWN = 4;

/** Never more than is really left. @param {number} ms */
function roughly(ms) {
  if (ms < HOUR) return clockFace(Math.floor(ms / SECOND) * SECOND).replace(/\.0$/, "");
  const step = ms >= DAY ? DAY / 10 : ms >= 2 * HOUR ? HOUR : MINUTE;
  return duration(Math.floor(ms / step) * step);
}

/** @param {{match: Match, allowed: number}} props */
function TimeLeft({ match, allowed }) {
  const left = Math.max(0, allowed - sinceState(match));
  const [, redraw] = useRedraw();
  useInterval(redraw, left < 2 * HOUR ? SECOND / 2 : MINUTE);
  const perMove = match.options.clock?.per_move_ms ?? 0;
  const short = awaitsMe(match) && left < Math.max(perMove / 5, MINUTE);
  return span(classes("time-left", short && "short"), t("timeLeft", { time: roughly(left) }));
}

/** @param {Match} match */
function myMatch(match) {
  const you = match.you ?? "first";
  const due = awaitsMe(match);
  const state = due ? t("yourTurn") : t(match.players[otherSeat(you)] ? "theirTurn" : "waitingForOpponent");
  const allowed = timeAllowed(match);
  return matchRow(
    match,
    you,
    classes("my-match", due && "due-now"),
    div("standing", span("state", state), " ", allowed !== null && h(TimeLeft, { match, allowed })),
    Object.entries(match.offers).map(([what, seat]) =>
      seat === you
        ? div("hint", t(`offer.${what}.sent`))
        : seat && div("offered", t(`offer.${what}.received`)),
    ),
  );
}

/**
 * The last answer stands in until the next comes, so that the hall does not shift under a finger.
 * @returns {Wire.Record[]}
 */
export function useRecentResults() {
  const player = store.me?.player.id;
  useLoaded(async () => {
    if (!store.online) return;
    const query = `finished=true&brief=true&limit=${RESULTS_SHOWN}`;
    const { records } = await getRecords(`api/players/${player}/matches?${query}`);
    remember("results", { player, records });
  }, [player, store.online, myMatches().length]);
  const kept = recall("results", { player, records: [] });
  return kept.player === player ? kept.records : [];
}

/** @param {Wire.Record} record */
function recentResult(record) {
  const seat = seatOf(record, store.me?.player ?? { id: "" });
  const outcome = record.result ? outcomeOf(record.result, seat) : "drawn";
  return row(
    String(record.match),
    "",
    link(
      "recent",
      `m/${record.match}`,
      outcomeLabel(outcome),
      " ",
      plainName(record.players[otherSeat(seat)]),
      " ",
      span("hint", t(`game.${record.game}`)),
    ),
  );
}

/** @param {{results: Wire.Record[]}} props */
export function MyMatches({ results }) {
  const matches = myMatches();
  const [all, showAll] = useState(false);
  if (!matches.length && !results.length) return null;
  const shown = all ? matches : matches.slice(0, SHOWN_AT_FIRST);
  return card(
    t("myMatches"),
    list("my-matches", shown.map(myMatch)),
    shown.length < matches.length &&
      button(t("showAllMatches", { count: matches.length }), () => showAll(true), { kind: "small" }),
    results.length > 0 &&
      div("recents", h("h3", { class: "label" }, t("recentResults")), list("", results.map(recentResult))),
    guestAdvice(matches),
    matches.some(isLong) && h(NotifyLine, { about: "turn" }),
  );
}
