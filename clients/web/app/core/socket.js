// One WebSocket at a time, with requests matched to their answers.
import { localRefusal, Refusal } from "./refusal.js";
import { address } from "./router.js";

/** @typedef {Wire.Message | {type: "ready"} | {type: "lost"} | {type: "woke"} | {type: "doubt"} | {type: "signedOut"}} Happening */

/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
/** @type {Map<unknown, {resolve: (answer: Wire.OkMessage) => void, reject: (failure: Refusal) => void}>} */
const unanswered = new Map();
const listeners = new EventTarget();

/**
 * Besides the server's messages there are `ready`, once a `hello` is through, `lost`, `woke`
 * after the device has slept, `doubt` to have the line checked at once, and `signedOut`.
 * @template {Happening["type"]} Type
 * @param {Type} type
 * @param {(message: Extract<Happening, {type: Type}>) => void} handle
 * @returns {() => void} stops listening
 */
export function on(type, handle) {
  const listener = (/** @type {Event} */ event) => handle(/** @type {CustomEvent} */ (event).detail);
  listeners.addEventListener(type, listener);
  return () => listeners.removeEventListener(type, listener);
}

/** @param {Happening} happening */
export function emit(happening) {
  listeners.dispatchEvent(new CustomEvent(happening.type, { detail: happening }));
}

/** @param {Wire.Message} message */
function receive(message) {
  if (message.type === "ok") unanswered.get(message.re)?.resolve(message);
  if (message.type === "error") unanswered.get(message.re)?.reject(new Refusal(message));
  if (message.type === "ok" || message.type === "error") unanswered.delete(message.re);
  emit(message);
}

/** Drops the socket without waiting for a dead network to notice. */
export function close() {
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  socket = null;
  for (const { reject } of unanswered.values()) reject(localRefusal("offline"));
  unanswered.clear();
}

/**
 * Opens a new socket in place of the old one.
 * @param {Wire.HelloRequest} hello
 * @returns {Promise<Wire.OkMessage>}
 */
export function open(hello) {
  close();
  const opening = new WebSocket(address("ws").replace(/^http/, "ws"));
  const id = ++lastId;
  socket = opening;
  opening.onopen = () => opening.send(JSON.stringify({ ...hello, id }));
  opening.onmessage = (event) => receive(JSON.parse(event.data));
  opening.onclose = () => {
    close();
    emit({ type: "lost" });
  };
  return answerTo(id);
}

/**
 * @param {number} id
 * @returns {Promise<Wire.OkMessage>}
 */
const answerTo = (id) => new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));

/**
 * @param {Wire.Request} message
 * @returns {Promise<Wire.OkMessage>}
 */
export function request(message) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.reject(localRefusal("offline"));
  const id = ++lastId;
  socket.send(JSON.stringify({ ...message, id }));
  return answerTo(id);
}

/**
 * For a request whose failure the next connection heals.
 * @param {Wire.Request} message
 */
export function tell(message) {
  request(message).catch(() => {});
}
