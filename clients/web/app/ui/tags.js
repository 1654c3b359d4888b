// Short forms of `h` for the commonest elements. The first argument is the class.
import { h } from "../vendor/preact.js";

/**
 * @param {string} name
 * @returns {(classes: string, ...children: Children[]) => import("preact").VNode<any>}
 */
const tag =
  (name) =>
  (classes, ...children) =>
    h(name, { class: classes || undefined }, ...children);

export const div = tag("div");
export const span = tag("span");
export const p = tag("p");
export const ul = tag("ul");
export const li = tag("li");
export const h1 = tag("h1");
export const h2 = tag("h2");
export const strong = tag("strong");
export const section = tag("section");

/**
 * @param {string} classes
 * @param {string} href relative to the hall's root
 * @param {...Children} children
 */
export const link = (classes, href, ...children) =>
  h("a", { class: classes || undefined, href }, ...children);

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * @param {Children} title
 * @param {...Children} children
 */
export const card = (title, ...children) => section("card", h2("", title), ...children);
