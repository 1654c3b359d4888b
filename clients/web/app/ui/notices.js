// The prompts that follow a player to every page: challenges, the seek and passing news.
import { kindName, termsOf } from "../core/games.js";
import { go } from "../core/router.js";
import { stopSeek } from "../core/seek.js";
import { request } from "../core/socket.js";
import { store, update } from "../core/store.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { Prompt } from "./prompts.js";
import { div, link, span, strong } from "./tags.js";

/** More of one kind would fill a phone. The rest wait their turn. */
const MOST_OF_A_KIND = 2;

/** @param {Wire.ChallengeMessage} challenge */
function challengeNotice({ match, from, options }) {
  async function accept() {
    await request({ type: "join", match });
    go(`m/${match}`);
  }
  return h(Prompt, {
    key: match,
    text: [strong("", t("challengeFrom", from)), div("hint", kindName(options), " · ", termsOf(options))],
    actions: [
      button(t("accept"), accept, { kind: "primary" }),
      button(t("decline"), () => request({ type: "decline", match, what: "challenge" })),
    ],
  });
}

/** @param {Wire.SeekRequest} seek */
const seekNotice = (seek) =>
  h(Prompt, {
    text: [
      span("pulse"),
      strong("", t("seeking")),
      div("hint", kindName({ game: seek.game, variant: seek.variant ?? "classic" }), " · ", termsOf(seek)),
    ],
    actions: button(t("cancel"), stopSeek),
  });

/** @param {typeof store.toasts[number]} toast */
const toastNotice = (toast) =>
  h(Prompt, {
    key: toast.text,
    kind: "toast",
    text: toast.text,
    actions: toast.link && link("button", toast.link, t("open")),
    onClose: () => update({ toasts: store.toasts.filter((other) => other !== toast) }),
  });

export function Notices() {
  const lost = !store.online && !store.door && (store.connection > 0 || store.unreachable);
  return [
    h("div", { role: "status" }, lost && div("reconnecting", span("pulse"), t("reconnecting"))),
    store.me && [
      [...store.challenges.values()].slice(0, MOST_OF_A_KIND).map(challengeNotice),
      store.seek && seekNotice(store.seek),
    ],
    // An open dialog shows them itself.
    !store.dialog && store.toasts.map(toastNotice),
  ];
}
