// What happens around the board, and the ways to find an opponent.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import {
  accept,
  createInvite,
  MARSHAL_IN_FRONT,
  playOut,
  resign,
  sendArmy,
  startMatch,
  WEAK_FLANK,
} from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

test("two clicks give an invite, which opening does not use up", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await ola.press(/^Draughts/);
  await ola.press("Create invite link");
  await ola.press("Copy");
  await ola.sees("Copied");
  const link = await ola.page.evaluate(() => navigator.clipboard.readText());
  await ola.find("img", "QR code of the link").evaluate((image) => image.decode());

  const preview = await Visitor.arrive(t, link);
  await preview.sees("Draughts · With huffing");
  await preview.sees("No clock");
  await accept(t, link, "Wei");
  await ola.find("link", "Wei").waitFor();
  await preview.sees("This seat is no longer free");
});

test("offers, a takeback, a draw, a rematch and a resignation", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  await playOut([ola, wei], "a1 d1 g1");
  await ola.press("Take back");
  await wei.press("Accept");
  await eventually(() => ola.moves(), ["a1", "d1"]);
  await ola.hears("g1", "g1, empty");

  await wei.press("Previous move");
  await wei.sees("You are looking at an earlier position.");
  await wei.hears("d1", "d1, empty");
  await ola.play("g7");
  await wei.hears("g7", /White/);
  await wei.press("Offer draw");
  await ola.press("Decline");
  await wei.play("a7");
  await ola.press("Offer draw");
  await wei.press("Accept");
  await ola.sees("By agreement.");

  await wei.press("Rematch");
  await ola.press("Accept");
  await playOut([wei, ola], "b2 f6");
  await resign(ola);
  await wei.sees("You won");
});

test("a clock runs, warns and falls", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Nine men/);
  await ola.choose("Other");
  await ola.field("Minutes each").fill("0.1");
  await ola.field("Seconds added").fill("0");
  const wei = await accept(t, await createInvite(ola, { side: "White" }), "Wei");
  await ola.sees(/left for the first move/);
  assert.deepEqual(await ola.texts(".clock"), ["0:06.0", "0:06.0"]);
  await playOut([ola, wei], "a1 d1");
  await ola.page.locator(".clock.low.running").waitFor();
  await wei.sees("Time ran out.");
  await eventually(() => wei.texts(".clock"), ["0:00.0", "0:06.0"]);
});

test("an opponent who leaves is shown as away, and the win can be claimed", async (t) => {
  const hall = await Hall.open(t, "--claim-after", "1s");
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { choices: ["10+5"] });
  await playOut([ola, wei], "a1 d1 g1");
  await ola.find("img", "Online").waitFor();
  await wei.page.close();
  await ola.find("img", "Away").waitFor();
  await ola.press("Claim the win");
  await ola.sees("You won");
});

test("a seek is met, watched from the hall, and listed with the due matches first", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Xiangqi/);
  await createInvite(ola, { name: "Ola", side: "Red" });
  await ola.follow("Play");
  await ola.press(/^Nine men/);
  await ola.choose("Anyone");
  await ola.press("Find an opponent");
  await ola.sees("Looking for an opponent…");

  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.press("Join");
  await ola.sees(/Your turn|Opponent’s turn/);
  await ola.seesNo("Looking for an opponent…");
  if (await ola.page.getByText("Opponent’s turn").isVisible()) await wei.play("a1");

  const watcher = await Visitor.arrive(t, hall.url);
  await watcher.follow("Watch");
  await watcher.sees(/to move/);
  await watcher.submit({ Message: "try d2" });
  await watcher.sees("try d2");
  await wei.submit({ Message: "hello" });
  await ola.sees("hello");
  assert.deepEqual(await ola.texts(".said"), ["hello"]);

  await ola.follow("Play");
  await eventually(() => ola.texts(".my-match .state"), ["Your turn", "Waiting for an opponent"]);
});

test("the house bot answers in every game", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  for (const [game, side, move] of [
    ["Draughts", "White", "a3-b4"],
    ["Nine men", "White", "d2"],
    ["Xiangqi", "Red", "b2e2"],
    ["Junqi", "Red", "a6-b5"],
  ]) {
    await wei.press(new RegExp(`^${game}`));
    for (const choice of ["Computer", "1", side]) await wei.choose(choice);
    await wei.press("Play");
    if (game === "Junqi") await wei.press("Ready");
    await wei.play(move);
    await eventually(async () => (await wei.moves()).length, 2);
    assert.deepEqual(await wei.texts(".seat .badge"), ["Bot"]);
    await wei.follow("Boardhall");
  }
});

test("the house bot grants a takeback and a rematch, and a second tab keeps step", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Nine men/);
  for (const choice of ["Computer", "5", "White"]) await ola.choose(choice);
  await ola.press("Play");
  await ola.find("link", "House 5").waitFor();
  const storageState = await ola.context.storageState();
  const tab = await Visitor.arrive(t, ola.page.url(), { storageState });
  await tab.play("d2");
  await eventually(async () => (await ola.moves()).length, 2);
  await ola.press("Take back");
  await eventually(() => tab.moves(), []);
  await ola.play("b4");
  await eventually(async () => (await tab.moves()).length, 2);

  await tab.follow("Play");
  await resign(ola);
  await tab.sees("Nine men’s morris: your match is over.");
  await ola.press("Rematch");
  await ola.sees("Your turn");
  await eventually(async () => (await ola.pointsThatAre("White")).length, 1);
});

