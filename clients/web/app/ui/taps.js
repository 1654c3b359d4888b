// The second half of a double tap was not meant for whatever has taken the first one's place.

/** What most systems allow between the two clicks of a double click. */
export const FIRST_MOMENT_MS = 500;

const CONTROLS = "button, a, label, summary, input, select, [role=button]";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Makes an element ignore the pointer for a moment. The keyboard still reaches it.
 * @param {Element} element
 * @param {number} [ms]
 */
export function ignoreTaps(element, ms = FIRST_MOMENT_MS) {
  const settle = () => element.removeAttribute("data-unsettled");
  element.setAttribute("data-unsettled", "");
  clearTimeout(timers.get(element));
  timers.set(element, window.setTimeout(settle, ms));
}

/** An element may be reused for another job, which its words then show. @param {Element | null | undefined} control */
const wordsOf = (control) => `${control?.textContent}/${control?.getAttribute("title")}`;

export function guardTaps() {
  let stopWatching = () => {};

  /** @param {MouseEvent} tap */
  function watchPlace({ clientX, clientY, detail }) {
    if (detail === 0) return;
    stopWatching();
    const beneath = () => document.elementFromPoint(clientX, clientY)?.closest(CONTROLS);
    const tapped = beneath();
    const words = wordsOf(tapped);
    const end = performance.now() + FIRST_MOMENT_MS;
    const observer = new MutationObserver(() => {
      const control = beneath();
      if (!control || control.hasAttribute("data-unsettled")) return;
      if (control !== tapped || wordsOf(control) !== words) ignoreTaps(control, end - performance.now());
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    stopWatching = () => observer.disconnect();
    setTimeout(stopWatching, FIRST_MOMENT_MS);
  }

  addEventListener("click", watchPlace, { capture: true });
}
