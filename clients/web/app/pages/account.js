import { download } from "../core/api.js";
import { nameOf } from "../core/names.js";
import { localRefusal, reasonOf } from "../core/refusal.js";
import { go, profilePath } from "../core/router.js";
import { enterWith, rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { limit, store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { bareField, button, checkbox, empty, Form, passwordField } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { privateLink } from "../ui/guest.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { registerForm, SignIn } from "../ui/identity.js";
import { list, row } from "../ui/list.js";
import { plainName, playerName } from "../ui/player.js";
import { CopyField, ShareLink } from "../ui/share.js";
import { card, div, h1, link, p, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** @param {Wire.WelcomeMessage} me */
function nameCard({ player }) {
  /** @param {Record<string, string>} fields */
  const save = ({ name }) => rename(name).then(() => toast(t("saved")));
  return card(
    t("yourName"),
    h(
      Form,
      { action: save, submit: t("save"), kind: "", inline: true, clears: true },
      bareField(t("yourName"), {
        name: "name",
        defaultValue: nameOf(player),
        maxLength: limit("name_chars"),
      }),
    ),
  );
}

/** @param {Wire.WelcomeMessage} me */
function carryCard(me) {
  const show = () =>
    openDialog(
      () => t("otherDevice"),
      () => [p("", t("carryWarning")), h(ShareLink, { label: t("carryLink"), url: privateLink(me) })],
    );
  return card(t("otherDevice"), p("hint", t("carryHelp")), button(t("showCarryLink"), show));
}

/** @param {Wire.WelcomeMessage} me */
function passwordCard({ player }) {
  /** @param {Record<string, string>} fields */
  async function change({ password, new_password }) {
    // The change spares only this token, so it must be one that no private link has carried elsewhere.
    await enterWith({ login: { name: player.id, password } }).catch((failure) => {
      throw reasonOf(failure) === "wrong_login" ? localRefusal("wrong_password") : failure;
    });
    await request({ type: "change_password", password, new_password });
    toast(t("passwordChanged"));
  }
  return card(
    t("changePassword"),
    h(
      Form,
      { action: change, submit: t("changePassword"), kind: "", clears: true },
      passwordField(t("currentPassword"), "password", "current"),
      passwordField(t("newPassword"), "new_password", "new"),
    ),
  );
}

/**
 * @param {Wire.Player[]} bots
 * @param {() => void} reload
 */
function botsCard(bots, reload) {
  /** @param {Record<string, string>} fields */
  async function create({ name }) {
    const { token } = await request({ type: "create_bot_token", name });
    reload();
    openDialog(
      () => t("botToken"),
      () => [p("", t("botTokenHelp")), h(CopyField, { label: t("botToken"), text: token ?? "" })],
    );
  }
  const rows = bots.map((bot) => {
    const action = () => request({ type: "revoke_bot_token", player: bot.id }).then(reload);
    const revoke = () => confirmThen({ title: t("revoke"), text: t("confirmRevokeBot", bot), action });
    return row(bot.id, "row", playerName(bot), span("grow"), button(t("revoke"), revoke, { kind: "small" }));
  });
  return card(
    t("yourBots"),
    list("rows", rows, p("hint", t("botsHelp"))),
    h(
      Form,
      { action: create, submit: t("makeToken"), kind: "", inline: true, clears: true },
      bareField(t("botName"), { name: "name", maxLength: limit("name_chars") }),
    ),
  );
}

/**
 * @param {Wire.Player[]} blocked
 * @param {() => void} reload
 */
function blockedCard(blocked, reload) {
  const rows = blocked.map((player) => {
    const unblock = () => request({ type: "unblock", player: player.id }).then(reload);
    return row(
      player.id,
      "row",
      playerName(player),
      span("grow"),
      button(t("unblock"), unblock, { kind: "small" }),
    );
  });
  return card(t("blockedPlayers"), list("rows", rows, empty(t("noBlocked"))));
}

/** @param {Wire.WelcomeMessage} me */
function dataCard({ registered }) {
  /** @param {Wire.Request} message */
  const leave = (message) => request(message).then(() => go("./"));
  async function erase() {
    const { account } = await request({ type: "account" });
    confirmThen({
      title: t("deleteAccount"),
      text: t("confirmDelete"),
      fields: [
        account?.only_admin && [p("warning", t("onlyHost")), checkbox(t("leaveNoHost"), { required: true })],
        account?.registered && passwordField(t("password"), "password", "current"),
      ],
      action: ({ password }) => leave({ type: "delete_account", password }),
    });
  }
  return card(
    t("yourData"),
    div(
      "buttons",
      registered && [
        button(t("signOut"), () => leave({ type: "sign_out" })),
        button(t("signOutEverywhere"), () => leave({ type: "sign_out", everywhere: true })),
      ],
      button(t("exportData"), () => download("api/account/export", "boardhall-account.json"), {
        icon: "download",
      }),
      button(t("deleteAccount"), erase, { kind: "danger" }),
    ),
  );
}

export default function AccountPage() {
  const { me } = store;
  const { value, reload } = useLoaded(() => request({ type: "account" }), [store.connection]);
  useTitle(t("account"));
  if (!me) return null;
  const { bots = [], blocked = [] } = value?.account ?? {};
  const identity = me.registered
    ? [passwordCard(me), botsCard(bots, reload)]
    : [
        card(t("createAccount"), p("hint", t("accountHelp")), registerForm()),
        card(t("haveAccount"), h(SignIn, null)),
      ];
  return div(
    "page slim",
    div(
      "hero row",
      div("grow", h1("", plainName(me.player)), p("", t(me.registered ? "account" : "guest"))),
      link("button", profilePath(me.player), t("profile")),
    ),
    div(
      "columns even",
      div("stack", nameCard(me), identity),
      div("stack", carryCard(me), blockedCard(blocked, reload), dataCard(me)),
    ),
  );
}
