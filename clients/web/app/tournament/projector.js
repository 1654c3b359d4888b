// The whole tournament on one screen that nobody has to touch.
import { t } from "../core/text.js";
import { useAwake } from "../match/wake-lock.js";
import { empty, iconButton } from "../ui/controls.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { plainName } from "../ui/player.js";
import { QrCode } from "../ui/share.js";
import { classes, div, h1, h2, li, p, section, span, ul } from "../ui/tags.js";
import { useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { boardList, useShownGames } from "./boards.js";
import { Bracket } from "./bracket.js";
import { useEntryLink } from "./entry-link.js";
import { progress } from "./progress.js";
import { podium, standingsTable } from "./standings.js";
import { termsLine } from "./words.js";

const MOST_BOARDS = 8;
const TURN_PAGE_MS = 10_000;
/** What fits the screen's height, alone and above the QR code. */
const ROWS = { alone: 15, shared: 11 };
const BRACKET_ROUNDS = 4;

// Optional: where a page cannot fill the screen, there is no button for it.
const canFillScreen = () => document.fullscreenEnabled;

const switchFullScreen = () =>
  // Optional: as above.
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** @param {{contest: Contest}} props */
function WayIn({ contest }) {
  const { url, shut } = useEntryLink(contest);
  return div(
    "way-in",
    h(QrCode, { text: url }),
    div("", h2("", t("scanToJoin")), (shut.hall || shut.lobby) && p("hint", t("membersOnly"))),
  );
}

/** @param {Contest} contest */
const gathering = (contest) =>
  section(
    "gathering",
    h2("", t("entrants"), span("count", contest.entrants)),
    contest.entrants === 0 && empty(t("noEntrants")),
    ul(
      "people",
      contest.standings.map(({ player }) => li("", plainName(player))),
      contest.partial && li("", `+${contest.entrants - contest.standings.length}`),
    ),
  );

/** @param {{contest: Contest, rows: number, held: boolean}} props */
function TurningStandings({ contest, rows, held }) {
  const [turns, turn] = useRedraw();
  const pages = Math.ceil(contest.standings.length / rows);
  useInterval(turn, pages > 1 && !held ? TURN_PAGE_MS : null);
  // The last page is as full as the others.
  const from = Math.max(0, Math.min((turns % (pages || 1)) * rows, contest.standings.length - rows));
  return useMemo(
    () => standingsTable(contest, contest.standings.slice(from, from + rows)),
    [contest, from, rows],
  );
}

/** @param {{contest: Contest, held: boolean}} props */
function InPlay({ contest, held }) {
  const { options, entry_open, partial, rounds, total_rounds } = contest;
  const toGo = (total_rounds ?? 0) - rounds.length;
  const drawn = options.format === "knockout" && !partial && toGo < BRACKET_ROUNDS;
  const winners = podium(contest);
  const games = useShownGames(contest, MOST_BOARDS / (drawn ? 2 : 1) / (winners ? 2 : 1));
  const lines = !winners && games.length > (drawn ? 1 : 2) ? 2 : 1;
  const grid = { "--lines": winners ? 2 : lines, "--across": Math.ceil(games.length / lines) || 1 };
  const invites = entry_open && options.open_to !== "bots";
  return div(
    classes("showing", drawn && "with-bracket"),
    div(
      "order",
      drawn
        ? h(Bracket, { contest, mostRounds: BRACKET_ROUNDS })
        : h(TurningStandings, { contest, rows: invites ? ROWS.shared : ROWS.alone, held }),
      invites && h(WayIn, { contest }),
    ),
    h(
      "div",
      { class: "wall", "data-game": options.game, style: grid },
      winners,
      boardList(contest, games, !held),
    ),
  );
}

/** @param {{contest: Contest}} props */
export function Projector({ contest }) {
  const { tournament, options, round, entry_open } = contest;
  const [held, setHeld] = useState(false);
  useAwake(true);
  const leave = {
    class: "button quiet square",
    href: `t/${tournament}`,
    "aria-label": t("leaveProjector"),
    title: t("leaveProjector"),
  };
  return div(
    "projector",
    div(
      "banner",
      div("grow", h1("", h("bdi", null, options.name)), p("hint", termsLine(options))),
      progress(contest),
      div(
        "row controls",
        round > 0 && iconButton("pause", t("holdStill"), () => setHeld(!held), { pressed: held }),
        canFillScreen() && iconButton("screen", t("fullScreen"), switchFullScreen),
        h("a", leave, icon("close")),
      ),
    ),
    round > 0
      ? h(InPlay, { contest, held })
      : div("showing before", entry_open && h(WayIn, { contest }), gathering(contest)),
  );
}
