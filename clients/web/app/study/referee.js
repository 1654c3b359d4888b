// The referee's word on the positions of a tree. An answer belongs to its node, so none can overtake another.
import { postJson } from "../core/api.js";
import { localRefusal, Refusal } from "../core/refusal.js";
import { store } from "../core/store.js";
import { useRedraw, useStateFor } from "../ui/hooks.js";
import { useEffect, useRef } from "../vendor/hooks.js";
import { movesTo, pathTo } from "./tree.js";

const GIVE_UP_AFTER_MS = 15_000;
/** A held key passes positions faster than this, and those need no answer. */
const SKIMMING_MS = 120;

/** @typedef {{game: string, variant: string}} Kind */

/** @type {WeakMap<StudyNode, Wire.RefereeAnswer>} */
export const rulings = new WeakMap();

/**
 * @param {Kind} kind
 * @param {StudyNode} node
 */
export const queryOf = ({ game, variant }, node) => ({
  game,
  variant,
  position: (pathTo(node)[0]?.parent ?? node).position,
  moves: movesTo(node),
});

/**
 * Real games go on past a draw that nobody claimed, so the study board always does.
 * @param {Wire.RefereeQuery} query
 * @returns {Promise<Wire.RefereeAnswer>}
 */
export async function ask(query) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), GIVE_UP_AFTER_MS);
  try {
    return await postJson("api/referee", { ...query, play_on: true }, patience.signal);
  } catch (failure) {
    // The line may also break in the middle of the answer.
    throw failure instanceof Refusal ? failure : localRefusal("offline");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Kind} kind
 * @param {StudyNode} node
 */
export async function rulingOn(kind, node) {
  const ruling = rulings.get(node) ?? (await ask(queryOf(kind, node)));
  rulings.set(node, ruling);
  return ruling;
}

/**
 * Asks until another question takes its place: again when the connection is back, or when the server says to.
 * @param {string | null} question null asks nothing
 * @param {() => Promise<unknown>} fetch keeps the answer where the next render finds it
 */
export function useAsking(question, fetch) {
  const [round, retry] = useRedraw();
  const [, redraw] = useRedraw();
  const attempt = `${question}/${round}/${store.connection}`;
  const [failure, setFailure] = useStateFor(attempt, /** @type {unknown} */ (null));
  const lastAt = useRef(-SKIMMING_MS);
  useEffect(() => {
    if (question === null) return;
    let wanted = true;
    /** @param {unknown} cause */
    function fail(cause) {
      if (!wanted) return;
      const wait = cause instanceof Refusal && cause.error.retry_ms;
      if (wait) timer = setTimeout(retry, wait);
      setFailure(cause);
    }
    const isSkimming = performance.now() - lastAt.current < SKIMMING_MS;
    lastAt.current = performance.now();
    let timer = setTimeout(() => fetch().then(redraw, fail), isSkimming ? SKIMMING_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [attempt]);
  return { failure, retry };
}
