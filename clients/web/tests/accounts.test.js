// Nobody loses their account, or what they had as a guest.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { Hall } from "./support/hall.js";
import { becomeHost, comeIn, isCalled, makeLobby, sanction, setPassword, signIn } from "./support/keepers.js";
import { test } from "./support/programs.js";
import { createInvite, PASSWORD, register, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

async function newInvite(host, uses) {
  const before = await host.field("Invite link").evaluateAll((fields) => fields[0]?.value);
  await host.submit({ "How many people": uses });
  await eventually(async () => (await host.field("Invite link").inputValue()) !== before, true);
  return host.field("Invite link").inputValue();
}

test("a member who was kicked returns to their account by an invite, or when let back in", async (t) => {
  const hall = await Hall.open(t, "--private");
  const [host, invite] = await becomeHost(t, hall);
  const wei = await comeIn(t, invite, "Wei");
  await setPassword(wei);
  await sanction(host, "Wei", "Kick", { confirmed: true });
  await wei.sees("This hall is private");
  await host.sees("Put out");
  await audit(host, "host-put-out");
  await sanction(host, "Wei", "Let back in");
  await isCalled(wei, "Wei");

  await sanction(host, "Wei", "Kick", { confirmed: true });
  await wei.sees("This hall is private");
  const laptop = await Visitor.arrive(t, hall.url);
  await signIn(laptop, "Wei");
  await laptop.sees("Your password is right, but you were put out");
  await audit(laptop, "door-put-out");

  // Typing one's own name must not spend the only use.
  await laptop.page.goto(await newInvite(host, "1"));
  await laptop.submit({ "Your name": "wei" });
  await laptop.sees("If it is yours, sign in below.");
  await audit(laptop, "invite-name-taken");
  await laptop.submit({ Password: PASSWORD });
  await laptop.sees("Pull up a chair");
  await isCalled(laptop, "Wei");
});

test("a member who was put out signs in with the hall's password", async (t) => {
  const hall = await Hall.open(t, "--password", "open sesame");
  const [host, invite] = await becomeHost(t, hall);
  await setPassword(await comeIn(t, invite, "Wei"));
  await sanction(host, "Wei", "Kick", { confirmed: true });
  await host.sees("Put out");
  const laptop = await Visitor.arrive(t, hall.url);
  await signIn(laptop, "Wei");
  await laptop.sees("you were put out");
  await laptop.page.locator("details").getByLabel("Hall password").fill("open sesame");
  await laptop.press("Sign in");
  await isCalled(laptop, "Wei");
});

test("a match's link offers a sign-in, and a guest is asked before leaving anything behind", async (t) => {
  const hall = await Hall.open(t);
  const kim = await register(t, hall.url, "Kim");
  const [guest] = await becomeHost(t, hall);
  await guest.follow("Play");
  await makeLobby(guest, "Tuesday club");
  await guest.press(/^Xiangqi/);
  await createInvite(guest, { side: "Red" });
  await register(t, hall.url, "Wei");
  await kim.follow("Play");
  await kim.press(/^Draughts/);
  const link = await createInvite(kim, { side: "White" });

  await guest.page.goto(link);
  await signIn(guest, "Wei");
  await eventually(
    () => guest.texts("dialog .warning li"),
    ["Unfinished matches: 1", "The host’s role", "Lobbies: Tuesday club"],
  );
  await audit(guest, "leave-guest");
  const wayBack = await guest.field("Your private link").inputValue();
  await guest.press("Close");
  await isCalled(guest, "Ola");
  await guest.press("Sign in");
  await guest.press("Leave the guest behind");
  await isCalled(guest, "Wei");
  await guest.press("Join");
  await kim.find("link", "Wei").waitFor();

  await guest.page.goto(wayBack);
  await guest.press("Continue");
  await guest.find("link", "Host").waitFor();
  await guest.find("link", /^Free seat/).waitFor();
});

test("a guest outlasts wiped storage, is advised an account, and can be recovered by the host", async (t) => {
  const hall = await Hall.open(t);
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", { choices: ["3 days a move"] });
  await ola.play("a1");
  await ola.sees("An account keeps it safe");
  await audit(ola, "guest-advice");
  await ola.press("Not now");
  await ola.page.reload();
  await eventually(() => ola.moves(), ["a1"]);
  await ola.seesNo("An account keeps it safe");

  const wipe = async () => {
    await wei.page.evaluate(() => localStorage.clear());
    await wei.page.goto(hall.url);
  };
  await eventually(async () => (await wei.context.cookies()).map(({ httpOnly }) => httpOnly), [true]);
  await wipe();
  await wei.find("link", /^Ola.*Your turn/).waitFor();
  await wei.sees("An account keeps it safe");

  await wei.context.clearCookies();
  await wipe();
  await wei.find("link", /^Account: Guest/).waitFor();
  await ola.page.goto(await hall.hostLink);
  await ola.press("Become the host");
  await sanction(ola, "Wei", "Recover", { confirmed: true });
  const password = await ola.field("Password").inputValue();
  await wei.follow(/^Account/);
  await wei.submit({ Name: "Wei", Password: password });
  await isCalled(wei, "Wei");
  await wei.follow("Boardhall");
  await wei.find("link", /^Ola.*Your turn/).waitFor();

  await wei.follow(/^Account/);
  await wei.press("Sign out");
  await wei.find("link", /^Account: Guest/).waitFor();
  await wipe();
  await wei.find("link", /^Account: Guest/).waitFor();
});

test("a registration, a rename and a lifted ban reach the pages that are open", async (t) => {
  const hall = await Hall.open(t);
  const [host, invite] = await becomeHost(t, hall);
  const wei = await comeIn(t, invite, "Wei");
  await wei.follow(/^Account/);
  await wei.press("Show my link");
  const laptop = await Visitor.arrive(t, await wei.field("Your private link").inputValue());
  await wei.press("Close");
  await laptop.press("Continue");
  await laptop.sees("Pull up a chair");
  await laptop.follow(/^Account/);
  await setPassword(wei);
  await laptop.find("heading", "Change password").waitFor();
  await wei.submit({ "Your name": "Wei Li" });
  await isCalled(laptop, "Wei Li");
  assert.equal(await laptop.field("Your name").inputValue(), "Wei Li");
  await laptop.submit({
    "Current password": PASSWORD,
    "New password (8 characters or more)": "another horse",
  });
  await laptop.sees("The password is changed");

  await sanction(host, "Wei Li", "Ban", { confirmed: true });
  await laptop.sees("You are banned here.");
  await audit(laptop, "banned");
  await sanction(host, "Wei Li", "Lift the ban");
  await isCalled(laptop, "Wei Li");
});

test("a spectator who is kicked from a lobby is told, and watches on when let back in", async (t) => {
  const hall = await Hall.open(t);
  const ola = await Visitor.arrive(t, hall.url);
  const lobby = await makeLobby(ola, "Tuesday club", "open sesame");
  await ola.press(/^Xiangqi/);
  await ola.choose("Computer");
  await ola.press("Play");
  await ola.page.waitForURL(/\/m\//);
  const wei = await Visitor.arrive(t, lobby, { phone: true });
  await wei.submit({ "Lobby password": "open sesame" });
  await wei.follow("Watch");
  await wei.point("e0").waitFor();
  const name = (await wei.texts(".me .name")).join();
  await ola.page.goto(lobby);
  await ola.press("Manage");
  await sanction(ola, name, "Kick", { confirmed: true });
  await wei.sees("This is for the members of a private lobby.");
  await sanction(ola, name, "Let back in");
  await wei.point("e0").waitFor();
});

test("the only host is warned before deleting themselves", async (t) => {
  const hall = await Hall.open(t);
  const [host] = await becomeHost(t, hall);
  await host.follow(/^Account/);
  await host.press("Delete my data");
  await host.sees("You are this hall’s only host.");
  await audit(host, "only-host");
  await host.press("Delete my data");
  await host.find("checkbox", "Leave the hall without a host").check();
  await host.press("Delete my data");
  await host.find("link", /^Account: Guest/).waitFor();
});
