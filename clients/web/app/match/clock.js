import { playSound } from "../core/sound.js";
import { store } from "../core/store.js";
import { DAY, duration, HOUR, MINUTE, SECOND, t } from "../core/text.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { classes } from "../ui/tags.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** When each state was first shown without a connection. @type {WeakMap<Match, number>} */
const cutOffAt = new WeakMap();

/**
 * Only time that has passed here counts, never the device's date. It stands still in an outage,
 * since the server may be down, and then charges nobody.
 * @param {Match} match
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

/** @param {{match: Match, clock: Wire.Clock, seat: Seat}} props */
export function Clock({ match, clock, seat }) {
  const running = clock.running === seat;
  const left = Math.max(0, clock[seat] - (running ? sinceState(match) : 0));
  const allowance = match.options.clock?.initial_ms ?? match.options.clock?.per_move_ms ?? 0;
  const low = !match.result && left < Math.min(Math.max(allowance / 8, 10 * SECOND), MINUTE, allowance / 2);
  const warn = low && seat === match.you;
  const [, redraw] = useRedraw();
  useInterval(redraw, running && store.online ? 100 : null);
  useEffect(() => {
    if (warn) playSound("lowTime");
  }, [warn]);
  return [
    h(
      "span",
      { class: classes("clock", running && store.online && "running", low && "low"), role: "timer" },
      clockFace(left),
    ),
    h("span", { class: "spoken", "aria-live": "assertive" }, warn && t("lowTime")),
  ];
}
