// Arrows and rings on the board.
import { classes } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { at, box, path } from "./drawing.js";

/**
 * @param {Design} design
 * @param {Spot} from
 * @param {Spot} to
 */
export function arrow({ cell }, from, to) {
  const unit = cell.height / 12;
  const length = Math.hypot(to.x - from.x, to.y - from.y) / unit;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shape = `M3-1H${length - 4}v-2l4 3-4 3v-2H3Z`;
  return h("g", { transform: `${at(from)} rotate(${degrees}) scale(${unit})` }, path("arrow", shape));
}

/**
 * @param {Design} design
 * @param {(point: string) => Spot} place
 * @param {Shape[]} shapes
 */
export function shapeLayer(design, place, shapes) {
  const drawn = shapes
    .filter(({ from, to }) => design.points.has(from) && design.points.has(to))
    .map(({ from, to, colour, faint }) =>
      h(
        "g",
        { class: classes(colour, faint && "faint") },
        from === to ? box("ring", design.shape, place(from), 5) : arrow(design, place(from), place(to)),
      ),
    );
  return h("g", { class: "drawn" }, drawn);
}

/**
 * Drawing a shape again rubs it out, or gives it the new colour.
 * @param {Shape[]} shapes
 * @param {Shape} shape
 */
export function toggled(shapes, shape) {
  const old = shapes.find(({ from, to }) => from === shape.from && to === shape.to);
  const others = shapes.filter((other) => other !== old);
  return old?.colour === shape.colour ? others : [...others, shape];
}

/**
 * @param {MouseEvent} event
 * @returns {Shape["colour"]}
 */
export function colourOf({ shiftKey, ctrlKey, altKey }) {
  if (shiftKey || ctrlKey) return altKey ? "Y" : "R";
  return altKey ? "B" : "G";
}
