// The hall's lists of matches, tables and people.

import { Picture } from "../boards/picture.js";
import { kindName, termsOf } from "../core/games.js";
import { startSeek } from "../core/lobby.js";
import { awaitsMe, myMatches, otherSeat } from "../core/matches.js";
import { go } from "../core/router.js";
import { request } from "../core/socket.js";
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { button, empty } from "../ui/controls.js";
import { pairing, plainName, playerName } from "../ui/player.js";
import { card, classes, div, li, link, span, strong, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * @param {Children} who
 * @param {Parameters<typeof kindName>[0] & Parameters<typeof termsOf>[0]} options
 * @param {...Children} actions
 */
export const tableRow = (who, options, ...actions) =>
  li(
    "row",
    div("grow", div("who", who), div("hint", kindName(options), " · ", termsOf(options))),
    ...actions,
  );

/** @param {Match} match */
function myMatch(match) {
  const opponent = match.players[otherSeat(match.you ?? "first")];
  const due = awaitsMe(match);
  const state = due ? t("yourTurn") : t(opponent ? "theirTurn" : "waitingForOpponent");
  return h(
    "li",
    { key: match.match },
    link(
      classes("my-match", due && "due-now"),
      `m/${match.match}`,
      h(Picture, { kind: match, position: match.position, flipped: match.you === "second" }),
      div(
        "grow",
        strong("", opponent ? plainName(opponent) : t("openSeat")),
        div("hint", kindName(match)),
        span("state", state),
      ),
    ),
  );
}

export function myMatchList() {
  const matches = myMatches();
  return matches.length > 0 && card(t("myMatches"), ul("my-matches", matches.map(myMatch)));
}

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
      return tableRow(creator && playerName(creator), options, action);
    });
  const seeking = seeks.map(({ player, ...terms }) => {
    const { game, variant, clock, rated } = terms;
    const meet = () => startSeek({ type: "seek", game, variant, clock, rated, lobby });
    return tableRow(
      playerName(player),
      terms,
      !isMe(player) && button(t("join"), meet, { kind: "primary small" }),
    );
  });
  const rows = [...seeking, ...waiting];
  return card(t("openTables"), rows.length ? ul("rows", rows) : empty(t("noTables")));
}

/** @param {Wire.LobbyMessage} lobby */
export function liveMatches({ tables }) {
  const rows = tables
    .filter(({ status }) => status === "playing" || status === "setup")
    .map(({ match, players, options }) =>
      tableRow(
        pairing(players),
        options,
        options.spectators && link("button small", `m/${match}`, t("watch")),
      ),
    );
  return card(t("liveMatches"), rows.length ? ul("rows", rows) : empty(t("noLiveMatches")));
}

/** @param {Wire.LobbyMessage} lobby */
export const people = (lobby) =>
  card(
    [t("whoIsHere"), span("count", lobby.people_count)],
    h(
      "ul",
      { class: "people" },
      lobby.people.map((player) => h("li", { key: player.id }, playerName(player))),
    ),
  );
