// What is the browser's own: its storage, its language and the keyboard's focus.
import assert from "node:assert/strict";
import { Hall } from "./support/hall.js";
import { isCalled, newTab } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { createInvite, PASSWORD, playOut, register, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const focused = ({ page }) =>
  page.evaluate(() => {
    const element = document.activeElement;
    return element.getAttribute("aria-label") ?? element.getAttribute("href") ?? element.className;
  });

test("an older tab overwrites no setting, choice or sign-in of a newer one", async (t) => {
  const hall = await Hall.open(t);
  await register(t, hall.url, "Ola");
  const older = await Visitor.arrive(t, hall.url);
  await older.press("Settings");
  const newer = await newTab(older, hall.url);
  await newer.press("Settings");
  await newer.choose("Dark");
  await older.page.locator("html[data-theme=dark]").waitFor();
  await older.choose("Chinese characters");
  await newer.page.reload();
  await newer.press("Settings");
  for (const choice of ["Dark", "Chinese characters"])
    assert.ok(await newer.find("radio", choice).isChecked());
  for (const tab of [older, newer]) await tab.press("Close");

  await older.press(/^Xiangqi/);
  await newer.press(/^Draughts/);
  await createInvite(newer, { choices: ["Russian"], side: "Random" });
  await createInvite(older, { choices: ["10+5"], side: "Random" });
  await newer.follow("Boardhall");
  await newer.press(/^Draughts/);
  for (const choice of ["Russian", "10+5"]) assert.ok(await newer.find("radio", choice).isChecked(), choice);

  await newer.page.goto(`${hall.url}account`);
  await newer.submit({ Name: "Ola", Password: PASSWORD });
  await newer.press("Leave the guest behind");
  await isCalled(older, "Ola");
});

test("guests, the computer and deleted players are named in the reader's language", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  await playOut([ola, wei], "a1 d1");
  await wei.page.goto(`${hall.url}account`);
  await wei.press("Delete my data");
  await wei.sees("This resigns your matches");
  await wei.press("Delete my data");
  await ola.sees("You won");

  const reader = await Visitor.arrive(t, ola.page.url(), { locale: "pl" });
  await eventually(async () => (await reader.texts(".seat .name")).sort(), ["Ola", "Usunięty gracz"]);
  assert.equal(await reader.find("link", "Usunięty gracz").count(), 0);
  await reader.follow("Boardhall");
  await reader.hit(reader.page.locator(".game-card").first());
  await reader.choose("Komputer");
  await reader.choose("3");
  await reader.page.locator("dialog [type=submit]").click();
  await reader.find("link", "Komputer 3").waitFor();
  await reader.find("link", /^Gość-\d+$/).waitFor();
  await eventually(() => reader.page.title(), /Komputer 3/);
  assert.doesNotMatch(
    await reader.page
      .locator("body")
      .ariaSnapshot()
      .then((tree) => tree.replace(/\/url.*/g, "")),
    /House|Guest/,
  );
  await reader.follow("Komputer 3");
  await eventually(() => reader.texts("main h1"), ["Komputer 3"]);
});

test("the lists of games keep the keyboard's focus", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, `${hall.url}analysis`);
  await ola.field("Game").focus();
  for (const game of ["morris", "xiangqi"]) {
    await ola.page.keyboard.press("ArrowDown");
    await ola.page.locator(`.board.${game}`).first().waitFor();
    await eventually(() => focused(ola), "Game");
  }

  await ola.page.goto(`${hall.url}open`);
  await ola.openFile("three.pdn", Buffer.from("1. c3-d4 *\n\n1. a3-b4 *\n\n1. g3-h4 *"));
  await ola.field("Games in this file").focus();
  for (const move of ["a3-b4", "g3-h4"]) {
    await ola.page.keyboard.press("ArrowDown");
    await eventually(() => ola.moves(), [move]);
    await eventually(() => focused(ola), "Games in this file");
  }
});

test("the focus stays with its table as others come and go, and never slips to another", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  const links = [];
  for (const game of [/^Draughts/, /^Xiangqi/, /^Junqi/]) {
    await ola.press(game);
    await ola.unfold("More options");
    await ola.find("checkbox", /^List the table/).check();
    await createInvite(ola, { side: "Random" });
    links.push(ola.page.url());
    await ola.follow("Boardhall");
  }
  const tab = await newTab(ola, links[0]);
  const wei = await Visitor.arrive(t, hall.url);
  const rows = wei.page.locator("li", { hasText: "Join" });
  await rows.filter({ hasText: "Xiangqi" }).getByRole("button").focus();
  await tab.press("Cancel");
  await eventually(() => rows.count(), 2);
  assert.match(await wei.page.locator("li:focus-within").textContent(), /Xiangqi/);
  await tab.page.goto(links[1]);
  await tab.press("Cancel");
  await eventually(() => rows.count(), 1);
  assert.equal(await focused(wei), "list");
});
