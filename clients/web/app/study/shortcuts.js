// The study board's keys, and the dialog that lists them.
import { gameEntry } from "../core/games.js";
import { t } from "../core/text.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";
import { canDelete, promoteLine } from "./annotate.js";
import { MOVE_MARKS, toggleMark } from "./marks.js";
import { wayBack } from "./notes.js";

/** @param {string} game */
export function openShortcuts(game) {
  const rows = [
    ["← →", t("keysStep")],
    ["↑ ↓", t("keysRivals")],
    ["Home End", t("keysEnds")],
    ["M", t("toMainLine")],
    ["C", t("comment")],
    ["1–6", MOVE_MARKS.join("  ")],
    ["D", t("keysDraw")],
    ["P", t("promoteLine")],
    ["Delete", t("deleteLine")],
    ["F", t("flipBoard")],
    ...(gameEntry(game)?.analysis
      ? [
          ["L", t("engine")],
          ["R", t("review")],
        ]
      : []),
  ];
  openDialog(
    () => t("keys"),
    () =>
      h(
        "dl",
        { class: "shortcuts" },
        rows.map(([keys, words]) => [h("dt", null, h("kbd", null, keys)), h("dd", null, words)]),
      ),
  );
}

/**
 * A key that has nothing to do here is left to the browser.
 * @param {import("./draft.js").Draft} draft
 * @param {{annotate: () => void, togglePen: () => void}} actions
 * @returns {Record<string, (() => unknown) | undefined>}
 */
export function shortcuts(draft, { annotate, togglePen }) {
  const { node } = draft;
  const rivals = node.parent?.children ?? [];
  /** @param {number} by */
  const toRival = (by) =>
    rivals.length > 1
      ? () => draft.goTo(rivals.at((rivals.indexOf(node) + by) % rivals.length) ?? node)
      : undefined;
  const marks = MOVE_MARKS.map((mark, index) => [
    index + 1,
    node.played && (() => toggleMark(draft, node, mark)),
  ]);
  return {
    ...Object.fromEntries(marks),
    ArrowUp: toRival(-1),
    ArrowDown: toRival(1),
    m: () => draft.goTo(wayBack(node) ?? node),
    c: annotate,
    d: togglePen,
    p: () => promoteLine(draft, node),
    // A held key must not eat the line backwards, past what Undo brings back.
    Delete: canDelete(node) && draft.deleted?.visit !== draft.visit ? () => draft.delete(node) : undefined,
    "?": () => openShortcuts(draft.heading.game),
  };
}
