// The move list of the study board: the main line in two columns, broken by comments and variations.
import { t } from "../core/text.js";
import { outcomeSign, spelling, useFollowing } from "../table/moves.js";
import { empty } from "../ui/controls.js";
import { classes, div, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { signOf } from "./marks.js";
import { allFrom, branchesOf, lineAfter, nextOf, pathTo } from "./tree.js";

/** In a larger tree, such as a book of openings, a variation unfolds only when it is entered. */
const FOLD_FROM_MOVES = 1200;
/** Deeper variations are not indented any further. */
const DEEPEST_INDENT = 4;

/** @param {StudyNode} node */
const numberOf = ({ number, played }) => `${number}${played?.seat === "first" ? "." : "…"}`;

/** @param {StudyNode} node */
export const moveName = (node) =>
  node.played ? `${numberOf(node)} ${spelling(node.played)}` : t("startPosition");

/** @param {string | undefined} text */
const remark = (text) => text?.trim() && h("span", { class: "remark", dir: "auto" }, text);

/**
 * The variations that are listed behind a move: those in its place, and those that go on from the game's end.
 * @param {StudyNode} node
 */
const variationsAt = (node) => [
  ...(node.parent && nextOf(node.parent) === node ? branchesOf(node.parent) : []),
  ...(node.notes.final ? node.children : []),
];

/**
 * @param {object} props
 * @param {StudyNode} props.root
 * @param {StudyNode} props.current
 * @param {boolean} props.bare shows only the moves up to the present one
 * @param {(node: StudyNode) => Children} [props.badge]
 * @param {(node: StudyNode) => void} props.onPick
 * @param {(node: StudyNode) => void} props.onMenu
 */
export function MoveTree({ root, current, bare, badge, onPick, onMenu }) {
  const path = pathTo(current);
  const main = bare ? path : lineAfter(root);
  const size = allFrom(root).length;
  const unfolded = size > FOLD_FROM_MOVES ? new Set(path) : null;
  const list = useFollowing([current, size, bare, path.filter((node) => main[node.ply - 1] === node).length]);

  /** @param {StudyNode} node */
  function entry(node) {
    const { played = { move: "" }, notes } = node;
    /** @param {Event} event */
    function onContextMenu(event) {
      event.preventDefault();
      onMenu(node);
    }
    return h(
      "button",
      {
        key: node.id,
        type: "button",
        tabIndex: node === current || (current === root && node === main[0]) ? 0 : -1,
        "aria-current": node === current || undefined,
        ...(!bare && { onClick: () => onPick(node), onContextMenu }),
      },
      spelling(played),
      !bare && notes.marks?.length ? span("marks", notes.marks.map(signOf).join(" ")) : null,
      outcomeSign(played),
      badge?.(node),
      !bare &&
        notes.comment?.trim() &&
        h("span", { class: "has-comment", role: "img", title: t("hasComment") }),
    );
  }

  /**
   * @param {StudyNode} first
   * @param {number} depth
   * @returns {Children}
   */
  function variation(first, depth) {
    const isFolded = unfolded !== null && !unfolded.has(first);
    let needsNumber = true;
    const parts = [first, ...(isFolded ? [] : lineAfter(first))].map((node) => {
      const isNumbered = needsNumber || node.number !== node.parent?.number;
      const inner = variationsAt(node).map((other) => variation(other, depth + 1));
      const comment = remark(node.notes.comment);
      needsNumber = inner.length > 0;
      const move = span(
        classes("move", node === first && "opens"),
        isNumbered && span("number", numberOf(node)),
        entry(node),
      );
      return [remark(node.notes.preface), move, comment, inner];
    });
    const look = { key: first.id, class: classes("variation", depth > DEEPEST_INDENT && "flat") };
    return h("span", look, parts, isFolded && first.children.length > 0 && span("number", "…"));
  }

  /** @type {{number: number, first: StudyNode[], second: StudyNode[], aside?: Children}[]} */
  const rows = [];
  for (const node of main) {
    const last = rows.at(-1);
    if (last?.number !== node.number || last.aside) rows.push({ number: node.number, first: [], second: [] });
    const row = rows[rows.length - 1];
    row[node.played?.seat === "second" ? "second" : "first"].push(node);
    if (bare) continue;
    const aside = [remark(node.notes.preface), remark(node.notes.comment)].filter(Boolean);
    const variations = variationsAt(node).map((first) => variation(first, 1));
    if (aside.length || variations.length) row.aside = [aside, variations];
  }

  const opening = !bare && remark(root.notes.comment);
  if (!rows.length && !opening) return div("moves", empty(t("noMoves")));
  const items = rows.flatMap(({ number, first, second, aside }) => {
    const { id } = first[0] ?? second[0];
    const look = { key: id, class: classes(!first.length && "resumed") };
    return [
      h("li", look, span("number", number), div("", first.map(entry)), div("", second.map(entry))),
      ...(aside ? [h("li", { key: -id, class: "aside" }, aside)] : []),
    ];
  });
  return h(
    "ol",
    { class: "moves tree", ref: list, "aria-label": t("moves"), tabIndex: rows.length ? undefined : 0 },
    opening && h("li", { class: "aside" }, opening),
    items,
  );
}
