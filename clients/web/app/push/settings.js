// The part of Settings about notifications. It needs the texts `push`.
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { checkbox, problem } from "../ui/controls.js";
import { div, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { chosenKinds, KINDS, obstacle, turnOff, turnOn } from "./device.js";

/** @param {string} why what `obstacle` gives */
export const whyNot = (why) =>
  [t(`noPush.${why}`), why === "install" && !store.me?.registered && t("installAsMember")]
    .filter(Boolean)
    .join(" ");

export function PushSettings() {
  const [failure, setFailure] = useState(/** @type {unknown} */ (null));
  const [asked, setAsked] = useState(/** @type {string[] | null | undefined} */ (undefined));
  if (!store.me) return null;
  const kinds = asked === undefined ? chosenKinds() : asked;
  const why = obstacle();

  /** @param {string[] | null} wanted */
  async function set(wanted) {
    setFailure(null);
    setAsked(wanted);
    await (wanted?.length ? turnOn(wanted) : turnOff()).catch(setFailure);
    setAsked((latest) => (latest === wanted ? undefined : latest));
  }

  const boxes = KINDS.map((kind) =>
    checkbox(t(`notifyOf.${kind}`), {
      checked: kinds?.includes(kind),
      onChange: () => set(KINDS.filter((other) => kinds?.includes(other) !== (other === kind))),
    }),
  );
  return h(
    "fieldset",
    null,
    h("legend", { class: "label" }, t("notifications")),
    why
      ? p("hint", whyNot(why))
      : [
          checkbox(t("notifyHere"), { checked: Boolean(kinds), onChange: () => set(kinds ? null : KINDS) }),
          kinds && div("sub-choices", boxes),
          problem(failure),
        ],
  );
}
