// Slow matches at the board: confirming a move, and going on to the next.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { ask, begin, DAYS, sitDown, twoPlayers } from "./support/tables.js";
import { eventually } from "./support/visitor.js";

test("a correspondence move is confirmed before it is sent, however it is made", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  await sitDown(hall, [wei, ola], { game: "draughts", clock: DAYS });
  await wei.pick("a3", "b4");
  await wei.sees("Send a3-b4?");
  await wei.hears("b4", "b4, Man (White), move not sent yet");
  await allInSight(wei, ".prompt:has(.button), .board, .clock, .bar");
  await audit(wei, "confirm");
  await wei.press("Cancel");
  await wei.hears("b4", "b4, empty");
  await wei.drag("c3", "d4");
  await wei.press("Confirm");
  await eventually(() => ola.moves(), ["c3-d4"]);

  // A premove would leave nothing to confirm.
  await wei.pick("a3", "b4");
  await ola.submit({ "Type a move": "F6 E5" });
  await ola.sees("Send f6-e5?");
  await ola.press("Confirm");
  await wei.sees("Your turn");
  await wei.seesNo("premove");

  await wei.pick("a3", "b4");
  await wei.press("Play it anyway");
  await ola.sees("Your opponent skipped a capture.");
  await ola.pick("d4");
  await ola.sees("Send Huff d4?");
  await ola.press("Cancel");
  await ola.press("Demand");
  await ola.press("Confirm");
  await eventually(() => wei.moves(), ["c3-d4", "f6-e5", "a3-b4", "Demand"]);
});

test("Next match leads through the matches on one's move, the most urgent first", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  const days = (count) => ({ game: "morris", clock: { per_move_ms: count * 86_400_000 } });
  const slow = await begin([wei, ola], days(7));
  const urgent = await begin([wei, ola], days(1));
  const middle = await begin([wei, ola], days(3));
  const theirs = await sitDown(hall, [ola, wei], days(2));
  async function next(match) {
    await wei.follow("Next match");
    await wei.page.waitForURL(`**/m/${match}`);
    await wei.sees("Your turn");
  }
  await wei.sees("Other matches on your move: 3");
  await allInSight(wei, ".onward, .prompt, .board, .clock, .bar");
  for (const match of [urgent, middle, slow, urgent]) await next(match);

  await wei.pick("a1");
  await wei.sees("Send a1?");
  await wei.seesNo("Next match");
  await wei.press("Confirm");
  for (const match of [middle, slow]) {
    await next(match);
    await wei.play("d2");
  }
  await wei.sees("Opponent’s turn");
  assert.equal(await wei.find("link", "Next match").count(), 0);
  await ask(ola, { type: "move", match: theirs, move: "a1" });
  await next(theirs);
});
