// A board to play on, by pointer, keyboard or screen reader. It reports picks and knows no rules.

import { notationSystem } from "../core/preferences.js";
import { t } from "../core/text.js";
import { useStateFor } from "../ui/hooks.js";
import { classes } from "../ui/tags.js";
import { useMemo, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { arrow, colourOf, shapeLayer, toggled } from "./arrows.js";
import { at, box } from "./drawing.js";
import { useMotion } from "./motion.js";
import { markLayers, placer } from "./picture.js";
import { pointOf, usePointer } from "./pointer.js";

/** @type {Record<string, Spot>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {Design} design
 * @param {Piece} piece
 */
export const pieceName = (design, { side, kind }) =>
  `${t(`piece.${design.kinds[kind]}`)} (${t(`side.${side}`)})`;

/**
 * @param {Design} design
 * @param {(point: string) => Spot} place
 * @param {string} from
 * @param {Spot} direction
 */
function neighbour(design, place, from, direction) {
  const origin = place(from);
  const straightness = design.staggered && direction.y ? 0.5 : 5;
  const ahead = [...design.points.keys()].flatMap((point) => {
    const [x, y] = [place(point).x - origin.x, place(point).y - origin.y];
    const along = x * direction.x + y * direction.y;
    const across = Math.abs(x * direction.y + y * direction.x);
    return along > 0 && along >= across ? { point, cost: along + straightness * across } : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.point ?? from;
}

/**
 * @typedef {object} BoardProps
 * @property {Design} design
 * @property {import("./motion.js").Scene} scene
 * @property {boolean} [flipped]
 * @property {Marks} [marks]
 * @property {(point: string) => boolean} [canGrab]
 * @property {(point: string) => string[]} [targetsFrom] where a dragged piece may land
 * @property {(point: string) => void} [onPick]
 * @property {(from: string, to: string) => void} [onDrop]
 * @property {(dragged?: string) => void} [onMiss] a tap, or the drop of a piece, beside every point
 * @property {() => void} [onCancel]
 * @property {(point: string) => {drawing: Children, words: string} | undefined} [note] what is written on a piece
 * @property {Shape[]} [shapes]
 * @property {(shape: Shape) => void} [onDraw] takes what the right button draws, which else lasts for one position
 * @property {Shape["colour"]} [pen] a drag shows an arrow of this colour, and carries no piece
 * @property {boolean} [leavesKeys] a click does not take the arrow keys away from the page
 */

/** @param {BoardProps} props */
export function Board({ design, scene, flipped = false, marks = {}, note, shapes = [], pen, ...input }) {
  const { pieces } = scene;
  const { canGrab = () => false, onPick = () => {} } = input;
  const points = [...design.points.keys()];
  const place = placer(design, flipped);
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const dropped = useRef(false);
  const [focused, setFocused] = useState("");
  const motion = useMotion(scene, place, dropped);
  // A drag draws the board anew for each frame.
  const backdrop = useMemo(
    () => h("g", null, design.backdrop(place, flipped)),
    [design, flipped, notationSystem()],
  );
  const [doodles, setDoodles] = useStateFor(motion.key, /** @type {Shape[]} */ ([]));
  const inHand = marks.selected || marks.queued;
  /** @param {Spot} spot */
  const pointAt = ({ x, y }) =>
    points.find(
      (point) =>
        Math.abs(place(point).x - x) <= design.cell.width / 2 &&
        Math.abs(place(point).y - y) <= design.cell.height / 2,
    );
  const { drag: pulled, handlers } = usePointer({
    svg,
    canGrab,
    pointAt,
    onPick(point) {
      setDoodles([]);
      onPick(point);
    },
    onDrop(from, to) {
      dropped.current = true;
      input.onDrop?.(from, to);
    },
    onMiss(dragged) {
      setDoodles([]);
      input.onMiss?.(dragged);
    },
    onStroke(from, to, event) {
      const shape = { from, to, colour: colourOf(event) };
      if (inHand && from === to) input.onCancel?.();
      else if (input.onDraw) input.onDraw(shape);
      else setDoodles(toggled(doodles, shape));
    },
  });
  const drag = pen ? null : pulled;
  const stroke = pen && pulled ? [{ from: pulled.point, to: pointAt(pulled) ?? "", colour: pen }] : [];

  /** @param {MouseEvent} event */
  function onMouseDown(event) {
    if (!input.leavesKeys) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const point = pointOf(event);
    if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const next = neighbour(design, place, point, ARROWS[event.key]);
      /** @type {SVGElement | undefined} */ (svg.current?.querySelector(`[data-point="${next}"]`))?.focus();
    } else if (event.key === "Enter" || event.key === " ") onPick(point);
    else if (event.key === "Escape" && inHand) input.onCancel?.();
    else return;
    event.preventDefault();
  }

  const shown = drag
    ? { ...marks, selected: drag.point, hovered: pointAt(drag), targets: input.targetsFrom?.(drag.point) }
    : marks;
  const { queued = [] } = marks;
  const [under, over] = markLayers(design, pieces, shown, place);

  /** @param {string} point */
  function describe(point) {
    const piece = pieces.get(point);
    const words = [
      point,
      piece ? pieceName(design, piece) : t("emptyPoint"),
      note?.(point)?.words,
      marks.targets?.includes(point) && t("possibleTarget"),
      marks.urgent?.includes(point) && t("markedPiece"),
      queued.includes(point) && t("queuedPoint"),
    ];
    return words.filter(Boolean).join(", ");
  }

  const inOrder = [...pieces].sort(([a], [b]) => Number(a === motion.arrival) - Number(b === motion.arrival));
  const standing = inOrder.map(([point, piece]) => {
    const faint = point === drag?.point || marks.doomed?.includes(point);
    return h(
      "g",
      { key: point, transform: at(place(point)), class: classes("piece", faint && "faint") },
      h(
        "g",
        {
          ref: point === motion.arrival ? motion.traveller : null,
          class: classes(point === marks.selected && "lifted"),
        },
        design.draw(piece),
        note?.(point)?.drawing,
      ),
    );
  });
  const fading = motion.ghosts.map(({ point, piece, travels }) =>
    h(
      "g",
      { key: `${point}${piece.side}${motion.key}`, transform: at(place(point)), class: "ghost" },
      h("g", { ref: travels ? motion.traveller : null }, design.draw(piece)),
    ),
  );
  const carried = drag && pieces.get(drag.point);
  const canMove = (/** @type {string} */ point) => canGrab(point) && input.targetsFrom?.(point).length !== 0;
  const tabStop = design.points.has(focused) ? focused : (points.find(canMove) ?? points[0]);
  const cells = points.map((point) =>
    h(
      "g",
      {
        key: point,
        role: "button",
        class: classes("cell", (canMove(point) || marks.targets?.includes(point)) && "active"),
        tabindex: point === tabStop ? 0 : -1,
        "data-point": point,
        "aria-label": describe(point),
        "aria-description": design.terrain?.(point),
        "aria-pressed": point === marks.selected || undefined,
        onFocus: () => setFocused(point),
      },
      box("", { ...design.cell, corner: 10 }, place(point)),
    ),
  );

  return h(
    "svg",
    {
      ref: svg,
      class: classes("board", design.game),
      viewBox: `0 0 ${design.width} ${design.height}`,
      role: "application",
      "aria-label": t("boardHelp"),
      onKeyDown,
      onMouseDown,
      ...handlers,
    },
    h(
      "g",
      { "aria-hidden": true },
      backdrop,
      under,
      h("g", null, standing),
      h("g", null, fading),
      over,
      h(
        "g",
        { class: "planned" },
        queued.slice(1).map((to, hop) => arrow(design, place(queued[hop]), place(to))),
      ),
      shapeLayer(design, place, [...shapes, ...doodles, ...stroke]),
      carried && h("g", { transform: `${at(drag)} scale(1.15)` }, design.draw(carried)),
    ),
    cells,
  );
}
