import { go, publicAddress } from "../core/router.js";
import { request, tell } from "../core/socket.js";
import { limit, store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { bareField, button, Form, field, passwordField } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { useInterval, useLoaded, useMessage } from "../ui/hooks.js";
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
        field(t("lobbyName"), { name: "name", required: true, maxLength: limit("name_chars") }),
        passwordField(t("optionalPassword"), "password", "new", false),
        p("hint", t("lobbyPasswordHelp"), " ", t("hostSeesAll")),
      ),
  );

/** Those inside are not told when the door is locked or unlocked. @param {string} id */
async function isLocked(id) {
  const { lobbies } = await request({ type: "lobbies" });
  return lobbies?.some(({ lobby, locked }) => lobby === id && locked);
}

/** @param {Wire.LobbyMessage} lobby */
export async function shareLobby({ lobby, name }) {
  const locked = await isLocked(lobby);
  openDialog(
    () => name,
    () => [
      h(ShareLink, { label: t("lobbyLink"), url: publicAddress(`l/${lobby}`) }),
      locked && p("hint", t("lockedLobbyLink")),
    ],
  );
}

/**
 * Steps out first, so that the page is not told that it was put out.
 * @param {Wire.QuitLobbyRequest | Wire.DeleteLobbyRequest} parting
 */
async function part(parting) {
  const { lobby } = parting;
  await request({ type: "leave", lobby });
  await request(parting).catch((failure) => {
    tell({ type: "enter", lobby });
    throw failure;
  });
  go("./");
}

/** @param {Wire.LobbyMessage} lobby */
export const askToQuit = async ({ lobby, name }) =>
  confirmThen({
    title: t("quitLobby"),
    text: t((await isLocked(lobby)) ? "confirmQuitLocked" : "confirmQuit", { name }),
    action: () => part({ type: "quit_lobby", lobby }),
  });

/** For its moderators. @param {Wire.LobbyMessage} lobby */
export function lobbyCard({ lobby, name }) {
  /** @param {Record<string, string>} fields */
  const rename = (fields) =>
    request({ type: "rename_lobby", lobby, name: fields.name }).then(() => toast(t("saved")));
  const askToDelete = () =>
    confirmThen({
      title: t("deleteLobby"),
      text: t("confirmDeleteLobby", { name }),
      action: () => part({ type: "delete_lobby", lobby }),
    });
  return card(
    t("thisLobby"),
    h(
      Form,
      { action: rename, submit: t("rename"), kind: "", inline: true },
      bareField(t("lobbyName"), { name: "name", defaultValue: name, maxLength: limit("name_chars") }),
    ),
    button(t("deleteLobby"), askToDelete, { kind: "danger small" }),
  );
}

/** @param {{current: string}} props */
export function Lobbies({ current }) {
  const { value, reload } = useLoaded(() => request({ type: "lobbies" }), [store.connection]);
  useInterval(reload, REFRESH_MS);
  useMessage("lobbies_changed", reload);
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
