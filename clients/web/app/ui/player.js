import { isDeleted, nameOf } from "../core/names.js";
import { profilePath } from "../core/router.js";
import { isNamed } from "../core/session.js";
import { limit, store } from "../core/store.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { field } from "./controls.js";
import { classes, link, span } from "./tags.js";

/**
 * A name may run right to left, so it is isolated from the text around it.
 * @param {Wire.Player | null | undefined} player
 */
export const plainName = (player) => h("bdi", { class: "name" }, nameOf(player));

/** @param {Wire.Player} player */
export function playerName(player) {
  const change = player.rating_change;
  return span(
    "player",
    player.id && !isDeleted(player)
      ? link("plain", profilePath(player), plainName(player))
      : plainName(player),
    player.bot && span("badge", t("bot")),
    player.rating != null && span("rating", player.rating),
    change != null &&
      span(change < 0 ? "rating loss" : "rating gain", `${change < 0 ? "−" : "+"}${Math.abs(change)}`),
  );
}

/** @param {{first: Wire.Player | null, second: Wire.Player | null}} players */
export const pairing = ({ first, second }) =>
  first && second ? [plainName(first), " – ", plainName(second)] : plainName(first ?? second);

/** @param {boolean} online */
export function presence(online) {
  const label = t(online ? "online" : "away");
  return h("span", {
    class: classes("presence", online && "on"),
    role: "img",
    "aria-label": label,
    title: label,
  });
}

/** Asks for a name, unless the player has chosen one. */
export const nameField = () =>
  !isNamed() &&
  field(t("yourName"), {
    name: "name",
    placeholder: store.me ? nameOf(store.me.player) : undefined,
    maxLength: limit("name_chars"),
    autocomplete: "nickname",
  });
