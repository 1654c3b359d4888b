// One puzzle on its board. The server knows the solution, and gives it only when the try is over.
import { askReferee, postJson } from "../core/api.js";
import { complain } from "../core/refusal.js";
import { go, publicAddress } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { openOnBoard } from "../study/open-on-board.js";
import { useMoveInput } from "../table/move-input.js";
import { spelling, typedMove } from "../table/moves.js";
import { positionAt, sceneAt } from "../table/scene.js";
import { Table } from "../table/table.js";
import { button, problem, Select } from "../ui/controls.js";
import { useLoaded } from "../ui/hooks.js";
import { CopyField } from "../ui/share.js";
import { card, classes, div, p, span, strong } from "../ui/tags.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { shapesOf } from "./lines.js";
import { kindChoices, nextPuzzle } from "./puzzle-choice.js";

/** The solver's own move is seen to land before the reply comes. */
const REPLY_AFTER_MS = 450;

/**
 * @typedef {object} Attempt
 * @property {Wire.Ply[]} history the line so far, or the solution
 * @property {number} ply
 * @property {boolean} [replying] whether the board is still on its way to the end of `history`
 * @property {"solved" | "failed"} [end]
 * @property {{ply: number, move?: string}} [miss] where the solver went wrong, or gave up
 */

/** @type {Attempt} */
const FRESH = { history: [], ply: 0 };

/** @param {Wire.Ply | undefined} ply */
const soundOf = (ply) => playSound(ply?.captured?.length ? "capture" : "move");

