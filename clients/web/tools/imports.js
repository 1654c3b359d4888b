import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { inClient } from "./generated.js";

const AT_ONCE = /^(?:import |.* from )"(.+)";$/gm;
const AT_ANY_TIME = /^(?:import |.* from )"(.+)";$|^(?!\s*\/?\*)(?:(?!\/\*).)*\bimport\("([^"]+)"\)/gm;

/**
 * A module and all that it imports, each with its source.
 * @param {string} first
 * @param {{lazily?: boolean}} [options] whether to follow `import()` too
 */
export async function needs(first, { lazily = false } = {}) {
  const sources = new Map([[first, ""]]);
  for (const path of sources.keys()) {
    const source = await readFile(inClient(path), "utf8");
    sources.set(path, source);
    for (const [, early, late] of source.matchAll(lazily ? AT_ANY_TIME : AT_ONCE)) {
      const next = posix.join(posix.dirname(path), early ?? late);
      if (!sources.has(next)) sources.set(next, "");
    }
  }
  return sources;
}
