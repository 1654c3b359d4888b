// A link whose fragment is a secret: an invite, or the host's link. Only a button uses it.
import { fragment, go, route } from "../core/router.js";
import { adoptAccount } from "../core/session.js";
import { request } from "../core/socket.js";
import { remember } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { useTitle } from "../ui/hooks.js";
import { Entrance } from "../ui/identity.js";
import { h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

export default function InvitePage() {
  const forHost = route().page === "host";
  const invite = fragment();
  const title = t(forHost ? "becomeHostTitle" : "invited");
  useTitle(title);

  /** @param {Wire.OkMessage} [hello] a `hello` has used the invite already */
  async function accept(hello) {
    const { account, lobby } = hello ?? (await request({ type: "redeem", invite }));
    adoptAccount(account);
    if (forHost && store.me?.admin) remember("new-host", true);
    go(forHost ? "host" : lobby ? `l/${lobby}` : "./", { replace: true });
  }

  return section(
    "card narrow",
    h1("", title),
    p("", t(forHost ? "becomeHostText" : "invitedToHall")),
    h(Entrance, { submit: t(forHost ? "becomeHost" : "enter"), invite, onNamed: accept, onSignedIn: accept }),
  );
}
