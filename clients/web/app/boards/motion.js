// Works out how the pieces got from what was shown before to what is shown now.
import { useLayoutEffect, useRef } from "../vendor/hooks.js";

const HOP_MS = 150;
const LONGEST_MS = 750;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {number} ply counts an unfinished move too
 * @property {string[]} trail the points that the latest move has visited
 */

/**
 * @param {Scene} before
 * @param {Scene} now
 * @returns {string[]} the part of a trail that is still to be shown
 */
function routeBetween(before, now) {
  if (now.ply === before.ply + 1) return now.trail;
  if (now.ply === before.ply - 1) return before.trail.length > 1 ? [...before.trail].reverse() : [];
  const goesOn = now.ply === before.ply && before.trail.every((point, index) => point === now.trail[index]);
  const rest = goesOn ? now.trail.slice(before.trail.length - 1) : [];
  return rest.length > 1 ? rest : [];
}

/**
 * The pieces that have just left the board, where they fade.
 * @param {Scene} before
 * @param {Scene} now
 * @param {string[]} route
 */
function fallen(before, now, route) {
  if (now.ply !== before.ply && now.ply !== before.ply + 1) return [];
  return [...before.pieces]
    .map(([point, piece]) => {
      const travels = point === route[0] && route.length > 1;
      return { point: travels ? route[route.length - 1] : point, piece, travels };
    })
    .filter(({ point, piece }) => now.pieces.get(point)?.side !== piece.side);
}

/**
 * @param {Scene} scene
 * @param {(point: string) => Spot} place
 * @param {{current: boolean}} dropped true if the player has carried the piece there by hand
 */
export function useMotion(scene, place, dropped) {
  const key = JSON.stringify([scene.ply, scene.trail, [...scene.pieces]]);
  const shown = useRef({ key, scene, route: /** @type {string[]} */ ([]), ghosts: fallen(scene, scene, []) });
  if (shown.current.key !== key) {
    const route = routeBetween(shown.current.scene, scene);
    shown.current = { key, scene, route, ghosts: fallen(shown.current.scene, scene, route) };
  }
  const { route, ghosts } = shown.current;
  const traveller = useRef(/** @type {SVGGElement | null} */ (null));

  useLayoutEffect(() => {
    if (!route.length || dropped.current || stillness.matches) return;
    const end = place(route[route.length - 1]);
    const frames = route
      .map(place)
      .map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` }));
    const appear = [{ transform: "scale(1.35)", opacity: 0 }, {}];
    const duration = Math.min(60 + HOP_MS * Math.max(route.length - 1, 1), LONGEST_MS);
    traveller.current?.animate(route.length > 1 ? frames : appear, { duration, easing: "ease-in-out" });
  }, [key]);
  useLayoutEffect(() => {
    dropped.current = false;
  });

  const arrival = ghosts.some(({ travels }) => travels) ? undefined : route.at(-1);
  return { key, ghosts, arrival, traveller };
}
