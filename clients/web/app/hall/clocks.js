// The clock of a new match.
import { clockName } from "../core/games.js";
import { DAY, duration, MINUTE, SECOND, t } from "../core/text.js";
import { Choice, field } from "../ui/controls.js";
import { div, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("./choices.js").Change} Change */

/**
 * @param {number | string} minutes
 * @param {number | string} seconds
 */
export const withIncrement = (minutes, seconds) => ({
  initial_ms: Math.round(Number(minutes) * MINUTE),
  increment_ms: Math.round(Number(seconds) * SECOND),
});

/** @param {number | string} days */
export const daysAMove = (days) => ({ per_move_ms: Math.round(Number(days) * DAY) });

/** @type {Record<string, Wire.TimeControl | undefined>} */
const CLOCKS = {
  none: undefined,
  blitz: withIncrement(3, 2),
  rapid: withIncrement(10, 5),
  slow: withIncrement(30, 20),
  days: daysAMove(3),
};

/**
 * @param {Choices} choices
 * @returns {Wire.TimeControl | undefined}
 */
export function clockOf({ clock, minutes, seconds, days }) {
  if (clock !== "custom") return CLOCKS[clock];
  return Number(days) > 0 ? daysAMove(days) : withIncrement(minutes, seconds);
}

/**
 * A row of numbers.
 * @param {Choices} choices
 * @param {Change} change
 * @param {Partial<Record<keyof Choices, string>>} labels
 */
export const numberFields = (choices, change, labels) =>
  div(
    "row fields",
    Object.entries(labels).map(([name, label]) =>
      field(label, {
        key: name,
        type: "number",
        min: 0,
        step: "any",
        inputMode: "decimal",
        defaultValue: Reflect.get(choices, name),
        onInput: (event) => change({ [name]: event.currentTarget.value }),
      }),
    ),
  );

/** @param {Wire.TimeControl | undefined} clock */
const clockHelp = (clock) =>
  clock?.initial_ms
    ? t("clockHelp", { minutes: duration(clock.initial_ms), seconds: duration(clock.increment_ms ?? 0) })
    : null;

/**
 * @param {Choices} choices
 * @param {Change} change
 * @param {string[]} [without] the clocks not to offer
 */
export const clockFields = (choices, change, without = []) => [
  div(
    "",
    h(Choice, {
      label: t("clock"),
      options: [
        ...Object.entries(CLOCKS)
          .filter(([name]) => !without.includes(name))
          .map(([name, clock]) => [name, clockName(clock)]),
        ["custom", t("customClock")],
      ],
      value: choices.clock,
      onChange: (clock) => change({ clock }),
    }),
    p("hint note", clockHelp(CLOCKS[choices.clock])),
  ),
  choices.clock === "custom" &&
    numberFields(choices, change, {
      minutes: t("minutes"),
      seconds: t("increment"),
      days: t("orDaysPerMove"),
    }),
];
