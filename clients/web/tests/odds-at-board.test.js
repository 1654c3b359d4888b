// Fair games between unequal friends, as the board shows them.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { allInSight, SMALLEST } from "./support/line.js";
import { test } from "./support/programs.js";
import { playOut } from "./support/scenes.js";
import { BLITZ, sitDown, twoPlayers } from "./support/tables.js";
import { eventually } from "./support/visitor.js";

test("unequal clocks and a handicap are shown, and time can be given", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  const clocks = {
    clock: { ...BLITZ, increment_ms: 0 },
    creator_clock: { initial_ms: 180_000, increment_ms: 0 },
  };
  await sitDown(hall, [ola, wei], { game: "xiangqi", handicap: "horse", ...clocks });
  assert.deepEqual(await wei.texts(".clock"), ["3:00", "10:00"]);
  await ola.sees("Horse handicap");
  await playOut([ola, wei], "e3e4 e6e5");
  await ola.press("Give your opponent 15 sec");
  await wei.sees("Your opponent has given you more time.");
  assert.deepEqual(await wei.texts(".near .clock"), ["10:15"]);
  await ola.seesNo("has given you");
});

test("the limit for a move runs beside the game's clock, warns and falls", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall, { second: SMALLEST });
  await sitDown(hall, [ola, wei], { game: "morris", clock: BLITZ, move_limit_ms: 120_000 });
  assert.deepEqual(await wei.texts(".near :is(.move-limit, .clock)"), ["Move 2:00", "10:00"]);
  await playOut([ola, wei], "a1 d1");
  await eventually(
    async () => (await wei.texts(".far :is(.move-limit, .clock)")).join(),
    /^Move 1:\d\d,9:\d\d$/,
  );
  await allInSight(wei, ".board, .clock, .move-limit, .give, .hand, .turn, .seat .player, .bar");
  await audit(wei, "move-limit");

  await sitDown(hall, [ola, wei], { game: "morris", clock: BLITZ, move_limit_ms: 5000 });
  await playOut([ola, wei], "a1 d1");
  await ola.page.locator(".move-limit.low").waitFor();
  await ola.sees("Time ran out.");
  assert.match((await ola.texts(".near .clock"))[0], /^9:5\d$/);
});
