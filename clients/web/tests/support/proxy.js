// A proxy that serves a hall under a prefix, and can pass it off as an older edition.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { atTheVeryEnd } from "./hall.js";

const PREFIX = "/games/hall";
export const OLD_EDITION = "0".repeat(12);

export async function proxyTo(t, hall) {
  const { hostname, port } = new URL(hall.url);
  const [, edition] = (await (await fetch(hall.url)).text()).match(/app\/(\w+)\/main\.js/);
  const proxy = { edition, isOld: false };
  const sockets = new Set();

  const server = createServer((asked, answer) => {
    if (!asked.url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    const inner = asked.url.slice(PREFIX.length);
    const path = proxy.isOld ? inner.replace(OLD_EDITION, edition) : inner;
    const headers = { ...asked.headers, "accept-encoding": "identity" };
    const onward = request(
      { hostname, port, path, method: asked.method, headers, agent: false },
      async (given) => {
        answer.writeHead(given.statusCode, given.headers);
        if (!proxy.isOld || !given.headers["content-type"]?.startsWith("text/html"))
          return given.pipe(answer);
        answer.end((await text(given)).replaceAll(edition, OLD_EDITION));
      },
    );
    asked.pipe(onward.on("error", () => answer.writeHead(502).end("Bad gateway")));
  });
  server.on("upgrade", ({ headers }, outer) => {
    const inner = connect(port, hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET /ws HTTP/1.1\r\n${lines.join("")}\r\n`);
    inner.on("data", (bytes) => {
      const shown = bytes.toString("latin1").replace(edition, proxy.isOld ? OLD_EDITION : edition);
      outer.write(shown, "latin1");
    });
    outer.pipe(inner);
    sockets.add(outer);
    for (const side of [inner, outer]) {
      side.on("error", () => {}).on("close", () => [inner, outer].map((end) => end.destroy()));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const cut = () => [...sockets].map((socket) => socket.destroy());
  atTheVeryEnd(t, () => {
    cut();
    server.close().closeAllConnections();
  });
  proxy.url = `http://127.0.0.1:${server.address().port}${PREFIX}/`;
  /** The old edition's files are gone, and every socket has to connect again. */
  proxy.upgrade = () => {
    proxy.isOld = false;
    cut();
  };
  return proxy;
}
