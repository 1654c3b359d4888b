// How a tournament is run, and its downloads.
import { download } from "../core/api.js";
import { gameEntry, kindName, rulesPath } from "../core/games.js";
import { duration, t } from "../core/text.js";
import { lobbyName } from "../hall/lobbies.js";
import { button } from "../ui/controls.js";
import { playerName } from "../ui/player.js";
import { card, div, link, p, span } from "../ui/tags.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { isLeague } from "./results.js";
import { dateAndTime } from "./words.js";

/** @param {{contest: Contest}} props */
function Downloads({ contest: { tournament, options } }) {
  const busy = useRef(false);
  /** @param {string} format */
  async function save(format) {
    if (busy.current) return;
    busy.current = true;
    await download(`api/tournaments/${tournament}?format=${format}`, `${options.name}.${format}`).finally(
      () => {
        busy.current = false;
      },
    );
  }
  const notations = gameEntry(options.game)?.formats.filter((format) => format !== "json") ?? [];
  const files = [
    ["csv", t("standingsFile")],
    ...notations.map((format) => [format, t("gamesFile", { format: format.toUpperCase() })]),
    ["jsonl", t("gamesFile", { format: "JSON Lines" })],
  ];
  return div(
    "buttons",
    files.map(([format, label]) => button(label, () => save(format), { kind: "small", icon: "download" })),
  );
}

/**
 * @param {Contest} contest
 * @param {Wire.LobbyInfo | undefined} lobby
 */
export function about(contest, lobby) {
  const { options, organiser, status, round } = contest;
  const { format, starts_at, pause_ms } = options;
  const league = isLeague(options);
  /** @type {[string, Children][]} */
  const facts = [
    [t("organiser"), organiser && playerName(organiser)],
    [t("heldIn"), lobby && link("", `l/${lobby.lobby}`, h("bdi", null, lobbyName(lobby)))],
    [t("rules"), link("", rulesPath(options), kindName(options))],
    [t("startTime"), status === "open" && starts_at && dateAndTime(starts_at)],
    [t("pauseLength"), !league && pause_ms && duration(pause_ms)],
  ];
  return card(
    t("aboutTournament"),
    h(
      "dl",
      { class: "facts" },
      facts.map(([name, value]) => (value ? [h("dt", null, name), h("dd", null, value)] : null)),
    ),
    p(
      "hint",
      t(`formatHelp.${league ? "league" : format}`),
      " ",
      format === "knockout" && span("", t("drawsSettled")),
    ),
    status !== "finished" && p("hint", t("tournamentManners")),
    round > 0 && h(Downloads, { contest }),
  );
}
