// From a real move, through a push service on loopback, to the real service worker.
import assert from "node:assert/strict";
import { audit } from "./support/audit.js";
import { gather } from "./support/crowd.js";
import { Hall } from "./support/hall.js";
import { test } from "./support/programs.js";
import { proxyTo } from "./support/proxy.js";
import { pushDevice, pushService } from "./support/push.js";
import { createInvite, register, startMatch } from "./support/scenes.js";
import { eventually, Visitor } from "./support/visitor.js";

async function withPushes(t) {
  const service = await pushService(t);
  const hall = await Hall.open(t, ...service.flags);
  return { service, hall, device: pushDevice(service) };
}

/** Waits for the server's answer to the page's next `subscribe_push`. */
function subscriptions() {
  const watcher = { taken: 0 };
  watcher.watch = ({ page }) =>
    page.on("websocket", (socket) => {
      const ids = new Set();
      socket.on(
        "framesent",
        ({ payload }) => payload.includes('"subscribe_push"') && ids.add(JSON.parse(payload).id),
      );
      socket.on("framereceived", ({ payload }) => {
        const { type, re } = JSON.parse(payload);
        if (type === "ok" && ids.has(re)) watcher.taken++;
      });
    });
  watcher.after = async (action) => {
    const before = watcher.taken;
    await action();
    await eventually(() => watcher.taken > before, true);
  };
  return watcher;
}

/** Ola, who has an account and has switched notifications on in Settings. */
async function subscriber(t, hall, device) {
  const subscribed = subscriptions();
  const prepare = (visitor) => subscribed.watch(visitor) && device.prepare(visitor);
  const ola = await register(t, hall.url, "Ola", { prepare });
  await ola.press("Settings");
  await subscribed.after(() => ola.find("checkbox", "Notify me on this device").check());
  return [ola, subscribed];
}

test("under a prefix, an invite taken, a move and a result become notifications, and a tap opens the match", async (t) => {
  const { hall, device } = await withPushes(t);
  const { url } = await proxyTo(t, hall);
  const ola = await Visitor.arrive(t, url, { phone: true, prepare: device.prepare });
  await ola.press(/^Nine men/);
  const code = await createInvite(ola, { name: "Ola", choices: ["3 days a move"], side: "Black" });
  assert.equal(device.subscription, null);
  await ola.press("Notify me when it begins");
  await ola.sees("This device will be notified.");
  const matchUrl = ola.page.url();
  await ola.page.goto("about:blank");

  const wei = await (await gather(t, hall.url))("Wei");
  const { match } = await wei("join", { code });
  assert.equal(await device.receive(), "begun");
  await device.shows("Your match has begun: Wei · Nine men’s morris");
  await wei("move", { match, move: "a1" });
  assert.equal(await device.receive(), "turn");
  await device.shows("Your turn: Wei · Nine men’s morris");
  assert.deepEqual(await device.tap(), [`open ${matchUrl}`]);
  await device.shows();

  // A move that she sees is not pushed, so the next push is the result.
  await ola.page.goto(matchUrl);
  await ola.play("d1");
  await wei("move", { match, move: "g1" });
  await ola.play("d2");
  await ola.page.goto(url);
  await ola.press("Settings");
  await ola.choose("Polski");
  await ola.press("Zamknij");
  await eventually(
    async () => (await device.worker()).evaluate(async () => (await readNote("push")).lang),
    "pl",
  );
  await wei("resign", { match });
  assert.equal(await device.receive(), "result");
  await device.shows("Wygrana: Wei · Młynek");
  assert.deepEqual(await device.tap(), ["focus"]);
  await ola.page.waitForURL(matchUrl);
});

test("a device chooses what it is told of, and looking at a match takes its notification away", async (t) => {
  const { hall, device } = await withPushes(t);
  const [ola, subscribed] = await subscriber(t, hall, device);
  await audit(ola, "notifications");
  await subscribed.after(() => ola.find("checkbox", "My turn").uncheck());
  await ola.page.goto("about:blank");

  const guest = await (await gather(t, hall.url))("Guest-77");
  const challenge = { game: "xiangqi", opponent: { player: "Ola" }, seat: "first" };
  const { match } = await guest("create", challenge);
  assert.equal(await device.receive(), "challenge");
  await device.shows("You are challenged: Guest-77 · Xiangqi");
  await ola.page.goto(`${hall.url}m/${match}`);
  await device.shows();
  await ola.press("Accept");
  await ola.point("e0").waitFor();
  await ola.page.goto("about:blank");
  await guest("move", { match, move: "h2e2" });
  await guest("abort", { match });
  assert.equal(await device.receive(), "result");
  await device.shows("Your match was called off: Guest-77 · Xiangqi");

  const low = {
    kind: "time_low",
    match,
    game: "xiangqi",
    opponent: { name: "<b>Wei" },
    left_ms: 14.4 * 3_600_000,
  };
  await device.deliver(JSON.stringify(low));
  await device.shows("Your time is running out: 14 hours left: <b>Wei · Xiangqi");
  await device.deliver(JSON.stringify({ ...low, kind: "from_a_later_release" }));
  await device.deliver("not JSON");
  await device.shows("There is news in the hall: ", "There is news in the hall: <b>Wei · Xiangqi");
});

