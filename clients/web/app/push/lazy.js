// The offers of notifications, fetched only when one is due. If that fails, none is made.
import { awaitsMe, otherSeat } from "../core/matches.js";
import { recall } from "../core/storage.js";
import { loadTexts } from "../core/text.js";
import { isLong, needsAdvice } from "../ui/guest.js";
import { useLazy } from "../ui/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {boolean} due */
const useOffers = (due) =>
  useLazy(due && !recall("push", null), () => Promise.all([import("./offer.js"), loadTexts("push")])).module;

/** @param {{about: "turn" | "begun"}} props */
export function NotifyLine(props) {
  const offers = useOffers(true);
  return offers && h(offers.NotifyLine, props);
}

/** Asks once the player has moved and the answer may take long. @param {{match: Match}} props */
export function NotifyPrompt({ match }) {
  const { you, history, clock, players } = match;
  const moved = history.some(({ seat }) => seat === you) && !awaitsMe(match);
  const slow = Boolean(clock || (you && players[otherSeat(you)]?.online === false));
  // One question at a time.
  const offers = useOffers(moved && slow && isLong(match) && !needsAdvice(match));
  return offers && h(offers.NotifyPrompt, null);
}
