// The dialog of one move: its comment and marks, and what becomes of its line. Each change counts at once.
import { sidesOf } from "../core/games.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { div, p, span } from "../ui/tags.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { MOVE_MARKS, POSITION_MARKS, signOf, toggleMark } from "./marks.js";
import { moveName } from "./move-tree.js";
import { nearestInTree, promote, turningsTo } from "./tree.js";

const COMMENT_CHARACTERS = 10_000;

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {StudyNode} node */
export const canDelete = (node) => Boolean(node.parent) && !node.notes.fixed;

/**
 * @param {Draft} draft
 * @param {StudyNode} node
 * @param {boolean} [wholeWay] whether it becomes the main line, or rises by one level
 */
export function promoteLine(draft, node, wholeWay) {
  if (turningsTo(node).length)
    draft.edit(() =>
      turningsTo(node)
        .slice(wholeWay ? 0 : -1)
        .map(promote),
    );
}

/** @param {{draft: Draft, node: StudyNode, onPen: () => void}} props */
function Annotation({ draft, node, onPen }) {
  const { notes } = node;
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  // On a phone the keyboard would hide the marks and the buttons.
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) box.current?.focus();
  }, []);
  const [rows] = useState((notes.comment?.length ?? 0) > 90 ? 8 : 3);
  const isGone = nearestInTree(node) !== node;
  useEffect(() => (isGone ? closeDialog() : undefined), [isGone]);

  /**
   * @param {"comment" | "preface"} name
   * @param {string} label
   */
  const textField = (name, label) =>
    h(
      "label",
      { class: "field" },
      span("label", label),
      h("textarea", {
        ref: name === "comment" ? box : null,
        rows: name === "comment" ? rows : 1,
        dir: "auto",
        maxLength: COMMENT_CHARACTERS,
        value: notes[name] ?? "",
        onInput: (/** @type {Event} */ { target }) =>
          draft.annotate(node, { [name]: /** @type {HTMLTextAreaElement} */ (target).value }),
        onKeyDown: (/** @type {KeyboardEvent} */ event) =>
          event.key === "Enter" && (event.ctrlKey || event.metaKey) && closeDialog(),
      }),
    );
  // By custom a plus is good for White or Red, also where Black moves first.
  const { first, second } = sidesOf(draft.heading);
  const [plus, minus] = (second === "white" ? [second, first] : [first, second]).map((side) =>
    t(`side.${side}`),
  );
  /** @param {string[]} marks */
  const markRow = (marks) =>
    div(
      "mark-row",
      marks.map((mark) =>
        button(signOf(mark), () => toggleMark(draft, node, mark), {
          name: t(`mark.${mark}`, { plus, minus }),
          pressed: Boolean(notes.marks?.includes(mark)),
        }),
      ),
    );
  /**
   * @param {import("../ui/icons.js").IconName} icon
   * @param {string} label
   * @param {() => void} action
   */
  function deed(icon, label, action, kind = "small") {
    function act() {
      closeDialog();
      action();
    }
    return button(label, act, { icon, kind });
  }
  const depth = turningsTo(node).length;
  return [
    notes.preface !== undefined && textField("preface", t("commentBefore")),
    textField("comment", t("comment")),
    node.played && div("stack tight", markRow(MOVE_MARKS), markRow(POSITION_MARKS)),
    div(
      "buttons even",
      deed("arrow", t("drawArrows"), onPen),
      Boolean(notes.shapes?.length) &&
        deed("close", t("clearArrows"), () => draft.annotate(node, { shapes: [] })),
      depth > 1 && deed("up", t("promoteLine"), () => promoteLine(draft, node)),
      depth > 0 && deed("up", t("makeMainLine"), () => promoteLine(draft, node, true)),
      canDelete(node) && deed("bin", t("deleteLine"), () => draft.delete(node), "small danger"),
    ),
    draft.unkept && p("problem", t("boardUnkept")),
    button(t("done"), closeDialog, { kind: "primary" }),
  ];
}

/**
 * @param {Draft} draft
 * @param {StudyNode} node
 * @param {() => void} onPen
 */
export function openAnnotation(draft, node, onPen) {
  draft.goTo(node);
  openDialog(
    () => moveName(node),
    () => h(Annotation, { draft, node, onPen }),
  );
}
