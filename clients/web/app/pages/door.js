// What someone sees whom the hall does not let in.
import { Refusal } from "../core/refusal.js";
import { go } from "../core/router.js";
import { isNamed } from "../core/session.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { disclosure, Form, field, problem } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { Entrance, SignInOffer } from "../ui/identity.js";
import { div, h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** A match's code is shorter than any other secret. */
const LONGEST_CODE = 16;

/** Opens a whole link, or its secret alone, as if it had been followed. @param {Record<string, string>} fields */
function followInvite({ invite }) {
  const link = invite
    .trim()
    .replace(/\?[^#]*/, "")
    .replace(/\/+$/, "");
  const secret = link.split(/[#/]/).pop() ?? "";
  const page = link.match(/\/(host#|account#|invite#|j\/)/)?.[1];
  go((page ?? (secret.length > LONGEST_CODE ? "invite#" : "j/")) + encodeURIComponent(secret));
}

export default function Door() {
  const { door } = store;
  if (!door) return null;
  const closed = door.reason === "hall_closed";
  const byPassword = closed && Boolean(door.params.password);
  const byInvite = h(
    Form,
    { action: followInvite, submit: t("carryOn"), kind: "" },
    field(t("inviteLink"), { name: "invite", required: true }),
  );
  return section(
    "card narrow",
    div("emblem", icon("lock")),
    h1("", t(closed ? "privateHall" : "cannotEnter")),
    closed ? p("", t(byPassword ? "doorPassword" : "doorInvite")) : problem(new Refusal(door)),
    isNamed() && p("hint", t("doorOpensItself")),
    byPassword ? h(Entrance, { submit: t("enter"), byPassword }) : h(SignInOffer, null),
    closed && disclosure(t("haveInvite"), byInvite),
  );
}
