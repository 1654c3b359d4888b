// What the host can do about the hall, and an owner about their lobby.

import { localRefusal } from "../core/refusal.js";
import { request } from "../core/socket.js";
import { store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { button, checkbox, deadEnd, empty, Form, passwordField, spinner } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { useInterval, useLoaded } from "../ui/hooks.js";
import { list } from "../ui/list.js";
import { pairing } from "../ui/player.js";
import { card, div, link, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Invites } from "./invites.js";
import { tableRow } from "./lists.js";
import { members, waysBack } from "./members.js";

const REFRESH_MS = 5000;

/** @param {Desk} desk */
function access({ overview, lobby, act }) {
  /** @param {Record<string, string>} fields */
  async function save(fields) {
    const closed = "private" in fields;
    const password = "drop" in fields ? "" : fields.password || undefined;
    const door = overview.fixed ? {} : { private: closed || Boolean(password), password };
    const expel = "expel" in fields;
    const action = () => act({ type: "set_access", lobby, ...door, expel }).then(() => toast(t("saved")));
    if (!expel) return action();
    if (door.private === false) throw localRefusal("expel_from_open");
    const keepsPassword = overview.has_password && password === undefined;
    const back = waysBack({ ...overview, private: true, has_password: keepsPassword });
    confirmThen({ title: t("expelAll"), text: `${t("confirmExpel")} ${back}`, action });
  }
  const open = lobby ? "accessHall" : "accessOpen";
  const state = t(!overview.private ? open : overview.has_password ? "accessPassword" : "accessInvite");
  return card(
    t("access"),
    p("", state),
    h(
      Form,
      { action: save, submit: t("save"), kind: "", clears: true },
      overview.fixed
        ? p("hint", t("accessFixed"))
        : [
            checkbox(t("makePrivate"), { name: "private", defaultChecked: overview.private }),
            passwordField(t("newDoorPassword"), "password", "new", false),
            overview.has_password && checkbox(t("dropPassword"), { name: "drop" }),
          ],
      checkbox(t("expelAll"), { name: "expel" }),
    ),
  );
}

/** @param {Desk} desk */
function matches({ overview, act }) {
  /** @param {Wire.Table} table */
  function tableOf({ match, status, players, options }) {
    const abort = () =>
      confirmThen({
        title: t("abort"),
        text: t("confirmAbort"),
        action: () => act({ type: "abort_match", match }),
      });
    return tableRow(
      match,
      pairing(players),
      options,
      status !== "waiting" && options.spectators && link("button small", `m/${match}`, t("watch")),
      button(t("abort"), abort, { kind: "small" }),
    );
  }
  const waiting = overview.tables.filter(({ status }) => status === "waiting");
  const live = overview.tables.filter(({ status }) => status !== "waiting");
  return [
    card(t("liveMatches"), list("rows", live.map(tableOf), empty(t("noLiveMatches")))),
    waiting.length > 0 && card(t("waitingForOpponent"), list("rows", waiting.map(tableOf))),
  ];
}

/** @param {{lobby?: string, made?: Wire.Invite | null, children?: Children}} props `made` is an invite to show at once */
export function Moderation({ lobby, made, children }) {
  const [overview, setOverview] = useState(/** @type {Wire.Overview | null | undefined} */ (null));
  const refresh = async () => setOverview((await request({ type: "overview", lobby })).overview);
  const { failure, reload } = useLoaded(refresh, [store.connection]);
  useInterval(reload, REFRESH_MS);
  if (!overview) return failure ? deadEnd(failure) : spinner();

  /** @type {Desk} */
  const desk = {
    overview,
    lobby,
    async act(message) {
      const answer = await request(message);
      await refresh();
      return answer;
    },
  };
  return div(
    "columns",
    div("stack", h(Invites, { ...desk, made }), members(desk), matches(desk)),
    div("stack", children, access(desk)),
  );
}
