// Junqi armies, and what the page says of hidden pieces.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { slowLine } from "./support/line.js";
import { test } from "./support/programs.js";
import {
  MARSHAL_IN_FRONT,
  PASSWORD,
  playOut,
  register,
  resign,
  sendArmy,
  startMatch,
  WEAK_FLANK,
} from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const army = (visitor) => visitor.field("This army as text").inputValue();
const shelf = (visitor, names) => eventually(() => visitor.texts(".rows .name"), names);

async function paste(visitor, layout) {
  await visitor.submit({ "Paste an army": layout });
  await eventually(() => army(visitor), layout);
}

test("on a slow line every swap counts, and Ready sends the army that is shown", async (t) => {
  const hall = await Hall.open(t);
  const line = slowLine();
  const [ola, wei] = await startMatch(t, hall.url, "Junqi", { second: { prepare: line.prepare } });
  await sendArmy(ola, MARSHAL_IN_FRONT);
  await paste(wei, WEAK_FLANK);
  await wei.hears("e7", "e7, General (Blue)");

  wei.tolerate(/status of 400.*api\/layout/);
  line.hold();
  await wei.pick("b12", "c7");
  await wei.press("Ready");
  await line.release();
  await wei.sees("The flag must stand in a headquarters.");
  await wei.hears("b12", "b12, Flag (Blue)");

  line.hold();
  await wei.pick("e7", "d7", "b7", "a7");
  await eventually(() => army(wei), WEAK_FLANK.replace("GMDDL", "MGDLD"));
  await wei.press("Ready");
  await line.release();
  await wei.sees("Opponent’s turn");
  await wei.hears("e7", "e7, Field marshal (Blue)");
  await wei.hears("a7", "a7, Major general (Blue)");

  await playOut([ola, wei], "a6-b5 e7-d8");
  await resign(ola);
  await ola.press("Rematch");
  await wei.press("Accept");
  await wei.sees("Your opponent has seen this army.");
  await wei.press("Shuffle");
  await wei.seesNo("Your opponent has seen this army.");
});

test("saved armies reach other devices, and none is overwritten or forgotten unasked", async (t) => {
  const hall = await Hall.open(t);
  const ola = await register(t, hall.url, "Ola");
  await ola.follow("Junqi armies");
  const phone = await Visitor.arrive(t, ola.page.url(), {
    phone: true,
    storageState: await ola.context.storageState(),
  });
  const layouts = new Set();
  for (const preset of ["Assault", "Fortress", "Balanced"]) {
    await ola.press(preset);
    await ola.page.locator("[aria-pressed=true]", { hasText: preset }).waitFor();
    layouts.add(await army(ola));
  }
  assert.equal(layouts.size, 3);

  await ola.press("Shuffle");
  await eventually(async () => layouts.has(await army(ola)), false);
  const shuffled = await army(ola);
  await ola.field("Name this army").fill("Hook");
  await ola.find("button", "Save").dblclick();
  await shelf(ola, ["Hook"]);
  await ola.page.reload();
  await eventually(() => army(ola), shuffled);

  await paste(phone, WEAK_FLANK);
  await phone.submit({ "Name this army": "Hook" });
  await phone.sees("You have another army named “Hook”.");
  await phone.press("Keep both");
  await shelf(phone, ["Hook", "Hook (2)"]);
  await phone.press("Hook");
  await eventually(() => army(phone), shuffled);
  await phone.submit({ "Name this army": "Hook (2)" });
  await phone.press("Replace");
  await eventually(() => phone.texts(".rows [aria-pressed=true]"), ["Hook", "Hook (2)"]);
});

test("armies in the browser's storage move to the server, and follow a guest who signs in", async (t) => {
  const hall = await Hall.open(t);
  const member = await register(t, hall.url, "Ola");
  await member.follow("Junqi armies");
  await member.submit({ "Name this army": "Hook" });
  await shelf(member, ["Hook"]);

  const guest = await Visitor.arrive(t, `${hall.url}army`);
  const stored = [
    { name: "Hook", layout: WEAK_FLANK },
    { name: "Torn", layout: "MGD" },
  ];
  await guest.page.evaluate(
    (text) => localStorage.setItem("boardhall:/:armies", text),
    JSON.stringify(stored),
  );
  await guest.page.reload();
  const left = () => guest.page.evaluate(() => JSON.parse(localStorage.getItem("boardhall:/:armies")));
  await eventually(left, stored.slice(1));
  await shelf(guest, ["Hook", "Torn"]);

  await guest.page.goto(`${hall.url}account`);
  await guest.submit({ Name: "Ola", Password: PASSWORD });
  await guest.find("link", "Account: Ola").waitFor();
  await guest.follow("Junqi armies");
  await shelf(guest, ["Hook", "Hook (2)", "Torn"]);
  await member.page.reload();
  await member.press("Hook (2)");
  await eventually(() => army(member), WEAK_FLANK);
});

test("rank hints hold at earlier moves, are written only on victors, and can be switched off", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Junqi", { second: { phone: false } });
  await sendArmy(ola, "LDLML/B1E1R/RJ1PG/E1D1B/JNCEP/NFNCP");
  await sendArmy(wei, "LDLRL/M1R1G/BB1CD/C1J1P/NNJEP/NPEFE");
  // All six lieutenants fall. Then a brigadier runs into a major general.
  await playOut([ola, wei], "a6-a7 c7-c6 e6-e7 b7-a7 b6-a6 a7-a6 d6-e6");
  await wei.hears("d6", "d6, empty");
  await wei.sees("a6: The attacker fell · Brigadier attacked");
  assert.deepEqual(await wei.texts(".range"), ["7–9"]);

  await wei.press("To the start");
  await wei.pick("b6");
  const offered = () => wei.page.locator(".inspector .tiles button:enabled").count();
  await eventually(offered, 3);
  await wei.press("Back to the game");
  await wei.sees("What can stand on a6?");

  await wei.press("Settings");
  await wei.hit(wei.find("checkbox", /hints/i));
  await wei.press("Close");
  await wei.sees("Mark the piece on a6.");
  assert.deepEqual([await offered(), await wei.texts(".range")], [12, []]);
});
