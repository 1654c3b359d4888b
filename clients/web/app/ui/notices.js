// What floats above every page: the state of the connection, challenges, the seek and toasts.

import { kindName, termsOf } from "../core/games.js";
import { stopSeek } from "../core/lobby.js";
import { go } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { div, link, span, strong } from "./tags.js";

/** @param {Wire.ChallengeMessage} challenge */
function challengeNotice({ match, from, options }) {
  async function accept() {
    await request({ type: "join", match });
    go(`m/${match}`);
  }
  return div(
    "notice",
    div(
      "grow",
      strong("", t("challengeFrom", from)),
      div("hint", kindName(options), " · ", termsOf(options)),
    ),
    button(t("accept"), accept, { kind: "primary small" }),
    button(t("decline"), () => request({ type: "decline", match, what: "challenge" }), { kind: "small" }),
  );
}

/** @param {Wire.SeekRequest} seek */
const seekNotice = (seek) =>
  div(
    "notice",
    span("pulse"),
    div(
      "grow",
      strong("", t("seeking")),
      div("hint", kindName({ game: seek.game, variant: seek.variant ?? "classic" }), " · ", termsOf(seek)),
    ),
    button(t("cancel"), stopSeek, { kind: "small" }),
  );

export function Notices() {
  const lost = !store.online && !store.door && (store.connection > 0 || store.unreachable);
  return h(
    "div",
    { class: "notices", role: "status" },
    lost && div("reconnecting", span("pulse"), t("reconnecting")),
    [...store.challenges.values()].slice(0, 3).map(challengeNotice),
    store.seek && seekNotice(store.seek),
    store.toasts.map((toast) =>
      div(
        "notice toast",
        span("grow", toast.text),
        toast.link && link("button small", toast.link, t("open")),
      ),
    ),
  );
}
