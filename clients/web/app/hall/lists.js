// The hall's lists of matches, tables and people.

import { Picture } from "../boards/picture.js";
import { kindName, termsOf } from "../core/games.js";
import { awaitsMe, myMatches, otherSeat } from "../core/matches.js";
import { go } from "../core/router.js";
import { startSeek } from "../core/seek.js";
import { request } from "../core/socket.js";
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { button, empty } from "../ui/controls.js";
import { guestAdvice } from "../ui/guest.js";
import { list, row } from "../ui/list.js";
import { pairing, plainName, playerName } from "../ui/player.js";
import { card, classes, div, link, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/**
 * @param {string} key
 * @param {Children} who
 * @param {Parameters<typeof kindName>[0] & Parameters<typeof termsOf>[0]} options
 * @param {...Children} actions
 */
export const tableRow = (key, who, options, ...actions) =>
  row(
    key,
    "row",
    div("grow", div("who", who), div("hint", kindName(options), " · ", termsOf(options))),
    ...actions,
  );

/** @param {Match} match */
function myMatch(match) {
  const opponent = match.players[otherSeat(match.you ?? "first")];
  const due = awaitsMe(match);
  const state = due ? t("yourTurn") : t(opponent ? "theirTurn" : "waitingForOpponent");
  return row(
    match.match,
    "",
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
  return (
    matches.length > 0 && card(t("myMatches"), list("my-matches", matches.map(myMatch)), guestAdvice(matches))
  );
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
      return tableRow(match, creator && playerName(creator), options, action);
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
export function liveMatches({ tables }) {
  const rows = tables
    .filter(({ status }) => status === "playing" || status === "setup")
    .map(({ match, players, options }) =>
      tableRow(
        match,
        pairing(players),
        options,
        options.spectators && link("button small", `m/${match}`, t("watch")),
      ),
    );
  return card(t("liveMatches"), list("rows", rows, empty(t("noLiveMatches"))));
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
