// Where this browser keeps its player's token. Safari wipes a site's storage after a week without
// a visit, but spares a cookie that the server has set, so there is a copy in one.
import { localRefusal } from "./refusal.js";
import { address } from "./router.js";
import { emit } from "./socket.js";
import { recall, remember } from "./storage.js";

/** What this page has last put in the cookie, and the last token that the server has refused. */
let copied = "";
let refused = "";

/** @param {RequestInit} [init] */
const cookie = (init) => fetch(address("api/cookie"), { cache: "no-store", ...init }).catch(() => null);

export const storedToken = () => recall("token", /** @type {string | undefined} */ (undefined));

/** Brings a wiped token back. It fails while it cannot ask, since a new guest would take the old one's place. */
export async function restoreToken() {
  if (storedToken()) return;
  const response = await cookie();
  if (!response || response.status >= 500 || response.status === 429) throw localRefusal("offline");
  /** @type {Wire.KeptToken | null} */
  const kept = await response.json().catch(() => null);
  if (kept?.token && kept.token !== refused && !storedToken()) remember("token", kept.token);
}

/** Each visit renews the cookie. @param {string} token */
export async function keepToken(token) {
  remember("token", token);
  if (copied === token) return;
  const headers = { Authorization: `Bearer ${token}` };
  if ((await cookie({ method: "POST", headers, keepalive: true }))?.ok) copied = token;
}

/** @param {string | undefined} token one that the server does not know */
export async function dropToken(token = "") {
  refused = token;
  // Another tab may have signed in meanwhile.
  if (storedToken() !== token) return;
  remember("token", null);
  emit({ type: "signedOut" });
  await cookie({ method: "DELETE" });
}
