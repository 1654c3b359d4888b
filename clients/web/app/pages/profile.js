import { getJson } from "../core/api.js";
import { kindName } from "../core/games.js";
import { nameOf } from "../core/names.js";
import { request } from "../core/socket.js";
import { isMe } from "../core/store.js";
import { date, t } from "../core/text.js";
import { Archive } from "../hall/archive.js";
import { openNewMatch } from "../hall/new-match.js";
import { resultsCard, scoreCard } from "../hall/scores.js";
import { button, deadEnd, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { plainName } from "../ui/player.js";
import { ratingChart, ratingText } from "../ui/rating-chart.js";
import { card, div, h1, link, p, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** @param {{player: Wire.Player}} props */
function Contact({ player }) {
  const { value, reload } = useLoaded(() => request({ type: "account" }), []);
  const type = value?.account?.blocked.some(({ id }) => id === player.id) ? "unblock" : "block";
  return div(
    "buttons",
    button(t("challenge"), () => openNewMatch({ player }), { kind: "primary" }),
    button(t(type), () => request({ type, player: player.id }).then(reload)),
  );
}

/** @param {PageProps} props */
export default function ProfilePage({ id }) {
  const path = `api/players/${encodeURIComponent(id)}`;
  const { value, failure } = useLoaded(/** @returns {Promise<Wire.Profile>} */ () => getJson(path), []);
  useTitle(value ? nameOf(value.player) : id);
  if (!value) return failure ? deadEnd(failure) : spinner();
  const { player, ratings, registered, created_at, results = [], against_you: score } = value;
  const kind = t(player.bot ? "bot" : registered ? "member" : "guest");
  const charts = ratings.map((rating) =>
    card(
      kindName(rating),
      div(
        "row",
        strong("figure grow", ratingText(rating)),
        span("hint", t("ratedMatches", { count: rating.matches })),
      ),
      ratingChart(rating),
    ),
  );
  return div(
    "page",
    div(
      "hero row wrap",
      div("grow", h1("", plainName(player)), p("", `${kind} · ${t("since", { date: date(created_at) })}`)),
      isMe(player) ? link("button", "account", t("account")) : h(Contact, { player }),
    ),
    div("charts", score && !isMe(player) && scoreCard(player, score), resultsCard(results), charts),
    h(Archive, { title: t("matches"), path: `${path}/matches`, name: nameOf(player), player }),
  );
}
