import { store, update } from "../core/store.js";
import { t } from "../core/text.js";
import { useId, useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Form, iconButton } from "./controls.js";
import { div, p } from "./tags.js";
import { FIRST_MOMENT_MS } from "./taps.js";

export const closeDialog = () => update({ dialog: null });

/** @param {{title: string, children?: Children}} props */
function Dialog({ title, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it, rather than only removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  const openedAt = useRef(performance.now());
  const pressedOutside = useRef(false);
  /** @param {Event} event */
  const onClick = ({ target }) => pressedOutside.current && target === element.current && closeDialog();
  /** A tap outside closes it, unless that is the second half of the tap that opened it. @param {Event} event */
  function onPointerDown({ target }) {
    pressedOutside.current =
      target === element.current && performance.now() - openedAt.current > FIRST_MOMENT_MS;
  }
  return h(
    "dialog",
    { ref: element, "aria-labelledby": id, onCancel: closeDialog, onPointerDown, onClick },
    div(
      "dialog-body",
      div("dialog-head", h("h2", { id }, title), iconButton("close", t("close"), closeDialog)),
      children,
    ),
    h(
      "div",
      { class: "prompts", "aria-live": "polite" },
      store.toasts.map(({ text }) => div("prompt toast", div("words", text))),
    ),
  );
}

/**
 * @param {() => string} title
 * @param {() => Children} content
 */
export function openDialog(title, content) {
  const key = Symbol();
  update({ dialog: () => h(Dialog, { title: title(), key }, content()) });
}

function Moot() {
  useLayoutEffect(closeDialog, []);
  return null;
}

/**
 * Asks before something that cannot be undone.
 * @param {object} question
 * @param {string} question.title also the button's label
 * @param {string} question.text
 * @param {Children} [question.fields]
 * @param {() => boolean} [question.stands] the dialog goes when this turns false
 * @param {(fields: Record<string, string>) => Promise<unknown>} question.action
 */
export function confirmThen({ title, text, fields, stands, action }) {
  /** @param {Record<string, string>} values */
  async function proceed(values) {
    const asking = store.dialog;
    await action(values);
    if (store.dialog === asking) closeDialog();
  }
  openDialog(
    () => title,
    () =>
      stands?.() === false
        ? h(Moot, null)
        : h(Form, { action: proceed, submit: title, kind: "danger solid" }, p("", text), fields),
  );
}
