// Looks features up in MDN's data. A feature is named by its path there, such as `api.Element.animate`.
import { createRequire } from "node:module";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Entry */
/** @typedef {{file: string, line: number, feature: string}} Use */

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = /** @type {const} */ ({ safari: "15.4", safari_ios: "15.4" });

/**
 * @param {string} feature
 * @returns {Entry | undefined}
 */
export const entryOf = (feature) =>
  feature
    .split(".")
    .reduce((entry, name) => (entry && Object.hasOwn(entry, name) ? entry[name] : undefined), DATA);

/** @param {string[]} features */
export const firstKnown = (features) => features.find((feature) => entryOf(feature)?.__compat);

/**
 * @param {string | boolean | null | undefined} version
 * @param {string} oldest
 */
const isBy = (version, oldest) =>
  typeof version === "string" && version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/**
 * Why the feature cannot be used, if it cannot. Partial support counts: it is the rule for large features.
 * @param {string} feature with ` -webkit-` after it if the prefixed form is given too
 */
export function lackOf(feature) {
  const [path, prefix] = feature.split(" ");
  for (const [browser, oldest] of Object.entries(OLDEST)) {
    const support = entryOf(path)?.__compat?.support[/** @type {keyof OLDEST} */ (browser)];
    if (!support) continue;
    const forms = [support].flat().filter((form) => !form.flags && !form.alternative_name);
    const usable = forms.filter((form) => !form.prefix || form.prefix === prefix);
    if (usable.some((form) => isBy(form.version_added, oldest) && !isBy(form.version_removed, oldest)))
      continue;
    const since = usable.at(-1)?.version_added;
    return since ? `needs ${browser} ${since}` : `is not in ${browser}`;
  }
  return null;
}
