// Translations, and dates and durations in the reader's language.

export const LANGUAGES = { en: "English", pl: "Polski", ru: "Русский", zh: "中文" };

/** The files of a language's folder that every page needs. */
export const PARTS = ["ui", "games", "refusals"];

let current = "en";
let wanted = "en";
/** The parts that a change of language has to bring. */
const inUse = new Set(PARTS);
/** @type {Record<string, Record<string, string>>} */
const catalogues = {};

export const language = () => current;

/**
 * @param {...string} parts files of each language's folder
 * @returns {Promise<void>}
 */
export async function loadTexts(...parts) {
  const code = wanted;
  const all = [...new Set([...inUse, ...parts])];
  const files = await Promise.all(all.map((part) => import(`../text/${code}/${part}.js`)));
  catalogues[code] = Object.assign(catalogues[code] ?? {}, ...files.map((file) => file.default));
  // Another language was chosen meanwhile, or another page opened.
  if (code !== wanted || [...inUse].some((part) => !all.includes(part))) return loadTexts(...parts);
  for (const part of parts) inUse.add(part);
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

/** @param {readonly string[]} tags the most wanted first */
export function loadLanguage(tags) {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0]);
  wanted = codes.find((candidate) => Object.hasOwn(LANGUAGES, candidate)) ?? "en";
  return loadTexts();
}

/** @param {TextKey} key */
export const hasText = (key) => Object.hasOwn(catalogues[current], key);

/**
 * A name that a later server has added reads as itself.
 * @param {TextKey} key
 * @param {object} [values] for the `{name}` gaps
 */
export function t(key, values = {}) {
  const text = catalogues[current][key] ?? key.slice(key.lastIndexOf(".") + 1).replaceAll("_", " ");
  return text.replace(/\{(\w+)\}/g, (_, name) => [Reflect.get(values, name) ?? ""].flat().join(", "));
}

/** Whole families of texts, with their gaps unfilled. @param {...string} families */
export const textsOf = (...families) =>
  Object.fromEntries(
    Object.entries(catalogues[current]).filter(([key]) => families.includes(key.split(".")[0])),
  );

/**
 * @param {number} amount
 * @param {"day" | "hour" | "minute" | "second"} unit
 * @param {"long" | "short"} unitDisplay
 */
const measure = (amount, unit, unitDisplay) =>
  new Intl.NumberFormat(current, { style: "unit", unit, unitDisplay, maximumFractionDigits: 1 }).format(
    amount,
  );

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** @param {number} ms */
export function duration(ms) {
  if (ms >= DAY) return measure(ms / DAY, "day", "long");
  if (ms >= 2 * HOUR) return measure(ms / HOUR, "hour", "short");
  if (ms >= MINUTE) return measure(ms / MINUTE, "minute", "short");
  return measure(Math.ceil(ms / SECOND), "second", "short");
}

/** @param {number} at */
export const date = (at) => new Intl.DateTimeFormat(current, { dateStyle: "medium" }).format(at);
