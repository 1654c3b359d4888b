// Follows the lobby on screen, and the player's challenges.
import { route } from "./router.js";
import { on } from "./socket.js";
import { playSound } from "./sound.js";
import { thisTab } from "./storage.js";
import { changed, store, update } from "./store.js";

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Row[]} fresh
 * @param {string[]} gone
 * @param {(row: Row) => string} idOf
 */
function merge(rows, fresh, gone, idOf) {
  const byId = new Map([...rows, ...fresh].map((row) => [idOf(row), row]));
  for (const id of gone) byId.delete(id);
  return [...byId.values()];
}

/** The lobby that this tab was in last, or whose match it showed. */
export const lastLobby = () => thisTab.recall("lobby", "main");

on("lobby", (lobby) => {
  thisTab.remember("lobby", lobby.lobby);
  update({ lobby });
});

on("state", ({ match, options }) => {
  if (options && route().id === match) thisTab.remember("lobby", options.lobby);
});

on("lobby_changes", (changes) => {
  const { lobby } = store;
  if (lobby?.lobby !== changes.lobby) return;
  lobby.people = merge(lobby.people, changes.people, changes.people_gone, (player) => player.id);
  lobby.tables = merge(lobby.tables, changes.tables, changes.tables_gone, (table) => table.match);
  lobby.name = changes.name ?? lobby.name;
  lobby.people_count = changes.people_count;
  lobby.seeks = changes.seeks ?? lobby.seeks;
  changed();
});

on("welcome", () => store.challenges.clear());

on("challenge", (challenge) => {
  store.challenges.set(challenge.match, challenge);
  playSound("notice");
  changed();
});

on("challenge_ended", ({ match }) => {
  store.challenges.delete(match);
  changed();
});
