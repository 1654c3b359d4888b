import { on } from "../core/socket.js";
import { update } from "../core/store.js";
import { useEffect, useReducer, useState } from "../vendor/hooks.js";

/**
 * Loads a value whenever `inputs` change. Until then it gives the one before, with `fresh` false.
 * A `reload` that fails keeps the value.
 * @template Value
 * @param {() => Promise<Value>} load
 * @param {unknown[]} inputs
 * @returns {{value?: Value, failure?: unknown, fresh: boolean, reload: () => void}}
 */
export function useLoaded(load, inputs) {
  const [round, reload] = useRedraw();
  const key = JSON.stringify(inputs);
  const [outcome, setOutcome] = useState(
    /** @type {{value?: Value, failure?: unknown, key?: string}} */ ({}),
  );
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ value, key }),
      (failure) =>
        wanted && setOutcome((last) => ({ value: last.key === key ? last.value : undefined, failure, key })),
    );
    return () => {
      wanted = false;
    };
  }, [key, round]);
  const fresh = outcome.key === key;
  return { value: outcome.value, failure: fresh ? outcome.failure : undefined, fresh, reload };
}

/**
 * A module that is fetched once it is wanted, along with its texts and styles.
 * @template Module
 * @param {boolean} wanted
 * @param {() => Promise<[Module, ...unknown[]]>} load
 */
export function useLazy(wanted, load) {
  const { value, failure } = useLoaded(async () => (wanted ? (await load())[0] : undefined), [wanted]);
  return { module: wanted ? value : undefined, failure };
}

/** @returns {[number, () => void]} */
export function useRedraw() {
  const [count, dispatch] = useReducer((before) => before + 1, 0);
  return [count, () => dispatch(null)];
}

/**
 * State that falls back to `initial` whenever `key` changes.
 * @template Value
 * @param {unknown} key
 * @param {Value} initial
 * @returns {[Value, (value: Value) => void]}
 */
export function useStateFor(key, initial) {
  const [held, setHeld] = useState({ key, value: initial });
  if (held.key !== key) Object.assign(held, { key, value: initial });
  return [held.value, (value) => setHeld({ key, value })];
}

/**
 * @param {() => void} tick
 * @param {number | null} everyMs null stops it
 */
export function useInterval(tick, everyMs) {
  useEffect(() => {
    if (everyMs === null) return;
    const timer = setInterval(tick, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
}

/**
 * Listens to the socket while the component is there.
 * @template {Parameters<typeof on>[0]} Type
 * @param {Type} type
 * @param {Parameters<typeof on<Type>>[1]} handle
 */
export function useMessage(type, handle) {
  useEffect(() => on(type, handle), []);
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    update({ title });
    return () => update({ title: "" });
  }, [title]);
}
