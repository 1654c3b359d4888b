import { onRemembered, recall, revise } from "./storage.js";
import { changed } from "./store.js";
import { loadStyles } from "./styles.js";
import { language, loadLanguage } from "./text.js";

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  pieces: "auto",
  notation: "auto",
  muted: false,
  rankHints: true,
  boardTheme: "wood",
  pieceTheme: "turned",
  coordinates: true,
  boardOnly: false,
  premoves: true,
  forcedMoves: false,
  confirmMoves: "correspondence",
};

export const preferences = { ...DEFAULTS, ...recall("preferences", {}) };

const darkDevice = matchMedia("(prefers-color-scheme: dark)");
darkDevice.addEventListener("change", applyPreferences);
onRemembered("preferences", applyPreferences);

export async function applyPreferences() {
  Object.assign(preferences, DEFAULTS, recall("preferences", {}));
  const deviceTheme = darkDevice.matches ? "dark" : "light";
  const { theme, boardTheme: board, pieceTheme: pieces, coordinates } = preferences;
  const looks = { theme: theme === "auto" ? deviceTheme : theme, board, pieces, coordinates };
  Object.assign(document.documentElement.dataset, looks);
  const themed = board !== DEFAULTS.boardTheme || pieces !== DEFAULTS.pieceTheme;
  await Promise.all([
    loadLanguage([preferences.language, ...navigator.languages]),
    // Without its sheet, a theme only looks like the default one.
    themed && loadStyles("themes").catch(() => {}),
  ]);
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
