import { pieceStyle, prefer, preferences } from "../core/preferences.js";
import { LANGUAGES, language, t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { Choice } from "./controls.js";
import { openDialog } from "./dialog.js";

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} set
 */
const toggle = (label, on, set) =>
  h(Choice, {
    label,
    options: [
      ["on", t("switchedOn")],
      ["off", t("switchedOff")],
    ],
    value: on ? "on" : "off",
    onChange: (picked) => set(picked === "on"),
  });

const settings = () => [
  h(Choice, {
    label: t("language"),
    options: Object.entries(LANGUAGES),
    value: language(),
    onChange: (code) => prefer({ language: code }),
  }),
  h(Choice, {
    label: t("theme"),
    options: [
      ["auto", t("themeAuto")],
      ["light", t("themeLight")],
      ["dark", t("themeDark")],
    ],
    value: preferences.theme,
    onChange: (theme) => prefer({ theme }),
  }),
  h(Choice, {
    label: t("pieceStyle"),
    options: [
      ["characters", t("characters")],
      ["symbols", t("symbols")],
    ],
    value: pieceStyle(),
    onChange: (pieces) => prefer({ pieces }),
  }),
  toggle(t("rankHints"), preferences.rankHints, (rankHints) => prefer({ rankHints })),
  toggle(t("sound"), !preferences.muted, (on) => prefer({ muted: !on })),
];

export const openSettings = () => openDialog(() => t("settings"), settings);
