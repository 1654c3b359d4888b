// Plays one match of any game, knowing no rules: node tiny_bot.mjs ws://127.0.0.1:8080/ws junqi
// Before Node 22, write `node --experimental-websocket`.

const [url, game] = process.argv.slice(2);
const socket = new WebSocket(url);

/** @param {Wire.Request} request */
function send(request) {
  socket.send(JSON.stringify(request));
}

/** @param {string} cause */
function fail(cause) {
  console.error(cause);
  process.exit(1);
}

/** @param {Wire.StateMessage} state */
function answer({ match, you, status, ready, legal, step, result }) {
  if (result) {
    console.log(match, you, JSON.stringify(result));
    socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
  } else if (status === "setup" && you && !ready?.[you]) {
    send({ type: "setup", match, layout: "random" });
  } else if (legal?.length) {
    send({ type: "move", match, step, move: legal[Math.floor(Math.random() * legal.length)] });
  }
}

socket.onopen = () => {
  send({ type: "hello", protocol: 1, name: "Tiny", bot: true });
  send({ type: "seek", game });
};
/** @param {{data: string}} event */
socket.onmessage = ({ data }) => {
  /** @type {Wire.Message} */
  const message = JSON.parse(data);
  if (message.type === "error" && !message.match) fail(message.message);
  if (message.type === "state") answer(message);
};
socket.onclose = socket.onerror = () => fail(`no connection to ${url}`);
