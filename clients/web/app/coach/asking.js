// Asking the engine, which may be busy, slow or out of reach.
import { postJson } from "../core/api.js";
import { localRefusal, Refusal } from "../core/refusal.js";

/** How long an answer may take beyond the engine's own thinking. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 2000;
const PASSING = ["offline", "http_status", "engine_slow", "no_review"];

/** @param {number} ms */
export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Hangs up when `signal` says so, or when the answer is overdue.
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} ask
 * @param {AbortSignal} signal
 * @param {number} [thinkMs]
 */
export async function inTime(ask, signal, thinkMs = 0) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  const timer = setTimeout(hangUp, thinkMs + PATIENCE_MS);
  if (signal.aborted) hangUp();
  signal.addEventListener("abort", hangUp);
  try {
    return await ask(line.signal);
  } catch (failure) {
    if (line.signal.aborted) throw localRefusal("engine_slow");
    throw failure instanceof Refusal ? failure : localRefusal("offline");
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", hangUp);
  }
}

/**
 * @param {Wire.AnalysisQuery & {think_ms: number}} query
 * @param {AbortSignal} signal
 * @returns {Promise<Wire.Analysis>}
 */
export const askEngine = (query, signal) =>
  inTime((line) => postJson("api/analyse", query, line), signal, query.think_ms);

/**
 * Tells of each failure, and starts the work again after one that will pass.
 * @param {() => Promise<unknown>} work
 * @param {(failure: unknown) => void} onFailure
 * @param {AbortSignal} signal
 */
export async function persist(work, onFailure, signal) {
  while (!signal.aborted) {
    try {
      return await work();
    } catch (failure) {
      if (signal.aborted) return;
      onFailure(failure);
      if (!(failure instanceof Refusal)) return console.error(failure);
      const { reason, retry_ms } = failure.error;
      if (retry_ms == null && !PASSING.includes(reason)) return;
      await pause(Math.max(retry_ms ?? 0, RETRY_MS));
    }
  }
}
