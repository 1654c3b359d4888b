import { gameEntry } from "../core/games.js";
import { preferences } from "../core/preferences.js";
import { useEffect, useRef } from "../vendor/hooks.js";

/** Long enough to see the move that forced it. */
const PAUSE_MS = 300;

/**
 * Plays the only move that keeps the rules, for a player who has asked for that.
 * @param {Match} match
 * @param {import("./premove.js").Input} input
 */
export function useForcedMove({ game, step, legal, hints, history, offers, you }, input) {
  const latest = useRef(input);
  latest.current = input;
  // A move that was taken back must not play itself again.
  const seen = useRef({ step, ply: history.length, takenBack: false });
  if (seen.current.step !== step) {
    seen.current = { step, ply: history.length, takenBack: history.length < seen.current.ply };
  }

  const sound = legal.filter((move) => !hints?.lapses?.includes(move));
  const route = sound.length === 1 ? input.routes.all.find(({ move }) => move === sound[0]) : undefined;
  // Moving would answer an offer, and with hidden pieces the haste would tell that no other can move.
  const asked = Object.values(offers).some((seat) => seat && seat !== you);
  const wanted =
    preferences.forcedMoves && !asked && !gameEntry(game)?.hidden_pieces && !seen.current.takenBack;
  useEffect(() => {
    if (!wanted || !route) return;
    const timer = setTimeout(() => latest.current.open && latest.current.propose(route), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [step, wanted, route?.move]);
}