test("a subscription is renewed when it or the server's key changes, and ends with signing out", async (t) => {
  const { service, hall, device } = await withPushes(t);
  const [ola, subscribed] = await subscriber(t, hall, device);
  const wei = await (await gather(t, hall.url))("Wei");
  async function isReached() {
    await ola.page.goto("about:blank");
    await wei("create", { game: "morris", opponent: { player: "Ola" } });
    assert.equal(await device.receive(), "challenge");
  }
  const { serverKey } = device.subscription;
  for (const held of [null, service.subscribe([4, 1, 2, 3])]) {
    device.subscription = held;
    await subscribed.after(() => ola.page.goto(hall.url));
    assert.deepEqual(device.subscription.serverKey, serverKey);
    await isReached();
  }

  // With no page open, the worker does it.
  device.subscription = service.subscribe(serverKey);
  const offered = await (await device.worker()).evaluate(async (json) => {
    let key;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
      key = applicationServerKey;
      return { toJSON: () => json };
    };
    await new Promise((waitUntil) =>
      dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })),
    );
    return key;
  }, device.subscription.json);
  assert.deepEqual([...Buffer.from(offered, "base64url")], serverKey);
  await isReached();

  await ola.page.goto(`${hall.url}account`);
  await ola.press("Sign out");
  await eventually(() => device.subscription, null);
  await device.shows();
  await ola.find("link", /^Account: Guest/).waitFor();
  await ola.press("Settings");
  assert.equal(await ola.find("checkbox", "Notify me on this device").isChecked(), false);
});

test("notifications are offered after a correspondence move, once, and a refused push service is named", async (t) => {
  const hall = await Hall.open(t);
  const device = pushDevice(await pushService(t));
  const first = { prepare: device.prepare };
  const [ola, wei] = await startMatch(t, hall.url, "Nine men’s morris", {
    choices: ["3 days a move"],
    first,
  });
  const question = "Get a notification when it is your turn?";
  await ola.sees("Your turn");
  await ola.seesNo(question);
  await ola.pick("a1");
  await ola.press("Confirm");
  await ola.sees("Only this browser holds your seat.");
  await ola.press("Not now");
  await ola.sees(question);
  // This hall knows only the browser makers' services.
  await ola.press("Notify me");
  await ola.sees(/push service/);
  await ola.press("Not now");
  await ola.page.reload();
  await ola.sees("Opponent’s turn");
  await ola.page.waitForLoadState("networkidle");
  await ola.seesNo(question);
  await wei.seesNo(question);
});

test("where there can be no notifications, the page says why", async (t) => {
  const hall = await Hall.open(t);
  const cases = [
    ["isSecureContext = false; delete Navigator.prototype.serviceWorker", /only over HTTPS/],
    [
      "delete window.PushManager; delete window.Notification; navigator.standalone = false",
      /Add to Home Screen/,
    ],
  ];
  for (const [script, reason] of cases) {
    const writable = "Object.defineProperty(window, 'isSecureContext', { value: true, writable: true });";
    const prepare = ({ page }) => page.addInitScript(writable + script);
    const visitor = await Visitor.arrive(t, hall.url, { phone: true, prepare });
    await visitor.press(/^Xiangqi/);
    await createInvite(visitor, { side: "Red" });
    await visitor.sees(reason);
    await visitor.press("Dismiss");
    await visitor.seesNo(reason);
    await visitor.press("Settings");
    await visitor.sees(reason);
  }
  const silent = await Visitor.arrive(t, (await Hall.open(t, "--push-hosts", "none")).url);
  await silent.sees("Pull up a chair");
  await silent.press("Settings");
  await silent.sees("This hall’s host has switched notifications off.");
});
