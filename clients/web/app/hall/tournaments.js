// A lobby's tournaments, and the way to a new one.
import { getJson } from "../core/api.js";
import { clockName } from "../core/games.js";
import { localRefusal } from "../core/refusal.js";
import { store } from "../core/store.js";
import { loadStyles } from "../core/styles.js";
import { loadTexts, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useInterval, useLoaded, useMessage } from "../ui/hooks.js";
import { list, row } from "../ui/list.js";
import { card, div, link, p, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** The server does not tell a lobby of each entrant. */
const REFRESH_MS = 30_000;
const FINISHED_SHOWN = 3;

/** @param {string} lobby */
async function create(lobby) {
  const loading = [loadTexts("tournament", "new-match"), loadStyles("tournament")];
  const [form] = await Promise.all([import("../tournament/new-tournament.js"), ...loading]);
  form.openNewTournament(lobby);
}

/** @param {Wire.TournamentInfo} info */
function tournamentRow({ tournament, status, options, entrants, cancelled, entered }) {
  const { name, format, game, clock } = options;
  const terms = [
    t(`format.${format}`),
    t(`game.${game}`),
    clockName(clock),
    t("entrantCount", { count: entrants }),
  ];
  return row(
    tournament,
    "row",
    div("grow", link("who", `t/${tournament}`, h("bdi", null, name)), div("hint", terms.join(" · "))),
    span("badge", t(`stage.${cancelled ? "cancelled" : entered && status === "open" ? "entered" : status}`)),
  );
}

/** @param {{lobby: string}} props */
export function Tournaments({ lobby }) {
  // After a sign-out, the token is no good until the next welcome.
  const load = () =>
    store.online ? getJson(`api/tournaments?lobby=${lobby}`) : Promise.reject(localRefusal("offline"));
  const { value, reload } = useLoaded(load, [store.connection]);
  useInterval(reload, REFRESH_MS);
  useMessage("tournament_listed", reload);
  /** @type {Wire.TournamentInfo[]} */
  const all = value?.tournaments ?? [];
  const rows = all.map(tournamentRow);
  const fold = all.filter(({ status }) => status !== "finished").length + FINISHED_SHOWN;
  return card(
    t("tournaments"),
    list("rows", rows.slice(0, fold), p("hint", t("tournamentsHelp"))),
    rows.length > fold &&
      h("details", null, h("summary", null, t("earlier")), list("rows", rows.slice(fold))),
    button(t("newTournament"), () => create(lobby), { icon: "plus", kind: "small" }),
  );
}
