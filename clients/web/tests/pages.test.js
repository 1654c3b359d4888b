// Every page, in both sizes and themes, and what the first visit costs.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import {
  createInvite,
  MARSHAL_IN_FRONT,
  PASSWORD,
  playOut,
  register,
  resign,
  sendArmy,
  WEAK_FLANK,
} from "./support/scenes.js";
import { eventually, SIZES, Visitor } from "./support/visitor.js";

test("the first load is under 150 KB on the wire", async (t) => {
  const hall = await Hall.open(t);
  // Russian has the longest texts.
  async function measure(url, ready) {
    const sizes = [];
    const prepare = ({ context }) => context.on("request", (request) => sizes.push(request.sizes()));
    const visitor = await Visitor.arrive(t, url, { locale: "ru", prepare });
    await visitor.page.locator(ready).last().waitFor();
    await visitor.page.waitForLoadState("networkidle");
    const bytes = (await Promise.all(sizes)).map((size) => size.responseBodySize + size.responseHeadersSize);
    const total = bytes.reduce((sum, size) => sum + size);
    t.diagnostic(`${new URL(url).pathname.slice(0, 3)}: ${total} bytes in ${bytes.length} responses`);
    assert.ok(total > 20_000 && total < 150_000, `${total} bytes`);
  }
  await measure(hall.url, ".game-card .junqi");
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Junqi/);
  await ola.choose("Computer");
  await ola.press("Play");
  await ola.press("Ready");
  await measure(ola.page.url(), "[data-point]");
});

test("the language follows the browser, and the switches last", async (t) => {
  const hall = await Hall.open(t);
  for (const [locale, lang, title] of [
    ["pl-PL", "pl", "Siadaj do gry"],
    ["de-DE", "en", "Pull up a chair"],
  ]) {
    const visitor = await Visitor.arrive(t, hall.url, { locale });
    await visitor.sees(title);
    assert.equal(await visitor.page.getAttribute("html", "lang"), lang);
  }

  const wei = await Visitor.arrive(t, `${hall.url}analysis`, { locale: "zh-CN", phone: true });
  await wei.page.locator("select").first().selectOption("xiangqi");
  await wei.page.locator('[data-point="h2"].active').waitFor();
  await wei.pick("h2", "e2");
  await eventually(() => wei.moves(), ["炮二平五"]);
  await wei.press("设置");
  await wei.choose("Русский");
  await wei.choose("Тёмная");
  await wei.page.reload();
  await wei.page.locator('[data-point="b9"].active').waitFor();
  assert.equal(await wei.page.getAttribute("html", "data-theme"), "dark");
  wei.tolerate(/status of 4\d\d.*api\/referee/);
  await wei.pick("b9", "d8");
  await eventually(async () => (await wei.texts(".question")).join(), /^Кон.*c9/);
});

test("the dialog of a new match fits a phone in the longest languages, with its button in sight", async (t) => {
  const hall = await Hall.open(t);
  for (const locale of ["pl", "ru"]) {
    const visitor = await Visitor.arrive(t, hall.url, { locale, phone: true });
    await visitor.hit(visitor.page.locator(".game-card").first());
    const dialog = visitor.page.locator("dialog[open]:has(.chips)");
    assert.equal(await dialog.evaluate((box) => box.scrollWidth - box.clientWidth), 0, locale);
    const { y, height } = await dialog.locator("[type=submit]").boundingBox();
    assert.ok(y + height <= SIZES.phone.height, locale);
  }
});

test("the pages of a match are accessible and fit", async (t) => {
  const hall = await Hall.open(t);
  const ola = await register(t, hall.url, "Ola");
  const wei = await register(t, hall.url, "Wei");
  async function start(game, choices, side, beforeJoining) {
    await ola.follow("Play");
    await ola.press(new RegExp(`^${game}`));
    if (beforeJoining) await ola.find("checkbox", "Rated match").check();
    if (beforeJoining) await audit(ola, "new-match");
    await wei.page.goto(await createInvite(ola, { choices, side }));
    await wei.sees("Ola invites you to play");
    await beforeJoining?.();
    await wei.press("Join");
  }

  await start("Draughts", ["30+20"], "White", async () => {
    await audit(ola, "waiting");
    await audit(wei, "join");
  });
  await playOut([ola, wei], "c3-d4 f6-e5");
  await ola.pick("a3", "b4");
  await ola.press("Play it anyway");
  await wei.submit({ Message: "Did you miss something?" });
  await wei.sees("Your opponent skipped a capture.");
  await audit(wei, "draughts");
  await resign(wei);
  await audit(ola, "result");

  await start("Nine men", [], "White");
  await playOut([ola, wei], "e3 e4 c3 d3 c5 c4 d5 d6");
  await ola.sees("Your turn");
  await ola.pick("e5");
  await audit(ola, "morris");

  await start("Xiangqi", [], "Red");
  await playOut([ola, wei], "h2e2 h9g7 h0g2 i9h9");
  await ola.sees("Your turn");
  await ola.pick("b2");
  await audit(ola, "xiangqi");

  await start("Junqi", [], "Red");
  await ola.sees("Front line");
  await audit(ola, "setup");
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await sendArmy(wei, WEAK_FLANK);
  await playOut([ola, wei], "c6-c7 e7-e6");
  await ola.sees("Your turn");
  await audit(ola, "junqi");
  await ola.pick("c7");
  await audit(ola, "junqi-mark");

  await wei.follow("Play");
  await wei.submit({ Message: "Anyone for a quick one?" });
  await wei.press(/^Xiangqi/);
  await wei.choose("Anyone");
  await wei.press("Find an opponent");
  await ola.follow("Play");
  await ola.find("button", "Join").waitFor();
  await audit(ola, "hall");
  await ola.follow("Leaderboard");
  await ola.find("table").waitFor();
  await audit(ola, "leaderboard");
  await ola.follow("Wei");
  await ola.sees("Lost");
  await audit(ola, "profile");
});

test("the other pages are accessible and fit", async (t) => {
  const hall = await Hall.open(t, "--password", PASSWORD);
  const ola = await Visitor.arrive(t, hall.url);
  async function visit(path, text, name = path.replace("/", "-")) {
    await ola.page.goto(path.startsWith("http") ? path : hall.url + path);
    await ola.sees(text);
    await audit(ola, name);
  }
  await visit("", "This hall is private", "door");
  await visit(await hall.hostLink, "Welcome, host", "host-link");
  await ola.submit({ "Your name": "Ola" });
  const wei = await Visitor.arrive(t, await ola.field("Invite link").inputValue());
  await wei.sees("You are invited");
  await audit(wei, "hall-invite");
  await wei.submit({ "Your name": "Wei" });
  await ola.find("button", "Kick").waitFor();
  await audit(ola, "host");
  await visit("", "Pull up a chair", "hall-empty");
  await ola.press("Settings");
  await audit(ola, "settings");
  await visit("account", "Create an account");
  await visit("army", "Front line");
  await visit("open", "Choose a file");
  await ola.openFile("two.pdn", Buffer.from("1. c3-d4 f6-g5 *\n\n1. c3-e5 *"));
  await ola.sees("Games that could not be read");
  await audit(ola, "replay");
  await visit("analysis", "White to move");
  await ola.press("Edit position");
  await audit(ola, "position-editor");
  for (const game of ["draughts", "morris", "xiangqi", "junqi"]) await visit(`rules/${game}`, "The end");
  await visit("m/gone", "There is no such match.");
});
