// Other people in the hall, who need no page of their own: each is a socket.
import { Visitor } from "./visitor.js";

/** Runs in a blank page of the hall. */
function speakProtocol() {
  window.people = {};
  window.ask = async (name, request) => {
    if (!people[name]) {
      const socket = new WebSocket(new URL("ws", location.href.replace("http", "ws")));
      const person = { socket, states: {}, answers: [] };
      people[name] = person;
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "state") person.states[message.match] = message;
        person.answers[message.re]?.(message);
      };
      await new Promise((opened) => socket.addEventListener("open", opened));
    }
    const { socket, answers } = people[name];
    socket.send(JSON.stringify({ ...request, id: answers.length }));
    return new Promise((answer) => answers.push(answer));
  };
}

export async function gather(t, url) {
  const { page } = await Visitor.arrive(t, `${url}healthz`, {
    prepare: (blank) => blank.tolerate(/favicon/),
  });
  await page.evaluate(speakProtocol);

  /** Gives a function that sends a request as that person, and fails if it is refused. */
  async function person(name, hello) {
    async function ask(type, fields) {
      const answer = await page.evaluate(
        ([name, request]) => ask(name, request),
        [name, { type, ...fields }],
      );
      if (answer.type === "error") throw new Error(`${name}'s ${type}: ${answer.message}`);
      return answer;
    }
    ask.state = async (match) => {
      await ask("sync", { match });
      return page.evaluate(([name, match]) => people[name].states[match], [name, match]);
    };
    await ask("hello", { protocol: 1, name, ...hello });
    return ask;
  }
  return person;
}

/** A match between two of the crowd, the first in the first seat. A number of moves takes any legal ones. */
export async function playBetween([first, second], options, moves = 2) {
  const { match, code } = await first("create", { seat: "first", lobby: "main", ...options });
  await second("join", { code });
  if (options.game === "junqi")
    for (const one of [first, second]) await one("setup", { match, layout: "random" });
  for (const [ply, written] of (moves.split?.(" ") ?? [...Array(moves)]).entries()) {
    const mover = [first, second][ply % 2];
    const { legal, hints } = await mover.state(match);
    const fair = legal.filter((move) => !hints?.lapses?.includes(move));
    await mover("move", { match, move: written ?? fair[(ply * 7) % fair.length] });
  }
  return match;
}

export const tokenOf = ({ page }) => page.evaluate(() => JSON.parse(localStorage["boardhall:/:token"]));
