// The dialog that starts a match with a friend, a stranger or a house bot.

import { aboutVariant, kindName, sidesOf, variantChoices } from "../core/games.js";
import { LEVELS, levelName, naming } from "../core/names.js";
import { rename } from "../core/session.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Choice, checkbox, disclosure, Form } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/player.js";
import { div, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { keepChoices, lastChoices, overlay } from "./choices.js";
import { clockFields, clockOf } from "./clocks.js";
import { Odds, oddsOf } from "./odds.js";
import { usePlace } from "./place.js";
import { useStart } from "./start.js";

/**
 * @typedef {object} Preset
 * @property {string} [game]
 * @property {string} [variant]
 * @property {string} [position] a custom start
 * @property {string} [note] what to know about that start
 * @property {string} [lobby] without it, the player chooses
 * @property {Wire.Player} [player] whom to challenge
 */

/** @param {Preset} preset */
function NewMatch(preset) {
  const { position, player } = preset;
  const place = usePlace(preset.lobby);
  const { lobby } = place;
  const start = useStart();
  const [last] = useState(lastChoices);
  const [changes, setChanges] = useState(/** @type {Partial<typeof last>} */ ({}));
  /** @type {import("./choices.js").Change} */
  const change = (picked) => setChanges((earlier) => overlay(earlier, picked));
  const choices = overlay(last, changes);
  const game = preset.game ?? choices.game;
  const variants = variantChoices(game);
  const variant = preset.variant ?? choices.variants[game] ?? variants[0][0];
  const against = player ? "player" : position && choices.against === "anyone" ? "friend" : choices.against;
  const seeks = against === "anyone";
  const odds = seeks ? undefined : oddsOf(choices, { game, variant, position });
  const offersRated = store.me?.registered && !position && against !== "house";
  const uneven = Boolean(odds?.creator_clock || odds?.handicap);
  const rated = Boolean(offersRated && !uneven && choices.rated);
  const sides = sidesOf({ game, variant });

  /**
   * @param {"game" | "against" | "seat" | "level"} name
   * @param {string} label
   * @param {string[][]} options
   */
  function choice(name, label, options) {
    const value = name === "against" ? against : choices[name];
    return h(Choice, { label, options, value, onChange: (picked) => change({ [name]: picked }) });
  }

  /** @param {Record<string, string>} fields */
  async function action(fields) {
    keepChoices(changes);
    await rename(fields.name);
    const opponents = { house: { house: Number(choices.level) }, player: { player: player?.id } };
    const table = !seeks && {
      ...odds,
      position,
      seat: /** @type {Wire.SeatChoice} */ (odds?.handicap ? choices.handicapSeat : choices.seat),
      opponent: opponents[/** @type {"house" | "player"} */ (against)],
      listed: "listed" in fields,
      spectators: "spectators" in fields,
    };
    const terms = { game, variant, clock: clockOf(choices), rated, ...table };
    await start({ against, player: player && { id: player.id, name: player.name }, terms }, lobby);
    if (seeks) closeDialog();
  }

  const submit = { friend: t("createInvite"), anyone: t("findOpponent"), player: t("challenge") }[against];
  const opponents = [
    ["friend", t("aFriend")],
    ["anyone", t("anyone")],
    ["house", t("houseBot")],
  ];
  return h(
    Form,
    { action, submit: submit ?? t("play") },
    preset.note && p("hint", preset.note),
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
          LEVELS.map((level) => [level, levelName(level)]),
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
    clockFields(choices, change),
    !seeks &&
      !odds?.handicap &&
      choice("seat", t("yourSide"), [
        ["random", t("randomSide")],
        ["first", t(`side.${sides.first}`)],
        ["second", t(`side.${sides.second}`)],
      ]),
    nameField(),
    offersRated &&
      checkbox(t(uneven ? "oddsUnrated" : "ratedMatch"), {
        checked: rated,
        disabled: uneven,
        onChange: (event) => change({ rated: event.currentTarget.checked }),
      }),
    !seeks &&
      div(
        "stack tight",
        h(Odds, { choices, change, start: { game, variant, position } }),
        disclosure(
          t("moreOptions"),
          checkbox(t(against === "friend" ? "listInLobby" : "listToWatch"), {
            name: "listed",
            defaultChecked: lobby !== "main",
            key: lobby,
          }),
          checkbox(t("allowSpectators"), { name: "spectators", defaultChecked: true }),
        ),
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
