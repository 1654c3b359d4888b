// What a player can do besides moving.

import { download } from "../core/api.js";
import { gameEntry } from "../core/games.js";
import { publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { ShareLink } from "../ui/share.js";
import { div, link } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { onOffer } from "./offers.js";

/** @param {Match} match */
export function playerActions(match) {
  const { options, you, history, abortable } = match;
  const undoable = !options.rated && !match.tournament && !gameEntry(match.game)?.hidden_pieces;
  const resign = () =>
    confirmThen({
      title: t("resign"),
      text: t("confirmResign"),
      stands: () => store.matches.get(match.match)?.status === "playing",
      action: () => request({ type: "resign", match: match.match }),
    });
  const abort = () => request({ type: "abort", match: match.match });
  return [
    undoable &&
      button(t("takeback"), () => onOffer(match, "offer", "takeback"), {
        icon: "undo",
        kind: "small",
        disabled: !history.some(({ seat }) => seat === you) || match.offers.takeback === you,
      }),
    button(t("offerDraw"), () => onOffer(match, "offer", "draw"), {
      icon: "draw",
      kind: "small",
      disabled: abortable || match.offers.draw === you,
    }),
    abortable
      ? button(t("abort"), abort, { icon: "close", kind: "small" })
      : button(t("resign"), resign, { icon: "flag", kind: "small" }),
  ];
}

/**
 * @param {{match: string, game: string}} match
 * @param {string} format
 */
export function downloadMatch({ match, game }, format) {
  const query = format === "json" ? "" : `?format=${format}`;
  return download(`api/matches/${match}${query}`, `${game}-${match.slice(0, 8)}.${format}`);
}

/**
 * @param {string} game
 * @param {(format: string) => unknown} save
 */
export function formatButtons(game, save) {
  const formats = [...(gameEntry(game)?.formats ?? []).filter((format) => format !== "json"), "json"];
  return div(
    "buttons even",
    formats.map((format) => button(format.toUpperCase(), () => save(format), { icon: "download" })),
  );
}

/** @param {string} match */
export const matchLink = (match) => h(ShareLink, { label: t("matchLink"), url: publicAddress(`m/${match}`) });

/** @param {Match} match */
function openSharing(match) {
  openDialog(
    () => t("shareAndSave"),
    () => [matchLink(match.match), formatButtons(match.game, (format) => downloadMatch(match, format))],
  );
}

/** @param {Match} match */
export function afterActions(match) {
  const { you, rematch } = match;
  const rematchButton = button(t("rematch"), () => onOffer(match, "offer", "rematch"), {
    icon: "again",
    kind: "primary",
    disabled: Boolean(match.offers.rematch),
  });
  const opposed = match.players.first && match.players.second;
  if (match.tournament)
    return [link("button primary", `t/${match.tournament}`, icon("trophy"), t("toStandings"))];
  const lobby = match.options.lobby ? `l/${match.options.lobby}` : "./";
  return [
    rematch
      ? link("button primary", `m/${rematch}`, icon("again"), t("toRematch"))
      : you && opposed && rematchButton,
    you && link("button", lobby, icon("plus"), t("newMatch")),
  ];
}

/** @param {Match} match */
export const shareButton = (match) =>
  button(t("shareAndSave"), () => openSharing(match), { icon: "share", kind: "small" });
