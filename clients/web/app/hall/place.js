// Where a match is played when it is begun away from a lobby's page, as on a profile.
import { lastLobby } from "../core/lobby.js";
import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { Choice } from "../ui/controls.js";
import { useLoaded } from "../ui/hooks.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * The lobby that the player came from, unless they choose the main hall.
 * @param {string | undefined} settled leaves no choice
 */
export function usePlace(settled) {
  const [last] = useState(() => settled ?? lastLobby());
  const [picked, pick] = useState(last);
  const asks = !settled && last !== "main";
  const { value } = useLoaded(async () => (asks ? request({ type: "lobbies" }) : null), []);
  const known = value?.lobbies?.find(({ lobby }) => lobby === last);
  if (value && !known) return { lobby: "main" };
  const options = [
    [last, known?.name ?? "…"],
    ["main", t("mainLobby")],
  ];
  return {
    lobby: picked,
    choice: asks && h(Choice, { label: t("where"), options, value: picked, onChange: pick }),
  };
}
