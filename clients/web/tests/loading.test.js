// Getting the client into the browser: on a bad line, with no line, as an app, and after an upgrade.
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { test as plainTest } from "node:test";
import { generate, parse } from "css-tree";
import ts from "typescript";
import { inClient } from "../tools/generated.js";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { newTab } from "./support/keepers.js";
import { NO_SERVER } from "./support/line.js";
import { test } from "./support/programs.js";
import { OLD_EDITION, proxyTo } from "./support/proxy.js";
import { playOut, resign, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const BAD_LINE = /Failed to load resource/;

plainTest("scripts and styles are served without comments, and mean the same", async (t) => {
  const hall = await Hall.open(t);
  const printer = ts.createPrinter({ removeComments: true });
  const meaning = (name, text) =>
    name.endsWith(".css")
      ? generate(parse(text, { parseCustomProperty: true }))
      : printer.printFile(ts.createSourceFile(name, text, 99));
  const names = (await readdir(inClient("app"), { recursive: true })).filter((name) =>
    /\.(js|css)$/.test(name),
  );
  assert.ok(names.length > 100);
  for (const name of names) {
    const served = await (await fetch(`${hall.url}app/${name}`)).text();
    assert.equal(meaning(name, served), meaning(name, await readFile(inClient(`app/${name}`), "utf8")), name);
    assert.doesNotMatch(served, /^\s*\/\*\*/m, name);
  }
});

test("a page brings its own texts and styles, in whichever language is chosen later", async (t) => {
  const hall = await Hall.open(t);
  const fetched = [];
  const prepare = ({ page }) => page.on("request", (request) => fetched.push(request.url()));
  const ola = await Visitor.arrive(t, hall.url, { prepare });
  const ofRules = () => fetched.flatMap((url) => url.match(/\w+\/rules\.\w+$/) ?? []).sort();
  await ola.sees("Pull up a chair");
  assert.deepEqual(ofRules(), []);
  await ola.follow("Rules");
  await ola.sees("The end");
  assert.deepEqual(ofRules(), ["en/rules.js", "pages/rules.js", "styles/rules.css"]);
  await ola.press("Settings");
  await ola.choose("Polski");
  await ola.press("Zamknij");
  await ola.follow("Boardhall");
  await ola.sees("Siadaj do gry");
});

test("whatever a bad line loses or holds up, the page offers a way out", async (t) => {
  const hall = await Hall.open(t);
  const settings = { serviceWorkers: "block", prepare: (visitor) => visitor.tolerate(BAD_LINE) };
  const ola = await Visitor.arrive(t, hall.url, settings);
  const loseOnce = (pattern) => ola.page.route(pattern, (route) => route.abort(), { times: 1 });
  for (const lost of [/pages\/rules\.js/, /en\/rules\.js/, /rules\.css/]) {
    await ola.page.goto(hall.url);
    await loseOnce(lost);
    await ola.follow("Rules");
    await ola.sees("This page did not load");
    await ola.press("Reload");
    await ola.sees("The end");
  }
  for (const lost of [/core\/socket\.js/, /en\/ui\.js/]) {
    await ola.page.route(lost, (route) => route.abort());
    await ola.page.goto(hall.url);
    await ola.sees("Boardhall did not load.");
    await ola.page.unroute(lost);
    await ola.press(/^Reload/);
    await ola.sees("Pull up a chair");
  }

  const held = new Promise((hold) => ola.page.route(/pages\/leaderboard\.js/, hold));
  await ola.follow("Leaderboard");
  await ola.sees("This page is slow to load");
  await audit(ola, "slow-page");
  await (await held).continue();
  await ola.sees("Nobody has played this variant rated yet.");
});

test("under a prefix the hall can be installed, and says so in its reader's language when it is out of reach", async (t) => {
  const hall = await Hall.open(t);
  const { url } = await proxyTo(t, hall);
  const ola = await Visitor.arrive(t, `${url}rules/morris`, { locale: "pl", phone: true });
  const session = await ola.context.newCDPSession(ola.page);
  const found = await session.send("Page.getAppManifest");
  assert.deepEqual([found.url, found.errors], [`${url}manifest.webmanifest`, []]);
  assert.deepEqual([found.manifest.startUrl, found.manifest.scope], [url, url]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  const apple = await ola.page.locator("link[rel=apple-touch-icon]").evaluate((link) => link.href);
  for (const { src, sizes } of [...JSON.parse(found.data).icons, { src: apple, sizes: "180x180" }]) {
    const png = Buffer.from(await (await fetch(new URL(src, found.url))).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }

  assert.equal(await ola.page.evaluate(async () => (await navigator.serviceWorker.ready).scope), url);
  await eventually(() => ola.page.evaluate(async () => Boolean(await caches.match("offline"))), true);
  await ola.page.waitForLoadState("networkidle");
  ola.tolerate(NO_SERVER);
  ola.tolerate(BAD_LINE);
  await hall.stop();
  await ola.page.reload();
  await ola.find("heading", "Nie można połączyć się z salą").waitFor();
  await ola.find("button", "Odśwież").waitFor();
  await hall.start();
  await ola.find("heading", /^Młynek ·/).waitFor();

  // With no proxy in between, the connection itself fails.
  const wei = await Visitor.arrive(t, hall.url);
  await eventually(() => wei.page.evaluate(async () => Boolean(await caches.match("offline"))), true);
  await wei.page.goto("about:blank");
  await ola.page.goto("about:blank");
  wei.tolerate(BAD_LINE);
  await hall.stop();
  await wei.page.goto(`${hall.url}leaderboard`);
  await wei.sees("The hall cannot be reached");
});

test("an upgrade reloads an idle tab at once, and waits for a running game and for typed words", async (t) => {
  const hall = await Hall.open(t);
  const proxy = await proxyTo(t, hall);
  proxy.isOld = true;
  const [ola, wei] = await startMatch(t, proxy.url, "Nine men’s morris", { choices: ["10+5"] });
  await playOut([ola, wei], "a1 d1");
  const [idle, typing] = [await newTab(ola, proxy.url), await newTab(ola, proxy.url)];
  await typing.field("Message").fill("half a thought");
  await idle.sees("Open tables");
  const runs = ({ page }, edition) =>
    page.locator(`script[src$="${edition}/main.js"]`).waitFor({ state: "attached" });
  await runs(idle, OLD_EDITION);

  proxy.upgrade();
  await runs(idle, proxy.edition);
  await idle.sees("Open tables");
  await idle.seesNo("Boardhall has been updated.");
  await typing.sees("Boardhall has been updated.");
  assert.equal(await typing.field("Message").inputValue(), "half a thought");
  await typing.follow("Leaderboard");
  await typing.sees("Nobody has played this variant rated yet.");
  await runs(typing, proxy.edition);

  await playOut([ola, wei], "g1 d2");
  for (const player of [ola, wei]) {
    await runs(player, OLD_EDITION);
    await player.seesNo("Boardhall has been updated.");
  }
  await resign(wei);
  await ola.sees("Boardhall has been updated.");
  await ola.press("Reload");
  await runs(ola, proxy.edition);
  await ola.sees("You won");
});
