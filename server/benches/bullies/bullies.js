// Clients that keep within the default limits, and cost the server as much as they can.

import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { figure } from "../figures.js";
import { arriveInPair, longMatch, playHouse, seat } from "./matches.js";
import { count, Player } from "./player.js";

/**
 * @typedef {object} Prepared
 * @property {() => Promise<unknown>} bully Goes on until the process ends.
 * @property {() => string} [harm] What it did to others, where their moves do not show it.
 *
 * @typedef {object} Bully
 * @property {string} title
 * @property {(url: string, size: (full: number) => number) => Promise<Prepared>} prepare
 */

/** Its king has a vast number of capture routes. */
const MAZE = "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";
const AT_ONCE = 200;

/** Sends an HTTP request, and never reads. @param {string} url @param {Player} player @param {string} line */
function sendDeafly(url, player, line, body = "") {
  const { hostname, port, host } = new URL(url);
  const socket = connect(Number(port), hostname).pause();
  socket.on("error", () => {});
  const headers = `Host: ${host}\r\nAuthorization: Bearer ${player.token}\r\nContent-Length: ${body.length}`;
  socket.write(`${line} HTTP/1.1\r\n${headers}\r\n\r\n${body}`, () => count("sent"));
  return socket;
}

/** @param {string} url @param {Player} player @param {string} [body] */
async function fetchAs(url, player, body) {
  const headers = { authorization: `Bearer ${player.token}` };
  const answer = await fetch(url, { method: body ? "POST" : "GET", headers, body });
  await answer.arrayBuffer();
  return answer;
}

/** The longest of some waits, counting one that has not ended. */
class Waits {
  #longest = 0;
  #since = Number.POSITIVE_INFINITY;

