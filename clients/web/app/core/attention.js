// Tells the server what the player has in sight, so that it pushes only what they would miss.
import { route } from "./router.js";
import { on, tell } from "./socket.js";
import { changed, store } from "./store.js";

let told = "";

/** The match on screen, unless nobody sees the page. */
export const matchInSight = () => (!document.hidden && route().page === "m" ? route().id : undefined);

export function reportSight() {
  const sight = document.hidden
    ? { hidden: true }
    : { match: store.matches.get(matchInSight() ?? "")?.match };
  const text = JSON.stringify([store.connection, sight]);
  if (!store.me || !store.connection || text === told) return;
  told = text;
  tell({ type: "look", ...sight });
}

document.addEventListener("visibilitychange", () => {
  reportSight();
  changed();
});
// A hidden page may not be drawn for a long time.
on("ready", reportSight);
