// The player's seek. On the server it ends with its socket, so the page renews it until it is met.
import { complain, reasonOf } from "./refusal.js";
import { go } from "./router.js";
import { emit, on, request, tell } from "./socket.js";
import { thisTab } from "./storage.js";
import { store, update } from "./store.js";

/** A tab that is opened again later than this was not merely reloaded. */
const RELOAD_WITHIN_MS = 60_000;

/** @typedef {{seek: Wire.SeekRequest, player: string, others: string[], at: number}} HeldSeek */

/** The player's matches that did not come of the seek. @type {Set<string>} */
let others = new Set();

/** @param {Wire.SeekRequest} seek */
async function post(seek) {
  try {
    await request(seek);
  } catch (failure) {
    if (["offline", "shutting_down"].includes(reasonOf(failure) ?? "")) return;
    if (store.seek === seek) update({ seek: null });
    throw failure;
  }
}

/** @param {Wire.SeekRequest} seek */
export function startSeek(seek) {
  if (store.seek) tell({ type: "unseek" });
  others = new Set(store.matches.keys());
  update({ seek });
  const posting = post(seek);
  // On a socket that has died in silence, nobody would ever see it.
  emit({ type: "doubt" });
  return posting;
}

export function stopSeek() {
  tell({ type: "unseek" });
  update({ seek: null });
  emit({ type: "doubt" });
}

/** @param {Wire.SeekRequest | Wire.Options} terms */
const kindOf = ({ game, variant, lobby, rated, clock }) =>
  String([
    game,
    variant,
    lobby,
    !rated,
    clock?.initial_ms ?? 0,
    clock?.increment_ms ?? 0,
    clock?.per_move_ms,
  ]);

// The match may have been made while the page was away, and may have moves already.
on("state", ({ match, you, status, options }) => {
  if (!store.seek || !you || !options || others.has(match)) return;
  others.add(match);
  const begun = status === "setup" || status === "playing";
  if (!begun || options.opponent || kindOf(options) !== kindOf(store.seek)) return;
  stopSeek();
  go(`m/${match}`);
});

const renew = () => store.seek && post(store.seek).catch(complain);
on("ready", renew);
// That fails, and says why, if the player has lost the seek's lobby.
on("lobbies_changed", renew);

on("lobby_left", ({ lobby }) => store.seek?.lobby === lobby && update({ seek: null }));

// It is stored only while no page has it, so that a copy of the tab does not seek too.
addEventListener("pagehide", () => {
  const { seek, me } = store;
  if (seek) thisTab.remember("seek", { seek, player: me?.player.id, others: [...others], at: Date.now() });
});

on("welcome", ({ player }) => {
  const held = thisTab.recall("seek", /** @type {HeldSeek | null} */ (null));
  thisTab.remember("seek", null);
  if (held?.player !== player.id || Date.now() - held.at > RELOAD_WITHIN_MS) return;
  store.seek = held.seek;
  others = new Set(held.others);
});
