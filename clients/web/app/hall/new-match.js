// The dialog that starts a match with a friend, a stranger or a house bot.

import { aboutVariant, clockName, kindName, sidesOf, variantChoices } from "../core/games.js";
import { naming } from "../core/names.js";
import { go } from "../core/router.js";
import { startSeek } from "../core/seek.js";
import { rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { recall, revise } from "../core/storage.js";
import { store } from "../core/store.js";
import { DAY, duration, MINUTE, SECOND, t } from "../core/text.js";
import { Choice, checkbox, disclosure, Form, field } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/player.js";
import { div, p } from "../ui/tags.js";
import { useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { usePlace } from "./place.js";

/**
 * @param {number} minutes
 * @param {number} seconds
 */
const live = (minutes, seconds) => ({
  initial_ms: Math.round(minutes * MINUTE),
  increment_ms: Math.round(seconds * SECOND),
});

/** @type {Record<string, Wire.TimeControl | undefined>} */
const CLOCKS = {
  none: undefined,
  blitz: live(3, 2),
  rapid: live(10, 5),
  slow: live(30, 20),
  days: { per_move_ms: 3 * DAY },
};

const DEFAULTS = { against: "friend", clock: "none", seat: "random", level: "2", variants: {} };

/**
 * @typedef {object} Preset
 * @property {string} [game]
 * @property {string} [variant]
 * @property {string} [position] a custom start
 * @property {string} [lobby] without it, the player chooses
 * @property {Wire.Player} [player] whom to challenge
 */

/** @param {Record<string, string>} fields */
function customClock({ minutes, seconds, days }) {
  return Number(days) > 0
    ? { per_move_ms: Math.round(Number(days) * DAY) }
    : live(Number(minutes), Number(seconds));
}

/** @param {Wire.TimeControl | undefined} clock */
const clockHelp = (clock) =>
  clock?.initial_ms
    ? t("clockHelp", { minutes: duration(clock.initial_ms), seconds: duration(clock.increment_ms ?? 0) })
    : null;

function customClockFields() {
  const number = /** @type {const} */ ({ type: "number", min: 0, step: "any", inputMode: "decimal" });
  return div(
    "row fields",
    field(t("minutes"), { ...number, name: "minutes", defaultValue: "5" }),
    field(t("increment"), { ...number, name: "seconds", defaultValue: "3" }),
    field(t("orDaysPerMove"), { ...number, name: "days" }),
  );
}

/** @typedef {Partial<typeof DEFAULTS & {game: string}>} Choices */

/**
 * @template {Choices} Earlier
 * @param {Earlier} earlier
 * @param {Choices} later
 */
const overlay = (earlier, later) => ({
  ...earlier,
  ...later,
  variants: { ...earlier.variants, ...later.variants },
});

/** A `create` that is sent again keeps its key, since its answer may have been lost and not the request. */
function useCreate() {
  const keys = useRef(/** @type {Record<string, string>} */ ({}));
  return (/** @type {Wire.CreateRequest} */ create) => {
    const terms = JSON.stringify(create);
    keys.current[terms] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    return request({ ...create, key: keys.current[terms] });
  };
}

/** @param {Preset} preset */
function NewMatch(preset) {
  const { position, player } = preset;
  const place = usePlace(preset.lobby);
  const { lobby } = place;
  const create = useCreate();
  const [usual] = useState(() =>
    overlay({ ...DEFAULTS, game: store.games[0].game }, recall("new-match", {})),
  );
  const [changes, setChanges] = useState(/** @type {Choices} */ ({}));
  const change = (/** @type {Choices} */ picked) => setChanges(overlay(changes, picked));
  const choices = overlay(usual, changes);
  const game = preset.game ?? choices.game;
  const variants = variantChoices(game);
  const variant =
    preset.variant ?? /** @type {Record<string, string>} */ (choices.variants)[game] ?? variants[0][0];
  const against = player ? "player" : position && choices.against === "anyone" ? "friend" : choices.against;
  const canRate = store.me?.registered && !position && against !== "house";
  const sides = sidesOf({ game, variant });

  /**
   * @param {"game" | "against" | "clock" | "seat" | "level"} name
   * @param {string} label
   * @param {string[][]} options
   */
  function choice(name, label, options) {
    const value = name === "against" ? against : choices[name];
    return h(Choice, {
      label,
      options,
      value,
      onChange: (picked) => change({ [name]: picked }),
    });
  }

  /** @param {Record<string, string>} fields */
  async function start(fields) {
    revise("new-match", {}, (held) => overlay(held, changes));
    await rename(fields.name);
    const clock = choices.clock === "custom" ? customClock(fields) : CLOCKS[choices.clock];
    const terms = { game, variant, clock, rated: "rated" in fields };
    if (against === "anyone") {
      await startSeek({ type: "seek", ...terms, lobby });
      return closeDialog();
    }
    const opponents = { house: { house: Number(choices.level) }, player: { player: player?.id } };
    const listed = "listed" in fields;
    const { match } = await create({
      type: "create",
      ...terms,
      position,
      seat: /** @type {Wire.SeatChoice} */ (choices.seat),
      opponent: opponents[/** @type {"house" | "player"} */ (against)],
      // A match begun in a lobby belongs to it, whether it is listed or not.
      ...((listed || lobby !== "main") && { lobby, listed }),
      spectators: "spectators" in fields,
    });
    go(`m/${match}`);
  }

  const submit = { friend: t("createInvite"), anyone: t("findOpponent"), player: t("challenge") }[against];
  const opponents = [
    ["friend", t("aFriend")],
    ["anyone", t("anyone")],
    ["house", t("houseBot")],
  ];
  return h(
    Form,
    { action: start, submit: submit ?? t("play") },
    place.choice,
    !preset.game &&
      choice(
        "game",
        t("game"),
        store.games.map((entry) => [entry.game, t(`game.${entry.game}`)]),
      ),
    !player &&
      choice(
        "against",
        t("opponent"),
        opponents.filter(([name]) => !position || name !== "anyone"),
      ),
    against === "house" &&
      div(
        "",
        choice(
          "level",
          t("level"),
          [..."12345"].map((level) => [level, level]),
        ),
        p("hint note", t(`strength.${choices.level}`)),
      ),
    !preset.variant &&
      variants.length > 1 &&
      div(
        "",
        h(Choice, {
          label: t("variant"),
          options: variants,
          value: variant,
          onChange: (picked) => change({ variants: { [game]: picked } }),
        }),
        p("hint note about", aboutVariant({ game, variant })),
      ),
    div(
      "",
      choice("clock", t("clock"), [
        ...Object.entries(CLOCKS).map(([name, clock]) => [name, clockName(clock)]),
        ["custom", t("customClock")],
      ]),
      p("hint note", clockHelp(CLOCKS[choices.clock])),
    ),
    choices.clock === "custom" && customClockFields(),
    against !== "anyone" &&
      choice("seat", t("yourSide"), [
        ["random", t("randomSide")],
        ["first", t(`side.${sides.first}`)],
        ["second", t(`side.${sides.second}`)],
      ]),
    nameField(),
    canRate && checkbox(t("ratedMatch"), { name: "rated" }),
    against !== "anyone" &&
      disclosure(
        t("moreOptions"),
        checkbox(t(against === "friend" ? "listInLobby" : "listToWatch"), {
          name: "listed",
          defaultChecked: lobby !== "main",
          key: lobby,
        }),
        checkbox(t("allowSpectators"), { name: "spectators", defaultChecked: true }),
      ),
  );
}

/** @param {Preset} preset */
export function openNewMatch(preset) {
  const { game, variant, player } = preset;
  function title() {
    if (player) return t("challengeNamed", naming(player));
    return game && variant ? kindName({ game, variant }) : t(`game.${game}`);
  }
  openDialog(title, () => h(NewMatch, preset));
}
