import { go, publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { button, Form, field, passwordField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { useInterval, useLoaded } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { list, row } from "../ui/list.js";
import { ShareLink } from "../ui/share.js";
import { card, link, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** The server tells only of changes to the player's own lobbies. */
const REFRESH_MS = 10_000;

/** @param {{lobby: string, name: string}} lobby */
export const lobbyName = ({ lobby, name }) => (lobby === "main" ? t("mainLobby") : name);

/** @param {Record<string, string>} fields */
async function create({ name, password }) {
  const { lobby } = await request({ type: "create_lobby", name, password: password || undefined });
  go(`l/${lobby}`);
}

const openNewLobby = () =>
  openDialog(
    () => t("newLobby"),
    () =>
      h(
        Form,
        { action: create, submit: t("create") },
        field(t("lobbyName"), { name: "name", required: true }),
        passwordField(t("optionalPassword"), "password", "new", false),
        p("hint", t("lobbyPasswordHelp"), " ", t("hostSeesAll")),
      ),
  );

/** @param {Wire.LobbyMessage} lobby */
export const shareLobby = ({ lobby, name, locked }) =>
  openDialog(
    () => name,
    () => [
      h(ShareLink, { label: t("lobbyLink"), url: publicAddress(`l/${lobby}`) }),
      locked && p("hint", t("lockedLobbyLink")),
    ],
  );

/** @param {{current: string}} props */
export function Lobbies({ current }) {
  const { value, reload } = useLoaded(() => request({ type: "lobbies" }), [store.connection]);
  useInterval(reload, REFRESH_MS);
  const rows = (value?.lobbies ?? [])
    .filter(({ lobby }) => lobby !== current)
    .map((info) =>
      row(
        info.lobby,
        "",
        link(
          "button quiet start",
          `l/${info.lobby}`,
          h("bdi", { class: "name" }, lobbyName(info)),
          info.locked && icon("lock"),
        ),
      ),
    );
  return card(
    t("lobbies"),
    list("lobbies", rows, p("hint", t("lobbiesHelp"))),
    button(t("newLobby"), openNewLobby, { icon: "plus", kind: "small" }),
  );
}
