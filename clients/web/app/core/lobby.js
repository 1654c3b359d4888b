// Follows the lobby on screen, the player's seek and their challenges.
import { complain, reasonOf } from "./refusal.js";
import { on, request, tell } from "./socket.js";
import { playSound } from "./sound.js";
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

on("lobby", (lobby) => update({ lobby }));

on("lobby_changes", (changes) => {
  const { lobby } = store;
  if (lobby?.lobby !== changes.lobby) return;
  lobby.people = merge(lobby.people, changes.people, changes.people_gone, (player) => player.id);
  lobby.tables = merge(lobby.tables, changes.tables, changes.tables_gone, (table) => table.match);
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

// A seek ends with its socket.
on("ready", () => store.seek && startSeek(store.seek).catch(complain));

/** @param {Wire.SeekRequest} seek */
export async function startSeek(seek) {
  if (store.seek) tell({ type: "unseek" });
  update({ seek });
  try {
    await request(seek);
  } catch (failure) {
    if (reasonOf(failure) === "offline") return;
    update({ seek: null });
    throw failure;
  }
}

export function stopSeek() {
  tell({ type: "unseek" });
  update({ seek: null });
}
