// Hosts, lobbies and a faulty line, for the tests of accounts and places.
import { PASSWORD } from "./scenes.js";
import { eventually, Visitor } from "./visitor.js";

export const memberRow = (moderator, name) =>
  moderator.page.locator("li", { hasText: name }).filter({ hasText: /Ban|ban/ });

export async function sanction(moderator, name, action, { confirmed = false } = {}) {
  await memberRow(moderator, name).getByRole("button", { name: action, exact: true }).click();
  if (!confirmed) return;
  await moderator.page.locator("dialog[open]").waitFor();
  await moderator.press(action);
}

/** Ola, who has no password yet, and the hall's first invite. */
export async function becomeHost(t, hall) {
  const host = await Visitor.arrive(t, await hall.hostLink);
  await host.submit({ "Your name": "Ola" });
  return [host, await host.field("Invite link").inputValue()];
}

export async function comeIn(t, link, name) {
  const guest = await Visitor.arrive(t, link, { phone: true });
  await guest.submit({ "Your name": name });
  await guest.sees("Pull up a chair");
  return guest;
}

export async function setPassword(guest) {
  await guest.follow(/^Account/);
  await guest.submit({ "New password (8 characters or more)": PASSWORD });
  await guest.sees("Your account is ready.");
}

export async function signIn(visitor, name, password = PASSWORD) {
  await visitor.unfold("I have an account");
  await visitor.submit({ Name: name, Password: password });
}

export const isCalled = (visitor, name) => visitor.find("link", `Account: ${name}`).waitFor();

/** Gives the lobby's address. */
export async function makeLobby(owner, name, password = "") {
  await owner.press("New lobby");
  await owner.submit({ "Lobby name": name, "Password (optional)": password });
  await eventually(() => owner.texts("h1"), [name]);
  return owner.page.url();
}

/** A line that loses the frames that `loses` picks, and that `cut` breaks for the page until `mend`. */
export function faultyLine() {
  const sockets = [];
  let isCut = false;
  const line = {
    loses: () => false,
    cut() {
      isCut = true;
      return Promise.all(sockets.splice(0).map((socket) => socket.close()));
    },
    mend() {
      isCut = false;
      line.loses = () => false;
    },
    prepare: ({ page }) =>
      page.routeWebSocket(/\/ws$/, (socket) => {
        if (isCut) return socket.close();
        const server = socket.connectToServer();
        sockets.push(socket);
        socket.onMessage((frame) => line.loses(JSON.parse(frame)) || server.send(frame));
        server.onMessage((frame) => line.loses(JSON.parse(frame)) || socket.send(frame));
      }),
  };
  return line;
}

/** Another tab of the same browser. */
export async function newTab(visitor, url) {
  const page = await visitor.context.newPage();
  await page.goto(url);
  return Object.assign(new Visitor(), { context: visitor.context, page, phone: visitor.phone });
}
