// Entrants with no browser, who open each game by themselves and end it as a test tells them.
import { once } from "node:events";
import WebSocket from "ws";
import { eventually } from "./visitor.js";

const RECONNECT_MS = 200;

export class Entrant {
  #socket;
  #token;
  #gone = false;
  #asked = 0;
  #answers = new Map();
  #states = new Map();

  /** It makes its moves until a game has `plies`, and comes back after a restart. */
  static async arrive(t, hall, name, { bot = true, plies = 2, ...hello } = {}) {
    const entrant = Object.assign(new Entrant(), { hall, name, plies });
    t.after(() => entrant.leave());
    await entrant.#connect({ name, bot, ...hello });
    return entrant;
  }

  async #connect(hello) {
    const socket = new WebSocket(`${this.hall.url.replace("http", "ws")}ws`);
    this.#socket = socket;
    socket.on("message", (frame) => this.#receive(JSON.parse(frame)));
    socket.on("close", () => {
      this.online = false;
      const again = () => this.#gone || this.#connect({ token: this.#token }).catch(() => {});
      if (!this.#gone) setTimeout(again, RECONNECT_MS);
    });
    socket.on("error", () => {});
    await once(socket, "open");
    await this.ask({ type: "hello", protocol: 1, ...hello });
    this.online = true;
  }

  #receive(message) {
    const { type, match, step, status, you } = message;
    this.#answers.get(message.re)?.(message);
    if (type === "welcome") [this.#token, this.id] = [message.token, message.player.id];
    if (type !== "state" || !you) return;
    this.#states.set(match, message);
    const send = (request) => this.#socket.send(JSON.stringify({ ...request, match }));
    if (status === "setup" && !message.ready[you] && this.plies) send({ type: "setup", layout: "random" });
    if (message.legal?.length && message.ply < this.plies)
      send({ type: "move", move: message.legal.at(-1), step });
  }

  /** Gives the `ok`, and fails on a refusal. */
  async ask(request) {
    const id = ++this.#asked;
    this.#socket.send(JSON.stringify({ ...request, id }));
    const answer = await new Promise((resolve) => this.#answers.set(id, resolve));
    if (answer.type === "error") throw new Error(`${request.type} by ${this.name}: ${answer.message}`);
    return answer;
  }

  /** Waits until the game has been opened. */
  reaches(match) {
    return eventually(() => this.online && this.#states.get(match)?.ply >= this.plies, true);
  }

  leave() {
    this.#gone = true;
    this.#socket.terminate();
  }
}

/** A tournament as programs see it, with those of its entrants who have no browser. */
export class Field {
  entrants = [];

  constructor(t, hall, id) {
    Object.assign(this, { t, hall, id, url: `${hall.url}t/${id}` });
  }

  /** Its organiser has no browser either. */
  static async create(t, hall, options) {
    const organiser = await Entrant.arrive(t, hall, "Marta", { bot: false });
    const usual = { name: "Club evening", game: "morris", clock: { initial_ms: 600_000 }, pause_ms: 0 };
    const { tournament } = await organiser.ask({ type: "create_tournament", ...usual, ...options });
    return Object.assign(new Field(t, hall, tournament), { organiser });
  }

  /** They join in this order, which makes their seeds. */
  async enter(names, manner) {
    for (const name of names) {
      const entrant = await Entrant.arrive(this.t, this.hall, name, manner);
      await entrant.ask({ type: "join_tournament", tournament: this.id });
      this.entrants.push(entrant);
    }
  }

  order(type, fields) {
    return this.organiser.ask({ type, tournament: this.id, ...fields });
  }

  async read() {
    return (await fetch(`${this.hall.url}api/tournaments/${this.id}`)).json();
  }

  /** A round's pairings by name, once its games have begun. */
  async round(number) {
    const begun = (round) => round?.every(({ match, points }) => match || points) ?? false;
    await eventually(async () => begun((await this.read()).rounds[number - 1]), true);
    const { rounds, standings } = await this.read();
    const nameOf = (id) => standings.find(({ player }) => player.id === id)?.player.name;
    return rounds[number - 1].map((game) => ({
      ...game,
      first: nameOf(game.first),
      second: nameOf(game.second),
    }));
  }

  named(name) {
    return this.entrants.find((entrant) => entrant.name === name);
  }

  async resign({ match }, name) {
    await this.named(name).reaches(match);
    await this.named(name).ask({ type: "resign", match });
  }

  async draw({ match, first, second }) {
    for (const name of [first, second]) await this.named(name).reaches(match);
    for (const name of [first, second]) await this.named(name).ask({ type: "offer", match, what: "draw" });
  }

  /** In each running game, whoever joined later resigns. */
  async favouritesWin(games) {
    const seed = (name) => this.entrants.indexOf(this.named(name));
    for (const game of games.filter(({ points }) => !points))
      await this.resign(game, seed(game.first) > seed(game.second) ? game.first : game.second);
  }
}

/** The rows of the standings on a page: the rank, the name, and then each figure. */
export const standingsOn = ({ page }) =>
  page.locator(".ranking tbody tr").evaluateAll((rows) =>
    rows.map((row) => {
      const [rank, ...figures] = [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent));
      return [rank, row.querySelector(".name").textContent, ...figures];
    }),
  );

export async function joinAs(visitor, name) {
  await visitor.field("Your name").fill(name);
  await visitor.press("Join");
  await visitor.find("button", /^(Withdraw|Take a break)$/).waitFor();
}

export const opens = (visitor, { match }) => visitor.page.waitForURL(new RegExp(`/m/${match}$`));
