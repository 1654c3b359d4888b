// Who this browser is, and keeping it connected.

import { getJson } from "./api.js";
import { hasOwnName, storedName } from "./names.js";
import { dropToken, keepToken, restoreToken, storedToken } from "./token.js";
import "./chat.js";
import "./lobby.js";
import "./seek.js";
import "./matches.js";
import { complain, Refusal, reasonOf } from "./refusal.js";
import { close, emit, on, open, request } from "./socket.js";
import { onRemembered } from "./storage.js";
import { changed, store, update } from "./store.js";

const PING_EVERY_MS = 8000;
const PONG_WITHIN_MS = 5000;
const HELLO_WITHIN_MS = 15000;
const LONGEST_RETRY_MS = 5000;
const KNOCK_EVERY_MS = 10_000;

/** @typedef {Pick<Wire.HelloRequest, "token" | "login" | "name" | "exact_name" | "password" | "invite">} Credentials */

let failures = 0;
let attempts = 0;
let retryTimer = 0;
let greeting = false;
let heardAt = Date.now();

/** @param {Credentials} credentials */
async function greet(credentials) {
  const attempt = ++attempts;
  clearTimeout(retryTimer);
  greeting = true;
  const token = credentials.login ? undefined : storedToken();
  const timer = setTimeout(() => attempt === attempts && close(), HELLO_WITHIN_MS);
  let answer;
  try {
    answer = await open({ type: "hello", protocol: 1, token, ...credentials });
    if (!store.games.length) store.games = /** @type {Wire.Games} */ (await getJson("api/games")).games;
    // The socket may have closed while the list was fetched.
    if (!store.connection) await request({ type: "ping" });
  } finally {
    clearTimeout(timer);
    if (attempt === attempts) greeting = false;
  }
  failures = 0;
  update({ online: true, unreachable: false, door: null, connection: store.connection + 1 });
  emit({ type: "ready" });
  return answer;
}

async function connect() {
  let token;
  try {
    await restoreToken();
    token = storedToken();
    await greet({});
    followOtherTabs();
  } catch (failure) {
    if (greeting) return;
    close();
    const error = failure instanceof Refusal ? failure.error : null;
    if (error?.reason === "unknown_token") {
      await dropToken(token);
      connect();
    } else if (error && ["unauthorized", "forbidden", "unsupported_protocol"].includes(error.code)) {
      forgetPlayer();
      update({ door: error, me: null, online: false, unreachable: false });
      knockLater();
    } else {
      update({ unreachable: true });
      retryLater(error?.retry_ms ?? 0);
    }
  }
}

/** @param {number} atLeastMs */
function retryLater(atLeastMs) {
  const backOff = Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
  clearTimeout(retryTimer);
  retryTimer = window.setTimeout(connect, Math.max(backOff, atLeastMs));
  update({ online: false });
}

/** Nobody tells a player outside that their ban is lifted, or that they are let back in. */
function knockLater() {
  clearTimeout(retryTimer);
  if (storedToken()) retryTimer = window.setTimeout(wake, KNOCK_EVERY_MS);
}

/** A browser is one player: whoever signed in last, in any tab. */
function followOtherTabs() {
  const token = storedToken();
  if (token && token !== store.me?.token && !greeting) connect();
}

function forgetPlayer() {
  for (const held of [store.matches, store.pending, store.chats]) held.clear();
  store.seek = store.lobby = null;
}

/**
 * Connects with a password, an invite or another identity. If that fails, the old one goes on.
 * @param {Credentials} credentials
 */
export async function enterWith(credentials) {
  try {
    return await greet(credentials);
  } catch (failure) {
    close();
    if (store.door) knockLater();
    else connect();
    throw failure;
  }
}

/** @param {Wire.Account | null | undefined} account */
export function adoptAccount(account) {
  if (!account || !store.me) return;
  const { player, registered, admin } = account;
  update({ me: { ...store.me, player, registered, admin } });
}

/** Whether there is no need to ask for a name. Someone who was put out comes back under their own. */
export const isNamed = () =>
  store.me ? store.me.registered || hasOwnName(store.me.player) : Boolean(storedToken());

/** @param {string | undefined} typed */
export async function rename(typed = "") {
  const name = storedName(typed);
  if (name && name !== store.me?.player.name) adoptAccount((await request({ type: "rename", name })).account);
}

/** Finds a socket that has died in silence. After a sleep the board counts as stale until the answer. */
async function probe() {
  if (greeting || store.door || !store.connection || failures) return;
  if (Date.now() - heardAt > 2 * PING_EVERY_MS) {
    update({ online: false });
    emit({ type: "woke" });
  }
  const timer = setTimeout(lose, PONG_WITHIN_MS);
  const failure = await request({ type: "ping" }).then(() => null, reasonOf);
  clearTimeout(timer);
  if (failure === "offline" || store.online) return;
  update({ online: true });
}

function lose() {
  close();
  retryLater(0);
}

function wake() {
  if (document.hidden || greeting) return;
  if (store.door ? storedToken() : failures) connect();
  else probe();
}

export function startSession() {
  on("welcome", (welcome) => {
    if (store.me && store.me.player.id !== welcome.player.id) forgetPlayer();
    keepToken(welcome.token);
    store.me = welcome;
    heardAt = Date.now();
    changed();
  });
  on("error", (error) => {
    if (!["kicked", "signed_out"].includes(error.reason)) return;
    complain(new Refusal(error));
    // The socket closes next, and the token is no good for anything meanwhile.
    if (error.reason === "signed_out") update({ online: false });
  });
  on("account_changed", ({ account }) => adoptAccount(account));
  on("pong", () => {
    heardAt = Date.now();
  });
  on("lost", () => greeting || store.door || retryLater(0));
  on("doubt", probe);
  onRemembered("token", followOtherTabs);
  setInterval(probe, PING_EVERY_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", probe);
  addEventListener("pageshow", wake);
  connect();
}
