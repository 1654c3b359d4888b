// A match under a live clock begins at once, and is aborted if its first moves do not come.
import { naming } from "../core/names.js";
import { HOUR, t } from "../core/text.js";
import { h } from "../vendor/preact.js";

/** @param {Wire.TimeControl | null | undefined} clock */
export const isLive = (clock) => Boolean(clock) && (clock?.per_move_ms ?? 0) < HOUR;

/**
 * For someone who is about to take the free seat.
 * @param {Wire.Player | null | undefined} creator
 * @param {Wire.Options} options
 */
export const awayWarning = (creator, { clock }) =>
  creator?.online === false && isLive(clock)
    ? h("p", { class: "warning", role: "alert" }, t("creatorAway", naming(creator)))
    : null;
