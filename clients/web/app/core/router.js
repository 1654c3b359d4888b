import { store, update } from "./store.js";

/** Where the hall is served, which may be a sub-path of a proxy. */
export const root = new URL(document.baseURI);

/** @param {string} path relative to the hall's root */
export const address = (path) => new URL(path, root).href;

const publicRoot = document.querySelector('meta[name="public-url"]')?.getAttribute("content");

/** A link for others, who may not reach the address that this page was opened at. @param {string} path */
export const publicAddress = (path) => (publicRoot ? `${publicRoot}/${path}` : address(path));

/** @param {{name: string}} player */
export const profilePath = (player) => `p/${encodeURIComponent(player.name)}`;

/** The secret that a link carries in its fragment. */
export const fragment = () => decode(location.hash.slice(1));

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** An address with a part too many names the page `missing`. */
export function route() {
  const [page, id = "", ...rest] = location.pathname.slice(root.pathname.length).split("/");
  return rest.join("") ? { page: "missing", id: "" } : { page, id: decode(id) };
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options]
 */
export function go(path, { replace = false } = {}) {
  // The files of a stale client are gone from the server, and nothing on this page is needed any more.
  if (store.stale && store.online) return location[replace ? "replace" : "assign"](address(path));
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  scrollTo(0, 0);
  update({ dialog: null });
}

export function startRouter() {
  // Some browsers resolve a relative base anew after each navigation.
  document.querySelector("base")?.setAttribute("href", root.href);
  addEventListener("popstate", () =>
    store.stale && store.online ? location.reload() : update({ dialog: null }),
  );
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.target || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    go(link.href);
  });
}
