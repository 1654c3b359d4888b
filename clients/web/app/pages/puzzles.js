// The choice of a game's puzzles, and each puzzle under its own address.
import { useDesign } from "../boards/designs.js";
import { DailyPuzzle, puzzleLink } from "../coach/puzzle-card.js";
import { kindChoices, nextPuzzle, puzzleKinds } from "../coach/puzzle-choice.js";
import { Solver } from "../coach/solver.js";
import { getJson } from "../core/api.js";
import { localRefusal, reasonOf } from "../core/refusal.js";
import { recall, remember } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Choice, deadEnd, problem, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { card, div, h1, p, span, strong } from "../ui/tags.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {import("../coach/puzzle-choice.js").Kind} Kind */

/** @param {Kind} kind */
const keepKind = ({ game, variant }) => remember("puzzle-kind", { game, variant });

/** @param {{kinds: Kind[]}} props */
function Chooser({ kinds }) {
  const [kind, setKind] = useState(() => {
    const kept = recall("puzzle-kind", kinds[0]);
    return kinds.find(({ game, variant }) => game === kept.game && variant === kept.variant) ?? kinds[0];
  });
  const { value, failure, fresh } = useLoaded(() => nextPuzzle(kind), [kind, store.connection]);
  const puzzle = fresh ? value : undefined;
  /** @param {Kind} picked */
  function choose(picked) {
    keepKind(picked);
    setKind(picked);
  }
  return div(
    "page slim",
    div("hero", h1("", t("puzzles")), p("", t("puzzlesHelp"))),
    div(
      "columns",
      card(
        t("puzzleForYou"),
        kindChoices(kind, choose).map((choice) => h(Choice, choice)),
        problem(failure) ?? puzzleLink(puzzle),
        puzzle?.solver_rating != null &&
          p("", span("hint", t("yourRating")), " ", strong("", puzzle.solver_rating)),
      ),
      h(DailyPuzzle, null),
    ),
  );
}

/** @param {{puzzle: Wire.Puzzle}} props */
function Loaded({ puzzle }) {
  const design = useDesign(puzzle);
  useEffect(() => {
    keepKind(puzzle);
  }, []);
  return design ? h(Solver, { puzzle, design }) : spinner();
}

/** @param {PageProps} props */
function OnePuzzle({ id }) {
  const { value, failure, reload } = useLoaded(
    /** @returns {Promise<Wire.Puzzle>} */ () => getJson(`api/puzzles/${encodeURIComponent(id)}`),
    [],
  );
  useEffect(() => {
    if (reasonOf(failure) === "offline") reload();
  }, [store.connection]);
  return value ? h(Loaded, { puzzle: value }) : failure ? deadEnd(failure) : spinner();
}

/** @param {PageProps} props */
export default function PuzzlesPage({ id }) {
  useTitle(t("puzzles"));
  if (id) return h(OnePuzzle, { id });
  const kinds = puzzleKinds();
  return kinds.length ? h(Chooser, { kinds }) : deadEnd(localRefusal("no_puzzles"));
}
