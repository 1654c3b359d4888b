// A board to look at. `board.js` adds motion and input.

import { classes, div } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { useDesign } from "./designs.js";
import { at, box, circle, path, through } from "./drawing.js";

/**
 * @param {Design} design
 * @param {boolean} flipped
 * @returns {(point: string) => Spot}
 */
export const placer =
  ({ points, width, height }, flipped) =>
  (point) => {
    const { x, y } = points.get(point) ?? { x: -width, y: -height };
    return flipped ? { x: width - x, y: height - y } : { x, y };
  };

/**
 * The marks that lie under the pieces, and those over them.
 * @param {Design} design
 * @param {Pieces} pieces
 * @param {Marks} marks
 * @param {(point: string) => Spot} place
 */
export function markLayers({ shape, cell, staggered, footing }, pieces, marks, place) {
  const { last = [], targets = [], urgent = [], lines = [], queued = [], selected, hovered, check } = marks;
  // On an empty point a small spot is enough to say where the piece was.
  const reach = (/** @type {string} */ point) => (pieces.has(point) ? 9 : -shape.height / 8);
  const halo = (/** @type {string} */ kind, /** @type {string} */ point, extra = 0) =>
    staggered
      ? box(kind, { ...cell, corner: 0 }, place(point))
      : box(kind, shape, place(point), reach(point) + extra);
  const ring = (/** @type {string} */ kind, /** @type {string} */ point) => box(kind, shape, place(point), 4);
  const under = [
    lines.map((line) => path("mill", through(line.map(place)))),
    footing && [...pieces.keys()].map((point) => footing(point, place(point))),
    last.map((point) => halo("last", point)),
    queued.map((point) => halo("queued", point, 4)),
    hovered && halo("hovered", hovered, 4),
    selected && halo("selected", selected, 4),
    check && box("check", shape, place(check), 16),
  ];
  const over = [
    urgent.map((point) => ring("urgent", point)),
    targets.map((point) =>
      pieces.has(point) ? ring("target taken", point) : circle("target", cell.height / 6.5, place(point)),
    ),
  ];
  return [under, over].map((layer) => h("g", { class: "marks" }, layer));
}

/**
 * @param {object} props
 * @param {{game: string, variant: string}} props.kind
 * @param {string | null} [props.position]
 * @param {boolean} [props.flipped]
 * @param {Marks} [props.marks]
 * @param {string} [props.crop] a view box that shows a part of the board
 */
export function Picture({ kind, position, flipped = false, marks = {}, crop }) {
  const design = useDesign(kind);
  if (!design) return div("picture");
  const pieces = position ? design.read(position) : new Map();
  const place = placer(design, flipped);
  const [under, over] = markLayers(design, pieces, marks, place);
  const view = crop
    ? { viewBox: crop, preserveAspectRatio: "xMidYMid slice" }
    : { viewBox: `0 0 ${design.width} ${design.height}` };
  return div(
    "picture",
    h(
      "svg",
      { class: classes("board", design.game), "aria-hidden": true, ...view },
      design.backdrop(place, flipped),
      under,
      [...pieces].map(([point, piece]) => h("g", { transform: at(place(point)) }, design.draw(piece))),
      over,
    ),
  );
}

/** A game's picture in the hall. @param {{game: string, variant: string}} kind */
export function Cover({ game, variant }) {
  return h(Picture, { kind: { game, variant }, ...useDesign({ game, variant })?.cover });
}
