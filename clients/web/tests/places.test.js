// Lobbies, invites and profiles do what they say.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { becomeHost, comeIn, makeLobby, memberRow, sanction } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { createInvite, playOut, resign, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

const MEMBERS_ONLY = "This is for the members of a private lobby.";

async function named(t, url, name, settings) {
  const visitor = await Visitor.arrive(t, `${url}account`, settings);
  await visitor.submit({ "Your name": name });
  await visitor.find("link", `Account: ${name}`).waitFor();
  await visitor.follow("Boardhall");
  return visitor;
}

async function enterLobby(visitor, lobby, password) {
  await visitor.page.goto(lobby);
  await visitor.submit({ "Lobby password": password });
  await visitor.sees("Open tables");
}

test("a challenge or an unlisted table that is begun in a locked lobby belongs to it", async (t) => {
  const hall = await Hall.open(t);
  const ola = await named(t, hall.url, "Ola");
  const wei = await named(t, hall.url, "Wei", { phone: true });
  const kim = await named(t, hall.url, "Kim");
  const lobby = await makeLobby(ola, "Tuesday club", "open sesame");
  await enterLobby(wei, lobby, "open sesame");
  async function unlist() {
    await ola.unfold("More options");
    await ola.find("checkbox", /^List the/).uncheck();
  }

  for (const listed of [true, false]) {
    await ola.page.goto(lobby);
    await ola.follow("Wei");
    await ola.press("Challenge");
    await eventually(() => ola.find("radio", "Tuesday club").isChecked(), true);
    await (listed ? audit(ola, "challenge-in-lobby") : unlist());
    await ola.press("Challenge");
    await wei.press("Accept");
    await wei.page.waitForURL(/\/m\//);
    await kim.page.goto(wei.page.url());
    await kim.sees(MEMBERS_ONLY);
    await wei.page.goto(lobby);
    await eventually(() => wei.find("link", "Watch").count(), 1);
  }

  await ola.page.goto(lobby);
  await ola.press(/^Xiangqi/);
  await unlist();
  const link = await createInvite(ola, { side: "Red" });
  await kim.page.goto(ola.page.url());
  await kim.sees(MEMBERS_ONLY);
  await wei.sees("Nobody is waiting.");
  await kim.page.goto(link);
  await kim.press("Join");
  await playOut([ola, kim], "h2e2 h9g7");
  await kim.page.goto(lobby);
  await kim.sees("This lobby is private");
});

test("a lobby's invite and door say what they open", async (t) => {
  const hall = await Hall.open(t, "--private");
  const [host, invite] = await becomeHost(t, hall);
  const wei = await comeIn(t, invite, "Wei");
  await wei.press("New lobby");
  await wei.sees("The hall’s host can always come in");
  await audit(wei, "new-lobby");
  await wei.press("Close");
  const lobby = await makeLobby(wei, "Tuesday club");
  await wei.press("Manage");
  await wei.find("checkbox", "Keep strangers out").check();
  await wei.press("Save");
  await wei.sees("Only those who have an invite.");
  await wei.sees("Your links open this lobby, but not the private hall");
  await wei.press("New invite link");
  const link = await wei.field("Invite link").inputValue();
  await audit(wei, "manage-lobby");

  const kim = await Visitor.arrive(t, link);
  await kim.submit({ "Your name": "Kim" });
  await kim.sees("This link opens a lobby, but not the private hall");
  await kim.page.goto(invite);
  await kim.press("Come in");
  await kim.sees("Pull up a chair");
  await kim.page.goto(lobby);
  await kim.sees("Ask its owner for an invite link.");
  assert.equal(await kim.field("Lobby password").count(), 0);
  await audit(kim, "lobby-by-invite");
  await kim.page.goto(link);
  await kim.press("Come in");
  await eventually(() => kim.texts("main h1"), ["Tuesday club"]);

  await host.page.goto(lobby);
  await host.press("Manage");
  await host.press("New invite link");
  const stranger = await Visitor.arrive(t, await host.field("Invite link").inputValue());
  await stranger.press("Come in");
  await eventually(() => stranger.texts("main h1"), ["Tuesday club"]);
});

test("a kick offers to close the ways back, and a moderator's pardon opens the page", async (t) => {
  const hall = await Hall.open(t);
  const ola = await named(t, hall.url, "Ola");
  const lobby = await makeLobby(ola, "Tuesday club", "open sesame");
  await ola.press("Manage");
  await ola.submit({ "For whom (optional)": "Neighbours" });
  const link = await ola.field("Invite link").inputValue();
  const wei = await Visitor.arrive(t, link, { phone: true });
  await wei.submit({ "Your name": "Wei" });
  await sanction(ola, "Wei", "Kick");
  await ola.sees("The present password, or any invite link that still works, lets them back in.");
  assert.ok(await ola.find("checkbox", "Also revoke the link that they came by (Neighbours)").isChecked());
  await audit(ola, "kick");
  await ola.submit({ "New door password (optional)": "open barley" });
  await wei.sees("You are no longer in this lobby.");
  await wei.page.goto(link);
  await wei.press("Come in");
  await wei.sees("This invite is unknown, used up or revoked.");
  await wei.page.goto(lobby);
  await wei.submit({ "Lobby password": "open sesame" });
  await wei.sees("Wrong password.");
  await sanction(ola, "Wei", "Let back in");
  await eventually(() => wei.texts("main h1"), ["Tuesday club"]);

  await sanction(ola, "Wei", "Ban", { confirmed: true });
  await memberRow(ola, "Wei").getByText("Banned").waitFor();
  await wei.page.goto(lobby);
  await wei.sees("You are banned here.");
  await sanction(ola, "Wei", "Lift the ban");
  await eventually(() => wei.texts("main h1"), ["Tuesday club"]);
});

test("a lobby is renamed, left and deleted, and the lists follow", async (t) => {
  const hall = await Hall.open(t);
  const ola = await named(t, hall.url, "Ola");
  const wei = await named(t, hall.url, "Wei", { phone: true });
  const lobby = await makeLobby(ola, "Tuesday club");
  await wei.follow("Tuesday club");
  await wei.find("button", "Leave the lobby").waitFor();
  await audit(wei, "lobby");
  await ola.press("Manage");
  await ola.submit({ "New door password (optional)": "open sesame" });
  await ola.sees("Those who have the password or an invite.");
  await ola.submit({ "Lobby name": "Friday club" });
  for (const visitor of [ola, wei]) await eventually(() => visitor.texts("main h1"), ["Friday club"]);

  await wei.press("Leave the lobby");
  await wei.sees("need its password or an invite to come back");
  await wei.press("Leave the lobby");
  await wei.sees("A lobby is a room");
  await wei.seesNo("no longer in this lobby");
  await enterLobby(wei, lobby, "open sesame");

  await ola.press("Delete the lobby");
  await ola.sees("will be gone for good");
  await ola.press("Delete the lobby");
  await wei.sees("The lobby has been deleted.");
  for (const visitor of [ola, wei]) await visitor.sees("A lobby is a room");
});

test("profiles and the host's page tell waiting, playing and hidden matches apart", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris");
  await playOut([ola, wei], "a1 d1");
  await resign(wei);
  await ola.page.goto(hall.url);
  await ola.press(/^Xiangqi/);
  await createInvite(ola, { side: "Red" });
  await ola.page.goto(`${hall.url}p/Ola`);
  await eventually(() => ola.texts(".my-match .state"), ["Waiting for an opponent", "Won"]);

  const kim = await Visitor.arrive(t, `${hall.url}p/Ola`);
  await kim.sees("No matches that you can see.");
  await audit(kim, "profile-hidden");
  await kim.page.goto(await hall.hostLink);
  await kim.press("Become the host");
  await kim.sees("Nothing to watch just now.");
  await kim.page.locator("section", { hasText: "Waiting for an opponent" }).getByText("Ola").waitFor();
});

test("a link pasted at the door asks a name and takes the seat, and a spent one says what became of it", async (t) => {
  const hall = await Hall.open(t, "--private");
  const [ola] = await becomeHost(t, hall);
  async function invite() {
    await ola.follow("Boardhall");
    await ola.press(/^Xiangqi/);
    return createInvite(ola, { side: "Red" });
  }
  const played = await invite();
  const wei = await Visitor.arrive(t, hall.url, { phone: true });
  await wei.unfold("I have an invite");
  await wei.submit({ "Invite link": ` ${played}/?from=chat` });
  await wei.submit({ "Your name": "Wei" });
  await playOut([ola, wei], "h2e2 h9g7");
  await ola.find("link", "Wei").waitFor();
  await resign(wei);

  await wei.page.goto(await invite());
  await wei.sees("Ola invites you to play");
  await ola.press("Cancel");
  await wei.sees("This invite is no longer open");
  assert.equal(await wei.find("link", "Watch").count(), 0);
  await audit(wei, "invite-cancelled");
  await wei.page.goto(played);
  await wei.follow("See the match");
  await eventually(async () => (await wei.moves()).length, 2);
});
