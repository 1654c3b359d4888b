// The dialog that creates a tournament.
import { aboutVariant, variantChoices } from "../core/games.js";
import { localRefusal } from "../core/refusal.js";
import { go } from "../core/router.js";
import { rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { limit, store } from "../core/store.js";
import { SECOND, t } from "../core/text.js";
import { isLive } from "../hall/away.js";
import { lastChoices, overlay } from "../hall/choices.js";
import { clockFields, clockOf } from "../hall/clocks.js";
import { Choice, checkbox, disclosure, Form, field, Select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/player.js";
import { div, p } from "../ui/tags.js";
import { useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const FORMATS = ["swiss", "round_robin", "knockout", "arena"];

/**
 * @param {string} label
 * @param {string} name
 * @param {import("../ui/controls.js").InputAttributes} attributes
 */
const wholeNumber = (label, name, attributes) =>
  h(
    "div",
    { key: name },
    field(label, { name, type: "number", inputMode: "numeric", min: 1, ...attributes }),
  );

/** @param {import("../ui/controls.js").ChoiceProps} choice */
const listField = (choice) =>
  div("", h("span", { class: "label", "aria-hidden": true }, choice.label), h(Select, choice));

/** @param {string | undefined} typed */
const numberIn = (typed) => (typed ? Number(typed) : undefined);

/** @param {string} typed a local date and time, or nothing */
function startTime(typed) {
  if (!typed) return undefined;
  const at = new Date(typed).getTime();
  if (at > Date.now()) return at;
  throw localRefusal("start_has_passed");
}

/** A browser cannot point out a wrong field while it is folded away. @param {Event} event */
function unfold({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}

/** @param {{lobby: string}} props */
function NewTournament({ lobby }) {
  const [format, setFormat] = useState("swiss");
  const [openTo, setOpenTo] = useState("all");
  const [picked, setPicked] = useState(() => ({ ...lastChoices(), clock: "rapid", days: "" }));
  const keys = useRef(/** @type {Record<string, string>} */ ({}));
  /** @type {import("../hall/choices.js").Change} */
  const change = (changes) => setPicked((earlier) => overlay(earlier, changes));
  const isArena = format === "arena";
  const choices = isArena && picked.clock === "days" ? { ...picked, clock: "rapid" } : picked;
  const { game } = choices;
  const variants = variantChoices(game);
  const variant = choices.variants[game] ?? variants[0][0];
  const clock = /** @type {Wire.TimeControl} */ (clockOf(choices));
  const usualName = t("usualTournamentName", { game: t(`game.${game}`) });

  /** @param {Record<string, string>} fields */
  async function action(fields) {
    if (isArena && !isLive(clock)) throw localRefusal("arena_clock");
    const options = {
      name: fields.title.trim() || usualName,
      format: /** @type {Wire.TournamentFormat} */ (format),
      game,
      variant,
      clock,
      lobby,
      rated: "rated" in fields,
      rounds: numberIn(fields.rounds),
      minutes: numberIn(fields.minutes),
      twice: "twice" in fields || undefined,
      games: numberIn(fields.games),
      open_to: /** @type {Wire.OpenTo} */ (openTo),
      starts_at: startTime(fields.start),
      pause_ms: fields.pause ? Number(fields.pause) * SECOND : undefined,
    };
    await rename(fields.name);
    // Sent again, it keeps its key, since the answer may have been lost and not the request.
    const text = JSON.stringify(options);
    keys.current[text] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    const { tournament } = await request({ type: "create_tournament", ...options, key: keys.current[text] });
    go(`t/${tournament}`);
  }

  const length = {
    swiss: wholeNumber(t("rounds"), "rounds", { max: 50, defaultValue: 5, required: true }),
    arena: wholeNumber(t("arenaMinutes"), "minutes", { max: 1440, defaultValue: 30, required: true }),
  }[format];
  const rare = disclosure(
    t("moreOptions"),
    div(
      "",
      field(t("startTime"), { name: "start", type: "datetime-local" }),
      p("hint note", t("startTimeHelp")),
    ),
    h(Choice, {
      label: t("whoMayEnter"),
      options: ["all", "people", "bots"].map((who) => [who, t(`openTo.${who}`)]),
      value: openTo,
      onChange: setOpenTo,
    }),
    div(
      "row fields",
      !isArena && wholeNumber(t("gamesAPairing"), "games", { max: 10, placeholder: "1" }),
      wholeNumber(t(isArena ? "restSeconds" : "pauseSeconds"), "pause", {
        min: 0,
        max: 30 * 86_400,
        placeholder: isArena || openTo === "bots" ? "0" : "15",
      }),
    ),
    format === "round_robin" && checkbox(t("twiceRoundChoice"), { name: "twice" }),
    store.me?.registered && checkbox(t("ratedTournament"), { name: "rated" }),
  );
  return h(
    Form,
    { action, submit: t("createTournament") },
    div(
      "row fields title-and-length",
      field(t("tournamentName"), { name: "title", placeholder: usualName, maxLength: limit("name_chars") }),
      length,
    ),
    div(
      "formats",
      h(Choice, {
        label: t("tournamentFormat"),
        options: FORMATS.map((name) => [name, t(`format.${name}`)]),
        value: format,
        onChange: setFormat,
      }),
      p("hint note about", t(`formatHelp.${format === "round_robin" && !isLive(clock) ? "league" : format}`)),
    ),
    div(
      "",
      div(
        "row fields",
        listField({
          label: t("game"),
          options: store.games.map((entry) => [entry.game, t(`game.${entry.game}`)]),
          value: game,
          onChange: (name) => change({ game: name }),
        }),
        variants.length > 1 &&
          listField({
            label: t("variant"),
            options: variants,
            value: variant,
            onChange: (name) => change({ variants: { [game]: name } }),
          }),
      ),
      p("hint note", aboutVariant({ game, variant })),
    ),
    clockFields(choices, change, isArena ? ["none", "days"] : ["none"]),
    nameField(),
    h("div", { onInvalidCapture: unfold }, rare),
  );
}

/** @param {string} lobby */
export const openNewTournament = (lobby) =>
  openDialog(
    () => t("newTournament"),
    () => h(NewTournament, { lobby }),
  );
