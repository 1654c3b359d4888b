// A guest has no password, so only this browser leads to what they have.
import { awaitsMe, myMatches } from "../core/matches.js";
import { naming } from "../core/names.js";
import { publicAddress, route } from "../core/router.js";
import { request } from "../core/socket.js";
import { recall, remember } from "../core/storage.js";
import { changed, isMe, store } from "../core/store.js";
import { t } from "../core/text.js";
import { isLive } from "../hall/away.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { confirmThen } from "./dialog.js";
import { Prompt } from "./prompts.js";
import { CopyField } from "./share.js";
import { div, li, link, p, ul } from "./tags.js";

/** Makes any browser this player. @param {Wire.WelcomeMessage} me */
export const privateLink = ({ token }) => publicAddress(`account#${token}`);

/** @param {Wire.WelcomeMessage} me */
async function belongings({ admin }) {
  const { lobbies } = await request({ type: "lobbies" });
  const names = lobbies?.filter(({ owner }) => isMe(owner)).map(({ name }) => name) ?? [];
  const count = myMatches().length;
  return [
    count > 0 && t("behindMatches", { count }),
    admin && t("behindHost"),
    names.length > 0 && t("behindLobbies", { names }),
  ].filter(Boolean);
}

/**
 * Asks first, if a guest would lose anything by it.
 * @param {() => Promise<unknown>} change makes this browser another player
 */
export async function changePlayer(change) {
  const { me } = store;
  const behind = me && !me.registered ? await belongings(me) : [];
  if (!me || !behind.length) return change();
  confirmThen({
    title: t("leaveGuest"),
    text: t("leaveGuestText", naming(me.player)),
    fields: [
      ul(
        "warning",
        behind.map((text) => li("", text)),
      ),
      div(
        "stack tight",
        p("", t("keepGuest")),
        h(CopyField, { label: t("carryLink"), text: privateLink(me), kind: "" }),
        link("button", "account", t("registerGuest")),
      ),
    ],
    action: change,
  });
}

/** Whether it may outlast what a browser keeps. @param {Match} match */
export const isLong = ({ you, result, options }) =>
  Boolean(you) && !result && !isLive(options.clock) && !options.opponent?.house;

/** @param {Match[]} matches */
export const guestAdvice = (matches) =>
  !store.me?.registered &&
  matches.some(isLong) &&
  p("hint", t("guestAdvice"), " ", link("", "account", t("createAccount")));

/** A guest is advised once, in a correspondence match, while they have nothing else to do. @param {Match} match */
export const needsAdvice = (match) =>
  Boolean(store.me && !store.me.registered && recall("advised", "") !== store.me.player.id) &&
  Boolean(match.clock && match.ply > 0 && isLong(match) && !awaitsMe(match));

export function GuestPrompt() {
  const { me } = store;
  const match = store.matches.get(route().id);
  if (!match || !needsAdvice(match)) return null;
  function dismiss() {
    remember("advised", me?.player.id);
    changed();
  }
  return h(Prompt, {
    text: t("guestAdvice"),
    actions: [link("button primary", "account", t("createAccount")), button(t("notNow"), dismiss)],
    onClose: dismiss,
  });
}
