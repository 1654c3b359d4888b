// A control that is used often goes away. The keyboard's focus must not fall back to the top of the page.

/** The best places for it, in order. */
const REFUGES = ["dialog[open] button", ".result", '[data-point][tabindex="0"]', "main"];

/** @typedef {HTMLElement | SVGElement} Focusable */

/**
 * @param {Focusable} lost
 * @returns {Focusable | undefined}
 */
function refugeFrom(lost) {
  const neighbour = lost.isConnected && lost.parentElement?.querySelector("button:enabled");
  const places = [neighbour, ...REFUGES.map((selector) => document.querySelector(selector))];
  return /** @type {Focusable | undefined} */ (places.find(Boolean));
}

export function keepFocus() {
  /** @type {Focusable | null} */
  let held = null;
  addEventListener("focusin", ({ target }) => {
    held = /** @type {Focusable} */ (target);
  });
  addEventListener("pointerdown", () => {
    held = null;
  });
  const observer = new MutationObserver(() => {
    if (!held || (held.isConnected && !held.matches(":disabled"))) return;
    const { activeElement, body } = document;
    // What is still loading may bring a better place.
    if (document.querySelector("main > .spinner")) return;
    if (activeElement === body || activeElement === held) refugeFrom(held)?.focus({ preventScroll: true });
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
