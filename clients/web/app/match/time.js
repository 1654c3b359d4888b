// Reading a match's clocks, apart from how they look.
import { store } from "../core/store.js";
import { DAY, duration, HOUR, MINUTE, SECOND } from "../core/text.js";

/** When each state was first shown without a connection. @type {WeakMap<object, number>} */
const cutOffAt = new WeakMap();

/**
 * Only time that has passed here counts, never the device's date. It stands still in an outage,
 * since the server may be down, and then charges nobody.
 * @param {{receivedAt: number}} match
 */
export function sinceState(match) {
  if (store.online) cutOffAt.delete(match);
  else if (!cutOffAt.has(match)) cutOffAt.set(match, performance.now());
  return (cutOffAt.get(match) ?? performance.now()) - match.receivedAt;
}

/** @param {number} ms */
export function clockFace(ms) {
  if (ms >= DAY) return duration(ms);
  const pad = (/** @type {number} */ value) => String(Math.floor(value)).padStart(2, "0");
  const seconds = pad((ms % MINUTE) / SECOND);
  if (ms >= HOUR) return `${Math.floor(ms / HOUR)}:${pad((ms % HOUR) / MINUTE)}:${seconds}`;
  return `${Math.floor(ms / MINUTE)}:${seconds}${ms < 10 * SECOND ? `.${Math.floor((ms % SECOND) / 100)}` : ""}`;
}

/** @param {Match} match */
export const isCorrespondence = ({ options }) => (options.clock?.per_move_ms ?? 0) >= HOUR;

/** @param {Match} match */
export const hasLiveClock = (match) => Boolean(match.options.clock) && !isCorrespondence(match);
