// Gets a game's review from the server, and keeps it through a reload.
import { call } from "../core/api.js";
import { localRefusal, Refusal } from "../core/refusal.js";
import { thisTab } from "../core/storage.js";
import { store } from "../core/store.js";
import { useStateFor } from "../ui/hooks.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { inTime, pause, persist } from "./asking.js";

const POLL_MS = 400;
const REVIEWS_KEPT = 5;

/**
 * A review that was asked for.
 * @typedef {object} Order
 * @property {string} [match]
 * @property {ReturnType<Study["query"]>} query
 * @property {Wire.Review} [review] once it is done, unless the server keeps it
 */

const keptOrders = () => thisTab.recall("reviews", /** @type {Order[]} */ ([]));

/**
 * @param {Order} order
 * @param {boolean} wanted
 */
function keep(order, wanted) {
  const name = (/** @type {Order} */ { match, query }) => match ?? JSON.stringify(query);
  const others = keptOrders().filter((other) => name(other) !== name(order));
  thisTab.remember("reviews", wanted ? [order, ...others].slice(0, REVIEWS_KEPT) : others);
}

/**
 * The reviewed moves, wherever they now lie in the tree. Null if they are not all there.
 * @param {Study} study
 * @param {Order} order
 */
function nodesOf({ game, variant, match, root, query: queryOf }, order) {
  const { query } = order;
  const same = order.match === match && query.game === game && query.variant === variant;
  if (!same || query.position !== queryOf(root).position) return null;
  /** @type {StudyNode[]} */
  const nodes = [];
  for (const move of query.moves) {
    const next = (nodes.at(-1) ?? root).children.find(({ played }) => played?.move === move);
    if (!next) return null;
    nodes.push(next);
  }
  return nodes;
}

/**
 * @param {string} match
 * @param {(review: Wire.Review) => void} tell
 * @param {AbortSignal} signal
 */
async function pollMatch(match, tell, signal) {
  /** @type {(body?: string) => Promise<Wire.Review>} */
  const ask = (body) =>
    inTime(async (line) => (await call(`api/matches/${match}/review`, body, undefined, line)).json(), signal);
  for (let review = await ask(""); ; review = await ask()) {
    tell(review);
    if (review.status === "done") return;
    await pause(POLL_MS);
  }
}

/**
 * @param {Order["query"]} query
 * @param {(review: Wire.Review) => void} tell
 * @param {AbortSignal} signal
 */
async function followStream(query, tell, signal) {
  const { body } = await call("api/review", JSON.stringify(query), "application/json", signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) throw localRefusal("offline");
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const told of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      if (told.reason) throw new Refusal(told);
      tell(told);
      if (told.status === "done") return;
    }
  }
}

/**
 * @param {Study} study
 * @param {boolean} allowed
 */
export function useReviewing(study, allowed) {
  const [asked, setAsked] = useState(() => keptOrders().find((kept) => nodesOf(study, kept)));
  const nodes = allowed && asked ? nodesOf(study, asked) : null;
  const order = nodes ? asked : undefined;
  const [{ review, failure }, setState] = useStateFor(
    order,
    /** @type {{review?: Wire.Review, failure?: unknown}} */ ({ review: order?.review }),
  );
  const done = review?.status === "done";

  useEffect(() => {
    if (!order || done) return;
    const asking = new AbortController();
    const { signal } = asking;
    const { match, query } = order;
    /** @param {Wire.Review} told */
    function tell(told) {
      if (signal.aborted) return;
      if (told.status === "done" && !match) keep({ query, review: told }, true);
      setState({ review: told });
    }
    const follow = () => (match ? pollMatch(match, tell, signal) : followStream(query, tell, signal));
    persist(follow, (cause) => setState({ failure: cause }), signal);
    return () => asking.abort();
  }, [order, done, store.connection]);

  const last = study.played.at(-1);
  return {
    nodes,
    review,
    failure,
    /** Whether there is nothing more to ask for. */
    current: Boolean(nodes && nodes.at(-1) === last && !failure),
    start() {
      if (!last) return;
      const fresh = { match: study.match, query: study.query(last) };
      keep(fresh, true);
      setAsked(fresh);
    },
    close() {
      if (order) keep(order, false);
      setAsked(undefined);
    },
  };
}
