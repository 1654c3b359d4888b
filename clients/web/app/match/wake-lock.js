import { useEffect } from "../vendor/hooks.js";
import { hasLiveClock } from "./time.js";

/**
 * Keeps the screen on while a reply can come at any moment: under a live clock, or without a clock
 * while both players are here.
 * @param {Match} match
 */
export function useWakeLock(match) {
  const { options, players, result } = match;
  const together = !options.clock && players.first?.online && players.second?.online;
  useAwake(Boolean(!result && (hasLiveClock(match) || together)));
}

/** @param {boolean} wanted */
export function useAwake(wanted) {
  useEffect(() => {
    if (!wanted) return;
    /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
    let lock;
    // Optional: only a browser that has given a lock gets here.
    const release = () => lock?.then((held) => held?.release());
    // The browser lets go whenever the page is hidden, and may refuse on a low battery.
    function hold() {
      release();
      // Optional: without it, the screen dims as it always does.
      lock = document.hidden ? undefined : navigator.wakeLock?.request("screen").catch(() => undefined);
    }
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      release();
    };
  }, [wanted]);
}
