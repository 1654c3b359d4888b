// The prompts that follow a player to every page: challenges, the seek, their other matches and passing news.
import { howItEnded, kindName, termsOf, verdict } from "../core/games.js";
import { markSeen, matchNews } from "../core/match-news.js";
import { otherSeat } from "../core/matches.js";
import { nameOf, naming } from "../core/names.js";
import { go, route } from "../core/router.js";
import { stopSeek } from "../core/seek.js";
import { request } from "../core/socket.js";
import { store, update } from "../core/store.js";
import { t } from "../core/text.js";
import { isPlaying } from "../core/upgrade.js";
import { h } from "../vendor/preact.js";
import { button, iconButton } from "./controls.js";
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
    text: [
      strong("", t("challengeFrom", naming(from))),
      div("hint", kindName(options), " · ", termsOf(options, "joiner")),
    ],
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
      store.online && span("pulse"),
      strong("", t(store.online ? "seeking" : "seekWaits")),
      div("hint", kindName({ game: seek.game, variant: seek.variant ?? "classic" }), " · ", termsOf(seek)),
    ],
    actions: button(t("cancel"), stopSeek),
  });

/** @param {Match} match */
function matchNotice(match) {
  const { you, result, players } = match;
  const opponent = you && players[otherSeat(you)];
  const game = t(`game.${match.game}`);
  const details = [
    opponent && h("bdi", null, nameOf(opponent)),
    result && verdict(match, result, you),
    result ? howItEnded(match, result) : termsOf(match.options),
  ].filter(Boolean);
  const dismiss = () => markSeen(match);
  return h(Prompt, {
    key: `${match.match}/${match.status}`,
    text: [
      strong(
        "",
        t(result ? "matchEnded" : match.tournament ? "tournamentMatchBegan" : "matchBegan", { game }),
      ),
      div(
        "hint",
        details.map((detail, index) => [index > 0 && " · ", detail]),
      ),
    ],
    actions: [
      link(result ? "button" : "button primary", `m/${match.match}`, t("open")),
      iconButton("close", t("dismiss"), dismiss),
    ],
    onClose: dismiss,
  });
}

/** @param {typeof store.toasts[number]} toast */
const toastNotice = (toast) =>
  h(Prompt, {
    key: toast.text,
    kind: "toast",
    text: toast.text,
    actions: toast.link && link("button", toast.link, t("open")),
    onClose: () => update({ toasts: store.toasts.filter((other) => other !== toast) }),
  });

const upgradeNotice = () =>
  h(Prompt, {
    text: t("upgraded"),
    actions: button(t("reload"), () => location.reload(), { kind: "primary" }),
  });

export function Notices() {
  const lost = !store.online && !store.door && (store.connection > 0 || store.unreachable);
  return [
    h("div", { role: "status" }, lost && div("reconnecting", span("pulse"), t("reconnecting"))),
    store.me && [
      [...store.challenges.values()].slice(0, MOST_OF_A_KIND).map(challengeNotice),
      store.seek && seekNotice(store.seek),
      matchNews()
        .filter(({ match }) => match !== route().id)
        .slice(0, MOST_OF_A_KIND)
        .map(matchNotice),
    ],
    store.stale && store.online && !isPlaying() && upgradeNotice(),
    // An open dialog shows them itself.
    !store.dialog && store.toasts.map(toastNotice),
  ];
}
