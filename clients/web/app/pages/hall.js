// A lobby. `main` is the front page.

import { Picture } from "../boards/picture.js";
import { Refusal, reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { on, request, tell } from "../core/socket.js";
import { isMe, store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { COVERS } from "../hall/covers.js";
import { liveMatches, myMatchList, openTables, people } from "../hall/lists.js";
import { Lobbies, lobbyName, shareLobby } from "../hall/lobbies.js";
import { openNewMatch } from "../hall/new-match.js";
import { Chat } from "../ui/chat.js";
import { button, deadEnd, Form, passwordField, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { div, h1, p, section, span, strong } from "../ui/tags.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * @param {string} game
 * @param {string} lobby
 */
const gameCard = (game, lobby) =>
  h(
    "button",
    { type: "button", class: "game-card", key: game, onClick: () => openNewMatch({ game, lobby }) },
    h(Picture, { kind: { game, variant: "classic" }, ...COVERS[game] }),
    strong("", t(`game.${game}`)),
    span("hint", t(`tagline.${game}`)),
  );

/** @param {string} lobby */
function useLobby(lobby) {
  const entry = useLoaded(() => request({ type: "enter", lobby }), [store.connection]);
  useEffect(() => {
    const stop = on("lobby_left", (left) => {
      if (left.lobby !== lobby) return;
      toast(t("putOut"));
      store.lobby = null;
      if (lobby === "main") entry.reload();
      else go("./");
    });
    return () => {
      stop();
      // A seek belongs to its lobby.
      if (store.seek?.lobby !== lobby) tell({ type: "leave", lobby });
    };
  }, []);
  return entry;
}

/** @param {PageProps} props */
export default function Hall({ id }) {
  const name = id || "main";
  const { failure, reload } = useLobby(name);
  const lobby = store.lobby?.lobby === name ? store.lobby : null;
  const moderator = store.me?.admin || isMe(lobby?.owner);
  const [managing, setManaging] = useState(false);
  const moderation = useLoaded(
    async () => (managing ? import("../hall/moderation.js") : null),
    [managing],
  ).value;
  useTitle(lobby && name !== "main" ? lobby.name : "");

  if (failure instanceof Refusal && failure.error.code === "unauthorized") {
    /** @param {Record<string, string>} fields */
    const enter = ({ password }) => request({ type: "enter", lobby: name, password }).then(reload);
    return section(
      "card narrow",
      h1("", t("lockedLobby")),
      h(Form, { action: enter, submit: t("enter") }, passwordField(t("password"), "password", "current")),
    );
  }
  if (failure && reasonOf(failure) !== "offline") return deadEnd(failure);
  if (!lobby) return spinner();

  const welcome =
    name === "main"
      ? div("hero", h1("", t("heroTitle")), p("", t("heroText")))
      : div(
          "hero row wrap",
          h1("grow", h("bdi", null, lobbyName(lobby))),
          button(t("share"), () => shareLobby(lobby), { icon: "share" }),
          moderator &&
            button(t("manage"), () => setManaging(!managing), { icon: "settings", pressed: managing }),
        );
  if (managing && moderation) return div("page", welcome, h(moderation.Moderation, { lobby: name }));
  return div(
    "page",
    welcome,
    div(
      "game-cards",
      store.games.map(({ game }) => gameCard(game, name)),
    ),
    myMatchList(),
    div(
      "columns",
      div("stack", openTables(lobby), liveMatches(lobby), h(Lobbies, { current: name })),
      div("stack", people(lobby), h(Chat, { place: { lobby: name }, moderator })),
    ),
  );
}
