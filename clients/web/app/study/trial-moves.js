// Moves made on the study board.
import { complain } from "../core/refusal.js";
import { playSound } from "../core/sound.js";
import { useMoveInput } from "../table/move-input.js";
import { useStateFor } from "../ui/hooks.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { ask, queryOf, rulings } from "./referee.js";
import { childBy } from "./tree.js";

/** @typedef {ReturnType<typeof useMoveInput>["board"]} BoardInput */

/** Enough for one long capture. */
const MOST_EARLY_PICKS = 12;

/**
 * What is picked before the legal moves have come counts once they have.
 * @param {BoardInput} board
 * @param {number} visit
 * @param {boolean} waiting
 * @returns {BoardInput}
 */
function useEarlyPicks(board, visit, waiting) {
  const [early, setEarly] = useStateFor(visit, /** @type {string[][]} */ ([]));
  useLayoutEffect(() => {
    if (waiting || !early.length) return;
    const [[from, to], ...rest] = early;
    setEarly(rest);
    if (to) board.onDrop?.(from, to);
    else board.onPick(from);
  });
  if (!waiting) return board;
  const keep = (/** @type {string[]} */ ...points) => setEarly([...early, points].slice(0, MOST_EARLY_PICKS));
  return {
    ...board,
    marks: { ...board.marks, selected: early.at(-1)?.at(-1) },
    canGrab: (point) => board.scene.pieces.has(point),
    onPick: keep,
    onDrop: keep,
    onCancel: () => setEarly([]),
  };
}

/**
 * @param {object} turn
 * @param {import("./draft.js").Draft} turn.draft
 * @param {Design} turn.design
 * @param {ReturnType<typeof import("../table/scene.js").sceneAt>} turn.view
 * @param {boolean} turn.waiting whether the referee's word is on its way
 * @param {Coaching["quiz"]} turn.quiz
 */
export function useTrialMoves({ draft, design, view, waiting, quiz }) {
  const { node, visit } = draft;
  const ruling = rulings.get(node);
  const [pending, setPending] = useStateFor(visit, /** @type {string | undefined} */ (undefined));
  const latestQuiz = useRef(quiz);
  latestQuiz.current = quiz;
  const isAwaited = () => draft.visit === visit && Boolean(latestQuiz.current) === Boolean(quiz);
  /** @param {Wire.Ply | undefined} move */
  const sound = (move) => playSound(move?.captured?.length ? "capture" : "move");

  /** @param {string} move */
  async function judge(move) {
    const query = queryOf(design, node);
    const answer = await ask({ ...query, moves: [...query.moves, move] });
    const played = { move, seat: ruling?.turn, ...answer.last, position: answer.position };
    if (isAwaited()) sound(played);
    if (quiz) return isAwaited() && latestQuiz.current?.onMove?.(played);
    // A late answer still keeps its move, but does not pull the board back to it.
    draft.addLine(node, [played], ([child]) => {
      rulings.set(child, answer);
      if (answer.result && !answer.legal.length) child.notes.result ??= answer.result;
      if (isAwaited()) draft.goTo(child);
    });
  }

  /** @param {string} move */
  async function send(move) {
    const known = !quiz && childBy(node, move);
    if (known) {
      sound(known.played);
      return draft.goTo(known);
    }
    setPending(move);
    try {
      await judge(move);
    } catch (failure) {
      if (draft.visit === visit) throw failure;
      complain(failure);
    } finally {
      if (draft.visit === visit) setPending(undefined);
    }
  }

  const takesMoves = !quiz || Boolean(quiz.onMove);
  const input = useMoveInput({
    design,
    view,
    key: String(visit),
    side: design.sides[ruling?.turn ?? "first"],
    legal: (takesMoves && ruling?.legal) || [],
    hints: ruling?.hints,
    pending,
    send,
  });
  return { ...input, board: useEarlyPicks(input.board, visit, waiting && takesMoves) };
}
