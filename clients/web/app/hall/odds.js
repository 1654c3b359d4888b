// What evens out a match between unequal friends. It is folded away for those who want none of it.
import { clockName, handicapsOf } from "../core/games.js";
import { duration, MINUTE, SECOND, t } from "../core/text.js";
import { Choice, checkbox, Select } from "../ui/controls.js";
import { div, p, span } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { clockOf, daysAMove, numberFields, withIncrement } from "./clocks.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {{game: string, variant: string, position?: string}} Start */

const MOVE_LIMITS = [30 * SECOND, MINUTE, 3 * MINUTE];

/** @param {Start} start */
const handicapNames = (start) => (start.position ? [] : handicapsOf(start).map(({ name }) => name));

/**
 * The choices that fit this game and clock, as fields of `create`.
 * @param {Choices} choices
 * @param {Start} start
 */
export function oddsOf(choices, start) {
  const clock = clockOf(choices);
  const own = clock?.per_move_ms
    ? daysAMove(choices.ownDays)
    : withIncrement(choices.ownMinutes, choices.ownSeconds);
  const differs = clock && choices.ownClock && JSON.stringify(own) !== JSON.stringify(clock);
  return {
    creator_clock: differs ? own : undefined,
    move_limit_ms: (clock?.initial_ms && Number(choices.moveLimit)) || undefined,
    handicap: handicapNames(start).find((name) => name === choices.handicap),
  };
}

/** @param {{choices: Choices, change: import("./choices.js").Change, start: Start}} props */
export function Odds({ choices, change, start }) {
  const odds = oddsOf(choices, start);
  // What is remembered from last time must not apply unseen.
  const [open] = useState(Object.values(odds).some(Boolean));
  const clock = clockOf(choices);
  const names = handicapNames(start);

  /**
   * @param {"handicapSeat" | "moveLimit"} name
   * @param {string} label
   * @param {string[][]} options
   */
  const choice = (name, label, options) =>
    h(Choice, { label, options, value: choices[name], onChange: (picked) => change({ [name]: picked }) });

  const handicap = names.length > 0 && [
    div(
      "",
      span("label", t("handicap")),
      h(Select, {
        label: t("handicap"),
        options: [["", t("noHandicap")], ...names.map((name) => [name, t(`handicap.${name}`)])],
        value: odds.handicap ?? "",
        onChange: (picked) => change({ handicap: picked }),
      }),
    ),
    odds.handicap &&
      choice("handicapSeat", t("whoGives"), [
        ["first", t("iGive")],
        ["second", t("iReceive")],
      ]),
  ];
  const ownClock = clock && [
    checkbox(t("ownClock"), {
      checked: choices.ownClock,
      onChange: (event) => change({ ownClock: event.currentTarget.checked }),
    }),
    choices.ownClock && [
      numberFields(
        choices,
        change,
        clock.per_move_ms
          ? { ownDays: t("ownDays") }
          : { ownMinutes: t("ownMinutes"), ownSeconds: t("ownSeconds") },
      ),
      p("hint", t("opponentKeeps", { clock: clockName(clock) })),
    ],
  ];
  const moveLimit = clock?.initial_ms
    ? choice("moveLimit", t("moveLimit"), [
        ["0", t("noLimit")],
        ...MOVE_LIMITS.map((ms) => [String(ms), duration(ms)]),
      ])
    : p("hint", t(clock ? "limitNeedsMinutes" : "oddsNeedClock"));
  return h("details", { open }, h("summary", null, t("odds")), div("stack", handicap, ownClock, moveLimit));
}
