// Accounts, ratings, private halls and moderation.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Hall } from "./support/hall.js";
import { comeIn, sanction } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { PASSWORD, playOut, register, resign, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

test("a guest carries a seat to another device, and keeps it as an account", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  await ola.play("a1");
  await wei.follow(/^Account/);
  await wei.press("Show my link");
  const laptop = await Visitor.arrive(t, await wei.field("Your private link").inputValue());
  await laptop.press("Continue");
  await laptop.follow(/Ola.*Your turn/);
  assert.ok(!laptop.page.url().includes("#"));
  await laptop.play("d1");

  await wei.press("Close");
  await wei.submit({ "New password (8 characters or more)": "short" });
  await wei.sees("A password needs at least 8 characters.");
  await wei.submit({ "New password (8 characters or more)": PASSWORD });
  await wei.sees("Your account is ready.");
  await wei.submit({ "Bot’s name": "Wei’s bot" });
  assert.ok((await wei.field("Bot token").inputValue()).length >= 20);
  await wei.press("Close");
  await wei.press("Revoke");
  await wei.sees("its token will stop working");
  await wei.press("Revoke");
  await wei.seesNo("Wei’s bot");

  await wei.submit({ "Current password": "a guess", "New password (8 characters or more)": "another horse" });
  await wei.sees("Wrong password.");
  await wei.submit({ "Current password": PASSWORD, "New password (8 characters or more)": "another horse" });
  await laptop.sees("You were signed out.");
  await laptop.follow(/^Account: (?!Wei)/);
  await laptop.submit({ Name: "wei", Password: PASSWORD });
  await laptop.sees("Wrong name or password.");
  await laptop.submit({ Name: "wei", Password: "another horse" });
  await eventually(() => laptop.texts("main h1"), ["Wei"]);
  const [file] = await Promise.all([laptop.page.waitForEvent("download"), laptop.press("Download my data")]);
  assert.match(await readFile(await file.path(), "utf8"), /"Wei"/);

  await wei.press("Sign out");
  await wei.find("link", /^Account: (?!Wei)/).waitFor();
  await laptop.find("link", "Account: Wei").waitFor();
  async function signIn(device) {
    await device.follow(/^Account: (?!Wei)/);
    await device.submit({ Name: "Wei", Password: "another horse" });
    await eventually(() => device.texts("main h1"), ["Wei"]);
  }
  await signIn(wei);
  await wei.press("Sign out everywhere");
  for (const device of [wei, laptop]) await device.find("link", /^Account: (?!Wei)/).waitFor();
  await signIn(laptop);
  await laptop.press("Delete my data");
  await laptop.submit({ Password: "another horse" });
  await laptop.find("link", /^Account: (?!Wei)/).waitFor();
  await ola.sees("You won");
});

test("a rated challenge reaches the profile and the leaderboard, and a block stops the next until lifted", async (t) => {
  const hall = await Hall.open(t);
  const ola = await register(t, hall.url, "Ola");
  const wei = await register(t, hall.url, "Wei", { phone: true });
  async function challenge() {
    await ola.page.goto(`${hall.url}p/Wei`);
    await ola.press("Challenge");
    for (const choice of ["Draughts", "Russian", "White"]) await ola.choose(choice);
    await ola.find("checkbox", "Rated match").check();
    await ola.press("Challenge");
  }
  await challenge();
  await wei.press("Decline");
  await ola.sees("The challenge was declined.");
  await challenge();
  await wei.sees("Ola challenges you");
  await wei.press("Accept");
  await playOut([ola, wei], "a3-b4 h6-g5");
  assert.equal(await ola.find("button", "Take back").count(), 0);
  await resign(wei);
  await eventually(async () => (await ola.texts(".seat .gain")).join(), /^\+\d+$/);

  await ola.follow("Leaderboard");
  await ola.choose("Russian");
  await eventually(() => ola.texts(".standings .name"), ["Ola", "Wei"]);
  await wei.follow("Ola");
  await wei.find("img", /^Rating over time, from 1500 to 1[5-9]\d\d/).waitFor();
  await eventually(() => wei.texts(".my-match .state.win"), ["Won"]);
  await wei.press("Block");
  await wei.find("button", "Unblock").waitFor();
  await challenge();
  await ola.sees("One of you has blocked the other.");

  await wei.press("Unblock");
  await wei.press("Block");
  await wei.find("button", "Unblock").waitFor();
  await wei.follow(/^Account/);
  await wei.sees("Blocked players");
  await wei.press("Unblock");
  await wei.sees("Nobody. You can block");
  await challenge();
  await wei.sees("Ola challenges you");
});

