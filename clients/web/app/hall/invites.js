// The invite links of the hall or a lobby.

import { publicAddress } from "../core/router.js";
import { store } from "../core/store.js";
import { date, t } from "../core/text.js";
import { button, checkbox, Form, field } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { list, row } from "../ui/list.js";
import { ShareLink } from "../ui/share.js";
import { card, div, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {Wire.Invite} invite */
const inviteUrl = ({ url, secret }) => url ?? publicAddress(`invite#${secret}`);

/** @param {Desk & {made?: Wire.Invite | null}} props */
export function Invites({ overview, lobby, act, made }) {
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
      // An open place would let them straight back in.
      fields:
        (overview.private || (overview.hall_closed && store.me?.admin)) &&
        checkbox(t("expelInvited"), { name: "expel" }),
      action: (fields) => act({ type: "revoke_invite", invite: id, expel: "expel" in fields }),
    });

  const rows = overview.invites.map((invite) =>
    row(
      invite.id,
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
    lobby && overview.hall_closed && !store.me?.admin && p("warning", t("invitesStopAtHall")),
    shown && [p("", t("inviteHelp")), h(ShareLink, { label: t("inviteLink"), url: inviteUrl(fresh) })],
    list("rows", rows),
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
