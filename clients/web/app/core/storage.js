// The browser's storage, apart for each hall on a host. Where it is barred or full, memory stands in.
import { root } from "./router.js";

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
const keyOf = (name) => `boardhall:${root.pathname}:${name}`;

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    const text = unsaved.has(name) ? unsaved.get(name) : localStorage.getItem(keyOf(name));
    return JSON.parse(text ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 */
export function remember(name, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
