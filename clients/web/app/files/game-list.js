// Finding a game in a file, and the games that could not be read.
import { explain, Refusal } from "../core/refusal.js";
import { t } from "../core/text.js";
import { bareField, button, empty, Select } from "../ui/controls.js";
import { useStateFor } from "../ui/hooks.js";
import { card, div, li, span, strong } from "../ui/tags.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { isSmall, search } from "./collection.js";

/** @typedef {import("./collection.js").Entry} Entry */

/** So many rows are drawn at a time. */
const PAGE = 50;

/** @param {Entry} game */
const headline = ({ number, players, title, event, file }) =>
  `${number}. ${players.join(" – ") || title || event || file || t("unnamedGame")}`;

/** What the headline leaves unsaid. @param {Entry} game */
function details({ players, title, event, date }) {
  const occasion = players.length ? (event ?? title) : title && event;
  return [occasion, date].filter(Boolean).join(" · ");
}

/**
 * @param {object} props
 * @param {import("./collection.js").Collection} props.collection
 * @param {Entry} [props.current]
 * @param {string} props.query
 * @param {(query: string) => void} props.onQuery
 * @param {(game: Entry) => void} props.onPick
 * @param {() => void} props.onClose
 * @param {Children} [props.children] how the opening of a game fares
 */
export function GameList({ collection, current, query, onQuery, onPick, onClose, children }) {
  const { games } = collection;
  const found = useMemo(() => search(games, query), [games, query]);
  const [wanted, setWanted] = useStateFor(query, PAGE);
  // The rows start a little above the open game, which may be the ten thousandth.
  const [first, setFirst] = useStateFor(
    query,
    current ? Math.floor(Math.max(0, found.indexOf(current)) / PAGE) * PAGE : 0,
  );

  // Beside a board the list is a box that scrolls, and starts at the open game.
  const list = useRef(/** @type {HTMLUListElement | null} */ (null));
  useLayoutEffect(() => {
    const open = list.current?.querySelector("[aria-current]")?.parentElement;
    if (open) list.current?.scrollTo(0, open.offsetTop - 2 * open.offsetHeight);
  }, [current]);

  /** @param {Entry} game */
  const row = (game) =>
    h(
      "li",
      { key: game.number },
      h(
        "button",
        { type: "button", "aria-current": game === current || undefined, onClick: () => onPick(game) },
        h("bdi", { class: "headline" }, headline(game)),
        h("bdi", { class: "hint" }, details(game)),
        span("score", game.result),
      ),
    );
  /** @param {() => void} action */
  const more = (action) => li("", button(t("moreGames"), action, { kind: "quiet" }));
  function showEarlier() {
    setFirst(first - PAGE);
    setWanted(wanted + PAGE);
  }
  const rows = () =>
    found.length
      ? h(
          "ul",
          { class: "file-games", ref: list, "aria-label": t("gamesInFile") },
          first > 0 && more(showEarlier),
          found.slice(first, first + wanted).map(row),
          first + wanted < found.length && more(() => setWanted(wanted + PAGE)),
        )
      : empty(t("noGameFound"));
  const choice = () =>
    h(Select, {
      label: t("gamesInFile"),
      options: games.map((game, index) => [String(index), `${headline(game)} ${details(game)}`]),
      value: String(current ? games.indexOf(current) : 0),
      onChange: (index) => onPick(games[Number(index)]),
    });

  const count = query ? `${found.length} / ${games.length}` : games.length;
  return card(
    [t("gamesInFile"), h("span", { class: "count", role: "status" }, count)],
    games.length > 1 &&
      bareField(t("searchGames"), {
        type: "search",
        required: false,
        value: query,
        onInput: (event) => onQuery(event.currentTarget.value),
      }),
    div("outcome-of-opening", children),
    games.length > 1 && (isSmall(collection) && !query ? choice() : rows()),
    button(t("openAnother"), onClose, { kind: "another" }),
  );
}

/** @param {Wire.Error} error */
export function faultLine(error) {
  const { number, file, byte } = error.params;
  const place = [
    number != null && t("gameNumber", { number }),
    file,
    error.index != null
      ? t("moveNumber", { number: error.index + 1 })
      : Boolean(byte) && t("byteNumber", { byte }),
  ].filter(Boolean);
  return [place.length > 0 && [strong("", place.join(", ")), ": "], explain(new Refusal(error))];
}

/** @param {Wire.Error[]} errors */
export function unreadGames(errors) {
  const rows = errors.slice(0, 4 * PAGE).map((error) => li("", faultLine(error)));
  const last = errors[errors.length - 1];
  const count = errors.length + (last?.reason === "more_errors" ? Number(last.params.count) - 1 : 0);
  if (errors.length > rows.length)
    rows.push(li("", t("refusal.more_errors", { count: count - rows.length })));
  return rows.length > 0 && card(t("unreadGames"), h("ul", { class: "unread", tabIndex: 0 }, rows));
}
