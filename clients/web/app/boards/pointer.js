// Taps and drags, by mouse, pen or finger.
import { useEffect, useRef, useState } from "../vendor/hooks.js";

const DRAG_FROM_PIXELS = 6;

/** @param {Event} event */
export const pointOf = (event) =>
  (event.target instanceof Element && event.target.closest("[data-point]")?.getAttribute("data-point")) ||
  null;

/**
 * @param {object} board
 * @param {{current: SVGSVGElement | null}} board.svg
 * @param {(point: string) => boolean} board.canGrab
 * @param {(point: string) => void} board.onPick
 * @param {(from: string, to: string) => void} board.onDrop
 * @param {(dragged?: string) => void} board.onMiss
 * @param {(from: string, to: string, event: MouseEvent) => void} board.onStroke a drag with the right button
 * @param {(spot: Spot) => string | undefined} board.pointAt
 */
export function usePointer({ svg, canGrab, onPick, onDrop, onMiss, onStroke, pointAt }) {
  const [drag, setDrag] = useState(/** @type {(Spot & {point: string}) | null} */ (null));
  const grip = useRef(/** @type {(Spot & {point: string, moved: boolean}) | null} */ (null));
  const answered = useRef(false);
  const stroke = useRef(/** @type {string | null} */ (null));

  // A finger on a piece drags it, and anywhere else scrolls the page.
  useEffect(() => {
    const hold = (/** @type {Event} */ event) => grip.current && event.cancelable && event.preventDefault();
    svg.current?.addEventListener("touchstart", hold, { passive: false });
  }, []);

  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return { x, y };
  }

  /** @param {PointerEvent} event */
  function isOnBoard(event) {
    const { x, y } = spotOf(event);
    const { width = 0, height = 0 } = svg.current?.viewBox.baseVal ?? {};
    return x >= 0 && y >= 0 && x <= width && y <= height;
  }

  function release() {
    grip.current = null;
    setDrag(null);
  }

  const handlers = {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (!event.isPrimary) return;
      const point = pointOf(event);
      answered.current = false;
      stroke.current = event.button === 2 ? point : null;
      if (!point || event.button !== 0 || !canGrab(point)) return release();
      grip.current = { point, x: event.clientX, y: event.clientY, moved: false };
      svg.current?.setPointerCapture(event.pointerId);
    },
    /** @param {PointerEvent} event */
    onPointerMove(event) {
      const held = grip.current;
      if (!held || !event.isPrimary) return;
      held.moved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_FROM_PIXELS;
      if (held.moved) setDrag({ point: held.point, ...spotOf(event) });
    },
    /** @param {PointerEvent} event */
    onPointerUp(event) {
      const held = grip.current;
      const end = pointOf(event);
      if (event.button === 2 && stroke.current && end) onStroke(stroke.current, end, event);
      if (!held || !event.isPrimary) return;
      answered.current = true;
      release();
      const target = held.moved ? pointAt(spotOf(event)) : held.point;
      if (target === held.point) onPick(held.point);
      else if (target) onDrop(held.point, target);
      else if (isOnBoard(event)) onMiss(held.point);
    },
    onPointerCancel: release,
    onContextMenu: (/** @type {Event} */ event) => event.preventDefault(),
    /** A screen reader clicks without any pointer events. @param {MouseEvent} event */
    onClick(event) {
      const point = pointOf(event);
      const unanswered = !answered.current || event.detail === 0;
      answered.current = false;
      if (unanswered && point) onPick(point);
      else if (unanswered) onMiss();
    },
  };
  return { drag, handlers };
}
