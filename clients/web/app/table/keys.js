import { store } from "../core/store.js";
import { useEffect, useRef } from "../vendor/hooks.js";

/**
 * Keys that work anywhere on the page, unless something else has a use for them.
 * @param {Record<string, (() => unknown) | undefined>} actions by the key's name
 */
export function useKeys(actions) {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      const action = latest.current[event.key];
      const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      if (!action || typing || modified || store.dialog || event.defaultPrevented) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
