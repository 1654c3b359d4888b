// A lobby. `main` is the front page.

import { Cover } from "../boards/picture.js";
import { DailyPuzzle } from "../coach/puzzle-card.js";
import { myMatches } from "../core/matches.js";
import { Refusal, reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { request, tell } from "../core/socket.js";
import { isMe, store, toast } from "../core/store.js";
import { loadTexts, t } from "../core/text.js";
import { usualPlan } from "../hall/choices.js";
import { openTables, people } from "../hall/lists.js";
import { liveMatches, useBoards } from "../hall/live.js";
import { askToQuit, Lobbies, lobbyCard, lobbyName, shareLobby } from "../hall/lobbies.js";
import { MyMatches, useRecentResults } from "../hall/my-matches.js";
import { openNewMatch } from "../hall/new-match.js";
import { UsualMatch } from "../hall/start.js";
import { Tournaments } from "../hall/tournaments.js";
import { Chat } from "../ui/chat.js";
import { button, deadEnd, Form, passwordField, spinner } from "../ui/controls.js";
import { useLazy, useLoaded, useMessage, useTitle } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { SignInOffer } from "../ui/identity.js";
import { classes, div, h1, link, p, section, span, strong } from "../ui/tags.js";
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
    h(Cover, { game, variant: "classic" }),
    strong("", t(`game.${game}`)),
    span("hint", t(`tagline.${game}`)),
  );

/** @param {string} lobby */
function useLobby(lobby) {
  const entry = useLoaded(() => request({ type: "enter", lobby, boards: true }), [store.connection]);
  useMessage("lobby_left", (left) => {
    if (left.lobby !== lobby) return;
    toast(t(left.deleted ? "lobbyDeleted" : "outOfLobby"));
    store.lobby = null;
    if (lobby === "main") entry.reload();
    else go("./");
  });
  useEffect(
    () => () => {
      // A seek belongs to its lobby.
      if (store.seek?.lobby !== lobby) tell({ type: "leave", lobby });
    },
    [],
  );
  return entry;
}

/**
 * A lobby that does not let the player in. It opens by itself when a moderator does.
 * @param {{lobby: string, failure: unknown, reload: () => void}} props
 */
function Shut({ lobby, failure, reload }) {
  useMessage("lobbies_changed", reload);
  if (!(failure instanceof Refusal) || failure.error.reason !== "lobby_locked") return deadEnd(failure);
  /** @param {Record<string, string>} fields */
  const enter = ({ password }) => request({ type: "enter", lobby, password }).then(reload);
  return section(
    "card narrow",
    div("emblem", icon("lock")),
    h1("", t("lockedLobby")),
    failure.error.params.password
      ? h(
          Form,
          { action: enter, submit: t("enter") },
          passwordField(t("lobbyPassword"), "password", "current"),
        )
      : p("", t("lobbyByInvite")),
    h(SignInOffer, null),
  );
}

/**
 * @param {Wire.LobbyMessage} lobby
 * @param {{Archive: typeof import("../hall/archive.js").Archive}} module
 */
const finishedMatches = (lobby, { Archive }) =>
  div(
    "page",
    div(
      "hero row wrap",
      h1("grow", h("bdi", null, lobbyName(lobby))),
      link("button", lobby.lobby === "main" ? "./" : `l/${lobby.lobby}`, t("back")),
    ),
    h(Archive, {
      title: t("finishedMatches"),
      path: `api/lobbies/${lobby.lobby}/matches`,
      name: lobbyName(lobby),
    }),
  );

/** @param {PageProps} props */
export default function Hall({ id }) {
  const name = id || "main";
  const boards = useBoards(name);
  const { failure, reload } = useLobby(name);
  const results = useRecentResults();
  const lobby = store.lobby?.lobby === name ? store.lobby : null;
  const moderator = store.me?.admin || isMe(lobby?.owner);
  const [managing, setManaging] = useState(false);
  const moderation = useLazy(managing, () =>
    Promise.all([import("../hall/moderation.js"), loadTexts("host")]),
  );
  const looksBack = new URLSearchParams(location.search).has("finished");
  const archive = useLazy(looksBack, () => Promise.all([import("../hall/archive.js"), loadTexts("profile")]));
  useTitle(lobby && name !== "main" ? lobby.name : "");

  const unloaded = moderation.failure ?? archive.failure;
  if (unloaded) throw unloaded;
  if (failure && reasonOf(failure) !== "offline") return h(Shut, { lobby: name, failure, reload });
  if (!lobby) return spinner();
  if (looksBack) return archive.module ? finishedMatches(lobby, archive.module) : spinner();

  const plan = usualPlan();
  const usual = plan && h(UsualMatch, { plan, lobby: name });
  const returning = Boolean(plan || results.length || myMatches().length);
  const welcome =
    name === "main"
      ? div("hero row wrap", div("grow", h1("", t("heroTitle")), !returning && p("", t("heroText"))), usual)
      : div(
          "hero row wrap",
          h1("grow", h("bdi", null, lobbyName(lobby))),
          button(t("share"), () => shareLobby(lobby), { icon: "share" }),
          moderator
            ? button(t("manage"), () => setManaging(!managing), { icon: "settings", pressed: managing })
            : button(t("quitLobby"), () => askToQuit(lobby)),
          !managing && usual,
        );
  if (moderation.module)
    return div("page", welcome, h(moderation.module.Moderation, { lobby: name }, lobbyCard(lobby)));
  return div(
    classes("page", returning && "returning"),
    welcome,
    h(MyMatches, { results }),
    div(
      "game-cards",
      store.games.map(({ game }) => gameCard(game, name)),
    ),
    div(
      "columns floor",
      div("stack", openTables(lobby), h(Tournaments, { lobby: name })),
      div(
        "stack",
        liveMatches(lobby, boards),
        name === "main" && h(DailyPuzzle, null),
        h(Lobbies, { current: name }),
      ),
      div("stack", people(lobby), h(Chat, { place: { lobby: name }, moderator })),
    ),
  );
}
