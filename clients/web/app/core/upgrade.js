// After an upgrade of the server, the page reloads as soon as that costs its player nothing.
import { isLive } from "../hall/away.js";
import { route } from "./router.js";
import { on } from "./socket.js";
import { thisTab } from "./storage.js";
import { store } from "./store.js";

const EDITION = new URL("..", import.meta.url).pathname.split("/").at(-2);
/** Nodes may differ while a cluster is upgraded, and a proxy may hold an old page. Neither must make a loop. */
const RELOAD_AT_MOST_EVERY_MS = 60_000;

/** Whether the player sits at a board whose clock may be running, or a move is on its way. */
export function isPlaying() {
  const match = store.matches.get(route().id);
  const seated = match?.status === "setup" || match?.status === "playing";
  return store.pending.size > 0 || Boolean(match?.you && seated && isLive(match.options.clock));
}

/** Typed words, an open dialog and an opened file would be lost, and so would a rematch offer. */
function holdsWork() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input, textarea"));
  const typed = [...fields].some(
    (field) =>
      !field.readOnly && !["radio", "checkbox"].includes(field.type) && field.value !== field.defaultValue,
  );
  return typed || store.dialog || route().page === "open" || store.matches.get(route().id)?.offers.rematch;
}

function reloadIfHarmless() {
  if (!store.stale || !store.online || isPlaying() || holdsWork()) return;
  if (Math.abs(Date.now() - thisTab.recall("upgraded", 0)) < RELOAD_AT_MOST_EVERY_MS) return;
  thisTab.remember("upgraded", Date.now());
  location.reload();
}

on("welcome", ({ edition }) => {
  store.stale = Boolean(edition) && edition !== EDITION;
});
on("ready", reloadIfHarmless);
document.addEventListener("visibilitychange", reloadIfHarmless);
