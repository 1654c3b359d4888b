import { useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { bareField, problem } from "./controls.js";
import { icon } from "./icons.js";
import { classes } from "./tags.js";

/**
 * One line of text that is sent off. The field empties at once, so that the next line can be typed
 * while this one is on its way, and a line that fails comes back.
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.submit
 * @param {import("./icons.js").IconName} [props.icon] stands in for the button's text
 * @param {(line: string) => unknown} props.action
 * @param {import("./controls.js").InputAttributes} [props.field]
 */
export function LineForm({ label, submit, icon: symbol, action, field }) {
  const [failure, setFailure] = useState(/** @type {unknown} */ (null));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    const box = input.current;
    if (!box?.value.trim()) return;
    const line = box.value;
    box.value = "";
    setFailure(null);
    try {
      await action(line);
    } catch (cause) {
      box.value = [line, box.value].filter(Boolean).join(" ");
      setFailure(cause);
    }
  }

  const look = { class: classes("button", symbol && "square"), "aria-label": symbol && submit };
  return h(
    "form",
    { class: "form inline", onSubmit },
    bareField(label, { required: false, ref: input, ...field }),
    problem(failure),
    h("button", { type: "submit", ...look }, symbol ? icon(symbol) : submit),
  );
}
