import { useDesign } from "../boards/designs.js";
import { markSeen } from "../core/match-news.js";
import { release } from "../core/matches.js";
import { nameOf } from "../core/names.js";
import { Refusal, reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { on, request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Playing } from "../match/playing.js";
import { Waiting } from "../match/waiting.js";
import { NotifyPrompt } from "../push/lazy.js";
import { useTournamentLine } from "../tournament/lazy.js";
import { deadEnd, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** Takes the players along when they agree on a rematch. @param {Match} match */
function useRematch({ rematch, you }) {
  const known = useRef(rematch);
  useEffect(() => {
    if (you && rematch && !known.current) go(`m/${rematch}`);
  }, [rematch]);
}

/** @param {{match: Match}} props */
function AtItsStage({ match }) {
  const { status, you, players } = match;
  const design = useDesign(match);
  const arranging = status === "setup" && you && !match.ready?.[you];
  const setup = useLoaded(async () => (arranging ? import("../match/setup.js") : null), [arranging]);
  const context = useTournamentLine(match);
  useRematch(match);
  useEffect(() => {
    markSeen(match);
  }, [status]);
  useTitle(
    [players.first, players.second].flatMap((player) => (player ? nameOf(player) : [])).join(" – ") ||
      t(`game.${match.game}`),
  );
  if (setup.failure) throw setup.failure;
  if (status === "waiting") return h(Waiting, { match });
  if (arranging) return setup.value ? h(setup.value.default, { match, you, context }) : spinner();
  return design ? [h(Playing, { match, design, context }), h(NotifyPrompt, { match })] : spinner();
}

/**
 * A spectator may be put out of the match's lobby, and let back in.
 * @param {string} id
 * @returns {unknown} why the match cannot be watched
 */
function useWatch(id) {
  const [ejection, setEjection] = useState(/** @type {Refusal | null} */ (null));
  const watch = () => request({ type: "watch", match: id }).then(() => setEjection(null));
  const { failure, reload } = useLoaded(watch, [store.connection]);
  const refusal = ejection ?? failure;
  useEffect(
    () => on("error", (error) => error.match === id && error.re == null && setEjection(new Refusal(error))),
    [],
  );
  useEffect(() => (refusal ? on("lobbies_changed", reload) : undefined), [refusal]);
  return refusal;
}

/** @param {PageProps} props */
export default function MatchPage({ id }) {
  const failure = useWatch(id);
  useEffect(() => () => release(id), []);
  const match = store.matches.get(id);
  if (failure && reasonOf(failure) !== "offline") return deadEnd(failure);
  return match ? h(AtItsStage, { match }) : spinner();
}
