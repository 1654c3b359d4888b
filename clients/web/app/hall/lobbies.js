import { go, publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { button, Form, field, passwordField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { useLoaded } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { ShareLink } from "../ui/share.js";
import { card, li, link, p, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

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
        p("hint", t("lobbyPasswordHelp")),
      ),
  );

/** @param {Wire.LobbyMessage} lobby */
export const shareLobby = ({ lobby, name }) =>
  openDialog(
    () => name,
    () => h(ShareLink, { label: t("lobbyLink"), url: publicAddress(`l/${lobby}`) }),
  );

/** @param {{current: string}} props */
export function Lobbies({ current }) {
  const { value } = useLoaded(() => request({ type: "lobbies" }), [store.connection]);
  const rows = (value?.lobbies ?? [])
    .filter(({ lobby }) => lobby !== current)
    .map((info) =>
      li(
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
    rows.length ? ul("lobbies", rows) : p("hint", t("lobbiesHelp")),
    button(t("newLobby"), openNewLobby, { icon: "plus", kind: "small" }),
  );
}
