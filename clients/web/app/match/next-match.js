// Leads through the matches that wait for the player.
import { awaitsMe, myMatches } from "../core/matches.js";
import { t } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { div, link, p } from "../ui/tags.js";
import { hasLiveClock } from "./time.js";

/**
 * When the player's time runs out. Unlike the time left, it keeps the matches in one order.
 * @param {Match} match
 */
function dueAt({ clock, deadline, you, receivedAt }) {
  const left = you && clock?.running === you ? clock[you] : deadline?.in_ms;
  return left === undefined ? Number.MAX_VALUE : receivedAt + left;
}

/**
 * Leads to the most urgent match. From one that still waits, it leads on round the ring.
 * @param {Match} match
 */
export function nextMatch(match) {
  if (hasLiveClock(match) && !match.result) return null;
  const due = myMatches()
    .filter(awaitsMe)
    .sort((a, b) => dueAt(a) - dueAt(b) || a.match.localeCompare(b.match));
  const here = due.findIndex((other) => other.match === match.match);
  const count = due.length - Number(here >= 0);
  if (!count) return null;
  const next = link(
    "button small primary",
    `m/${due[(here + 1) % due.length].match}`,
    t("nextMatch"),
    icon("next"),
  );
  return div("status-row onward", p("grow", t("othersDue", { count })), next);
}
