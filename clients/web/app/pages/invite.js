// A link whose fragment is a secret: an invite, or the host's link. Only the button uses it.

import { fragment, go, route } from "../core/router.js";
import { adoptAccount, enterAs, rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { remember } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Form } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { nameField } from "../ui/player.js";
import { h1, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * @param {string} name
 * @returns {Promise<string | null | undefined>} the lobby that the invite leads into
 */
async function redeem(name) {
  const invite = fragment();
  if (store.door) {
    await enterAs({ invite, name });
    const { lobbies } = await request({ type: "lobbies" });
    const locked = lobbies?.filter((info) => info.locked) ?? [];
    return locked.length === 1 ? locked[0].lobby : null;
  }
  await rename(name);
  const { account, lobby } = await request({ type: "redeem", invite });
  adoptAccount(account);
  return lobby;
}

export default function InvitePage() {
  const forHost = route().page === "host";
  const title = t(forHost ? "becomeHostTitle" : "invited");
  useTitle(title);

  /** @param {Record<string, string>} fields */
  async function accept({ name }) {
    const lobby = await redeem(name);
    if (forHost) remember("new-host", true);
    go(forHost ? "host" : lobby ? `l/${lobby}` : "./", { replace: true });
  }

  return section(
    "card narrow",
    h1("", title),
    p("", t(forHost ? "becomeHostText" : "invitedToHall")),
    h(Form, { action: accept, submit: t(forHost ? "becomeHost" : "enter") }, nameField()),
  );
}