/** @param {Wire.Puzzle} puzzle */
function useAttempt(puzzle) {
  const [attempt, setAttempt] = useState(FRESH);
  const [ratings, setRatings] = useState(
    /** @type {Pick<Wire.PuzzleAnswer, "rating" | "solver_rating" | "change">} */ (puzzle),
  );
  const [pending, setPending] = useState(/** @type {string | undefined} */ (undefined));
  const sending = useRef(false);
  const { history, ply, replying } = attempt;

  useEffect(() => {
    if (!replying) return;
    const timer = setTimeout(() => {
      soundOf(history[ply]);
      setAttempt({ ...attempt, ply: ply + 1, replying: ply + 1 < history.length });
    }, REPLY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [attempt]);

  /** @param {string} [move] without one, the solver gives up */
  async function send(move) {
    if (sending.current) return;
    sending.current = true;
    setPending(move);
    const reached = history.length;
    const moves = [...history.map((played) => played.move), ...(move ? [move] : [])];
    try {
      /** @type {Wire.PuzzleAnswer} */
      const answer = await postJson(`api/puzzles/${puzzle.puzzle}`, { moves, give_up: !move });
      const { verdict, history: line } = answer;
      // A later try is not rated, and leaves the first one's change in sight.
      setRatings({ ...answer, change: answer.change ?? ratings.change });
      if (verdict === "failed") {
        if (move) playSound("refused");
        return setAttempt({ history: line, ply: reached, end: verdict, miss: { ply: reached, move } });
      }
      if (verdict === "solved") playSound("end");
      else soundOf(line[reached]);
      const end = verdict === "solved" ? verdict : undefined;
      setAttempt({ history: line, ply: reached + 1, replying: line.length > reached + 1, end });
    } finally {
      sending.current = false;
      setPending(undefined);
    }
  }

  return {
    ...attempt,
    ratings,
    pending,
    send,
    step: (/** @type {number} */ to) => setAttempt({ ...attempt, ply: to, replying: false }),
    restart: () => setAttempt(FRESH),
  };
}

/** @param {number | null | undefined} change */
const changeTag = (change) =>
  change != null &&
  span(classes("rating", change < 0 ? "loss" : "gain"), ` ${change < 0 ? "−" : "+"}${Math.abs(change)}`);

/**
 * @param {Wire.Puzzle} puzzle
 * @param {ReturnType<typeof useAttempt>} attempt
 */
function banner({ result }, { history, end, miss, ratings }) {
  if (!end) {
    const again = result || ratings.change != null;
    return p(
      "puzzle-task",
      history.length ? strong("gain", t("keepGoing")) : t(again ? "unratedTry" : "findBest"),
    );
  }
  const right = miss && history[miss.ply];
  return h(
    "div",
    { class: classes("result", end === "solved" && "won"), tabIndex: -1 },
    strong("", t(end === "solved" ? "puzzleSolved" : miss?.move ? "puzzleMissed" : "puzzleSolution")),
    right && p("", t("rightMove", { move: spelling(right) })),
  );
}

/**
 * @param {object} props
 * @param {Wire.Puzzle} props.puzzle
 * @param {Design} props.design
 */
export function Solver({ puzzle, design }) {
  const { game, variant, position, turn: seat } = puzzle;
  const attempt = useAttempt(puzzle);
  const { history, ply, end, miss, ratings } = attempt;
  const [turned, setTurned] = useState(false);
  const flipped = (seat === "second") !== turned;
  const line = { game, variant, start: position, history };
  const moves = history.map(({ move }) => move);
  const ruling = useLoaded(
    async () => (end ? undefined : askReferee({ game, variant, position, moves })),
    [moves, end, store.connection],
  );
  const open = !end && ply === history.length;
  const answer = open && ruling.fresh ? ruling.value : undefined;
  const input = useMoveInput({
    design,
    view: sceneAt(design, line, ply),
    key: `${ply}/${end}`,
    side: design.sides[seat],
    legal: answer?.legal ?? [],
    hints: answer?.hints,
    pending: attempt.pending,
    send: attempt.send,
  });

  const leaving = useRef(false);
  const here = useRef(true);
  useEffect(
    () => () => {
      here.current = false;
    },
    [],
  );
  /** @param {import("./puzzle-choice.js").Kind} kind */
  async function goOn(kind) {
    if (leaving.current) return;
    leaving.current = true;
    const next = await nextPuzzle(kind, puzzle.puzzle).catch(complain);
    leaving.current = false;
    if (!next || !here.current) return;
    if (next.puzzle === puzzle.puzzle) attempt.restart();
    else go(`puzzles/${next.puzzle}`);
  }

  const before = positionAt(line, ply);
  const shapes = miss?.ply === ply && [
    ...(miss.move ? shapesOf(design, before, miss.move, "R", true) : []),
    ...shapesOf(design, before, moves[ply] ?? "", "G"),
  ];
  const actions = end
    ? [
        button(t("nextPuzzle"), () => goOn(puzzle), { icon: "play", kind: "primary" }),
        button(t("solveAgain"), attempt.restart, { icon: "again", kind: "small" }),
        button(t("analysePuzzle"), () => openOnBoard(line, ply, flipped), { icon: "search", kind: "small" }),
      ]
    : button(t("giveUp"), () => attempt.send(), { icon: "flag", kind: "small" });
  /** @param {Seat} whose */
  const beside = (whose) => ({
    after:
      whose === seat
        ? ratings.solver_rating != null &&
          p(
            "puzzle-rating",
            span("hint", t("yourRating")),
            strong("", ratings.solver_rating, changeTag(ratings.change)),
          )
        : p("puzzle-rating", span("hint", t("puzzleRating")), strong("", ratings.rating)),
  });
  return h(
    Table,
    {
      design,
      line,
      ply,
      onStep: attempt.step,
      flipped,
      onFlip: () => setTurned(!turned),
      board: { ...input.board, shapes: shapes || undefined },
      turn: answer?.turn,
      beside,
      terms: t("puzzle"),
      turnLine: open && p("turn mine", t("sideToMove", { side: t(`side.${design.sides[seat]}`) })),
      status: [problem(ruling.failure), banner(puzzle, attempt)],
      actions,
      tools: !end && typedMove(input.type),
    },
    card(
      t("puzzles"),
      div(
        "row fields",
        kindChoices(puzzle, goOn).map((choice) => h(Select, choice)),
      ),
      h(CopyField, { label: t("puzzleLink"), text: publicAddress(`puzzles/${puzzle.puzzle}`), kind: "" }),
    ),
    input.question,
  );
}
