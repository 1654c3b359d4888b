// Asks the engine about the position on the board, and again for longer while it stays there.
import { store } from "../core/store.js";
import { useRedraw, useStateFor } from "../ui/hooks.js";
import { useEffect } from "../vendor/hooks.js";
import { askEngine, pause, persist } from "./asking.js";

export const LINES = 3;
const THINK_MS = [60, 500, 2000, 5000];
/** A key that is held down passes its positions faster than this. */
const SETTLE_MS = 40;

/** @typedef {{rounds: number, analysis?: Wire.Analysis}} Found */

/** @type {WeakMap<StudyNode, Found>} */
const findings = new WeakMap();

/** @param {Found} found */
const isFinal = ({ rounds, analysis }) =>
  rounds === THINK_MS.length || Boolean(analysis?.lines.every(({ wins_in }) => wins_in != null));

/**
 * @param {Study} study
 * @param {boolean} wanted
 */
export function useDeepening({ node, query }, wanted) {
  const found = findings.get(node) ?? { rounds: 0 };
  findings.set(node, found);
  const running = wanted && !document.hidden;
  const [failure, setFailure] = useStateFor(node, /** @type {unknown} */ (null));
  const [, redraw] = useRedraw();

  useEffect(() => {
    if (!running) return;
    const asking = new AbortController();
    const { signal } = asking;
    async function deepen() {
      await pause(SETTLE_MS);
      while (!signal.aborted && !isFinal(found)) {
        const answer = await askEngine(
          { ...query(node), think_ms: THINK_MS[found.rounds], lines: LINES },
          signal,
        );
        if (signal.aborted) return;
        // A crowded hall may get less far in more time.
        if (answer.depth >= (found.analysis?.depth ?? 0)) found.analysis = answer;
        found.rounds++;
        setFailure(null);
        redraw();
      }
    }
    persist(deepen, setFailure, signal);
    return () => asking.abort();
  }, [node, running, store.connection]);

  return { analysis: found.analysis, failure, thinking: running && !failure && !isFinal(found) };
}
