import { Cover } from "../boards/picture.js";
import { pieceStyle, prefer, preferences } from "../core/preferences.js";
import { LANGUAGES, language, t } from "../core/text.js";
import { PushSettings } from "../push/settings.js";
import { h } from "../vendor/preact.js";
import { Choice, checkbox } from "./controls.js";
import { div, section, span } from "./tags.js";

/**
 * @param {string} label
 * @param {"boardTheme" | "pieceTheme" | "confirmMoves"} name the preference, and the family of its texts
 * @param {string[]} values
 */
const choice = (label, name, values) =>
  h(Choice, {
    label,
    options: values.map((value) => [value, t(`${name}.${value}`)]),
    value: preferences[name],
    onChange: (value) => prefer({ [name]: value }),
  });

/**
 * @param {string} label
 * @param {"coordinates" | "boardOnly" | "premoves" | "forcedMoves" | "rankHints"} name
 * @param {string} [hint]
 */
const toggle = (label, name, hint) =>
  div(
    "toggle",
    checkbox(label, { checked: preferences[name], onChange: () => prefer({ [name]: !preferences[name] }) }),
    hint && span("hint", hint),
  );

const general = () => [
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
  checkbox(t("sound"), {
    checked: !preferences.muted,
    onChange: () => prefer({ muted: !preferences.muted }),
  }),
];

const looks = () => [
  div(
    "samples",
    ["draughts", "xiangqi", "junqi"].map((game) => h(Cover, { game, variant: "classic" })),
  ),
  choice(t("boardTheme"), "boardTheme", ["wood", "green", "slate", "paper"]),
  choice(t("pieceTheme"), "pieceTheme", ["turned", "flat", "bold"]),
  h(Choice, {
    label: t("pieceStyle"),
    options: [
      ["characters", t("characters")],
      ["symbols", t("symbols")],
    ],
    value: pieceStyle(),
    onChange: (pieces) => prefer({ pieces }),
  }),
  toggle(t("showCoordinates"), "coordinates"),
  toggle(t("boardOnly"), "boardOnly"),
  toggle(t("rankHints"), "rankHints"),
];

const moving = () => [
  toggle(t("premoves"), "premoves", t("premovesHelp")),
  toggle(t("forcedMoves"), "forcedMoves", t("forcedMovesHelp")),
  choice(t("confirmMoves"), "confirmMoves", ["never", "correspondence", "always"]),
];

/**
 * @param {string} title
 * @param {Children} fields
 */
const group = (title, fields) => section("settings", h("h3", null, title), fields);

export const settingsForm = () => [
  div("settings", general(), h(PushSettings, null)),
  group(t("settingsLooks"), looks()),
  group(t("settingsMoving"), moving()),
];
