import { complain, explain } from "../core/refusal.js";
import { t } from "../core/text.js";
import { useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icons.js";
import { classes, div, h1, link, p, span } from "./tags.js";

/**
 * @typedef {object} ButtonLook
 * @property {string} [kind] classes such as `primary`, `danger`, `quiet` and `small`
 * @property {import("./icons.js").IconName} [icon]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 */

/**
 * If the action fails, a toast says why.
 * @param {Children} label
 * @param {() => unknown} action
 * @param {ButtonLook & {name?: string}} [look]
 */
export function button(label, action, { kind, icon: symbol, disabled, pressed, name } = {}) {
  const onClick = () => (async () => action())().catch(complain);
  const naming = { "aria-label": name, title: name, "aria-pressed": pressed };
  return h(
    "button",
    { type: "button", class: classes("button", kind), disabled, onClick, ...naming },
    symbol && icon(symbol),
    label,
  );
}

/**
 * @param {import("./icons.js").IconName} symbol
 * @param {string} name
 * @param {() => unknown} action
 * @param {ButtonLook} [look]
 */
export const iconButton = (symbol, name, action, look = {}) =>
  button(null, action, { ...look, kind: classes("quiet square", look.kind), icon: symbol, name });

/** @param {unknown} failure */
export const problem = (failure) =>
  failure ? h("p", { class: "problem", role: "alert" }, explain(failure)) : null;

export const spinner = () => h("div", { class: "spinner", role: "status", "aria-label": t("loading") });

/** @param {string} text */
export const empty = (text) => p("empty", text);

/**
 * Hands its named fields to `action`, and shows why that failed.
 * @param {object} props
 * @param {(fields: Record<string, string>) => unknown} props.action
 * @param {string} props.submit
 * @param {string} [props.kind] the submit button's classes
 * @param {boolean} [props.inline]
 * @param {boolean} [props.clears] whether success empties the fields, unless more was typed meanwhile
 * @param {Children} [props.children]
 */
export function Form({ action, submit, kind = "primary", inline, clears, children }) {
  const [busy, setBusy] = useState(false);
  // A second tap can come before the next render.
  const sending = useRef(false);
  const [failure, setFailure] = useState(/** @type {unknown} */ (null));

  /** @param {import("preact").TargetedSubmitEvent<HTMLFormElement>} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    const form = event.currentTarget;
    const read = () => [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    const fields = read();
    setBusy(true);
    setFailure(null);
    try {
      await action(Object.fromEntries(fields));
      if (clears && String(read()) === String(fields)) form.reset();
    } catch (cause) {
      setFailure(cause);
    }
    sending.current = false;
    setBusy(false);
  }

  return h(
    "form",
    { class: classes("form", inline && "inline"), onSubmit },
    children,
    problem(failure),
    h("button", { type: "submit", class: classes("button", kind), "aria-busy": busy }, submit),
  );
}

/** @typedef {import("preact").InputHTMLAttributes<HTMLInputElement>} InputAttributes */

/**
 * @param {string} label
 * @param {InputAttributes} attributes
 */
export const field = (label, attributes) =>
  h("label", { class: "field" }, span("label", label), h("input", { autocomplete: "off", ...attributes }));

/**
 * A field whose label is its placeholder.
 * @param {string} label
 * @param {InputAttributes} attributes
 */
export const bareField = (label, attributes) =>
  h("input", { "aria-label": label, placeholder: label, autocomplete: "off", required: true, ...attributes });

/**
 * @param {string} label
 * @param {string} name
 * @param {"current" | "new"} age
 * @param {boolean} [required]
 */
export const passwordField = (label, name, age, required = true) =>
  field(label, { name, type: "password", required, autocomplete: `${age}-password` });

/**
 * @param {string} label
 * @param {InputAttributes} attributes
 */
export const checkbox = (label, attributes) =>
  h("label", { class: "checkbox" }, h("input", { type: "checkbox", ...attributes }), label);

/**
 * @typedef {object} ChoiceProps
 * @property {string} label
 * @property {string[][]} options each a value and its label
 * @property {string} value
 * @property {(value: string) => void} onChange
 */

/**
 * Radio buttons that look like a row of chips.
 * @param {ChoiceProps} props
 */
export function Choice({ label, options, value, onChange }) {
  const name = useId();
  const chips = options.map(([option, text]) =>
    h(
      "label",
      { class: "chip", key: option },
      h("input", { type: "radio", name, checked: option === value, onChange: () => onChange(option) }),
      span("", text),
    ),
  );
  return h("fieldset", null, h("legend", { class: "label" }, label), div("chips", chips));
}

/** The label of a list that was removed while it had the focus, until the next key or tap. */
let displaced = "";
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => {
    displaced = "";
  });
}

/**
 * A choice often builds the page anew, list and all. The new list takes over the focus.
 * @param {ChoiceProps} props
 */
export function Select({ label, options, value, onChange }) {
  const element = useRef(/** @type {HTMLSelectElement | null} */ (null));
  useLayoutEffect(() => {
    const list = element.current;
    if (displaced === label) list?.focus({ preventScroll: true });
    return () => {
      if (document.activeElement === list) displaced = label;
    };
  }, []);
  /** @param {Event} event */
  const pick = (event) => onChange(/** @type {HTMLSelectElement} */ (event.target).value);
  const entries = options.map(([option, text]) => h("option", { value: option, key: option }, text));
  return h("select", { ref: element, "aria-label": label, value, onChange: pick }, entries);
}

/**
 * @param {string} summary
 * @param {...Children} children
 */
export const disclosure = (summary, ...children) =>
  h("details", null, h("summary", null, summary), div("stack", ...children));

/**
 * A page that cannot be shown.
 * @param {unknown} failure
 */
export const deadEnd = (failure) =>
  div("card narrow centred", h1("", t("cannotShow")), problem(failure), link("button", "./", t("toHall")));
