// A puzzle as a picture that leads to it.
import { MiniBoard } from "../boards/mini.js";
import { getJson } from "../core/api.js";
import { kindName, sidesOf } from "../core/games.js";
import { localRefusal } from "../core/refusal.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { useLoaded } from "../ui/hooks.js";
import { card, div, link, p, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** @param {Wire.Puzzle | undefined} puzzle without one, it only keeps the room */
export function puzzleLink(puzzle) {
  if (!puzzle) return div("puzzle-link", div("mini"));
  const { game, variant, position, turn, result } = puzzle;
  return link(
    "puzzle-link",
    `puzzles/${puzzle.puzzle}`,
    h(MiniBoard, { game, variant, position, flipped: turn === "second" }),
    div(
      "",
      strong("", kindName(puzzle)),
      p("hint", t("puzzleTask", { side: t(`side.${sidesOf(puzzle)[turn]}`) })),
      result === "solved" ? p("gain", t("puzzleSolved")) : span("button small primary", t("solve")),
    ),
  );
}

export function DailyPuzzle() {
  // After a sign-out, the token is no good until the next welcome.
  const load = () => (store.online ? getJson("api/puzzles/daily") : Promise.reject(localRefusal("offline")));
  const { value, failure } = useLoaded(load, [store.connection]);
  return failure ? null : card(t("dailyPuzzle"), puzzleLink(value));
}
