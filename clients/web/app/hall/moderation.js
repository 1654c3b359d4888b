// What the host can do about the hall, and an owner about their lobby.

import { getJson } from "../core/api.js";
import { publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { isMe, store, toast } from "../core/store.js";
import { date, t } from "../core/text.js";
import {
  bareField,
  button,
  checkbox,
  deadEnd,
  disclosure,
  empty,
  Form,
  field,
  passwordField,
  spinner,
} from "../ui/controls.js";
import { closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { useInterval, useLoaded } from "../ui/hooks.js";
import { pairing, playerName, presence } from "../ui/player.js";
import { CopyField, ShareLink } from "../ui/share.js";
import { card, div, li, link, p, span, ul } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { tableRow } from "./lists.js";

const REFRESH_MS = 5000;

/**
 * @typedef {object} Desk
 * @property {Wire.Overview} overview
 * @property {string} [lobby] absent for the whole hall
 * @property {(message: Wire.Request) => Promise<Wire.OkMessage>} act sends it, and refreshes the overview
 */

/** @param {Wire.Invite} invite */
export const inviteUrl = ({ url, secret }) => url ?? publicAddress(`invite#${secret}`);

/** @param {Desk & {made?: Wire.Invite | null}} props */
function Invites({ overview, lobby, act, made }) {
  const [fresh, setFresh] = useState(made);

  /** @param {Record<string, string>} fields */
  async function create({ label, uses }) {
    setFresh((await act({ type: "create_invite", lobby, label, uses: Number(uses) || undefined })).invite);
  }

  /** @param {Wire.Invite} invite */
  const revoke = ({ id }) =>
    confirmThen({
      title: t("revoke"),
      text: t("confirmRevoke"),
      fields: checkbox(t("expelInvited"), { name: "expel" }),
      action: (fields) => act({ type: "revoke_invite", invite: id, expel: "expel" in fields }),
    });

  const rows = overview.invites.map((invite) =>
    li(
      "row",
      div(
        "grow",
        h("bdi", { class: "name" }, invite.label || t("inviteLink")),
        div(
          "hint",
          date(invite.created_at),
          " · ",
          t("timesUsed", { count: [invite.used, invite.uses].filter((n) => n != null).join(" / ") }),
        ),
      ),
      button(t("revoke"), () => revoke(invite), { kind: "small" }),
    ),
  );
  const shown = fresh && overview.invites.some(({ id }) => id === fresh.id);
  return card(
    t("invites"),
    shown && [p("", t("inviteHelp")), h(ShareLink, { label: t("inviteLink"), url: inviteUrl(fresh) })],
    rows.length > 0 && ul("rows", rows),
    h(
      Form,
      { action: create, submit: t("newInvite"), kind: shown ? "" : "primary", clears: true },
      div(
        "row fields",
        field(t("inviteLabel"), { name: "label", maxLength: 60 }),
        field(t("inviteUses"), { name: "uses", type: "number", min: 1, placeholder: "∞" }),
      ),
    ),
  );
}

/** @param {Desk} desk */
function access({ overview, lobby, act }) {
  /** @param {Record<string, string>} fields */
  async function save(fields) {
    const closed = "private" in fields;
    const password = "drop" in fields ? "" : fields.password || undefined;
    const door = overview.fixed ? {} : { private: closed || Boolean(password), password };
    const expel = "expel" in fields;
    const action = () => act({ type: "set_access", lobby, ...door, expel }).then(() => toast(t("saved")));
    if (expel) confirmThen({ title: t("expelAll"), text: t("confirmExpel"), action });
    else await action();
  }
  const state = t(
    !overview.private ? "accessOpen" : overview.has_password ? "accessPassword" : "accessInvite",
  );
  return card(
    t("access"),
    p("", state),
    h(
      Form,
      { action: save, submit: t("save"), kind: "", clears: true, key: state },
      overview.fixed
        ? p("hint", t("accessFixed"))
        : [
            checkbox(t("makePrivate"), { name: "private", defaultChecked: overview.private }),
            passwordField(t("newDoorPassword"), "password", "new", false),
            overview.has_password && checkbox(t("dropPassword"), { name: "drop" }),
          ],
      checkbox(t("expelAll"), { name: "expel" }),
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {Wire.Member} member
 */
function memberRow({ lobby, act }, { player, muted, banned, admin, registered }) {
  /** @param {Wire.Sanction} action */
  function sanction(action) {
    const send = () => act({ type: "moderate", action, player: player.id, lobby });
    const title = t(`sanction.${action}`);
    const ask = () => confirmThen({ title, text: t(`sanction.${action}.confirm`, player), action: send });
    return button(title, action === "kick" || action === "ban" ? ask : send, { kind: "small" });
  }

  async function resetPassword() {
    const { password } = await act({ type: "reset_password", player: player.id });
    openDialog(
      () => t("resetPassword"),
      () => [p("", t("newPasswordOf", player)), h(CopyField, { label: t("password"), text: password ?? "" })],
    );
  }

  const askReset = () =>
    confirmThen({ title: t("resetPassword"), text: t("confirmReset", player), action: resetPassword });
  return h(
    "li",
    { class: "row wrap", key: player.id },
    div(
      "row grow",
      presence(Boolean(player.online)),
      playerName(player),
      admin && span("badge", t("hostPage")),
      muted && span("badge", t("mutedBadge")),
      banned && span("badge", t("bannedBadge")),
    ),
    !isMe(player) &&
      !admin &&
      div(
        "buttons",
        sanction(muted ? "unmute" : "mute"),
        !banned && sanction("kick"),
        sanction(banned ? "unban" : "ban"),
        !lobby && registered && button(t("resetPassword"), askReset, { kind: "small" }),
      ),
  );
}

/** @param {Desk} desk */
function members(desk) {
  /** @param {Record<string, string>} fields */
  async function find({ name }) {
    /** @type {Wire.Profile} */
    const { player, registered } = await getJson(`api/players/${encodeURIComponent(name.trim())}`);
    const listed = desk.overview.members.find((member) => member.player.id === player.id);
    const member = listed ?? { player, registered, admin: false, muted: false, banned: false };
    const act = (/** @type {Wire.Request} */ message) => desk.act(message).finally(closeDialog);
    openDialog(
      () => player.name,
      () => ul("rows", memberRow({ ...desk, act }, member)),
    );
  }
  return card(
    t("people"),
    ul(
      "rows",
      desk.overview.members.map((member) => memberRow(desk, member)),
    ),
    disclosure(
      t("findByName"),
      h(
        Form,
        { action: find, submit: t("open"), kind: "", inline: true },
        bareField(t("name"), { name: "name" }),
      ),
    ),
  );
}

/** @param {Desk} desk */
function matches({ overview, act }) {
  const rows = overview.tables.map(({ match, players, options }) => {
    const abort = () =>
      confirmThen({
        title: t("abort"),
        text: t("confirmAbort"),
        action: () => act({ type: "abort_match", match }),
      });
    return tableRow(
      pairing(players),
      options,
      options.spectators && link("button small", `m/${match}`, t("watch")),
      button(t("abort"), abort, { kind: "small" }),
    );
  });
  return card(t("liveMatches"), rows.length ? ul("rows", rows) : empty(t("noLiveMatches")));
}

/** @param {{lobby?: string, made?: Wire.Invite | null, children?: Children}} props `made` is an invite to show at once */
export function Moderation({ lobby, made, children }) {
  const [overview, setOverview] = useState(/** @type {Wire.Overview | null | undefined} */ (null));
  const refresh = async () => setOverview((await request({ type: "overview", lobby })).overview);
  const { failure, reload } = useLoaded(refresh, [store.connection]);
  useInterval(reload, REFRESH_MS);
  if (!overview) return failure ? deadEnd(failure) : spinner();

  /** @type {Desk} */
  const desk = {
    overview,
    lobby,
    async act(message) {
      const answer = await request(message);
      await refresh();
      return answer;
    },
  };
  return div(
    "columns",
    div("stack", h(Invites, { ...desk, made }), members(desk), matches(desk)),
    div("stack", children, access(desk)),
  );
}
