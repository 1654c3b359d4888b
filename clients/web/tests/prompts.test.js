// The one place for prompts, double taps, and the keyboard's focus.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, focusOf, SMALLEST, slowLine } from "./support/line.js";
import { test } from "./support/programs.js";
import { MARSHAL_IN_FRONT, playOut, resign, sendArmy, startMatch, WEAK_FLANK } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

/** Runs in the page. Gives what a tap would hit at the moment when a button with these words appears. */
const hitOnArrival = (words) =>
  new Promise((resolve) => {
    new MutationObserver(() => {
      const button = [...document.querySelectorAll(".prompt button")].find(
        (one) => one.textContent === words,
      );
      const { x, y, width, height } = button?.getBoundingClientRect() ?? {};
      if (button) resolve(document.elementFromPoint(x + width / 2, y + height / 2).className);
    }).observe(document.body, { subtree: true, childList: true });
  });

test("on the smallest phone prompts stack in sight, ignore an early tap, and close on Escape", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi", { choices: ["10+5"], second: SMALLEST });
  await wei.sees("left to arrange the armies");
  await allInSight(wei, ".prompt, .board, .actions > .primary");
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await sendArmy(wei, WEAK_FLANK);
  await wei.sees("left for the first move");
  await allInSight(wei, ".prompt, .board, .clock");
  await playOut([ola, wei], "a6-a7 e7-d8");
  await allInSight(wei, ".prompt, .board, .clock");

  await wei.pick("a7");
  await wei.sees("What can stand on a7?");
  await ola.play("a7-a8");
  await wei.sees("What can stand on a8?");
  const close = await wei.find("button", "Close").boundingBox();
  const hit = wei.page.evaluate(hitOnArrival, "Accept");
  await ola.press("Offer draw");
  assert.equal(await hit, "buttons");
  await ola.submit({ Message: "well?" });
  await wei.sees("Ola: well?");
  await allInSight(wei, ".prompt");
  assert.deepEqual(await wei.find("button", "Close").boundingBox(), close);

  await wei.page.keyboard.press("Escape");
  await wei.seesNo("What can stand on a8?");
  await wei.page.keyboard.press("Escape");
  await wei.seesNo("Your opponent offers a draw.");
  await wei.press("Waiting for you: 1");
  await wei.sees("Your opponent offers a draw.");
  await audit(wei, "prompts");
  await wei.follow("Boardhall");
  await eventually(() => wei.texts(".prompt"), []);
});

test("a question leaves the board and clocks of the smallest phone clear, and goes with its match", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Draughts", { choices: ["10+5"], second: SMALLEST });
  await playOut([ola, wei], "c3-d4 f6-e5");
  await ola.sees("Your turn");
  await ola.pick("a3", "b4");
  await ola.press("Play it anyway");
  await wei.sees("Your opponent skipped a capture.");
  await allInSight(wei, ".prompt, .board, .clock");
  await ola.submit({ Message: "oops" });
  await wei.sees("Ola: oops");
  await allInSight(wei, ".prompt");

  await wei.press("Resign");
  await wei.sees("Give this match up?");
  await resign(ola);
  await wei.seesNo("Give this match up?");
  await wei.seesNo("Your opponent skipped a capture.");
});

test("a challenge leaves the end of the page within reach, and goes with its sender's table", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { second: SMALLEST });
  await wei.follow("Boardhall");
  await ola.follow("Wei");
  await ola.press("Challenge");
  await ola.press("Challenge");
  await wei.sees("Ola challenges you");
  await wei.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await allInSight(wei, ".prompt, .chat form");
  await ola.press("Cancel");
  await wei.seesNo("Ola challenges you");
});

test("the second half of a double tap does not reach what the first half brought", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  // The page's timers stand still, so the moment lasts however slow the machine is.
  await ola.find("button", "Edit position").waitFor();
  await ola.page.clock.install();
  const twice = async (button) => {
    await button.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button.boundingBox();
    await ola.page.clock.pauseAt(await ola.page.evaluate(() => Date.now() + 60_000));
    await ola.page.mouse.dblclick(x + width / 2, y + height / 2);
    await ola.page.clock.resume();
  };
  await twice(ola.find("button", "Settings"));
  await ola.press("Close");

  await ola.page.goto(`${hall.url}army`);
  for (const name of ["One", "Two"]) {
    await ola.submit({ "Name this army": name });
    await ola.find("button", name).waitFor();
  }
  await ola.page.clock.pauseAt(await ola.page.evaluate(() => Date.now() + 60_000));
  const cross = await ola.find("button", "Delete One").boundingBox();
  await ola.page.mouse.click(cross.x + 5, cross.y + 5);
  await ola.sees("“One” is deleted.");
  await ola.page.mouse.click(cross.x + 5, cross.y + 5);
  await ola.page.clock.resume();
  await ola.press("Undo");
  await eventually(() => ola.texts(".rows .name"), ["One", "Two"]);
});

test("the keyboard's focus survives Edit position, Ready and Resign", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi");
  const use = (name) => ola.find("button", name).press("Enter");
  await sendArmy(wei, WEAK_FLANK);
  await use("Ready");
  await ola.sees("Your turn");
  await eventually(() => focusOf(ola), "board");
  await playOut([ola, wei], "a6-b5 e7-d8");
  await use("Resign");
  await ola.sees("Give this match up?");
  await use("Resign");
  await eventually(() => focusOf(ola), "result");

  await ola.follow("Analysis");
  await use("Edit position");
  await eventually(() => focusOf(ola), "board");
  await use("Done");
  await ola.find("button", "Edit position").waitFor();
  await eventually(() => focusOf(ola), "board");
});

test("chat keeps what is typed while a line is on its way, and gives a refused line back", async (t) => {
  const hall = await Hall.open(t, "--chat-per-minute", "2");
  const line = slowLine();
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { first: { prepare: line.prepare } });
  await ola.sees("Your turn");
  line.hold();
  await ola.field("Message").pressSequentially("one\ntwo\nthr");
  await line.release();
  await eventually(() => wei.texts(".said"), ["one", "two"]);
  await eventually(() => ola.texts(".said"), ["one", "two"]);
  await ola.page.keyboard.type("ee\n");
  await ola.page.locator(".chat .problem").waitFor();
  assert.equal(await ola.field("Message").inputValue(), "three");
});