  get ms() {
    return Math.round(Math.max(this.#longest, performance.now() - this.#since));
  }

  /** Ends this wait, and begins the next after a rest. */
  async rest() {
    [this.#longest, this.#since] = [this.ms, Number.POSITIVE_INFINITY];
    await sleep(200);
    this.#since = performance.now();
  }
}

/** @type {Record<string, Bully>} */
export const BULLIES = {
  nobody: {
    title: "Nobody",
    prepare: async () => ({ bully: async () => {} }),
  },
  stale: {
    title: "Wrong moves at an old step of a 1,000-ply match",
    async prepare(url, size) {
      const pair = await arriveInPair(url);
      const { match, moves } = await longMatch(pair, size(1000));
      const request = { type: "move", match, move: "a0i9", step: moves.length - 2 };
      return { bully: () => pair[0].repeat(request, AT_ONCE) };
    },
  },
  routes: {
    title: "Illegal moves among a vast number of capture routes",
    async prepare(url) {
      const pair = await arriveInPair(url);
      const match = await seat(pair, { game: "draughts", variant: "international", position: MAZE });
      return { bully: () => pair[0].repeat({ type: "move", match, move: "f8-e7" }, AT_ONCE) };
    },
  },
  takebacks: {
    title: "The record of a long match with 2,500 takebacks",
    async prepare(url, size) {
      const pair = await arriveInPair(url);
      const { match, moves } = await longMatch(pair, size(1000));
      const [mover, other] = moves.length % 2 ? pair : [pair[1], pair[0]];
      let taken = 0;
      // A server may allow fewer.
      for (; taken < size(2500); taken++) {
        if ((await mover.ask({ type: "offer", match, what: "takeback" })).reason) break;
        await other.ok({ type: "accept", match, what: "takeback" });
        await mover.move(match, moves[moves.length - 1]);
      }
      const bully = async () => {
        for (;;) {
          const answer = await fetchAs(`${url}/api/matches/${match}`, mover);
          count(`HTTP ${answer.status}`);
          if (!answer.ok) await sleep(10);
        }
      };
      return { bully, harm: () => `${figure(taken)} takebacks were allowed` };
    },
  },
  lists: {
    title: "60 unread lists of 200 long matches, every 2 s",
    async prepare(url, size) {
      const pair = await arriveInPair(url);
      const { moves } = await longMatch(pair, size(300));
      const copy = async () => {
        const match = await seat(pair, { game: "xiangqi" });
        for (const [ply, move] of moves.entries()) await pair[ply % 2].move(match, move);
        await pair[0].ok({ type: "resign", match });
      };
      await Promise.all(Array.from({ length: size(200) - 1 }, copy));
      const line = `GET /api/players/${pair[0].id}/matches?limit=200`;
      const bully = async () => {
        for (;;) {
          const sockets = Array.from({ length: 60 }, () => sendDeafly(url, pair[0], line));
          await sleep(2000);
          for (const socket of sockets) socket.destroy();
        }
      };
      return { bully };
    },
  },
  access: {
    title: "An empty `set_access` for an empty lobby, over and over",
    async prepare(url) {
      const owner = await Player.arrive(url);
      const { lobby } = await owner.ok({ type: "create_lobby", name: "Empty" });
      return { bully: () => owner.repeat({ type: "set_access", lobby }, 4) };
    },
  },
  imports: {
    title: "Importing 287 KiB of positions with vast captures and hanging up, every second",
    async prepare(url, size) {
      const [importer, bystander] = await arriveInPair(url);
      const game = `[GameType "20"]\n[FEN "${MAZE}"]\n\n1. f8-e7 *\n\n`;
      const file = game.repeat(size(Math.floor((287 * 1024) / game.length)));
      const waits = new Waits();
      const askReferee = async () => {
        for (;;) {
          await waits.rest();
          const { status } = await fetchAs(`${url}/api/referee`, bystander, '{"game":"morris"}');
          if (status !== 200) count(`HTTP ${status} for another player`);
        }
      };
      const upload = async () => {
        for (;;) {
          const socket = sendDeafly(url, importer, "POST /api/import", file);
          await sleep(200);
          socket.destroy();
          await sleep(800);
        }
      };
      const bully = () => Promise.all([askReferee(), upload()]);
      return { bully, harm: () => `another's referee query took up to ${figure(waits.ms)} ms` };
    },
  },
  house: {
    title: "Four matches against level 5",
    async prepare(url) {
      const [hog, bystander] = await arriveInPair(url);
      const waits = new Waits();
      const bully = () => {
        const matches = [1, 2, 3, 4].map(() => playHouse(hog, 5, () => count("house moves")));
        return Promise.all([...matches, playHouse(bystander, 1, () => waits.rest())]);
      };
      return { bully, harm: () => `level 1 answered another in up to ${figure(waits.ms)} ms` };
    },
  },
  analysis: {
    title: "20 people analysing without a pause, four of whom also review games",
    async prepare(url, size) {
      const { moves } = await longMatch(await arriveInPair(url), 120);
      const people = await Promise.all(Array.from({ length: size(20) }, () => Player.arrive(url)));
      const [waits, bystander] = [new Waits(), await Player.arrive(url)];
      const ask = async (/** @type {Player} */ player, /** @type {string} */ route) => {
        for (let ply = 1; ; ply = (ply % 40) + 1) {
          const part =
            route === "review" ? { moves } : { moves: moves.slice(0, ply), think_ms: 1000, lines: 3 };
          const query = JSON.stringify({ game: "xiangqi", ...part });
          count(`HTTP ${(await fetchAs(`${url}/api/${route}`, player, query)).status}`);
        }
      };
      const bully = () =>
        Promise.all([
          ...people.map((player) => ask(player, "analyse")),
          ...people.slice(0, 4).map((player) => ask(player, "review")),
          playHouse(bystander, 4, () => waits.rest()),
        ]);
      return { bully, harm: () => `level 4 answered another in up to ${figure(waits.ms)} ms` };
    },
  },
  lag: {
    title: "A late pong, then 250 ms of thought at each move",
    async prepare(url) {
      const [slow, other] = [await Player.arrive(url, 300), await Player.arrive(url)];
      const { moves } = await longMatch([slow, other], 100);
      const initial_ms = 600_000;
      const match = await seat([slow, other], { game: "xiangqi", clock: { initial_ms } });
      let [thought, charged] = [0, 0];
      const bully = async () => {
        for (const [ply, move] of moves.entries()) {
          const mover = ply % 2 ? other : slow;
          await mover.turn(match, ply - 1);
          if (mover === slow && ply > 0) await sleep(250);
          await mover.move(match, move);
          if (mover === other || ply === 0) continue;
          count("ok");
          [thought, charged] = [thought + 250, initial_ms - slow.states.get(match)?.clock.first];
        }
      };
      return { bully, harm: () => `${figure(charged)} of ${figure(thought)} ms were charged` };
    },
  },
};
