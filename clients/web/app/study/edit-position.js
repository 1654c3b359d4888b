// Opens the position editor, which belongs to the analysis page.
import { startOf } from "../core/games.js";
import { route } from "../core/router.js";
import { recallDraft, rememberDraft } from "../core/storage.js";
import { changed } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openOnBoard } from "./open-on-board.js";
import { rulings } from "./referee.js";

/** @typedef {import("./position-editor.js").Sketch} Sketch */

/**
 * @param {Design} design
 * @param {string} position
 * @param {Seat} turn
 * @returns {Sketch}
 */
export const sketchOf = (design, position, turn) => ({
  pieces: [...design.read(position)],
  turn,
  inHand: design.inHand?.(position),
});

/** @param {string} key a board's */
export function sketchOn(key) {
  const kept = recallDraft("sketch", /** @type {{key?: string, sketch?: Sketch}} */ ({}));
  return kept.key === key ? kept.sketch : undefined;
}

/**
 * @param {string} key
 * @param {Sketch} [sketch] none closes the editor
 */
export function keepSketch(key, sketch) {
  rememberDraft("sketch", { key, sketch });
  changed();
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Design} design
 */
export function editButton({ node, flipped, source }, design) {
  function edit() {
    const line = { ...design, start: node.position, history: [] };
    const { key } = route().page === "analysis" ? source : openOnBoard(line, 0, flipped);
    keepSketch(key, sketchOf(design, node.position, rulings.get(node)?.turn ?? "first"));
  }
  return startOf(design) && button(t("editPosition"), edit, { icon: "edit", kind: "small" });
}
