// The page's side of the service worker, `sw.js`.
import { address, go, root } from "./router.js";
import { on } from "./socket.js";
import { recall } from "./storage.js";
import { t } from "./text.js";

/** Browsers have none over plain HTTP, nor in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registering;

/** It is undefined if there can be none. Before the worker is active, it cannot subscribe. */
export async function activeWorker() {
  registering ??= workers?.register(address("sw.js")).catch(() => {
    registering = undefined;
    return undefined;
  });
  const registration = await registering;
  const pending = registration?.active ? null : (registration?.installing ?? registration?.waiting);
  await new Promise((settled) => {
    if (!pending) settled(null);
    pending?.addEventListener("statechange", () => pending.state !== "installed" && settled(null));
  });
  return registration?.active ? registration : undefined;
}

/**
 * The worker can read neither the page's storage nor its texts, so it is left what it needs.
 * @param {"offline" | "push"} name
 * @param {object | null} note null takes it away
 */
export async function leaveNote(name, note) {
  const notes = await caches.open(`boardhall:${root.pathname}`);
  await (note ? notes.put(address(name), new Response(JSON.stringify(note))) : notes.delete(address(name)));
}

/** @param {(device: typeof import("../push/device.js")) => unknown} action its failure waits for the next connection */
export function ifPushing(action) {
  if (workers && recall("push", null)) import("../push/device.js").then(action).catch(() => {});
}

/** Call it again when the language changes. */
export async function briefWorker() {
  if (!(await activeWorker())) return;
  const words = { title: t("hallUnreachable"), text: t("checkConnection"), reload: t("reload") };
  await leaveNote("offline", { lang: document.documentElement.lang, ...words }).catch(() => {});
  ifPushing((device) => device.brief());
}

on("ready", () => ifPushing((device) => device.renew()));
on("signedOut", () => ifPushing((device) => device.turnOff()));

// A tap on a notification.
workers?.addEventListener("message", ({ data }) => data.open !== location.href && go(data.open));
workers?.startMessages();
