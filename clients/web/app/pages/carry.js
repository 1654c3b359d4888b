// A link that brings a player's identity from another browser.

import { myMatches } from "../core/matches.js";
import { fragment, go } from "../core/router.js";
import { enterWith, isNamed } from "../core/session.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Form } from "../ui/controls.js";
import { h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

async function carryOn() {
  await enterWith({ token: fragment() });
  go("./", { replace: true });
}

export default function CarryPage() {
  const replaces = store.me && store.me.token !== fragment() && (isNamed() || myMatches().length > 0);
  return section(
    "card narrow",
    h1("", t("carryTitle")),
    p("", t("carryText")),
    replaces && p("problem", t("carryReplaces", store.me?.player)),
    h(Form, { action: carryOn, submit: t("carryOn") }),
  );
}
