// This browser's subscription to pushes. The choice is the device's, and outlasts a guest's signing in.
import { localRefusal } from "../core/refusal.js";
import { request, tell } from "../core/socket.js";
import { recall, remember } from "../core/storage.js";
import { changed, store } from "../core/store.js";
import { loadTexts, t, textsOf } from "../core/text.js";
import { activeWorker, leaveNote } from "../core/worker.js";

export const KINDS = ["turn", "challenge", "begun", "result", "time_low"];

/** What this device is told of, or null while that is switched off. */
export const chosenKinds = () => recall("push", /** @type {string[] | null} */ (null));

/** @param {string[] | null} kinds */
function choose(kinds) {
  remember("push", kinds);
  changed();
}

/** Why this browser cannot be notified, as the end of a text's key. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (store.me && !store.me.push_key) return "hall";
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    const inApplesBrowser = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
    return inApplesBrowser ? "install" : "browser";
  }
  // Optional: the lines above look for it.
  return Notification.permission === "denied" ? "denied" : null;
}

// Optional: only `obstacle` lets anyone ask for it.
const manager = async () => (await activeWorker())?.pushManager;

/** @param {string} key in base64url */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** One change at a time, since a quick off and on must not overtake each other. */
let queue = Promise.resolve();

/** @param {() => Promise<void>} change */
function inTurn(change) {
  const done = queue.then(change);
  queue = done.catch(() => {});
  return done;
}

/** @param {PushSubscription | null | undefined} subscription */
async function end(subscription) {
  if (!subscription) return;
  // Optional: there is none without pushes.
  const [{ endpoint }, ending] = [subscription, subscription.unsubscribe()];
  tell({ type: "unsubscribe_push", endpoint });
  await ending;
}

/** Leaves the worker its words, and what it needs to subscribe anew by itself. */
export async function brief() {
  await loadTexts("push");
  const words = { ...textsOf("told", "game"), guest: t("guestName", { number: "{number}" }) };
  const kinds = chosenKinds();
  await leaveNote("push", kinds && { lang: document.documentElement.lang, words, kinds });
}

async function subscribe() {
  const [kinds, pushes, text] = [chosenKinds(), await manager(), store.me?.push_key];
  if (!kinds || !text) return;
  if (!pushes) throw localRefusal("push_failed");
  const applicationServerKey = bytesOf(text);
  // Optional: there is no manager without pushes.
  let held = await pushes.getSubscription();
  // Optional: nor a subscription.
  const heldKey = held?.options.applicationServerKey;
  if (heldKey && String(new Uint8Array(heldKey)) !== String(applicationServerKey)) {
    await end(held);
    held = null;
  }
  // Optional: as above.
  held ??= await pushes.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => null);
  if (!held) throw localRefusal("push_failed");
  await brief();
  const { endpoint, keys } = JSON.parse(JSON.stringify(held));
  await request({ type: "subscribe_push", endpoint, keys, kinds: /** @type {Wire.PushKind[]} */ (kinds) });
}

/** The browser may have changed its subscription or its permission, and the server its key. */
export function renew() {
  if (obstacle() === "hall") return;
  // Optional: `obstacle` looks for it.
  return obstacle() || Notification.permission !== "granted" ? turnOff() : inTurn(subscribe);
}

/**
 * Call it straight from a tap, or Safari does not ask.
 * @param {string[]} [kinds]
 */
export async function turnOn(kinds = KINDS) {
  const before = chosenKinds();
  // Optional: `obstacle` looks for it.
  if ((await Notification.requestPermission()) !== "granted") throw localRefusal("push_not_allowed");
  choose(kinds);
  try {
    await inTurn(subscribe);
  } catch (failure) {
    choose(before);
    throw failure;
  }
}

export function turnOff() {
  choose(null);
  return inTurn(async () => {
    // Optional: there is no manager without pushes.
    await end(await (await manager())?.getSubscription());
    await leaveNote("push", null);
    await clear();
  });
}

/** Takes away the notifications of one match, or all. @param {string} [tag] */
export async function clear(tag) {
  // Optional: none is shown without it.
  const shown = await (await activeWorker())?.getNotifications?.({ tag });
  // Optional: as above.
  for (const notification of shown ?? []) notification.close();
}
