import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { ul } from "./tags.js";

/**
 * Rows that come, go and change places by themselves. The keyboard's focus follows its row. If that
 * goes, the focus rests on the list: on a neighbour's button, Enter would do what nobody meant.
 * @param {{rows: Children[], kind: string, none: Children}} props
 */
function List({ rows, kind, none }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const held = /** @type {HTMLElement | null} */ (document.activeElement);
  const hadFocus = box.current?.contains(held);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    (held?.isConnected ? held : box.current)?.focus({ preventScroll: true });
  });
  return h("div", { class: "list", ref: box, tabIndex: -1 }, rows.length ? ul(kind, rows) : none);
}

/**
 * @param {string} kind its class
 * @param {Children[]} rows each made by `row`
 * @param {Children} [none] stands in when there are none
 */
export const list = (kind, rows, none) => h(List, { kind, rows, none });

/**
 * @param {string} key what the row is about
 * @param {string} classes
 * @param {...Children} children
 */
export const row = (key, classes, ...children) => h("li", { key, class: classes || undefined }, ...children);
