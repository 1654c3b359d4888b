// A match begins once, and with both players there.

import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { faultyLine, newTab } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { createInvite } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

async function seek(visitor) {
  await visitor.press(/^Nine men/);
  await visitor.choose("Anyone");
  await visitor.choose("10+5");
  await visitor.press("Find an opponent");
  await visitor.sees("Looking for an opponent…");
}

test("a Play whose answer was lost is sent again, and makes one match", async (t) => {
  const hall = await Hall.open(t);
  const line = faultyLine();
  const ola = await Visitor.arrive(t, hall.url, { prepare: line.prepare });
  await ola.press(/^Xiangqi/);
  await ola.choose("Computer");
  await ola.choose("Red");
  const made = new Promise((done) => {
    line.loses = (frame) => frame.type === "ok" && frame.match && !done();
  });
  await ola.press("Play");
  await made;
  await line.cut();
  await ola.sees("There is no connection to the hall.");
  line.mend();
  await ola.seesNo("Reconnecting…");
  await ola.press("Play");
  await ola.page.waitForURL(/\/m\//);
  await ola.follow("Boardhall");
  await ola.sees("My matches");
  assert.equal(await ola.page.locator(".my-match").count(), 1);

  await ola.press(/^Xiangqi/);
  await ola.press("Play");
  await ola.page.waitForURL(/\/m\//);
  await ola.follow("Boardhall");
  await eventually(() => ola.page.locator(".my-match").count(), 2);
});

test("a seek outlasts a reload, stays in its tab, and is not met by an older match", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  const matches = [];
  for (const round of [1, 2]) {
    await seek(ola);
    await ola.page.reload();
    await ola.sees("Looking for an opponent…");
    assert.equal(ola.page.url(), hall.url, `round ${round}`);
    await wei.press("Join");
    await ola.page.waitForURL(/\/m\//);
    await wei.page.waitForURL(ola.page.url());
    await ola.seesNo("Looking for an opponent…");
    matches.push(ola.page.url());
    for (const player of [ola, wei]) await player.follow("Boardhall");
  }
  assert.notEqual(matches[0], matches[1]);

  await seek(ola);
  const tab = await newTab(ola, hall.url);
  await tab.sees("Open tables");
  await tab.seesNo("Looking for an opponent…");
  await ola.press("Cancel");
  await ola.page.reload();
  await ola.sees("Nobody is waiting.");
  await ola.seesNo("Looking for an opponent…");
});

test("a seek outlasts a disconnect, and one that was met meanwhile leads to its match", async (t) => {
  const hall = await Hall.open(t);
  const line = faultyLine();
  const ola = await Visitor.arrive(t, hall.url, { prepare: line.prepare });
  const wei = await Visitor.arrive(t, hall.url);
  await seek(ola);
  await wei.find("button", "Join").waitFor();
  await line.cut();
  await wei.sees("Nobody is waiting.");
  line.mend();
  await wei.find("button", "Join").waitFor();

  line.loses = () => true;
  await wei.press("Join");
  await wei.page.locator(".seat.to-move").waitFor();
  if (await wei.page.locator(".seat.to-move:last-child").count()) await wei.play("a1");
  await line.cut();
  line.mend();
  await ola.page.waitForURL(wei.page.url());
  await ola.seesNo("Looking for an opponent…");
  await wei.follow("Boardhall");
  await wei.sees("Nobody is waiting.");
});

test("a timed invite warns while its creator is away", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  const links = [];
  for (const clock of ["3+2", "3 days a move"]) {
    await ola.press(/^Xiangqi/);
    links.push(await createInvite(ola, { choices: [clock], side: "Red", name: !links.length && "Ola" }));
    await ola.follow("Boardhall");
  }
  const wei = await Visitor.arrive(t, links[0], { phone: true });
  await wei.find("button", "Join").waitFor();
  await ola.page.goto("about:blank");
  await wei.sees("Ola is away.");
  await audit(wei, "join-away");
  await ola.page.goto(hall.url);
  await wei.seesNo("Ola is away.");
  await ola.page.goto("about:blank");
  await wei.press("Join anyway");
  await wei.page.waitForURL(/\/m\//);

  await wei.page.goto(links[1]);
  await wei.press("Join");
  await wei.page.waitForURL(/\/m\//);
});
