import { onRemembered, recall, revise } from "./storage.js";
import { changed } from "./store.js";
import { language, loadLanguage } from "./text.js";

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  pieces: "auto",
  notation: "auto",
  muted: false,
  rankHints: true,
};

export const preferences = { ...DEFAULTS, ...recall("preferences", {}) };

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.addEventListener("change", applyPreferences);
onRemembered("preferences", applyPreferences);

export async function applyPreferences() {
  Object.assign(preferences, DEFAULTS, recall("preferences", {}));
  const deviceTheme = darkDevice.matches ? "dark" : "light";
  document.documentElement.dataset.theme = preferences.theme === "auto" ? deviceTheme : preferences.theme;
  await loadLanguage([preferences.language, ...navigator.languages]);
  changed();
}

/** @param {Partial<typeof DEFAULTS>} choices */
export function prefer(choices) {
  revise("preferences", {}, (held) => ({ ...held, ...choices }));
  changed();
  return applyPreferences();
}

export function pieceStyle() {
  if (preferences.pieces !== "auto") return preferences.pieces;
  return language() === "zh" ? "characters" : "symbols";
}

export function notationSystem() {
  if (preferences.notation !== "auto") return preferences.notation;
  return language() === "zh" ? "chinese" : "wxf";
}
