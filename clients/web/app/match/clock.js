// A player's clock, the limit for their move, and time as a gift.
import { request } from "../core/socket.js";
import { playSound } from "../core/sound.js";
import { store, toast } from "../core/store.js";
import { DAY, duration, HOUR, MINUTE, SECOND, t } from "../core/text.js";
import { iconButton } from "../ui/controls.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { classes, div, span } from "../ui/tags.js";
import { useEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { clockFace, isCorrespondence, sinceState } from "./time.js";

/** A late state also seems to bring time, but not this much. */
const LEAST_GIFT_MS = 5 * SECOND;

/**
 * @param {number} left
 * @param {number} allowance
 */
const isLow = (left, allowance) =>
  left < Math.min(Math.max(allowance / 8, 10 * SECOND), MINUTE, allowance / 2);

/**
 * @param {Match} match
 * @param {number} allowance the receiver's
 */
function giveButton(match, allowance) {
  const ms = isCorrespondence(match) ? (allowance >= DAY ? DAY : HOUR) : 15 * SECOND;
  const give = () => request({ type: "give_time", match: match.match, ms });
  return iconButton("plus", t("giveTime", { time: duration(ms) }), give, { kind: "give" });
}

/** The server sends only the larger clock, which would be easy to miss. @param {Match} match */
export function useGiftNotice(match) {
  const seen = useRef({ match, connection: store.connection });
  useEffect(() => {
    const { match: before, connection } = seen.current;
    seen.current = { match, connection: store.connection };
    const { you, clock, step, rev, result } = match;
    if (!you || !clock || !before.clock || result || step !== before.step || rev === before.rev) return;
    if (!store.online || connection !== store.connection) return;
    const spent = before.clock.running === you ? match.receivedAt - before.receivedAt : 0;
    if (clock[you] - (before.clock[you] - spent) >= LEAST_GIFT_MS) toast(t("timeGiven"));
  }, [match, store.connection]);
}

/** @param {{match: Match, clock: Wire.Clock, seat: Seat}} props */
export function Clock({ match, clock, seat }) {
  const { options, game_clock: wholeGame, you, result } = match;
  const control = options.clocks?.[seat] ?? options.clock;
  const allowance = control?.initial_ms ?? control?.per_move_ms ?? 0;
  const spent = clock.running === seat ? sinceState(match) : 0;
  const [left, forMove] = [(wholeGame ?? clock)[seat], clock[seat]].map((ms) => Math.max(0, ms - spent));
  const running = clock.running === seat && store.online;
  const low = !result && isLow(left, allowance);
  const lowForMove = clock.running === seat && isLow(forMove, options.move_limit_ms ?? 0);
  const warn = (low || lowForMove) && seat === you;
  const [, redraw] = useRedraw();
  useInterval(redraw, running ? (forMove < HOUR ? 100 : 500) : null);
  useEffect(() => {
    if (warn) playSound("lowTime");
  }, [warn]);

  const mayGive = you && you !== seat && match.status === "playing" && !match.tournament;
  return div(
    "clocks",
    mayGive && giveButton(match, allowance),
    wholeGame &&
      h(
        "span",
        { class: classes("move-limit", running && "running", lowForMove && "low"), role: "timer" },
        span("", t("thisMove")),
        " ",
        clockFace(forMove),
      ),
    h(
      "span",
      {
        class: classes("clock", running && "running", low && "low"),
        role: "timer",
        style: { "--left": Math.min(left / allowance, 1).toFixed(3) },
      },
      clockFace(left),
    ),
    h("span", { class: "spoken", "aria-live": "assertive" }, warn && t("lowTime")),
  );
}
