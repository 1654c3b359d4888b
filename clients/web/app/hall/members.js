// The people of the hall or a lobby, and what a moderator can do about each.
import { getJson } from "../core/api.js";
import { nameOf, naming, storedName } from "../core/names.js";
import { isMe } from "../core/store.js";
import { date, t } from "../core/text.js";
import { bareField, button, checkbox, disclosure, Form, passwordField } from "../ui/controls.js";
import { closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { list, row } from "../ui/list.js";
import { playerName, presence } from "../ui/player.js";
import { CopyField } from "../ui/share.js";
import { card, div, p, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** How someone who is put out could come straight back. @param {Wire.Overview} overview */
export const waysBack = (overview) =>
  t(!overview.private ? "backFreely" : overview.has_password ? "backByPassword" : "backByInvite");

/**
 * A kick locks no door, so the dialog offers to.
 * @param {Desk} desk
 * @param {Wire.Member} member
 */
function askKick({ overview, lobby, act }, { player, invite }) {
  const cameBy = overview.invites.find(({ id, used, uses }) => id === invite && used < (uses ?? Infinity));
  /** @param {Record<string, string>} fields */
  async function kick({ password, revoke }) {
    if (revoke && cameBy) await act({ type: "revoke_invite", invite: cameBy.id });
    if (password) await act({ type: "set_access", lobby, password });
    await act({ type: "moderate", action: "kick", player: player.id, lobby });
  }
  confirmThen({
    title: t("sanction.kick"),
    text: `${t("confirmKick", naming(player))} ${waysBack(overview)}`,
    fields: [
      overview.private &&
        cameBy &&
        checkbox(t("revokeTheirs", { label: cameBy.label || date(cameBy.created_at) }), {
          name: "revoke",
          defaultChecked: true,
        }),
      overview.has_password &&
        !overview.fixed &&
        passwordField(t("newDoorPassword"), "password", "new", false),
    ],
    action: kick,
  });
}

/**
 * For a guest, this is the way back to a seat that their browser has forgotten.
 * @param {Desk} desk
 * @param {Wire.Member} member
 */
function resetButton({ overview, act }, { player, registered, expelled }) {
  const title = t(registered ? "resetPassword" : "givePassword");
  async function reset() {
    const { password } = await act({ type: "reset_password", player: player.id });
    openDialog(
      () => title,
      () => [
        p("", t("newPasswordOf", player)),
        h(CopyField, { label: t("password"), text: password ?? "" }),
        expelled && overview.private && p("warning", t("stillOut")),
      ],
    );
  }
  const text = [!registered && t("recoverGuest"), t("confirmReset", naming(player))]
    .filter(Boolean)
    .join(" ");
  return button(title, () => confirmThen({ title, text, action: reset }), { kind: "small" });
}

/**
 * @param {Desk} desk
 * @param {Wire.Member} member
 */
function memberRow(desk, member) {
  const { lobby, act } = desk;
  const { player, muted, banned, admin } = member;
  const isOut = member.expelled && desk.overview.private;

  /** @param {Wire.Sanction} action */
  const send = (action) => act({ type: "moderate", action, player: player.id, lobby });
  /**
   * @param {Wire.Sanction} action
   * @param {() => unknown} [ask]
   */
  const sanction = (action, ask) =>
    button(t(`sanction.${action}`), ask ?? (() => send(action)), { kind: "small" });
  const askBan = () =>
    confirmThen({
      title: t("sanction.ban"),
      text: t("confirmBan", naming(player)),
      action: () => send("ban"),
    });

  return row(
    player.id,
    "row wrap",
    div(
      "row grow",
      presence(Boolean(player.online)),
      playerName(player),
      admin && span("badge", t("hostPage")),
      muted && span("badge", t("mutedBadge")),
      banned && span("badge", t("bannedBadge")),
      isOut && span("badge", t("expelledBadge")),
    ),
    !isMe(player) &&
      !admin &&
      div(
        "buttons",
        sanction(muted ? "unmute" : "mute"),
        isOut ? sanction("admit") : !banned && sanction("kick", () => askKick(desk, member)),
        banned ? sanction("unban") : sanction("ban", askBan),
        !lobby && (member.registered || !player.bot) && resetButton(desk, member),
      ),
  );
}

/** @param {Desk} desk */
export function members(desk) {
  /** @param {Record<string, string>} fields */
  async function find({ name }) {
    /** @type {Wire.Profile} */
    const { player, registered } = await getJson(`api/players/${encodeURIComponent(storedName(name))}`);
    const listed = desk.overview.members.find((member) => member.player.id === player.id);
    const member = listed ?? { player, registered, admin: false, muted: false, banned: false };
    const act = (/** @type {Wire.Request} */ message) => desk.act(message).finally(closeDialog);
    openDialog(
      () => nameOf(player),
      () => list("rows", [memberRow({ ...desk, act }, member)]),
    );
  }
  return card(
    t("people"),
    list(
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
