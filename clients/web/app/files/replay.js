// A game of a file on the board, with its comments, marks and variations.
import { useDesign } from "../boards/designs.js";
import { t } from "../core/text.js";
import { clockFace } from "../match/time.js";
import { analyseButton } from "../table/analyse.js";
import { spelling } from "../table/moves.js";
import { sceneAt } from "../table/scene.js";
import { resultBanner, Table } from "../table/table.js";
import { callouts } from "../table/words.js";
import { button, spinner } from "../ui/controls.js";
import { div, p, span } from "../ui/tags.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { known } from "./collection.js";
import { alternativesIn, stepsOf } from "./tree.js";

/** The numbered marks that have a sign. @type {Record<string, string>} */
const SIGNS = { $7: "□", $10: "=", $13: "∞", $14: "⩲", $15: "⩱", $16: "±", $17: "∓", $18: "+−", $19: "−+" };

/** @param {Wire.MoveNote} [note] */
const marksOf = (note) => (note?.marks ?? []).map((mark) => SIGNS[mark] ?? mark).join(" ");

/** Commands such as `[%eval 0.3]` are for programs. @param {(string | null | undefined)[]} comments */
const prose = (...comments) =>
  comments
    .join("\n")
    .replace(/\[%[^[\]]*\]/g, "")
    .trim();

/** @param {Wire.Record} record */
const occasion = ({ tags = {} }) =>
  [known(tags.Event) ?? known(tags.Title), known(tags.Date)].filter(Boolean).join(" · ");

/**
 * @param {object} props
 * @param {Wire.Record} props.record
 * @param {Children} [props.actions]
 * @param {Children} [props.children]
 */
export function Replay({ record, actions, children }) {
  const design = useDesign(record);
  const [{ line, ply }, setPlace] = useState({ line: /** @type {number | null} */ (null), ply: 0 });
  const [flipped, setFlipped] = useState(false);
  const steps = useMemo(() => stepsOf(record, line), [record, line]);
  const alternatives = useMemo(() => alternativesIn(record), [record]);
  const shown = useMemo(() => ({ ...record, history: steps.map((step) => step.ply) }), [steps]);
  if (!design) return spinner();

  const step = steps[ply - 1];
  const result = record.result && resultBanner(record, record.result);
  const calls = callouts(design, shown, ply).map((text) => p("callout", text));

  /** @param {number} index */
  function badge(index) {
    const { note, preface } = steps[index];
    const hasComment = Boolean(prose(preface, note?.comment));
    const hasFork = alternatives(steps[index]).length > 0;
    return [
      note?.marks && span("marks", marksOf(note)),
      hasComment && h("span", { class: "has-comment", role: "img", title: t("hasComment") }),
      hasFork && h("span", { class: "has-fork", role: "img", title: t("hasVariation") }),
    ];
  }

  function notes() {
    const opening = record.notes?.find((note) => note.ply === 0);
    const comment = step ? prose(step.preface, step.note?.comment) : prose(opening?.comment);
    const { clock_ms: left, spent_ms: spent } = step?.note ?? {};
    const times = [
      typeof left === "number" && t("clockLeft", { time: clockFace(left) }),
      typeof spent === "number" && t("timeSpent", { time: clockFace(spent) }),
    ].filter(Boolean);
    const others = (step ? alternatives(step) : []).map((other) =>
      button(spelling(other.ply), () => setPlace({ line: other.line, ply }), { kind: "small" }),
    );
    const fork = steps.findIndex((one) => one.line !== null);
    const back = () => setPlace({ line: null, ply: Math.min(ply, fork + 1) });
    const isAtEnd = line === null && (ply === steps.length || (ply === 0 && !comment));
    return h(
      "div",
      { class: "notes", tabIndex: 0, role: "group", "aria-label": t("notes"), key: `${line} ${ply}` },
      (others.length > 0 || line !== null) &&
        div(
          "forks",
          others.length > 0 && [span("hint", t("instead")), others],
          line !== null && button(t("toMainLine"), back, { kind: "small quiet", icon: "undo" }),
        ),
      comment && h("p", { class: "comment", dir: "auto" }, comment),
      times.length > 0 && p("hint", times.join(" · ")),
      calls,
      isAtEnd && result,
    );
  }

  const hasText = record.notes?.some((note) => prose(note.comment) || note.clock_ms || note.spent_ms);
  return h(
    Table,
    {
      design,
      line: shown,
      ply,
      onStep: (to) => setPlace({ line, ply: to }),
      flipped,
      onFlip: () => setFlipped(!flipped),
      board: sceneAt(design, shown, ply),
      players: record.players,
      terms: occasion(record),
      badge,
      status: hasText || record.variations?.length ? notes() : [result, calls],
      actions: [actions, analyseButton(shown, ply)],
    },
    children,
  );
}
