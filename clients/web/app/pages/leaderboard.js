import { getJson } from "../core/api.js";
import { variantChoices } from "../core/games.js";
import { isMe, store } from "../core/store.js";
import { t } from "../core/text.js";
import { Choice, empty, problem } from "../ui/controls.js";
import { useLoaded, useStateFor, useTitle } from "../ui/hooks.js";
import { playerName } from "../ui/player.js";
import { ratingText } from "../ui/rating-chart.js";
import { div, h1, p, section } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {Wire.Leader[]} leaders */
function standings(leaders) {
  const head = ["#", t("name"), t("matches"), t("rating")].map((text) => h("th", { scope: "col" }, text));
  const rows = leaders.map(({ player, rating }, index) =>
    h(
      "tr",
      { class: isMe(player) ? "mine" : undefined },
      [index + 1, playerName(player), rating.matches, ratingText(rating)].map((cell) => h("td", null, cell)),
    ),
  );
  return h("table", { class: "standings" }, h("thead", null, h("tr", null, head)), h("tbody", null, rows));
}

export default function LeaderboardPage() {
  const [game, setGame] = useState(store.games[0].game);
  const variants = variantChoices(game);
  const [variant, setVariant] = useStateFor(game, variants[0][0]);
  const { value, failure } = useLoaded(
    /** @returns {Promise<Wire.Leaderboard>} */ () =>
      getJson(`api/leaderboard?game=${game}&variant=${variant}`),
    [game, variant],
  );
  useTitle(t("leaderboard"));
  const games = store.games.map((entry) => [entry.game, t(`game.${entry.game}`)]);
  return div(
    "page slim",
    div("hero", h1("", t("leaderboard")), p("", t("leaderboardHelp"))),
    section(
      "card",
      h(Choice, { label: t("game"), options: games, value: game, onChange: setGame }),
      variants.length > 1 &&
        h(Choice, { label: t("variant"), options: variants, value: variant, onChange: setVariant }),
      problem(failure),
      value && (value.leaders.length ? standings(value.leaders) : empty(t("noLeaders"))),
    ),
  );
}
