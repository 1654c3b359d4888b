import { request } from "../core/socket.js";
import { recall, remember } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Moderation } from "../hall/moderation.js";
import { spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { registerForm } from "../ui/identity.js";
import { div, h1, h2, link, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** A new host gets a link to send without having to ask for it. */
async function firstInvite() {
  if (!store.me?.admin || !recall("new-host", false)) return null;
  remember("new-host", null);
  return (await request({ type: "create_invite" })).invite;
}

export default function HostPage() {
  useTitle(t("hostPage"));
  const first = useLoaded(firstInvite, []);
  if (!store.me?.admin) {
    return section(
      "card narrow",
      h1("", t("hostPage")),
      p("", t("notHost")),
      link("button", "account", t("signIn")),
    );
  }
  if (!first.fresh) return spinner();
  return div(
    "page",
    div("hero", h1("", t("hostTitle"))),
    h(
      Moderation,
      { made: first.value },
      !store.me.registered &&
        section("card advice", h2("", t("secureHost")), p("", t("secureHostText")), registerForm()),
    ),
  );
}
