// Which of the player's matches have begun or ended while they were elsewhere, or away.
import { playSound } from "./sound.js";
import { recall, revise } from "./storage.js";
import { changed, isMe } from "./store.js";

/** A match that the player has just made or joined is on screen by then, and needs no announcing. */
const ON_SCREEN_WITHIN_MS = 400;

/** @typedef {"waiting" | "begun" | "ended"} Stage */

/** By match, the last stage that the player saw in this browser. Seeing the end removes it. */
const followed = () => recall("followed", /** @type {Record<string, Stage>} */ ({}));

/** @type {Map<string, Match>} */
const news = new Map();

/** @param {Match} match @returns {Stage} */
const stageOf = ({ status }) => (status === "finished" ? "ended" : status === "waiting" ? status : "begun");

/**
 * @param {string} id
 * @param {Stage} stage
 */
function record(id, stage) {
  const kept = stage === "ended" ? undefined : stage;
  if (followed()[id] === kept) return;
  revise("followed", {}, (stages) => ({ ...stages, [id]: kept }));
  changed();
}

export const followedMatches = () => Object.keys(followed());

/** @param {string} id */
export const stopFollowing = (id) => record(id, "ended");

/** @param {Match} match */
export function markSeen(match) {
  news.delete(match.match);
  if (match.you) record(match.match, stageOf(match));
}

/** @param {Match} match */
export function isNews(match) {
  const { you, history, ready, players, options } = match;
  const [seen, stage] = [followed()[match.match], stageOf(match)];
  if (!you || !isMe(players[you]) || !seen || seen === stage) return false;
  // Nobody waits for the end of a table that was never joined, unless it was a challenge.
  if (stage === "ended") return Boolean((players.first && players.second) || options.opponent);
  return stage === "begun" && !ready?.[you] && !history.some(({ seat }) => seat === you);
}

/**
 * @param {Match} match
 * @param {Match | undefined} known
 */
export function noteState(match, known) {
  const id = match.match;
  if (match.you && !match.result && !followed()[id]) record(id, "waiting");
  if (!isNews(match)) {
    news.delete(id);
    if (match.result || !match.you) stopFollowing(id);
  } else if (!known || stageOf(known) !== stageOf(match)) {
    if (!match.result) playSound("notice");
    setTimeout(() => {
      if (isNews(match)) news.set(id, match);
      changed();
    }, ON_SCREEN_WITHIN_MS);
  }
}

/** A match that waits for its player comes before a result. */
export const matchNews = () =>
  [...news.values()].filter(isNews).sort((a, b) => Number(Boolean(a.result)) - Number(Boolean(b.result)));
