// The service worker: it shows pushes, and a page of its own when the hall cannot be reached.
// It keeps no copy of the client, so it can never serve a stale one. It is no module, for Firefox's sake.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
/** What a proxy answers while the server behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];
const RETRY_EVERY_MS = 5000;
const RENEW_WITHIN_MS = 20_000;

/** @typedef {{lang: string, words: Record<string, string>, kinds: string[]}} PushNote */

/** @param {string} path */
const address = (path) => new URL(path, ROOT).href;

/** What the page has left here, in its reader's language: see `core/worker.js`. @param {string} name */
async function readNote(name) {
  const note = await caches
    .match(address(name), { cacheName: `boardhall:${ROOT.pathname}` })
    .catch(() => null);
  return note?.json();
}

worker.addEventListener("install", () => worker.skipWaiting());
// With this, a page's request does not wait for the worker to start.
worker.addEventListener("activate", (event) =>
  event.waitUntil(worker.registration.navigationPreload?.enable()),
);

// No connection

const OFFLINE_STYLE = [
  "body{display:grid;place-content:center;justify-items:center;min-height:90vh;margin:0 1.5rem;",
  "background:#f5f0e6;color:#29241c;font:1rem/1.45 system-ui,sans-serif;text-align:center}",
  "h1{margin:1rem 0 0;font:600 1.6rem/1.2 Palatino,Georgia,serif}",
  "button{padding:.7rem 1.5rem;border:0;border-radius:.6rem;background:#1d6b57;color:#fff;font:inherit;font-weight:600}",
  "@media(prefers-color-scheme:dark){body{background:#171613;color:#ece6da}}",
].join("");

const OFFLINE_EMBLEM = [
  '<svg width="72" height="72" viewBox="0 0 32 32" fill="none" stroke="#968c78" stroke-width="1.6" aria-hidden="true">',
  '<path d="M8 18V8h10M24 14v10H14M16 8v16M8 16h16"/><circle cx="9" cy="23" r="4.4"/><circle cx="23" cy="9" r="4.4"/></svg>',
].join("");

const OFFLINE_SCRIPT = [
  "const retry = () => fetch(document.body.dataset.probe).then(({ ok }) => ok && location.reload(), () => {});",
  `ononline = retry; setInterval(() => document.hidden || retry(), ${RETRY_EVERY_MS});`,
].join("");

/** @param {string} text */
const escaped = (text) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {Record<string, string>} words */
function offlinePage({ lang, title, text, reload }) {
  const html = [
    `<!doctype html><html lang="${escaped(lang)}"><meta charset="utf-8"><title>Boardhall</title>`,
    '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
    `<style>${OFFLINE_STYLE}</style><body data-probe="${escaped(address("healthz"))}"><main>${OFFLINE_EMBLEM}`,
    `<h1>${escaped(title)}</h1><p>${escaped(text)}</p>`,
    `<button onclick="location.reload()">${escaped(reload)}</button></main><script>${OFFLINE_SCRIPT}</script>`,
  ];
  return new Response(html.join(""), { status: 503, headers: { "Content-Type": "text/html" } });
}

/** @param {FetchEvent} event */
async function pageOrExcuse({ request, preloadResponse }) {
  const load = async () => /** @type {Response} */ ((await preloadResponse) ?? (await fetch(request)));
  const response = await load().catch(() => null);
  if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
  const words = await readNote("offline");
  return words ? offlinePage(words) : (response ?? Response.error());
}

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET")
    event.respondWith(pageOrExcuse(event));
});

// Pushes

/** @param {Partial<Wire.Push>} push */
function headlineOf({ kind, result, you }) {
  if (kind !== "result" || !result) return kind;
  if (result.winner) return result.winner === you ? "won" : "lost";
  return result.reason === "aborted" ? "aborted" : "drawn";
}

/**
 * @param {number} ms
 * @param {string} lang
 */
function timeLeft(ms, lang) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, size] = units.find(([, size]) => ms >= 2 * size) ?? ["second", 1000];
  return new Intl.NumberFormat(lang, { style: "unit", unit, unitDisplay: "long" }).format(
    Math.floor(ms / size),
  );
}

/** Every push shows something: a browser ends the subscription of a site whose pushes do not. @param {PushEvent} event */
async function show({ data }) {
  /** @type {Partial<Wire.Push>} */
  const push = await (async () => data?.json())()
    .catch(() => null)
    .then((json) => json ?? {});
  /** @type {PushNote} */
  const { lang, words } = (await readNote("push")) ?? { lang: "en", words: {} };
  const title = (words[`told.${headlineOf(push)}`] ?? words["told.other"] ?? "Boardhall").replace(
    "{time}",
    () => timeLeft(push.left_ms ?? 0, lang),
  );
  const guest = push.opponent?.name.match(/^Guest-(\d+)$/)?.[1];
  const name = guest && words.guest ? words.guest.replace("{number}", guest) : push.opponent?.name;
  const options = {
    lang,
    body: [name, words[`game.${push.game}`]].filter(Boolean).join(" · "),
    icon: address("app/icons/192.png"),
    badge: address("app/icons/badge.png"),
    // A match has one notification, its latest.
    tag: push.match ?? "hall",
    renotify: true,
    data: address(push.match ? `m/${encodeURIComponent(push.match)}` : "./"),
  };
  await worker.registration.showNotification(title, options);
}

worker.addEventListener("push", (event) => event.waitUntil(show(event)));

/** Takes the page that shows it, or else rather one that shows no other match. @param {string} url */
async function openPage(url) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const own = pages.filter((page) => page.url.startsWith(ROOT.href));
  const page =
    own.find((page) => page.url === url) ?? own.find((page) => !page.url.startsWith(address("m/"))) ?? own[0];
  if (!page) return worker.clients.openWindow(url);
  page.postMessage({ open: url });
  await page.focus();
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data ?? ROOT.href));
});

/** The browser has dropped its subscription, and no page may be open to make another. */
async function subscribeAnew() {
  /** @type {PushNote | undefined} */
  const note = await readNote("push");
  /** @type {Wire.KeptToken | undefined} */
  const kept = note && (await (await fetch(address("api/cookie"), { cache: "no-store" })).json());
  if (!kept?.token) return;
  const socket = new WebSocket(address("ws").replace(/^http/, "ws"));
  const send = (/** @type {object} */ request) => socket.send(JSON.stringify(request));
  socket.onopen = () => send({ type: "hello", protocol: 1, token: kept.token });
  socket.onmessage = async ({ data }) => {
    const message = JSON.parse(data);
    if (message.re) socket.close();
    if (message.type !== "welcome") return;
    send({ type: "look", hidden: true });
    const options = { userVisibleOnly: true, applicationServerKey: message.push_key };
    const subscription = await worker.registration.pushManager.subscribe(options).catch(() => null);
    if (subscription) send({ type: "subscribe_push", id: 1, ...subscription.toJSON(), kinds: note?.kinds });
    else socket.close();
  };
  setTimeout(() => socket.close(), RENEW_WITHIN_MS);
  await new Promise((closed) => socket.addEventListener("close", closed));
}

worker.addEventListener("pushsubscriptionchange", (event) => {
  /** @type {ExtendableEvent} */ (event).waitUntil(subscribeAnew());
});