test("the host of a private hall invites, moderates and expels", async (t) => {
  const hall = await Hall.open(t, "--private");
  const stranger = await Visitor.arrive(t, hall.url);
  await stranger.sees("Ask the host for an invite link.");
  const host = await Visitor.arrive(t, await hall.hostLink);
  await host.submit({ "Your name": "Ola" });
  const invite = await host.field("Invite link").inputValue();
  await stranger.page.goto(await hall.hostLink);
  await stranger.press("Become the host");
  await stranger.sees("This invite is unknown, used up or revoked.");

  const wei = await comeIn(t, invite, "Wei");
  await wei.submit({ Message: "something rude" });
  await host.follow("Play");
  await host.press("Remove this message");
  await wei.seesNo("something rude");
  await host.follow("Host");
  await sanction(host, "Wei", "Mute");
  await host.sees("Muted");
  await wei.submit({ Message: "again" });
  await wei.sees("A moderator has muted you.");

  await wei.follow(/^Account/);
  await wei.submit({ "New password (8 characters or more)": PASSWORD });
  await wei.sees("Your account is ready.");
  await wei.follow("Boardhall");
  await wei.press(/^Xiangqi/);
  await wei.choose("Computer");
  await wei.press("Play");
  await wei.sees("Your turn");
  await host.page.reload();
  await host.press("Abort");
  await host.sees("The match will end with no result.");
  await host.press("Abort");
  await wei.sees("A moderator called the match off.");

  await sanction(host, "Wei", "Reset password", { confirmed: true });
  const password = await host.field("Password").inputValue();
  await host.press("Close");
  await wei.sees("This hall is private");
  await wei.unfold("I have an account");
  await wei.submit({ Name: "Wei", Password: password });
  await wei.find("link", "Account: Wei").waitFor();
  await sanction(host, "Wei", "Ban", { confirmed: true });
  await wei.sees("You are banned here.");

  const kim = await comeIn(t, invite, "Kim");
  await host.press("Revoke");
  await host.find("checkbox", "Also put out those who came in by it").check();
  await host.press("Revoke");
  await kim.sees("This hall is private");
});

test("a hall's password lets a newcomer in once and for all", async (t) => {
  const hall = await Hall.open(t, "--password", "open sesame");
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.submit({ "Your name": "Wei", "Hall password": "open barley" });
  await wei.sees("Wrong password.");
  await wei.submit({ "Hall password": "open sesame" });
  await wei.sees("Pull up a chair");
  await wei.page.reload();
  await wei.find("link", "Account: Wei").waitFor();
});

test("the host closes an open hall, and then expels those who came before", async (t) => {
  const hall = await Hall.open(t);
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.sees("Pull up a chair");
  const host = await Visitor.arrive(t, await hall.hostLink);
  await host.press("Become the host");
  await host.sees("Anyone who has the address.");
  await host.submit({ "New door password (optional)": "open sesame" });
  await host.sees("Those who have the password or an invite.");
  const stranger = await Visitor.arrive(t, hall.url);
  await stranger.sees("This hall is private");
  await wei.page.reload();
  await wei.sees("Pull up a chair");

  await host.find("checkbox", "Put out everyone who was let in before").check();
  await host.press("Save");
  await host.press("Put out everyone who was let in before");
  await wei.submit({ "Hall password": "open sesame" });
  await wei.sees("Pull up a chair");
});

test("a lobby's owner lets people in by password or invite, and puts them out", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  await ola.press("New lobby");
  await ola.submit({ "Lobby name": "Tuesday club", "Password (optional)": "open sesame" });
  await eventually(() => ola.texts("main h1"), ["Tuesday club"]);
  await ola.press("Manage");
  await ola.press("New invite link");
  const wei = await Visitor.arrive(t, await ola.field("Invite link").inputValue(), { phone: true });
  await wei.submit({ "Your name": "Wei" });
  await eventually(() => wei.texts("main h1"), ["Tuesday club"]);

  const kim = await Visitor.arrive(t, ola.page.url());
  await kim.sees("This lobby is private");
  await kim.submit({ "Lobby password": "open sesame" });
  await kim.press(/^Xiangqi/);
  await kim.press("Create invite link");
  await wei.find("button", "Join").waitFor();

  await sanction(ola, "Wei", "Kick", { confirmed: true });
  await wei.sees("You are no longer in this lobby.");
  await wei.page.goto(ola.page.url());
  await wei.sees("This lobby is private");
});
