// Keeps the chat of each match, lobby and tournament.
import { on } from "./socket.js";
import { changed, store } from "./store.js";

const KEPT_LINES = 200;

/**
 * @param {{match?: string | null, lobby?: string | null, tournament?: string | null}} place
 * @param {(lines: Wire.ChatLine[]) => Wire.ChatLine[]} edit
 */
function editChat(place, edit) {
  const id = place.match ?? place.tournament ?? place.lobby ?? "";
  store.chats.set(id, edit(store.chats.get(id) ?? []).slice(-KEPT_LINES));
  changed();
}

on("chat", (said) => editChat(said, (lines) => [...lines.filter(({ line }) => line !== said.line), said]));
on("chat_history", (history) => editChat(history, () => history.lines));
on("chat_removed", (gone) => editChat(gone, (lines) => lines.filter(({ line }) => line !== gone.line)));
on("lobby", (lobby) => editChat(lobby, () => lobby.chat));
