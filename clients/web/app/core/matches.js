// Keeps each match whole across partial states, and sees every move through to the server.
import { followedMatches, noteState, stopFollowing } from "./match-news.js";
import { Refusal } from "./refusal.js";
import { route } from "./router.js";
import { on, request, tell } from "./socket.js";
import { changed, store } from "./store.js";

const RESEND_AFTER_MS = 1000;

/** The matches that the present socket has told of. */
const current = new Set();

/** @param {Seat} seat @returns {Seat} */
export const otherSeat = (seat) => (seat === "first" ? "second" : "first");

/** @param {Match} match */
export function awaitsMe({ status, you, turn, ready }) {
  if (!you) return false;
  return status === "setup" ? !ready?.[you] : status === "playing" && turn === you;
}

/** What whoever must act had left when the state came, or null without a clock. @param {Match} match */
export function timeAllowed({ clock, deadline }) {
  if (clock?.running) return clock[clock.running];
  return clock && deadline && ["setup", "first_move"].includes(deadline.kind) ? deadline.in_ms : null;
}

/** The player's unfinished matches. Those that wait for them come first, the most pressing at the top. */
export function myMatches() {
  const mine = [...store.matches.values()].filter((match) => match.you && match.status !== "finished");
  const dueAt = (/** @type {Match} */ match) =>
    match.receivedAt + (timeAllowed(match) ?? Number.POSITIVE_INFINITY);
  const due = mine.filter(awaitsMe).sort((a, b) => dueAt(a) - dueAt(b) || 0);
  return [...due, ...mine.filter((match) => !awaitsMe(match))];
}

/**
 * @param {Wire.StateMessage} state
 * @param {Match | undefined} known
 * @returns {Match | null} null if something in between was missed
 */
function complete(state, known) {
  const receivedAt = performance.now();
  const options = state.options ?? known?.options;
  if (!options) return null;
  if (state.history) {
    return { ...state, options, start: state.start ?? state.position, history: state.history, receivedAt };
  }
  if (!known) return null;
  let { history } = known;
  if (state.last && state.step === known.step + 1 && state.ply === history.length + 1) {
    history = [...history, { seat: known.turn, ...state.last, position: state.position }];
  } else if (state.ply !== history.length) {
    return null;
  }
  const { start, code, layouts } = known;
  return { ...state, options, start, code, layouts, history, receivedAt };
}

on("state", (state) => {
  const known = store.matches.get(state.match);
  if (known && current.has(state.match) && state.rev < known.rev) return;
  const match = complete(state, known);
  if (!match) return tell({ type: "sync", match: state.match });
  current.add(match.match);
  store.matches.set(match.match, match);
  if (store.pending.get(match.match)?.step !== match.step || match.result) store.pending.delete(match.match);
  noteState(match, known);
  changed();
});

on("pong", ({ matches }) => {
  for (const [match, rev] of Object.entries(matches)) {
    if (rev > (store.matches.get(match)?.rev ?? rev)) tell({ type: "sync", match });
  }
});

// The page's own timer may have stood still during the sleep.
on("woke", () => {
  for (const { match, clock, deadline } of store.matches.values()) {
    if (route().id === match && (clock || deadline)) tell({ type: "sync", match });
  }
});

on("welcome", () => current.clear());

// A match that the new socket does not mention has ended meanwhile.
on("ready", () => {
  for (const id of store.matches.keys()) {
    if (!current.has(id) && route().id !== id) store.matches.delete(id);
  }
  for (const id of followedMatches()) {
    if (!current.has(id) && route().id !== id) fetchResult(id);
  }
});

/** @param {string} id */
async function fetchResult(id) {
  try {
    await request({ type: "watch", match: id });
    if (route().id !== id) release(id);
  } catch (failure) {
    if (!isPassing(failure)) stopFollowing(id);
  }
}

/** @param {string} id a match that is no longer on screen */
export function release(id) {
  const match = store.matches.get(id);
  if (match?.you && match.status !== "finished") return;
  tell({ type: "unwatch", match: id });
  store.matches.delete(id);
  store.chats.delete(id);
}

/** @returns {Promise<void>} */
const nextChanceToSend = () =>
  new Promise((resolve) => {
    const stop = on("ready", finish);
    const timer = store.online ? setTimeout(finish, RESEND_AFTER_MS) : undefined;
    function finish() {
      stop();
      clearTimeout(timer);
      resolve();
    }
  });

/**
 * Sends a move until it is answered. Its `step` makes every repeat harmless.
 * @param {Match} match
 * @param {string} move
 */
export async function sendMove({ match, step }, move) {
  const pending = { move, step };
  store.pending.set(match, pending);
  changed();
  try {
    while (store.pending.get(match) === pending) {
      try {
        await request({ type: "move", match, move, step });
        return;
      } catch (failure) {
        if (!isPassing(failure)) throw failure;
        await nextChanceToSend();
      }
    }
  } finally {
    if (store.pending.get(match) === pending) store.pending.delete(match);
    changed();
  }
}

/** @param {unknown} failure */
const isPassing = (failure) =>
  failure instanceof Refusal && ["unavailable", "rate_limited"].includes(failure.error.code);
