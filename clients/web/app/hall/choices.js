// What each player of this browser chose last for a new match, and what they play most.
import { recall, revise } from "../core/storage.js";
import { store } from "../core/store.js";

const DEFAULTS = {
  game: "",
  against: "friend",
  level: "2",
  variants: /** @type {Record<string, string>} */ ({}),
  seat: "random",
  rated: false,
  clock: "none",
  minutes: "5",
  seconds: "3",
  days: "",
  ownClock: false,
  ownMinutes: "2",
  ownSeconds: "0",
  ownDays: "1",
  moveLimit: "0",
  handicap: "",
  handicapSeat: "first",
};

/** @typedef {typeof DEFAULTS} Choices */
/** @typedef {(picked: Partial<Choices>) => void} Change */

/** The usual match is the commonest of this many, so that one experiment does not replace it. */
const STARTS_KEPT = 5;

/** @param {string} name */
const mine = (name) => `${name}:${store.me?.player.id}`;

/**
 * @template {Partial<Choices>} Earlier
 * @param {Earlier} earlier
 * @param {Partial<Choices>} later
 */
export const overlay = (earlier, later) => ({
  ...earlier,
  ...later,
  variants: { ...earlier.variants, ...later.variants },
});

/** Without any of their own, a player has any that are kept for the whole browser. */
const stored = () => recall(mine("new-match"), recall("new-match", /** @type {Partial<Choices>} */ ({})));

/** @returns {Choices} */
export const lastChoices = () => overlay({ ...DEFAULTS, game: store.games[0].game }, stored());

/** Only what was changed, since another tab may have chosen other things. @param {Partial<Choices>} changes */
export const keepChoices = (changes) => revise(mine("new-match"), stored(), (held) => overlay(held, changes));

/** @param {Plan} plan */
export const noteStart = (plan) =>
  revise(mine("starts"), /** @type {Plan[]} */ ([]), (plans) => [plan, ...plans].slice(0, STARTS_KEPT));

/** Of equally common ones, the latest. @returns {Plan | undefined} */
export function usualPlan() {
  const plans = recall(mine("starts"), /** @type {Plan[]} */ ([]));
  const texts = plans.map((plan) => JSON.stringify(plan));
  const counts = texts.map((text) => texts.filter((other) => other === text).length);
  return plans[counts.indexOf(Math.max(...counts))];
}
