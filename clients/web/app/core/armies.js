// The player's saved Junqi armies. The server keeps them; those in the browser's storage move there.
import { reasonOf } from "./refusal.js";
import { on, request } from "./socket.js";
import { recall, remember, revise } from "./storage.js";
import { changed, isMe, store } from "./store.js";

/** @typedef {Wire.SavedArmy} Army */

export const LONGEST_NAME = 40;

/** @type {{id: string, armies: Army[]}} */
let kept = { id: "", armies: [] };

/** Those that the server has not taken yet. */
const unmoved = () => recall("armies", /** @type {Army[]} */ ([]));

/** @param {Army} army */
const dropUnmoved = ({ name, layout }) =>
  revise("armies", /** @type {Army[]} */ ([]), (armies) =>
    armies.filter((army) => army.name !== name || army.layout !== layout),
  );

export const savedArmies = () => [...(isMe(kept) ? kept.armies : []), ...unmoved()];

/** @param {Wire.Request} message */
async function ask(message) {
  const { armies } = await request(message);
  kept = { id: store.me?.player.id ?? "", armies: armies ?? [] };
  // A guest who signs in becomes another player, and takes this copy along.
  if (!store.me?.registered) remember("guest-armies", kept);
  changed();
}

export const loadArmies = () => ask({ type: "armies" });

/**
 * @param {Army} army
 * @param {boolean} [replace] whether it may take the place of another with its name
 */
export const saveArmy = ({ name, layout }, replace) => ask({ type: "save_army", name, layout, replace });

/** @param {Army} army */
export async function deleteArmy(army) {
  if (kept.armies.includes(army)) return ask({ type: "delete_army", name: army.name });
  dropUnmoved(army);
  changed();
}

/** Saves an army beside any other of its name. @param {Army} army */
export async function keepArmy({ name, layout }) {
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? ` (${number})` : "";
    try {
      return await saveArmy({
        name: [...name].slice(0, LONGEST_NAME - suffix.length).join("") + suffix,
        layout,
      });
    } catch (failure) {
      if (reasonOf(failure) !== "army_exists") throw failure;
    }
  }
}

on("ready", async () => {
  const guest = recall("guest-armies", /** @type {typeof kept | null} */ (null));
  if (guest && store.me?.registered) {
    if (!isMe(guest)) remember("armies", [...unmoved(), ...guest.armies]);
    remember("guest-armies", null);
  }
  // One that the server refuses stays here, and is tried again on the next connection.
  for (const army of unmoved()) {
    await keepArmy(army).then(
      () => dropUnmoved(army),
      () => {},
    );
    changed();
  }
});
