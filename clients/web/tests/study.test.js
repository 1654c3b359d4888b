// The analysis board, the variants, game files and the army editor.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { accept, analyse, createInvite, playOut, WEAK_FLANK } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

/** The analysis board takes picks once the referee has answered. */
async function tryMove(visitor, ...points) {
  await visitor.page.locator(`[data-point="${points[0]}"].active`).waitFor();
  await visitor.pick(...points);
}

test("every open variant is drawn from its start and played by picks", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url, {
    prepare: ({ page }) => page.emulateMedia({ reducedMotion: "reduce" }),
  });
  for (const [game, side, variant, points, men, moves] of [
    ["Draughts", "White", "Brazilian", 32, 12, "c3-d4"],
    ["Draughts", "White", "Russian", 32, 12, "c3-d4"],
    ["Draughts", "Black", "Pool", 32, 12, "f6-e5"],
    ["Draughts", "Black", "English", 32, 12, "11-15"],
    ["Draughts", "White", "International", 50, 20, "32-28"],
    ["Nine men", "White", "Lasker", 24, 0, "d2"],
    ["Nine men", "White", "Twelve men", 24, 0, "d2"],
  ]) {
    await ola.press(new RegExp(`^${game}`));
    for (const choice of ["Computer", "1", variant, side]) await ola.choose(choice);
    await ola.press("Play");
    await ola.find("heading", new RegExp(`^${game}.* · ${variant}`)).waitFor();
    assert.equal(await ola.page.locator("[data-point]").count(), points);
    assert.equal((await ola.pointsThatAre(side)).length, men);
    await ola.play(moves);
    assert.equal((await ola.moves())[0], moves);
    await ola.follow("Play");
  }
});

test("captures go hop by hop, and the player chooses between routes with the same ends", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await analyse(wei, hall.url, { game: "draughts", variant: "russian", position: "W:Wc1:Bb2,b4,d2,d4,h8" });
  await tryMove(wei, "c1", "c1", "c1", "a3");
  await wei.sees("The capture goes on.");
  assert.deepEqual(await wei.pointsThatAre("possible move"), ["c5"]);
  await wei.press("Cancel");
  await wei.hears("c1", /Man \(White\)/);

  await analyse(wei, hall.url, { game: "draughts", variant: "english", position: "B:W6,7,14,15:B2" });
  await tryMove(wei, "2", "18");
  await wei.sees("More than one route ends there.");
  await wei.pick("11", "18");
  await eventually(() => wei.moves(), ["2x11x18"]);
  assert.deepEqual(await wei.pointsThatAre("White"), ["14", "6"]);

  await analyse(wei, hall.url, { game: "draughts", position: "W:Wa3,h2:Bb4,b6,g3,h8" });
  await tryMove(wei, "a3", "c5");
  await wei.press("Stop here");
  await wei.press("Play it anyway");
  await wei.press("Huff c5");
  await eventually(() => wei.moves(), ["a3xc5", "Huff c5"]);
});

test("coupled mills and a repetition are called out", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await analyse(ola, hall.url, { game: "morris", position: "BB./B../B.B/....W./..B/W../WWW w 0 0" });
  await tryMove(ola, "f4", "f2");
  await ola.page.locator(".callout", { hasText: "Coupled mills" }).waitFor();

  await analyse(ola, hall.url, { game: "xiangqi", position: "9/4R4/3k5/9/2b6/9/9/4K4/9/5p3 w" });
  for (const [index, move] of "e8c8 c5e7 c8e8 e7c5 e8c8 c5e7 c8e8 e7c5".split(" ").entries()) {
    await tryMove(ola, move.slice(0, 2), move.slice(2));
    await eventually(async () => (await ola.moves()).length, index + 1);
  }
  await ola.sees("Red must play something else, or lose.");
});

test("a position set up by hand starts a match", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  await ola.press("Edit position");
  await ola.press("Clear the board");
  await ola.press("King (White)");
  await ola.pick("a1");
  await ola.press("Man (Black)");
  await ola.pick("e5");
  await ola.press("Done");
  await eventually(() => ola.field("Position").inputValue(), "W:WKa1:Be5");
  await ola.press("Play from here");
  const wei = await accept(t, await createInvite(ola, { side: "White" }), "Wei");
  await wei.sees("Custom position");
  await playOut([ola, wei], "a1xg7");
  await wei.sees("Every piece was taken.");
});

test("game files open as they are saved, and a bad game is named", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}open`);
  const pdn = [
    '[White "Zoë"]\r\n[Black "René"]\r\n[GameType "20"]\r\n1. 32-28 {solid} 19-23 2. 28x19 14x23 2-0',
    '[White "A"]\r\n[GameType "20"]\r\n1. 32-28 19-23 2. 31-27 *',
    '[White "Ola"]\r\n[Black "Wei"]\r\n[GameType "25"]\r\n1. c3-d4 *',
  ];
  await ola.openFile("club.pdn", Buffer.from(pdn.join("\r\n\r\n"), "latin1"));
  await eventually(() => ola.texts(".seat .name"), ["René", "Zoë"]);
  await ola.sees("Game 2, half-move 3: You must capture: 28x19.");
  await ola.press("To the end");
  await ola.hears("23", "23, Man (Black)");
  await ola.field("Games in this file").selectOption({ index: 1 });
  await ola.sees("Draughts · Russian");
  await ola.follow("Leaderboard");
  await ola.find("heading", "Leaderboard").waitFor();
  await ola.page.goBack();
  await eventually(() => ola.texts(".seat .name"), ["Wei", "Ola"]);

  await ola.press("Open another file");
  // "1. 炮二平五 马８进７" in GBK.
  const moves = Buffer.from("312e20c5dab6fec6bdcee520c2eda3b8bdf8a3b7202a", "hex");
  await ola.openFile("opening.pgn", Buffer.concat([Buffer.from('[Game "Chinese Chess"]\n'), moves]));
  await eventually(() => ola.moves(), ["C2=5", "H8+7"]);
  await ola.press("Next move");
  await tryMove(ola, "h7", "e7");
  await eventually(() => ola.moves(), ["C2=5", "H8+7", "C8=5"]);

  await ola.follow("Open a file");
  await ola.openFile("other.json", Buffer.from('{"game":"go"}'));
  await ola.sees("This is not a Boardhall record.");
});

test("an army is arranged, saved and brought to a match", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, `${hall.url}army`, { phone: true });
  const army = () => wei.field("This army as text").inputValue();
  await wei.submit({ "Paste an army": WEAK_FLANK });
  await eventually(army, WEAK_FLANK);
  await wei.pick("a6", "b6");
  const swapped = WEAK_FLANK.replace("GM", "MG");
  await eventually(army, swapped);
  await wei.submit({ "Name this army": "Left hook" });
  await wei.press("Shuffle");
  await eventually(async () => (await army()) !== swapped, true);
  await wei.page.reload();
  await wei.press("Left hook");
  await eventually(army, swapped);

  await wei.press("Play with this army");
  for (const choice of ["Computer", "Chinese", "Red"]) await wei.choose(choice);
  await wei.press("Play");
  await wei.press("Ready");
  await wei.sees("Your turn");
  await wei.sees("Junqi · Chinese");
  await wei.hears("a6", "a6, Field marshal (Red)");
});
