// The HTTP routes. A closed hall wants the token on all of them.
import { localRefusal, Refusal } from "./refusal.js";
import { address } from "./router.js";
import { store } from "./store.js";

/**
 * @param {string} path
 * @param {BodyInit} [body] makes it a POST
 * @param {string} [type] the body's media type
 * @param {AbortSignal} [signal]
 */
export const call = (path, body, type, signal) =>
  send(path, { method: body === undefined ? "GET" : "POST", body, signal }, type);

/** @param {string} path */
export const remove = (path) => send(path, { method: "DELETE" });

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {string} [type]
 */
async function send(path, request, type) {
  const headers = new Headers(type ? { "Content-Type": type } : {});
  if (store.me) headers.set("Authorization", `Bearer ${store.me.token}`);
  const response = await fetch(address(path), { ...request, headers }).catch(() => {
    throw localRefusal("offline");
  });
  if (response.ok) return response;
  // A proxy in between answers in its own way.
  const error = await response.json().catch(() => null);
  throw error?.reason ? new Refusal(error) : localRefusal("http_status", { status: response.status });
}

/** @param {string} path */
export const getJson = async (path) => (await call(path)).json();

/**
 * One page of a list of matches, and the query that gives the next, if there is one.
 * @param {string} path
 * @returns {Promise<{records: Wire.Record[], next: string}>}
 */
export async function getRecords(path) {
  const response = await call(path);
  const lines = (await response.text()).split("\n").filter(Boolean);
  const next = response.headers.get("Link")?.match(/<[^>?]*(\?[^>]*)>/)?.[1] ?? "";
  return { records: lines.map((line) => JSON.parse(line)), next };
}

/**
 * @param {string} path
 * @param {object} query
 * @param {AbortSignal} [signal]
 */
export const postJson = async (path, query, signal) =>
  (await call(path, JSON.stringify(query), "application/json", signal)).json();

/**
 * @param {Wire.RefereeQuery} query
 * @returns {Promise<Wire.RefereeAnswer>}
 */
export const askReferee = (query) => postJson("api/referee", query);

/**
 * @param {string} layout a layout to check, or `random`
 * @returns {Promise<string>} its canonical text
 */
export const checkLayout = async (layout) => (await postJson("api/layout", { layout })).layout;

/**
 * @param {string} path
 * @param {string} name
 */
export const download = async (path, name) => saveFile(await (await call(path)).blob(), name);

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
