// A move picked on the opponent's turn, in each game.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { slowLine } from "./support/line.js";
import { test } from "./support/programs.js";
import { MARSHAL_IN_FRONT, playOut, resign, WEAK_FLANK } from "./support/scenes.js";
import { BLITZ, sitDown, twoPlayers } from "./support/tables.js";
import { eventually } from "./support/visitor.js";

const queued = (player) => player.pointsThatAre("move not sent yet");

async function premove(player, ...points) {
  await player.sees("Opponent’s turn");
  await player.pick(...points);
  await eventually(() => queued(player), points.toSorted());
}

const lastMoves = (player, moves) =>
  eventually(async () => (await player.moves()).slice(-moves.length), moves);

test("a draughts premove is shown, played, cancelled by a tap, and finishes its capture", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "draughts", clock: BLITZ });
  await premove(wei, "d6", "c5");
  await wei.sees("Premove: d6–c5");
  assert.equal(await wei.page.locator(".marks .queued").count(), 2);
  await ola.play("c3-b4");
  await lastMoves(ola, ["c3-b4", "d6-c5"]);

  // The enemy that it will take is not there yet.
  await premove(wei, "c7", "e5");
  await ola.play("b4xd6");
  await lastMoves(ola, ["b4xd6", "c7xe5"]);

  await premove(wei, "h6", "g5");
  await wei.pick("a5");
  await eventually(() => queued(wei), []);
  await ola.play("e3-f4");
  await wei.play("b8-c7");
  await lastMoves(ola, ["e3-f4", "b8-c7"]);

  for (const picks of [
    ["h8", "f6"],
    ["h8", "d4"],
  ]) {
    await sitDown(hall, [ola, wei], { game: "draughts", position: "W:Wa1,e5,h6:Bh8,b8" });
    await premove(wei, ...picks);
    await ola.play("h6-g7");
    await lastMoves(ola, ["h6-g7", "h8xf6xd4"]);
  }
});

test("a premove is never a lapse, and never gives up a huff", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "draughts", clock: BLITZ });
  await ola.play("c3-d4");
  await premove(ola, "a3", "b4");
  await wei.play("f6-e5");
  await ola.sees("Your premove a3–b4 would skip a capture, so it was not played.");
  await ola.seesNo("Play it anyway");
  await wei.sees("Opponent’s turn");

  await premove(wei, "e5", "c3");
  await ola.pick("h2", "h2", "a3", "b4");
  await ola.press("Play it anyway");
  await wei.sees("Your premove e5–c3 was not played.");
  await wei.press("Huff d4");
  await lastMoves(ola, ["c3-d4", "f6-e5", "a3-b4", "Huff d4"]);
});

test("a morris premove places, slides, leaves a mill's victim to the player, and says when it fails", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await twoPlayers(t, hall);
  await sitDown(hall, [ola, wei], { game: "morris", clock: BLITZ });
  await premove(wei, "a7");
  await ola.play("a1");
  await lastMoves(ola, ["a1", "a7"]);
  await premove(wei, "d2");
  await ola.play("d2");
  await wei.sees("Your premove d2 cannot be played here.");
  await wei.play("d7");
  await wei.seesNo("Your premove");
  await premove(wei, "g7");
  await ola.play("e4");
  await wei.sees("Mill! Take one of the marked men.");
  await wei.pick("d2");
  await lastMoves(ola, ["e4", "g7xd2"]);

  await sitDown(hall, [ola, wei], { game: "morris", position: "BB./B../B.B/....W./..B/W../WWW w 0 0" });
  await premove(wei, "d7", "g7");
  await ola.play("f4-g4");
  await lastMoves(ola, ["f4-g4", "d7-g7"]);
});

test("a xiangqi premove retakes, is made on a slow line, and goes with a takeback", async (t) => {
  const hall = await Hall.open(t);
  const line = slowLine();
  const [ola, wei] = await twoPlayers(t, hall, { first: { prepare: line.prepare } });
  await sitDown(hall, [ola, wei], { game: "xiangqi", clock: BLITZ });
  await premove(wei, "a9", "b9");
  line.hold();
  await ola.pick("b2", "b9");
  await ola.drag("h2", "e2");
  await eventually(() => queued(ola), ["e2", "h2"]);
  await line.release();
  await lastMoves(wei, ["C8+7", "R1=2", "C2=5"]);

  // A piece that is only picked up stays in hand when the turn comes.
  await ola.pick("h0");
  await wei.play("h9g7");
  await eventually(() => ola.pointsThatAre("possible move"), ["g2", "i2"]);
  await ola.pick("g2");
  await premove(ola, "i0", "h0");
  await ola.page.keyboard.press("Escape");
  await eventually(() => queued(ola), []);

  await premove(ola, "i0", "i1");
  await ola.press("Take back");
  await wei.press("Accept");
  await ola.sees("Your premove i0–i1 was not played.");
  await lastMoves(wei, ["C2=5", "H8+7"]);
  await resign(wei);
  await ola.seesNo("Your premove");
});

test("a Junqi premove does the same whatever the hidden pieces are", async (t) => {
  const hall = await Hall.open(t);
  const sent = [];
  const prepare = ({ page }) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  const [ola, wei] = await twoPlayers(t, hall, { second: { prepare } });
  for (const army of [MARSHAL_IN_FRONT, "EPCLG/B1M1R/RJ1PD/E1D1B/JNCEP/NFNLL"]) {
    await sitDown(hall, [ola, wei], { game: "junqi", clock: BLITZ, armies: [army, WEAK_FLANK] });
    sent.length = 0;
    await premove(wei, "e7", "a6");
    await ola.play("b6-b5");
    await wei.sees("Your premove e7–a6 cannot be played here.");
    await playOut([wei], "e7-d8");

    await premove(wei, "a7", "a6");
    await wei.pick("c6");
    await eventually(() => queued(wei), []);
    await wei.seesNo("What can stand on");
    await premove(wei, "a7", "a6");
    await ola.play("d6-d5");
    await eventually(async () => (await wei.moves()).length, 4);
    const moves = sent.filter(({ type }) => type === "move").map(({ move }) => move);
    assert.deepEqual(moves, ["e7-d8", "a7-a6"]);
  }
});
