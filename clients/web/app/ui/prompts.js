// The one place for whatever asks or tells something unbidden: offers, questions, news and countdowns.
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { useRedraw } from "./hooks.js";
import { classes, div } from "./tags.js";
import { ignoreTaps } from "./taps.js";

/**
 * @typedef {object} PromptProps
 * @property {Children} text
 * @property {Children} [actions] its buttons
 * @property {string} [kind] `question` and `callout` stand out
 * @property {() => void} [onClose] what Escape does; without it, Escape only puts the prompt aside
 * @property {Children} [children] stands between the text and the buttons
 */

/** @typedef {{key: number, props: PromptProps, aside: boolean}} Entry */

/** The oldest first. @type {Set<Entry>} */
const entries = new Set();
/** How to redraw each mounted stack. Only the latest shows the prompts. @type {(() => void)[]} */
const stacks = [];
let lastKey = 0;

function redrawStacks() {
  for (const redraw of stacks) redraw();
}

/**
 * Stands in the stack for as long as it is rendered, from anywhere in the page.
 * So it cannot outlast what it is about.
 * @param {PromptProps} props
 */
export function Prompt(props) {
  const [entry] = useState(() => ({ key: ++lastKey, props, aside: false }));
  useLayoutEffect(() => {
    entry.props = props;
    entries.add(entry);
    redrawStacks();
  });
  useLayoutEffect(
    () => () => {
      entries.delete(entry);
      redrawStacks();
    },
    [],
  );
  return null;
}

/** @param {Entry} entry */
const asks = ({ props }) => [props.actions].flat(2).some(Boolean);

/** Questions come first, so that passing news never moves a button. */
function inSight() {
  const shown = [...entries].filter(({ aside }) => !aside);
  return [...shown.filter(asks), ...shown.filter((entry) => !asks(entry))];
}

/** @param {KeyboardEvent} event */
function closeOnEscape(event) {
  if (event.key !== "Escape" || event.defaultPrevented || store.dialog) return;
  const shown = inSight();
  const entry = shown.findLast(asks) ?? shown.at(-1);
  if (entry?.props.onClose) entry.props.onClose();
  else if (entry) entry.aside = true;
  redrawStacks();
}

function bringBack() {
  for (const entry of entries) entry.aside = false;
  redrawStacks();
}

/** @type {WeakMap<Element, string>} */
const lastSeen = new WeakMap();

/**
 * A button that has just come, moved or changed its words cannot have been aimed at.
 * @param {HTMLElement} stack
 * @param {boolean} upward whether the stack grows from its foot
 */
function guardButtons(stack, upward) {
  const frame = stack.getBoundingClientRect();
  for (const control of stack.querySelectorAll(".button")) {
    const { top, left } = control.getBoundingClientRect();
    const height = top + stack.scrollTop - (upward ? frame.bottom : frame.top);
    const look = [Math.round(height), Math.round(left), control.textContent].join();
    if (lastSeen.get(control) !== look) ignoreTaps(control);
    lastSeen.set(control, look);
  }
}

/** @param {{current: Element | null}} element */
function useScrolledAway(element) {
  const [away, setAway] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setAway(!changes.at(-1)?.isIntersecting));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return away;
}

/** @param {Entry} entry */
function card(entry) {
  const { text, actions, kind, children } = entry.props;
  return h(
    "div",
    { key: entry.key, class: classes("prompt", kind) },
    div("words", text),
    children,
    asks(entry) && div("buttons", actions),
  );
}

/**
 * Floats at the foot of the window. One that is `docked` stands where it is rendered instead,
 * while the window has room for that and the place is in sight.
 * @param {{docked?: boolean}} props
 */
export function PromptStack({ docked }) {
  const redraw = useRef(useRedraw()[1]).current;
  const berth = useRef(/** @type {HTMLDivElement | null} */ (null));
  const stack = useRef(/** @type {HTMLDivElement | null} */ (null));
  const away = useScrolledAway(berth);
  const active = stacks.at(-1) === redraw;

  useLayoutEffect(() => {
    stacks[docked ? "push" : "unshift"](redraw);
    addEventListener("keydown", closeOnEscape);
    redrawStacks();
    return () => {
      stacks.splice(stacks.indexOf(redraw), 1);
      redrawStacks();
    };
  }, []);

  useLayoutEffect(() => {
    if (!active || !stack.current) return;
    const { position, flexDirection } = getComputedStyle(stack.current);
    const floating = position === "fixed";
    guardButtons(stack.current, flexDirection === "column-reverse");
    // The page grows by as much, so that its end can be scrolled clear.
    const covered = floating && entries.size ? stack.current.offsetHeight : 0;
    document.documentElement.style.setProperty("--covered", `${covered}px`);
  });

  const waiting = [...entries].filter((entry) => entry.aside && asks(entry)).length;
  return div(
    "prompt-place",
    h("div", { class: "berth", ref: berth }),
    h(
      "div",
      { class: classes("prompts", docked && !away && "docked"), ref: stack, "aria-live": "polite" },
      active && inSight().map(card),
      active &&
        waiting > 0 &&
        button(t("promptsAside", { count: waiting }), bringBack, { kind: "small aside" }),
    ),
  );
}
