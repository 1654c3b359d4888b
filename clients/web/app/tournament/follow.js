// Keeps up with one tournament, and with the reader's place in it.
import { getJson } from "../core/api.js";
import { Refusal } from "../core/refusal.js";
import { request, tell } from "../core/socket.js";
import { changed, isMe, store } from "../core/store.js";
import { SECOND } from "../core/text.js";
import { useInterval, useLoaded, useMessage, useStateFor } from "../ui/hooks.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

/** The whole of a large tournament is fetched again this often, and less often the more games it has. */
const REFETCH_MS = 5 * SECOND;
const REFETCH_MS_A_GAME = 4;

/**
 * @param {Wire.Tournament} tournament
 * @returns {Contest}
 */
function indexed(tournament) {
  const standings = new Map(tournament.standings.map((standing) => [standing.player.id, standing]));
  const others = new Map(tournament.players?.map((player) => [player.id, player]));
  return {
    ...tournament,
    receivedAt: performance.now(),
    playerOf: (id) => standings.get(id)?.player ?? others.get(id) ?? { id, name: "" },
    standingOf: (id) => standings.get(id),
  };
}

/**
 * @param {string} tournament
 * @param {{ownOnly?: boolean}} [options] `ownOnly` brings the reader's entry alone
 */
export function useTournament(tournament, { ownOnly = false } = {}) {
  const [contest, setContest] = useState(/** @type {Contest | null} */ (null));
  const [told, setTold] = useState(/** @type {Wire.TournamentEntryMessage | null} */ (null));
  const [ejection, setEjection] = useState(/** @type {Refusal | null} */ (null));
  const entries = useRef(0);
  useMessage("error", (error) => {
    if (error.re == null && error.params.tournament === tournament) setEjection(new Refusal(error));
  });
  useMessage("tournament", (message) => message.tournament === tournament && setContest(indexed(message)));
  useMessage("tournament_entry", (entry) => {
    if (entry.tournament !== tournament) return;
    entries.current++;
    setTold(entry);
  });

  async function watch() {
    if (store.door) return;
    const before = entries.current;
    const { chat, hall_closed } = await request({ type: "watch_tournament", tournament, own_only: ownOnly });
    // They may have left the list from another tab while this one was cut off.
    if (entries.current === before) setTold(null);
    store.chats.set(tournament, chat ?? []);
    setEjection(null);
    changed();
    return hall_closed;
  }
  const { value: hallClosed, failure, reload } = useLoaded(watch, [store.connection, ownOnly]);
  useMessage("lobbies_changed", reload);
  useEffect(
    () => () => {
      tell({ type: "unwatch_tournament", tournament });
      store.chats.delete(tournament);
    },
    [],
  );
  return {
    contest: useMemo(() => contest && { ...contest, hallClosed }, [contest, hallClosed]),
    entry: isMe(told?.standing?.player) ? told : null,
    failure: ejection ?? failure,
    reload,
  };
}

/**
 * A crowd's messages hold only the leaders and a few games. The rest is fetched while it is `wanted`.
 * @param {Contest} live
 * @param {boolean} wanted
 * @returns {{whole?: Contest, failure?: unknown}}
 */
export function useWhole(live, wanted) {
  const fetches = wanted && Boolean(live.partial);
  // A new round, and the end, do not wait for their turn.
  const [version, setVersion] = useStateFor(`${live.status}/${live.round}/${fetches}`, live.receivedAt);
  const { value, failure } = useLoaded(
    async () => (fetches ? indexed(await getJson(`api/tournaments/${live.tournament}`)) : undefined),
    [fetches, fetches && version],
  );
  const refresh = useRef(() => {});
  refresh.current = () => setVersion(failure ? performance.now() : live.receivedAt);
  const games = value?.rounds.reduce((sum, round) => sum + round.length, 0) ?? 0;
  useInterval(() => refresh.current(), fetches ? REFETCH_MS + games * REFETCH_MS_A_GAME : null);
  return live.partial ? { whole: fetches ? value : undefined, failure } : { whole: live };
}

/**
 * The tournament's lobby, and whether the reader may manage what goes on in it.
 * @param {Contest} contest
 */
export function useLobbyOf({ options, organiser }) {
  const { value } = useLoaded(() => request({ type: "lobbies" }), [store.connection]);
  const lobby = value?.lobbies?.find((info) => info.lobby === options.lobby);
  const moderates = Boolean(store.me?.admin) || isMe(lobby?.owner);
  return { lobby, moderates, manages: moderates || isMe(organiser) };
}
