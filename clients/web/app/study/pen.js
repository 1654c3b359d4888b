// Drawing without a right mouse button: by a drag, or by two taps or keys.
import { toggled } from "../boards/arrows.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useStateFor } from "../ui/hooks.js";
import { Prompt } from "../ui/prompts.js";
import { span } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const COLOURS = /** @type {const} */ (["G", "R", "B", "Y"]);

/**
 * @param {import("./draft.js").Draft} draft
 * @param {ReturnType<typeof import("../table/scene.js").sceneAt>} view
 */
export function usePen(draft, { scene, marks }) {
  const { node } = draft;
  const [colour, setColour] = useState(/** @type {Shape["colour"] | null} */ (null));
  const [from, setFrom] = useStateFor(`${node.id}/${!colour}`, "");
  const putDown = () => setColour(null);

  /** @param {Shape} shape */
  function draw(shape) {
    setFrom("");
    draft.edit(() => {
      node.notes.shapes = toggled(node.notes.shapes ?? [], shape);
    });
  }

  /** @type {import("../table/table.js").TableProps["board"] | null} */
  const board = colour && {
    scene,
    marks: { ...marks, selected: from || undefined },
    pen: colour,
    canGrab: () => true,
    onPick: (to) => (from ? draw({ from, to, colour }) : setFrom(to)),
    onDrop: (start, to) => draw({ from: start, to, colour }),
    onCancel: () => setFrom(""),
  };
  const inks = COLOURS.map((ink) =>
    button(span(`ink ${ink}`), () => setColour(ink), {
      kind: "bare",
      name: t(`colour.${ink}`),
      pressed: ink === colour,
    }),
  );
  const prompt =
    colour &&
    h(Prompt, {
      kind: "question pen",
      text: t("penHelp"),
      actions: [inks, button(t("done"), putDown, { kind: "primary" })],
      onClose: putDown,
    });
  return {
    board,
    prompt,
    draw,
    pickUp: () => setColour(colour ?? "G"),
    toggle: () => setColour(colour ? null : "G"),
  };
}
