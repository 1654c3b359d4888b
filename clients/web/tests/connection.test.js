// Reloads, restarts, lost frames and a proxy.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { atTheVeryEnd, end, Hall } from "./support/hall.js";
import { NO_SERVER } from "./support/line.js";
import { PROGRAMS, test, testWith } from "./support/programs.js";
import { accept, createInvite, playOut, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

test("a match goes on through a reload and a crash of the server, and a pending move is played once", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts", { choices: ["10+5"] });
  await playOut([ola, wei], "a3-b4 h6-g5");
  await wei.submit({ Message: "good luck" });
  await ola.sees("good luck");
  await wei.page.reload();
  await eventually(() => wei.moves(), ["a3-b4", "h6-g5"]);
  await wei.sees("good luck");
  await playOut([ola, wei], "b4-a5 g5-h4");
  await ola.sees("Your turn");

  for (const player of [ola, wei]) player.tolerate(NO_SERVER);
  await hall.stop("SIGKILL");
  for (const player of [ola, wei]) await player.sees("Reconnecting…");
  await ola.pick("b2", "a3");
  await ola.hears("a3", /Man \(White\)/);
  await hall.start();
  for (const player of [ola, wei]) {
    await eventually(() => player.moves(), ["a3-b4", "h6-g5", "b4-a5", "g5-h4", "b2-a3"]);
    await player.seesNo("Reconnecting…");
  }
  await wei.play("g7-h6");

  await hall.stop("SIGTERM");
  await ola.sees("Reconnecting…");
  await hall.start();
  await playOut([ola, wei], "a1-b2 h8-g7");
});

/** Passes a visitor's frames on, unless `loses` says otherwise. */
function faultyNetwork() {
  const network = { loses: () => false };
  network.prepare = ({ page }) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => network.loses(JSON.parse(frame), socket) || server.send(frame));
      server.onMessage((frame) => network.loses(JSON.parse(frame), socket) || socket.send(frame));
    });
  return network;
}

test("a missed state and a socket that died in silence both heal on waking", async (t) => {
  const hall = await Hall.open(t);
  const network = faultyNetwork();
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", {
    second: { prepare: network.prepare },
  });
  const wake = () => wei.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await playOut([ola, wei], "a1 d1");

  const missed = new Promise((done) => {
    network.loses = (frame) => frame.last?.move === "g1" && !frame.history && !done();
  });
  await ola.play("g1");
  await missed;
  await wake();
  await wei.hears("g1", /White/);

  // The move arrives, but from then on nothing does on this socket.
  let dead;
  network.loses = (frame, socket) => {
    if (frame.type !== "move" || dead) return socket === dead;
    dead = socket;
  };
  await wei.pick("d2");
  await ola.hears("d2", /Black/);
  await wake();
  await eventually(() => wei.moves(), ["a1", "d1", "g1", "d2"]);
  await playOut([ola, wei], "d3 a4");
  assert.deepEqual(await wei.texts(".prompt"), []);
});

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

testWith(
  ["chromium", "nginx", "openssl"],
  "a private hall works through nginx, with TLS, under a sub-path",
  async (t) => {
    const [outside, inside] = [await freePort(), await freePort()];
    const url = `https://127.0.0.1:${outside}/games/hall/`;
    const flags = ["--private", "--public-url", url, "--trusted-proxies", "127.0.0.1"];
    const hall = await Hall.openAt(t, `127.0.0.1:${inside}`, ...flags);
    const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem";
    assert.equal(spawnSync("openssl", certificate.split(" "), { cwd: hall.folder }).status, 0, "openssl ran");
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (kind) => `${kind}_temp_path ${kind};`,
    );
    await writeFile(
      join(hall.folder, "nginx.conf"),
      `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${outside} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        location / { return 404; }
        location /games/hall/ {
          proxy_pass http://127.0.0.1:${inside}/;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection upgrade;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`,
    );
    const nginx = spawn(PROGRAMS.nginx, ["-p", hall.folder, "-c", "nginx.conf", "-e", "stderr"], {
      stdio: "inherit",
    });
    atTheVeryEnd(t, () => end(nginx));
    await eventually(() => fetch(`http://127.0.0.1:${outside}`).then(Boolean, () => false), true);

    // Chromium takes no service worker from such a site.
    const selfSigned = { ignoreHTTPSErrors: true, serviceWorkers: "block" };
    const ola = await Visitor.arrive(t, await hall.hostLink, selfSigned);
    await ola.submit({ "Your name": "Ola" });
    assert.ok((await ola.field("Invite link").inputValue()).startsWith(`${url}invite#`));
    await ola.follow("Play");
    await ola.press(/^Xiangqi/);
    const link = await createInvite(ola, { side: "Red" });
    assert.ok(link.startsWith(`${url}j/`));
    await ola.find("img", "QR code of the link").waitFor();
    const wei = await accept(t, link, "Wei", selfSigned);
    await playOut([ola, wei], "b2e2 a6a5 e2e6 a5a4");
    await wei.page.reload();
    await playOut([ola, wei], "h2h4 i6i5 h4e4");
    await wei.sees("Checkmate.");
    assert.ok(wei.page.url().startsWith(`${url}m/`));
    await ola.follow("Wei");
    await ola.page.reload();
    await ola.find("link", /^Ola.*Lost/).waitFor();
  },
);
