// How a player has fared: in each game, and against the reader.
import { naming } from "../core/names.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { plainName } from "../ui/player.js";
import { card, div, p, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** @typedef {{wins: number, draws: number, losses: number}} Tally */

const OUTCOMES = /** @type {const} */ (["wins", "draws", "losses"]);

/** @param {Tally} tally */
const bar = (tally) =>
  h(
    "div",
    { class: "tally-bar", "aria-hidden": true },
    OUTCOMES.map((name) => tally[name] > 0 && h("span", { class: name, style: { flexGrow: tally[name] } })),
  );

/** @param {(Tally & {game: string})[]} results one for each variant */
export function resultsCard(results) {
  const rows = store.games.flatMap(({ game }) => {
    const own = results.filter((result) => result.game === game);
    const [wins, draws, losses] = OUTCOMES.map((name) => own.reduce((sum, result) => sum + result[name], 0));
    if (!(wins + draws + losses)) return [];
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, t(`game.${game}`), bar({ wins, draws, losses })),
      [wins, draws, losses].map((count) => h("td", null, count)),
    );
  });
  const head = [t("game"), t("wins"), t("draws"), t("losses")].map((text) => h("th", { scope: "col" }, text));
  return (
    rows.length > 0 &&
    card(
      t("results"),
      h("table", { class: "tallies" }, h("thead", null, h("tr", null, head)), h("tbody", null, rows)),
    )
  );
}

/**
 * @param {Wire.Player} player
 * @param {Tally} theirs against the reader
 */
export function scoreCard(player, { wins, draws, losses }) {
  const points = (/** @type {number} */ won) =>
    `${won + Math.floor(draws / 2)}${draws % 2 ? "½" : ""}`.replace(/^0½/, "½");
  return card(
    t("yourScore", naming(player)),
    div(
      "score",
      span("name", t("you")),
      " ",
      strong("figure", `${points(losses)} : ${points(wins)}`),
      " ",
      plainName(player),
    ),
    bar({ wins: losses, draws, losses: wins }),
    p("hint", t("scoreDetails", { wins: losses, draws, losses: wins })),
  );
}
