// The past matches of a player or a lobby, with a filter and downloads.
import { download, getRecords } from "../core/api.js";
import { gameEntry, verdict } from "../core/games.js";
import { isMe, store } from "../core/store.js";
import { date, t } from "../core/text.js";
import { button, checkbox, empty, problem, Select, spinner } from "../ui/controls.js";
import { useLoaded, useRedraw, useStateFor } from "../ui/hooks.js";
import { list } from "../ui/list.js";
import { card, div, p, span } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { matchRow, outcomeLabel, outcomeOf, seatOf } from "./match-row.js";

const PAGE_SIZE = 12;
const FILTERS = /** @type {const} */ (["game", "result", "rated", "opponent"]);

/** The filter stands in the address, so that Back and a link keep it. */
function useFilter() {
  const [, redraw] = useRedraw();
  const address = new URL(location.href);
  const filter = new URLSearchParams(
    [...address.searchParams].filter(([name]) => FILTERS.some((known) => known === name)),
  );
  /**
   * @param {typeof FILTERS[number]} name
   * @param {string} value an empty one lets all through
   */
  function set(name, value) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
    history.replaceState(null, "", address);
    redraw();
  }
  return { filter, set };
}

/**
 * @param {ReturnType<typeof useFilter>} state
 * @param {Wire.Player} [player]
 */
function filterBar({ filter, set }, player) {
  /**
   * @param {"game" | "result"} name
   * @param {string} label
   * @param {string[][]} options
   */
  const select = (name, label, options) =>
    h(Select, { label, options, value: filter.get(name) ?? "", onChange: (value) => set(name, value) });
  /**
   * @param {"rated" | "opponent"} name
   * @param {string} label
   * @param {string} value
   */
  const only = (name, label, value) =>
    checkbox(label, {
      checked: filter.has(name),
      onChange: (event) => set(name, event.currentTarget.checked ? value : ""),
    });
  return div(
    "filters",
    select("game", t("game"), [
      ["", t("allGames")],
      ...store.games.map(({ game }) => [game, t(`game.${game}`)]),
    ]),
    player &&
      select("result", t("resultFilter"), [
        ["", t("allResults")],
        ["win", t("wins")],
        ["draw", t("draws")],
        ["loss", t("losses")],
      ]),
    only("rated", t("ratedOnly"), "true"),
    player && store.me && !isMe(player) && only("opponent", t("againstMe"), store.me.player.id),
  );
}

/**
 * @param {Wire.Record} record
 * @param {Wire.Player} [player]
 */
function pastMatch(record, player) {
  const { result, status } = record;
  const seat = player ? seatOf(record, player) : null;
  const unfinished = status === "waiting" ? "waitingForOpponent" : "inProgress";
  const outcome = result && seat ? outcomeOf(result, seat) : unfinished;
  const when = record.finished_at ?? record.created_at;
  return matchRow(
    record,
    seat,
    "my-match",
    result && !seat ? span("state", verdict(record, result)) : outcomeLabel(outcome),
    when ? span("hint", ` · ${date(when)}`) : null,
  );
}

/** @param {{path: string, filter: URLSearchParams, name: string}} props */
function Downloads({ path, filter, name }) {
  const [busy, setBusy] = useState(false);
  /** @param {string} format */
  async function save(format) {
    if (busy) return;
    setBusy(true);
    const query = new URLSearchParams([...filter, ["format", format]]);
    await download(`${path}?${query}`, `${name}.${format}`).finally(() => setBusy(false));
  }
  const games = store.games.filter(({ game }) => [null, game].includes(filter.get("game")));
  const files = games.flatMap(({ game }) =>
    (gameEntry(game)?.formats ?? [])
      .filter((format) => format !== "json")
      .map((format) => [format, `${format.toUpperCase()} (${t(`game.${game}`)})`]),
  );
  return h(
    "div",
    { class: "row wrap", role: "group", "aria-label": t("downloadAll"), "aria-busy": busy },
    span("hint", t(String(filter) ? "downloadThese" : "downloadAll")),
    [["jsonl", "JSON Lines"], ...files].map(([format, label]) =>
      button(label, () => save(format), { kind: "small", icon: "download" }),
    ),
    busy && span("pulse"),
  );
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.path the route that lists them
 * @param {string} props.name what a download is called
 * @param {Wire.Player} [props.player] whose they are, unless a lobby's
 */
export function Archive({ title, path, name, player }) {
  const state = useFilter();
  const query = String(state.filter);
  const first = useLoaded(() => getRecords(`${path}?limit=${PAGE_SIZE}&brief=true&${query}`), [path, query]);
  const [longer, setLonger] = useStateFor(first.value, /** @type {typeof first.value} */ (undefined));
  const { records = [], next = "" } = longer ?? first.value ?? {};
  async function more() {
    const page = await getRecords(path + next);
    setLonger({ records: [...records, ...page.records], next: page.next });
  }
  const seesAll = !player || isMe(player) || store.me?.admin;
  const none = t(query ? "noneFit" : seesAll ? "noMatches" : "noPublicMatches");
  const rows = records.map((record) => pastMatch(record, player));
  return card(
    title,
    filterBar(state, player),
    problem(first.failure),
    first.value ? list("my-matches", rows, !next && empty(none)) : !first.fresh && spinner(),
    h("p", { class: "spoken", role: "status" }, first.fresh && t("matchesShown", { count: rows.length })),
    first.fresh && next && button(t("showMore"), more),
    !seesAll && p("hint", t("unlistedMatches")),
    rows.length > 0 && h(Downloads, { path, filter: state.filter, name }),
  );
}
