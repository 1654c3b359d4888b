// What a review shows: its progress, the chances, each side's accuracy and every faulty move.
import { explain } from "../core/refusal.js";
import { t } from "../core/text.js";
import { moveName } from "../study/move-tree.js";
import { button, iconButton } from "../ui/controls.js";
import { div, h2, li, p, section, span, strong, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { Graph } from "./graph.js";
import { SIGNS, verdictSign } from "./judged.js";
import { lineOfMoves, percent, shapesOf, show, showLine } from "./lines.js";
import { faultsOf } from "./retry.js";

/** @typedef {import("./judged.js").Judged} Judged */

const SEATS = /** @type {const} */ (["first", "second"]);
const VERDICTS = /** @type {(keyof typeof SIGNS)[]} */ (Object.keys(SIGNS));

/**
 * @param {{review?: Wire.Review, failure?: unknown, close: () => void}} reviewing
 */
export function progressStrip({ review, failure, close }) {
  const label = t(review?.status === "queued" ? "reviewQueued" : "reviewRunning");
  return div(
    "coach-row",
    failure
      ? h("p", { class: "problem grow", role: "alert" }, explain(failure))
      : [
          span("hint", label),
          h("progress", { class: "grow", value: review?.progress ?? 0, "aria-label": label }),
        ],
    iconButton("close", t("closeReview"), close),
  );
}

/**
 * @param {Study} study
 * @param {Judged} move
 */
const better = (study, move) => [
  span("hint", t("better")),
  lineOfMoves(move.line ?? [], (line) => showLine(study, move.before, line)),
];

/**
 * @param {Study} study
 * @param {Judged} move
 */
const faultRow = (study, move) =>
  li(
    "",
    h(
      "button",
      {
        type: "button",
        class: "fault",
        "aria-current": move.node === study.node || undefined,
        onClick: () => show(study, move.node),
      },
      span(`stone ${study.design.sides[move.seat]}`),
      strong("", moveName(move.node)),
      verdictSign(move.verdict),
      span("hint", `${percent(move.chance)} → ${percent(move.chance_after)}`),
    ),
    div("coach-row", better(study, move)),
  );

/**
 * @param {Study} study
 * @param {Judged[]} moves
 * @param {Record<Seat, number>} accuracy
 */
function tally({ design, you }, moves, accuracy) {
  /** @type {(name: Children, cell: (seat: Seat) => Children) => Children} */
  const row = (name, cell) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      SEATS.map((seat) => h("td", null, cell(seat))),
    );
  const sides = SEATS.map((seat) =>
    h("th", { scope: "col", class: seat === you ? "mine" : undefined }, t(`side.${design.sides[seat]}`)),
  );
  return h(
    "table",
    { class: "review-tally" },
    h("thead", null, h("tr", null, h("td", null), sides)),
    h(
      "tbody",
      null,
      row(t("accuracy"), (seat) => strong("", percent(accuracy[seat] / 100))),
      VERDICTS.map((verdict) =>
        row(
          span(verdict, t(`verdicts.${verdict}`)),
          (seat) => moves.filter((move) => move.seat === seat && move.verdict === verdict).length,
        ),
      ),
    ),
  );
}

/**
 * @param {Study} study
 * @param {object} review
 * @param {Judged[]} review.moves
 * @param {Record<Seat, number>} review.accuracy
 * @param {(seat: Seat) => void} review.retry
 * @param {() => void} review.close
 */
export function reviewView(study, { moves, accuracy, retry, close }) {
  const { design, you, flipped } = study;
  const faults = moves.filter(({ verdict }) => verdict);
  const verdicts = new Map(faults.map(({ node, verdict }) => [node, verdict]));
  const here = faults.find(({ node }) => node === study.node);
  const near = you ?? (flipped ? "second" : "first");
  const sideName = (/** @type {Seat} */ seat) => t(`side.${design.sides[seat]}`);
  const graph = h(Graph, { study, moves });
  const summary = p(
    "grow accuracies",
    span("hint", t("accuracy")),
    SEATS.map((seat) => [
      h("span", { class: `stone ${design.sides[seat]}`, role: "img", "aria-label": sideName(seat) }),
      strong("", percent(accuracy[seat] / 100)),
    ]),
  );
  return {
    shapes: here && shapesOf(design, here.before.position, here.best, "G"),
    badge: (/** @type {StudyNode} */ node) => verdictSign(verdicts.get(node)),
    strip: div(
      "review-strip",
      div(
        "row",
        graph,
        faultsOf(moves, near).length > 0 &&
          button(t("tryAgain"), () => retry(near), { kind: "small primary" }),
      ),
      div(
        "coach-row",
        here?.verdict ? [strong(here.verdict, t(`verdict.${here.verdict}`)), better(study, here)] : summary,
      ),
    ),
    panel: section(
      "card review",
      div("row", h2("grow", t("review")), iconButton("close", t("closeReview"), close)),
      graph,
      tally(study, moves, accuracy),
      div(
        "buttons even",
        SEATS.filter((seat) => faultsOf(moves, seat).length).map((seat) =>
          button(t("tryAgainAs", { side: sideName(seat) }), () => retry(seat), {
            kind: seat === near ? "small primary" : "small",
          }),
        ),
      ),
      faults.length
        ? ul(
            "faults",
            faults.map((move) => faultRow(study, move)),
          )
        : p("hint", t("noFaults")),
    ),
  };
}
