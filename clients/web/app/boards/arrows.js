// Arrows and rings that the right mouse button draws, to think with. Nobody else sees them.
import { useStateFor } from "../ui/hooks.js";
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
 * @param {string} key the drawing goes when this changes
 */
export function useArrows(design, place, key) {
  const [strokes, setStrokes] = useStateFor(key, /** @type {string[][]} */ ([]));
  const drawn = strokes.map(([from, to]) =>
    from === to ? box("ring", design.shape, place(from), 5) : arrow(design, place(from), place(to)),
  );
  return {
    layer: h("g", { class: "drawn" }, drawn),
    /** Drawing a stroke again rubs it out. @param {string[]} stroke */
    draw(...stroke) {
      const others = strokes.filter((other) => String(other) !== String(stroke));
      setStrokes(others.length < strokes.length ? others : [...strokes, stroke]);
    },
    clear: () => strokes.length > 0 && setStrokes([]),
  };
}
