// What stands under the moves: all that is said of the position on the board, and the ways on from it.
import { howItEnded } from "../core/games.js";
import { t } from "../core/text.js";
import { clockFace } from "../match/time.js";
import { spelling } from "../table/moves.js";
import { resultBanner } from "../table/table.js";
import { button } from "../ui/controls.js";
import { div, p, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { rulings } from "./referee.js";
import { branchesOf, lineAfter, nextOf, turningsTo } from "./tree.js";

/** The main line's move in place of the variation that a node lies in. @param {StudyNode} node */
export function wayBack(node) {
  const fork = turningsTo(node)[0]?.parent;
  return fork && (nextOf(fork) ?? fork);
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Line} line
 */
function ending({ node, source }, line) {
  // A game opens at its start, where its result is told too, unless a comment needs the room.
  const told = node.parent || node.notes.comment ? node : (lineAfter(node).at(-1) ?? node);
  const { result, fixed } = told.notes;
  if (result) return !(fixed && source.match) && resultBanner(line, result);
  const ruling = rulings.get(node);
  if (!ruling?.result) return null;
  if (!ruling.legal.length) return resultBanner(line, ruling.result);
  return p("callout", t("drawUnclaimed", { ending: howItEnded(line, ruling.result) }));
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Line} line
 * @param {string[]} news
 * @param {Children} answer what the reader has just asked for
 */
export function notesOn(draft, line, news, answer) {
  const { node } = draft;
  const { preface, comment, clock_ms: left, spent_ms: spent } = node.notes;
  const prose = [preface, comment].filter(Boolean).join("\n").trim();
  const times = [
    left !== undefined && t("clockLeft", { time: clockFace(left) }),
    spent !== undefined && t("timeSpent", { time: clockFace(spent) }),
  ].filter(Boolean);
  const words = [
    answer,
    ending(draft, line),
    ...news.map((text) => p("callout", text)),
    prose && h("p", { class: "comment", dir: "auto" }, prose),
    times.length > 0 && p("hint", times.join(" · ")),
  ];
  const choices = (branchesOf(node).length ? node.children : []).map(
    (child) => child.played && button(spelling(child.played), () => draft.goTo(child), { kind: "small" }),
  );
  const back = wayBack(node);
  const reading = words.some(Boolean) && { tabIndex: 0, role: "group", "aria-label": t("notes") };
  return div(
    "notes",
    h("div", { class: "said-here", "aria-live": "polite", ...reading }, words),
    choices.length > 0 && h("div", { class: "forks", role: "group", "aria-label": t("waysOn") }, choices),
    back &&
      button(span("", t("toMainLine")), () => draft.goTo(back), {
        icon: "undo",
        kind: "small quiet way-back",
        name: t("toMainLine"),
      }),
  );
}
