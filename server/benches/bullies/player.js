// A guest on a socket, who keeps to the server's limits and counts what it is told.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

/** @typedef {Record<string, any>} Message */

/** How often each kind of answer came. @type {Map<string, number>} */
export const answers = new Map();

/** @param {string} kind */
export function count(kind) {
  answers.set(kind, (answers.get(kind) ?? 0) + 1);
}

export class Player {
  token = "";
  id = "";
  /** The latest of each match. @type {Map<string, Message>} */
  states = new Map();
  /** @type {(state: Message) => void} */
  onState = () => {};
  /** @type {Map<number, (answer: Message) => void>} */
  #waiting = new Map();
  #requests = 0;

  /** @param {string} url @param {number} pongDelayMs */
  constructor(url, pongDelayMs) {
    this.socket = new WebSocket(`${url.replace("http", "ws")}/ws`, { autoPong: false });
    this.socket.on("ping", (data) => setTimeout(() => this.socket.pong(data), pongDelayMs));
    this.socket.on("message", (frame) => this.#take(JSON.parse(frame.toString())));
    this.socket.on("close", () => count("socket closed"));
  }

  /** @param {string} url @param {Message} hello Its optional fields. */
  static async arrive(url, pongDelayMs = 0, hello = {}) {
    const player = new Player(url, pongDelayMs);
    player.socket.setMaxListeners(0);
    await once(player.socket, "open");
    await player.ok({ type: "hello", protocol: 1, ...hello });
    return player;
  }

  /** @param {Message} message */
  #take(message) {
    if (message.type === "welcome") [this.token, this.id] = [message.token, message.player.id];
    if (message.type === "state") {
      this.states.set(message.match, message);
      this.onState(message);
    }
    this.#waiting.get(message.re)?.(message);
    this.#waiting.delete(message.re);
  }

  /**
   * Sends it again for as long as the server says to wait.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async ask(request) {
    for (;;) {
      const id = ++this.#requests;
      this.socket.send(JSON.stringify({ ...request, id }));
      /** @type {Message} */
      const answer = await new Promise((resolve) => this.#waiting.set(id, resolve));
      if (!answer.retry_ms) return answer;
      await sleep(answer.retry_ms);
    }
  }

  /** @param {Message} request */
  async ok(request) {
    const answer = await this.ask(request);
    if (answer.type !== "ok") throw new Error(`${request.type} was refused: ${answer.message}`);
    return answer;
  }

  /**
   * Repeats a request for ever, with so many on their way at once.
   * @param {Message} request
   * @param {number} atOnce
   */
  repeat(request, atOnce) {
    const loop = async () => {
      for (;;) count((await this.ask(request)).reason ?? "ok");
    };
    return Promise.all(Array.from({ length: atOnce }, loop));
  }

  /** @param {string} match @param {(state: Message) => unknown} holds */
  async sees(match, holds) {
    for (;;) {
      const state = this.states.get(match);
      if (state && holds(state)) return state;
      await once(this.socket, "message");
    }
  }

  /** Waits for its turn, or for the end. @param {string} match */
  turn(match, afterStep = -1) {
    return this.sees(match, (state) => state.result || (state.legal.length > 0 && state.step > afterStep));
  }

  /** @param {string} match @param {string} move */
  move(match, move) {
    return this.ok({ type: "move", match, move });
  }
}
