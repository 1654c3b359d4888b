// What a stranger sees of a private hall.

import { Refusal } from "../core/refusal.js";
import { enterAs } from "../core/session.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { disclosure, Form, field, passwordField, problem } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { signInForm } from "../ui/identity.js";
import { nameField } from "../ui/player.js";
import { div, h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** Takes a whole link or its secret alone. @param {Record<string, string>} fields */
const enterByInvite = ({ invite, name }) =>
  enterAs({
    invite: invite
      .trim()
      .split(/#|\/j\//)
      .pop(),
    name,
  });

export default function Door() {
  const { door } = store;
  if (!door) return null;
  const closed = door.reason === "hall_closed";
  const byPassword = h(
    Form,
    { action: ({ password, name }) => enterAs({ password, name }), submit: t("enter") },
    nameField(),
    passwordField(t("hallPassword"), "password", "current"),
  );
  const byInvite = h(
    Form,
    { action: enterByInvite, submit: t("enter"), kind: "" },
    field(t("inviteLink"), { name: "invite", required: true }),
  );
  return section(
    "card narrow",
    div("emblem", icon("lock")),
    h1("", t("privateHall")),
    closed ? p("", t(door.params.password ? "doorPassword" : "doorInvite")) : problem(new Refusal(door)),
    closed && Boolean(door.params.password) && byPassword,
    closed && disclosure(t("haveInvite"), byInvite),
    disclosure(t("haveAccount"), signInForm()),
  );
}
