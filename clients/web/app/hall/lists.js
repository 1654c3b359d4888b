// The hall's lists of open tables and people.

import { kindName, termsOf } from "../core/games.js";
import { go } from "../core/router.js";
import { startSeek } from "../core/seek.js";
import { request } from "../core/socket.js";
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { button, empty } from "../ui/controls.js";
import { list, row } from "../ui/list.js";
import { playerName } from "../ui/player.js";
import { card, div, link, span } from "../ui/tags.js";

/**
 * @param {string} key
 * @param {Children} who
 * @param {Parameters<typeof kindName>[0] & import("../core/games.js").Terms & {reader?: import("../core/games.js").Reader}} options
 * @param {...Children} actions
 */
export const tableRow = (key, who, options, ...actions) =>
  row(
    key,
    "row",
    div("grow", div("who", who), div("hint", kindName(options), " · ", termsOf(options, options.reader))),
    ...actions,
  );

/** @param {Wire.LobbyMessage} lobby */
export function openTables({ lobby, tables, seeks }) {
  /** @param {string} match */
  async function join(match) {
    await request({ type: "join", match });
    go(`m/${match}`);
  }
  const waiting = tables
    .filter(({ status, options }) => status === "waiting" && !options.opponent)
    .map(({ match, players, options }) => {
      const creator = players.first ?? players.second;
      const action = isMe(creator)
        ? link("button small", `m/${match}`, t("open"))
        : button(t("join"), () => join(match), { kind: "primary small" });
      const reader = isMe(creator) ? "creator" : "joiner";
      return tableRow(match, creator && playerName(creator), { ...options, reader }, action);
    });
  const seeking = seeks.map(({ player, ...terms }) => {
    const { game, variant, clock, rated } = terms;
    const meet = () => startSeek({ type: "seek", game, variant, clock, rated, lobby });
    return tableRow(
      JSON.stringify([player.id, terms]),
      playerName(player),
      terms,
      !isMe(player) && button(t("join"), meet, { kind: "primary small" }),
    );
  });
  const rows = [...seeking, ...waiting];
  return card(t("openTables"), list("rows", rows, empty(t("noTables"))));
}

/** @param {Wire.LobbyMessage} lobby */
export const people = (lobby) =>
  card(
    [t("whoIsHere"), span("count", lobby.people_count)],
    list(
      "people",
      lobby.people.map((player) => row(player.id, "", playerName(player))),
    ),
  );
