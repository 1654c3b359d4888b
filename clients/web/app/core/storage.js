// The browser's storage, apart for each hall on a host. Where it is barred or full, memory stands in.
// All tabs share it, so none may write back what it read earlier: `revise` edits what is there now.
import { root } from "./router.js";
import { changed } from "./store.js";

/** @param {string} name */
const keyOf = (name) => `boardhall:${root.pathname}:${name}`;

/** @param {"localStorage" | "sessionStorage"} area */
function shelf(area) {
  /** @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /**
     * @template T
     * @param {string} name
     * @param {T} fallback
     * @returns {T}
     */
    recall(name, fallback) {
      try {
        const text = unsaved.has(name) ? unsaved.get(name) : window[area].getItem(keyOf(name));
        return JSON.parse(text ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },

    /**
     * @param {string} name
     * @param {unknown} value null forgets it
     * @returns {boolean} whether it will outlast the page
     */
    remember(name, value) {
      const text = value === null ? null : JSON.stringify(value);
      try {
        if (text === null) window[area].removeItem(keyOf(name));
        else window[area].setItem(keyOf(name), text);
        unsaved.delete(name);
      } catch {
        unsaved.set(name, text);
      }
      return !unsaved.has(name);
    },
  };
}

export const { recall, remember } = shelf("localStorage");

/** Outlasts a reload, and no other tab sees it. */
export const thisTab = shelf("sessionStorage");

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {(held: T) => T} edit
 */
export const revise = (name, fallback, edit) => remember(name, edit(recall(name, fallback)));

/**
 * Each tab keeps its own draft, and a new tab starts from the latest.
 * @template T
 * @param {string} name
 * @param {T} fallback
 */
export const recallDraft = (name, fallback) => thisTab.recall(name, recall(name, fallback));

/**
 * @param {string} name
 * @param {unknown} value
 */
export function rememberDraft(name, value) {
  thisTab.remember(name, value);
  remember(name, value);
}

/**
 * @param {string} name
 * @param {() => void} follow runs when another tab may have changed it
 * @param {AbortSignal} [signal] ends that
 */
export function onRemembered(name, follow, signal) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && follow(), { signal });
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && follow(), { signal });
}

addEventListener("storage", changed);
