// Offers notifications where the player is about to wait. The browser asks only after their tap.
import { recall, remember } from "../core/storage.js";
import { changed, toast } from "../core/store.js";
import { DAY, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { Prompt } from "../ui/prompts.js";
import { div, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { chosenKinds, obstacle, turnOn } from "./device.js";
import { whyNot } from "./settings.js";

const ASK_AGAIN_AFTER_MS = 30 * DAY;
/** The obstacles that the player neither chose nor expects. Settings names the others too. */
const WORTH_SAYING = [null, "insecure", "install"];

const isWelcome = () =>
  !chosenKinds() &&
  WORTH_SAYING.includes(obstacle()) &&
  Date.now() - recall("push-declined", 0) > ASK_AGAIN_AFTER_MS;

function decline() {
  remember("push-declined", Date.now());
  changed();
}

const accept = () => turnOn().then(() => toast(t("notificationsOn")));

/** @param {{about: "turn" | "begun"}} props */
export function NotifyLine({ about }) {
  const why = obstacle();
  if (!isWelcome()) return null;
  return div(
    "row notify",
    why
      ? p("hint grow", whyNot(why))
      : button(t(`notifyMe.${about}`), accept, { kind: "small", icon: "bell" }),
    button(t(why ? "dismiss" : "notNow"), decline, { kind: "small quiet" }),
  );
}

export function NotifyPrompt() {
  const why = obstacle();
  if (!isWelcome()) return null;
  return h(Prompt, {
    text: why ? whyNot(why) : t("askToNotify"),
    actions: [
      !why && button(t("notifyMe.now"), accept, { kind: "primary" }),
      button(t(why ? "dismiss" : "notNow"), decline),
    ],
    onClose: decline,
  });
}