test("the board and both clocks are in sight on a phone, upright or on its side", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.press(/^Xiangqi/);
  for (const choice of ["Computer", "10+5", "Red"]) await wei.choose(choice);
  await wei.press("Play");
  await wei.point("e0").waitFor();
  for (const [width, height] of [
    [360, 640],
    [740, 360],
    [1024, 768],
  ]) {
    await wei.page.setViewportSize({ width, height });
    const isInSight = (parts) =>
      parts.map((part) => {
        const { top, right, bottom, left } = part.getBoundingClientRect();
        return top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight;
      });
    await eventually(() => wei.page.locator(".board, .clock").evaluateAll(isInSight), [true, true, true]);
  }
});

test("a short phone shows an offer, the result, and the board while stepping through a replay", async (t) => {
  const hall = await Hall.open(t);
  const second = { viewport: { width: 360, height: 640 } };
  const inSight = (locator) =>
    eventually(async () => {
      const { y, height } = await locator.boundingBox();
      return y >= 0 && y + height <= second.viewport.height;
    }, true);

  const [ola, wei] = await startMatch(t, hall.url, "Xiangqi", { second });
  await playOut([ola, wei], "h2e2 h9g7");
  await ola.press("Offer draw");
  await inSight(wei.find("button", "Accept"));
  await resign(ola);
  await inSight(wei.page.locator(".result"));
  await inSight(wei.find("button", "Previous move"));
  await inSight(wei.page.locator(".stage > .board"));
});

test("the step buttons stay in place while fights and notices come and go", async (t) => {
  const hall = await Hall.open(t);
  const players = await startMatch(t, hall.url, "Junqi");
  const [ola, wei] = players;
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await sendArmy(wei, WEAK_FLANK);
  await wei.sees("Opponent’s turn");
  await eventually(() => wei.page.evaluate(() => scrollY), 0);
  await playOut(players, "c6-c7 e7-e6 b6-c6");
  for (const player of players) {
    await eventually(async () => (await player.moves()).length, 3);
    const place = () =>
      player.page.locator(".stepper").evaluate((row) => Math.round(row.getBoundingClientRect().y + scrollY));
    const before = await place();
    for (const text of ["You are looking at an earlier position.", "c7: "]) {
      await player.press("Previous move");
      await player.sees(text);
      assert.equal(await place(), before);
    }
  }
});

test("hostile names and chat stay text, and do not widen the page", async (t) => {
  const hall = await Hall.open(t);
  const names = ["<img src=x onerror=alert(1)>{name}$&", `../#?%2F"'${"W".repeat(30)}`];
  const lines = [
    "<script>alert(1)</script><b>bold</b> &amp;",
    "javascript:alert(1)",
    "w".repeat(900),
    "שלום 😀",
  ];
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { names, choices: ["10+5"] });
  for (const line of lines) {
    await ola.submit({ Message: line });
    await eventually(async () => (await wei.texts(".said")).at(-1), line);
    await eventually(() => ola.field("Message").inputValue(), "");
  }
  async function isTame() {
    assert.equal(
      await wei.page.locator(":is(main, .prompts) :is(img, script, b, i, [href^=javascript])").count(),
      0,
    );
    assert.equal(await wei.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
  await ola.submit({ Message: "<i>psst</i>" });
  await eventually(async () => (await wei.texts(".toast")).at(-1), `${names[0]}: <i>psst</i>`);
  assert.deepEqual(await wei.texts(".seat .name"), names);
  assert.ok((await wei.page.title()).includes(names[0]));
  await isTame();

  for (const name of names) {
    await wei.follow(name);
    await wei.page.reload();
    await eventually(() => wei.texts("main h1"), [name]);
    await isTame();
    await wei.page.goBack();
  }
  await wei.follow("Boardhall");
  await wei.press("New lobby");
  await wei.submit({ "Lobby name": names[0] });
  await eventually(() => wei.texts("main h1"), [names[0]]);
  await isTame();

  wei.tolerate(/Content Security Policy/);
  const ran = await wei.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return window.ran;
  });
  assert.equal(ran, undefined, "the policy stops an inline script");
});

test("house level 6 is offered as 4½, between 4 and 5, and plays", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press(/^Nine men/);
  for (const choice of ["Computer", "4½", "White"]) await ola.choose(choice);
  const levels = await ola.find("group", "Level").locator(".chip").allInnerTexts();
  assert.deepEqual(levels, ["1", "2", "3", "4", "4½", "5"]);
  await audit(ola, "house-levels");
  await ola.press("Play");
  await ola.find("link", "House 4½").waitFor();
  await ola.play("d2");
  await eventually(async () => (await ola.moves()).length, 2);
});
