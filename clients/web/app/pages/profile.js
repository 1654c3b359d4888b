import { Picture } from "../boards/picture.js";
import { call, getJson } from "../core/api.js";
import { kindName } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { nameOf } from "../core/names.js";
import { request } from "../core/socket.js";
import { isMe, store } from "../core/store.js";
import { date, t } from "../core/text.js";
import { openNewMatch } from "../hall/new-match.js";
import { positionAt } from "../table/scene.js";
import { button, deadEnd, empty, problem, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { plainName } from "../ui/player.js";
import { ratingChart, ratingText } from "../ui/rating-chart.js";
import { card, div, h1, li, link, p, span, strong, ul } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const PAGE_SIZE = 12;

/**
 * @param {Wire.Record} record
 * @param {Wire.Player} player
 */
function pastMatch(record, player) {
  const { result, players } = record;
  const seat = players.first?.id === player.id ? "first" : "second";
  const opponent = players[otherSeat(seat)];
  const unfinished = record.status === "waiting" ? "waitingForOpponent" : "inProgress";
  const undecided = !result ? unfinished : result.reason === "aborted" ? "aborted" : "drawn";
  const outcome = result?.winner ? (result.winner === seat ? "win" : "loss") : undecided;
  const when = record.finished_at ?? record.created_at;
  return li(
    "",
    link(
      "my-match",
      `m/${record.match}`,
      h(Picture, {
        kind: record,
        position: positionAt(record, record.history.length),
        flipped: seat === "second",
      }),
      div(
        "grow",
        strong("", opponent ? plainName(opponent) : t("openSeat")),
        div("hint", kindName(record)),
        span(`state ${outcome}`, t(outcome)),
        when ? span("hint", ` · ${date(when)}`) : null,
      ),
    ),
  );
}

/** @param {{player: Wire.Player, path: string}} props */
function PastMatches({ player, path }) {
  const [shown, setShown] = useState({
    records: /** @type {Wire.Record[]} */ ([]),
    query: `?limit=${PAGE_SIZE}`,
  });
  async function more() {
    const response = await call(`${path}/matches${shown.query}`);
    const lines = (await response.text()).split("\n").filter(Boolean);
    const query = response.headers.get("Link")?.match(/<[^>?]*(\?[^>]*)>/)?.[1] ?? "";
    setShown({ records: [...shown.records, ...lines.map((line) => JSON.parse(line))], query });
  }
  const { fresh, failure } = useLoaded(more, []);
  const rows = shown.records.map((record) => pastMatch(record, player));
  const seesAll = isMe(player) || store.me?.admin;
  return card(
    t("matches"),
    problem(failure),
    rows.length ? ul("my-matches", rows) : fresh && empty(t(seesAll ? "noMatches" : "noPublicMatches")),
    !seesAll && p("hint", t("unlistedMatches")),
    fresh && shown.query && button(t("showMore"), more),
  );
}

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
  const { player, ratings, registered, created_at } = value;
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
    charts.length > 0 && div("charts", charts),
    h(PastMatches, { player, path }),
  );
}
