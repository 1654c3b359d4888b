import { pieceStyle, prefer, preferences } from "../core/preferences.js";
import { LANGUAGES, language, t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { Choice } from "./controls.js";
import { openDialog } from "./dialog.js";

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
  h(Choice, {
    label: t("sound"),
    options: [
      ["on", t("soundOn")],
      ["off", t("soundOff")],
    ],
    value: preferences.muted ? "off" : "on",
    onChange: (sound) => prefer({ muted: sound === "off" }),
  }),
];

export const openSettings = () => openDialog(() => t("settings"), settings);
