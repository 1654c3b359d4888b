// The engine's view of the position on the board: a bar, arrows and its best lines.
import { explain } from "../core/refusal.js";
import { recall, remember } from "../core/storage.js";
import { changed } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { card, classes, div, p, span, strong } from "../ui/tags.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useDeepening } from "./deepening.js";
import { chanceOf, lineOfMoves, percent, pointsOf, shapesOf, showLine } from "./lines.js";

/** A line that gives up more of the chances than this gets no arrow. */
const WORTH_AN_ARROW = 0.1;

/**
 * For the first seat: `+1.5` men, or `#3` for a win in three moves.
 * @param {Wire.AnalysisLine} line
 * @param {Seat} turn
 */
export function scoreText({ score, wins_in }, turn) {
  const lead = (wins_in ?? score) * (turn === "first" ? 1 : -1);
  if (wins_in != null) return `#${lead < 0 ? "−" : ""}${Math.ceil(Math.abs(wins_in) / 2)}`;
  const men = (Math.abs(lead) / 100).toFixed(1);
  return men === "0.0" ? men : `${lead < 0 ? "−" : "+"}${men}`;
}

/**
 * While an answer is awaited it rests where it was, so that it moves once for each move.
 * @param {{study: Study, chance?: number, failed: boolean}} props the chance is the first seat's
 */
function Gauge({ study: { design, flipped }, chance, failed }) {
  const shown = useRef(0.5);
  shown.current = chance ?? (failed ? 0.5 : shown.current);
  const { first, second } = design.sides;
  const label = t("chancesOf", { side: t(`side.${first}`), chance: chance == null ? "?" : percent(chance) });
  return h(
    "div",
    {
      class: classes("chance-bar", second, flipped && "flipped", chance == null && "unknown"),
      role: "img",
      "aria-label": label,
      title: label,
    },
    h("div", { class: first, style: { height: `${shown.current * 100}%` } }),
  );
}

/**
 * @param {Study} study
 * @param {Wire.Analysis} analysis
 */
function arrowsOf({ design, node }, { lines }) {
  const good = lines.filter(({ chance }) => lines[0].chance - chance <= WORTH_AN_ARROW);
  return good.flatMap(({ moves }, rank) => shapesOf(design, node.position, moves[0], "B", rank > 0));
}

/**
 * @param {Study} study
 * @param {boolean} allowed
 */
export function useEngineView(study, allowed) {
  const on = recall("engine", false);
  const { analysis, failure, thinking } = useDeepening(study, on && allowed);
  function toggle() {
    remember("engine", !on);
    changed();
  }
  const action = button(t("engine"), toggle, { icon: "gauge", kind: "small", pressed: on });
  if (!on || !allowed) return { toggle, action };

  const { node, ruling } = study;
  const rows = analysis?.lines.map((line) =>
    div(
      "engine-line",
      strong("score-tag", scoreText(line, analysis.turn)),
      lineOfMoves(line.history, (moves) => showLine(study, node, moves)),
    ),
  );
  const best = analysis?.lines[0];
  const ended = analysis && ruling ? pointsOf("first", ruling.result) : undefined;
  const depth = best && span(classes("depth", thinking && "thinking"), t("depth", { depth: analysis.depth }));
  const remark = analysis
    ? p("hint", t("nothingToPlay"))
    : failure
      ? h("p", { class: "problem", role: "alert" }, explain(failure))
      : p("hint", t("engineThinks"));
  return {
    toggle,
    action,
    shapes: analysis && arrowsOf(study, analysis),
    gauge: h(Gauge, {
      study,
      chance: best ? chanceOf("first", analysis.turn, best.chance) : ended,
      failed: Boolean(failure),
    }),
    strip: h(
      "div",
      { class: "engine-lines", role: "group", "aria-label": t("engineLines") },
      best ? [rows, depth] : remark,
    ),
    // A small screen has room for one line, and shows them all here.
    panel: div("all-lines", card([t("engineLines"), depth], div("engine-lines", rows))),
  };
}
