import { useDesign } from "../boards/designs.js";
import { release } from "../core/matches.js";
import { reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { Playing } from "../match/playing.js";
import { Waiting } from "../match/waiting.js";
import { deadEnd, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { useEffect, useRef } from "../vendor/hooks.js";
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
  useRematch(match);
  useTitle(
    [players.first?.name, players.second?.name].filter(Boolean).join(" – ") || t(`game.${match.game}`),
  );
  if (setup.failure) throw setup.failure;
  if (status === "waiting") return h(Waiting, { match });
  if (arranging) return setup.value ? h(setup.value.default, { match, you }) : spinner();
  return design ? h(Playing, { match, design }) : spinner();
}

/** @param {PageProps} props */
export default function MatchPage({ id }) {
  const { failure } = useLoaded(() => request({ type: "watch", match: id }), [store.connection]);
  useEffect(() => () => release(id), []);
  const match = store.matches.get(id);
  if (failure && reasonOf(failure) !== "offline") return deadEnd(failure);
  return match ? h(AtItsStage, { match }) : spinner();
}
