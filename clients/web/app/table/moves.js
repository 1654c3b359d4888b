// The move list, and stepping through it.

import { notationsOf } from "../core/games.js";
import { notationSystem, prefer } from "../core/preferences.js";
import { t } from "../core/text.js";
import { empty, iconButton, Select } from "../ui/controls.js";
import { LineForm } from "../ui/line-form.js";
import { div, span } from "../ui/tags.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useKeys } from "./keys.js";

/** @param {Wire.Ply} ply */
export function spelling({ move, notation }) {
  if (move === "demand") return t("demanded");
  if (move.startsWith("huff:")) return t("huffAt", { point: move.slice("huff:".length) });
  return notation?.[notationSystem()] ?? move;
}

/**
 * One row for each pair of turns. A huff shares its turn with the move after it.
 * @param {Wire.Ply[]} history
 */
function rowsOf(history) {
  /** @type {Record<Seat, number[]>[]} */
  const rows = [];
  for (const [index, ply] of history.entries()) {
    const seat = ply.seat ?? (index % 2 ? "second" : "first");
    if (!rows.length || (seat === "first" && rows[rows.length - 1].second.length))
      rows.push({ first: [], second: [] });
    rows[rows.length - 1][seat].push(index);
  }
  return rows;
}

/** @type {Record<string, string>} */
const OUTCOME_SIGNS = { won: ">", lost: "<", both: "=" };

/** @typedef {{history: Wire.Ply[], ply: number, onStep: (ply: number) => void}} StepProps */

/** What came of a fight. @param {Wire.Ply} ply */
export function outcomeSign({ outcome }) {
  const sign = outcome && OUTCOME_SIGNS[outcome];
  return sign && h("span", { class: "outcome", role: "img", title: t(`outcome.${outcome}`) }, sign);
}

/**
 * Keeps a list's present move in sight.
 * @param {unknown[]} inputs what moves it
 */
export function useFollowing(inputs) {
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    // Whole rows only, since a phone may have room for just one.
    const follow = () => {
      const move = /** @type {HTMLElement | null} */ (box.querySelector("[aria-current]"));
      const height = move?.offsetHeight || 1;
      box.scrollTo(0, (move?.offsetTop ?? 0) - Math.floor((box.clientHeight / height + 0.1) / 2) * height);
    };
    const observer = new ResizeObserver(follow);
    observer.observe(box);
    return () => observer.disconnect();
  }, inputs);
  return list;
}

/** @param {StepProps} props */
export function MoveList({ history, ply, onStep }) {
  const list = useFollowing([ply, history.length]);

  /** @param {number} index */
  function entry(index) {
    const current = index + 1 === ply;
    return h(
      "button",
      {
        type: "button",
        tabIndex: current || (ply === 0 && index === 0) ? 0 : -1,
        "aria-current": current || undefined,
        onClick: () => onStep(index + 1),
      },
      spelling(history[index]),
      outcomeSign(history[index]),
    );
  }

  if (!history.length) return div("moves", empty(t("noMoves")));
  const rows = rowsOf(history).map(({ first, second }, row) =>
    h("li", { key: row }, span("number", row + 1), div("", first.map(entry)), div("", second.map(entry))),
  );
  return h("ol", { class: "moves", ref: list, "aria-label": t("moves") }, rows);
}

/** @param {StepProps & {frozen?: boolean, children?: Children}} props */
export function Stepper({ history, ply, onStep, frozen, children }) {
  const [start, end] = frozen ? [ply, ply] : [0, history.length];
  /** @param {number} to */
  const step = (to) => onStep(Math.max(start, Math.min(to, end)));
  useKeys({
    ArrowLeft: () => step(ply - 1),
    ArrowRight: () => step(ply + 1),
    Home: () => step(0),
    End: () => step(end),
  });

  return div(
    "stepper",
    iconButton("first", t("toStart"), () => step(0), { kind: "spare", disabled: ply === start }),
    iconButton("previous", t("previousMove"), () => step(ply - 1), { disabled: ply === start }),
    iconButton("next", t("nextMove"), () => step(ply + 1), { disabled: ply === end }),
    iconButton("last", t("toEnd"), () => step(end), { kind: "spare", disabled: ply === end }),
    children,
  );
}

/** @param {{game: string, variant: string}} kind */
export const notationChoice = (kind) =>
  notationsOf(kind).length > 0 &&
  h(Select, {
    label: t("notation"),
    options: [...notationsOf(kind), "coordinates"].map((system) => [system, t(`notation.${system}`)]),
    value: notationSystem(),
    onChange: (notation) => prefer({ notation }),
  });

/** @param {(typed: string) => unknown} type */
export const typedMove = (type) =>
  h(LineForm, {
    label: t("typeMove"),
    submit: t("playMove"),
    icon: "send",
    action: type,
    field: { autocapitalize: "off", spellcheck: false, maxLength: 200 },
  });
