// A small board for lists. It draws nothing, and fetches no game's drawing, until it is scrolled near.
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { GAME_NAMES, useDesign } from "./designs.js";
import { Picture } from "./picture.js";

/**
 * @typedef {object} MiniBoardProps
 * @property {string} game
 * @property {string} variant
 * @property {string | null} [position] without it, the board is empty
 * @property {string | null} [last] the move to point out
 * @property {boolean} [flipped] puts the second seat at the bottom
 */

/** @param {MiniBoardProps} props */
function Drawn({ game, variant, position, last, flipped }) {
  const kind = { game, variant };
  const design = useDesign(kind);
  return h(Picture, { kind, position, flipped, marks: { last: design?.picks(last ?? "") } });
}

/**
 * A square as wide as its parent, so that a list does not shift as its boards arrive.
 * @param {MiniBoardProps} props
 */
export function MiniBoard(props) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => changes.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { rootMargin: "100px" },
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return h("div", { class: "mini", ref: frame }, near && GAME_NAMES.includes(props.game) && h(Drawn, props));
}
