// A link that brings a player's identity from another browser.

import { naming } from "../core/names.js";
import { fragment, go } from "../core/router.js";
import { enterWith, isNamed } from "../core/session.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Form } from "../ui/controls.js";
import { changePlayer } from "../ui/guest.js";
import { h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

async function carryOn() {
  await enterWith({ token: fragment() });
  go("./", { replace: true });
}

export default function CarryPage() {
  const replaces = store.me && store.me.token !== fragment();
  return section(
    "card narrow",
    h1("", t("carryTitle")),
    p("", t("carryText")),
    replaces && isNamed() && p("problem", t("carryReplaces", naming(store.me?.player))),
    h(Form, { action: replaces ? () => changePlayer(carryOn) : carryOn, submit: t("carryOn") }),
  );
}
