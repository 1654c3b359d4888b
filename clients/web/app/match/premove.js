// A move picked on the opponent's turn. Any piece may be aimed anywhere: once the turn has come,
// the server's legal moves decide, so a premove needs no rules and learns nothing hidden.
import { playSound } from "../core/sound.js";
import { t } from "../core/text.js";
import { useKeys } from "../table/keys.js";
import { useStateFor } from "../ui/hooks.js";
import { Prompt } from "../ui/prompts.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {ReturnType<typeof import("../table/move-input.js").useMoveInput>} Input */

/**
 * @typedef {object} Premove
 * @property {string[]} picks
 * @property {boolean} whole false while only the piece is picked
 * @property {number} ply the length of the history before the opponent's turn
 */

/**
 * Plays the one move that the picks can mean, or leaves the rest of it to the player.
 * @param {string[]} picks
 * @param {Match} match
 * @param {Design} design
 * @param {Input} input
 * @returns {TextKey | undefined} why it cannot be played
 */
function carryOut(picks, { legal, hints }, design, input) {
  // Any move would give up the huff.
  if (legal.includes("demand")) return "premoveHeldBack";
  const { routes } = input;
  const begun = routes.from(picks);
  const meant = [...begun, ...(design.staggered ? routes.endingOn([picks[0]], picks[1]) : [])];
  const sound = meant.filter(({ move }) => !hints?.lapses?.includes(move));
  if (!sound.length) return meant.length ? "premoveWouldLapse" : "premoveIllegal";
  const exact = sound.find((route) => route.picks.length === picks.length);
  if (exact || sound.every(({ move }) => move === sound[0].move)) input.propose(exact ?? sound[0]);
  else if (sound.some((route) => begun.includes(route))) input.begin(picks);
  else input.begin([picks[0]], t("chooseRoute"));
}

/**
 * Gives the board to show: the input's own, unless the player is waiting for the opponent.
 * @param {Match} match
 * @param {Design} design
 * @param {Input} input
 * @param {{allowed: boolean, live: boolean}} view
 */
export function usePremove(match, design, input, { allowed, live }) {
  const { you, turn, history, position } = match;
  const [held, setHeld] = useState(/** @type {Premove | null} */ (null));
  const [failure, setFailure] = useStateFor(match.step, "");
  const possible = allowed && match.status === "playing";
  // On a slow line the player's own move is still on its way.
  const waiting = turn !== you || Boolean(input.sent);
  const ply = history.length + Number(Boolean(input.sent));
  const { pieces } = input.board.scene;
  const isOwn = (/** @type {string} */ point) => pieces.get(point)?.side === design.sides[you ?? "first"];

  useLayoutEffect(() => {
    if (!held) return;
    const undone = ply < held.ply || history.slice(held.ply).some(({ move }) => move === "demand");
    if (possible && waiting && !undone) return;
    setHeld(null);
    if (!possible) return;
    if (!held.whole) {
      const movable = !undone && !match.legal.includes("demand") && input.routes.next(held.picks).length > 0;
      if (movable && isOwn(held.picks[0])) input.begin(held.picks);
      return;
    }
    const cause = undone ? "premoveHeldBack" : carryOut(held.picks, match, design, input);
    if (!cause) return;
    setFailure(t(cause, { move: held.picks.join("–") }));
    playSound("refused");
  });

  const queued = held?.whole ? held.picks : undefined;
  const selected = held && !queued ? held.picks[0] : undefined;
  const cancel = () => setHeld(null);
  useKeys({ Escape: held ? cancel : undefined });
  const notice =
    possible &&
    failure &&
    !input.sent &&
    !input.busy &&
    h(Prompt, { key: failure, kind: "callout", text: failure, onClose: () => setFailure("") });
  if (!possible || !waiting || !live) return { board: input.board, busy: input.busy, queued, notice };

  /** @param {string[]} picks */
  const queue = (...picks) => setHeld({ picks, whole: true, ply });

  /** @param {string} point */
  function onPick(point) {
    // Where a piece is taken by landing on it, aiming at one's own prepares to take back.
    const retakes = !design.staggered && !design.inHand;
    const placed = input.sent && !design.read(position).has(input.sent.picks[0]);
    const inHand = (design.inHand?.(position)[you ?? "first"] ?? 0) - Number(Boolean(placed));
    if (point === held?.picks[0]) cancel();
    else if (selected && (retakes || !isOwn(point))) queue(selected, point);
    else if (isOwn(point)) setHeld({ picks: [point], whole: false, ply });
    else if (!held && inHand > 0 && !pieces.has(point)) queue(point);
    else cancel();
  }

  /** @type {Input["board"]} */
  const board = {
    scene: input.board.scene,
    marks: { ...input.board.marks, selected, queued },
    canGrab: isOwn,
    onPick,
    onDrop: queue,
    onMiss: cancel,
    onCancel: cancel,
  };
  return { board, busy: Boolean(held), queued, notice };
}
