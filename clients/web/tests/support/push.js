// A push service on loopback, and a browser that subscribes there in place of its maker's.
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { atTheVeryEnd } from "./hall.js";
import { eventually } from "./visitor.js";

/** RFC 8291. */
function decrypt(body, { pair, auth }) {
  const end = 21 + body[20];
  const [salt, sender] = [body.subarray(0, 16), body.subarray(21, end)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), pair.getPublicKey(), sender]);
  const secret = hkdfSync("sha256", pair.computeSecret(sender), auth, info, 32);
  const derive = (name, length) =>
    Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${name}\0`, length));
  const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
  cipher.setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([cipher.update(body.subarray(end, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

export async function pushService(t) {
  const subscriptions = [];
  const server = createServer(async (request, response) => {
    const subscription = subscriptions[request.url.slice(1)];
    subscription.pushes.push(decrypt(await buffer(request), subscription));
    response.writeHead(201).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  atTheVeryEnd(t, () => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  function subscribe(serverKey) {
    const [pair, auth] = [createECDH("prime256v1"), randomBytes(16)];
    const keys = { p256dh: pair.generateKeys("base64url"), auth: auth.toString("base64url") };
    const json = { endpoint: `${origin}/${subscriptions.length}`, expirationTime: null, keys };
    subscriptions.push({ pair, auth, json, serverKey, pushes: [] });
    return subscriptions.at(-1);
  }
  return { flags: ["--push-hosts", origin], subscribe };
}

/** Runs in the page. */
function replacePushManager() {
  if (!window.PushManager) return;
  const wrap = (held) =>
    held && {
      endpoint: held.json.endpoint,
      options: { applicationServerKey: new Uint8Array(held.serverKey).buffer },
      toJSON: () => held.json,
      unsubscribe: () => standIn("unsubscribe"),
    };
  PushManager.prototype.getSubscription = async () => wrap(await standIn("get"));
  PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
    wrap(await standIn("subscribe", [...applicationServerKey]));
}

/** One browser's side. Give its `prepare` to a visitor. */
export function pushDevice(service) {
  let context;
  const worker = async () => context.serviceWorkers().at(-1) ?? (await context.waitForEvent("serviceworker"));
  const device = {
    subscription: null,
    worker,

    async prepare(visitor) {
      ({ context } = visitor);
      await context.grantPermissions(["notifications"]);
      await context.exposeFunction("standIn", (action, serverKey) => {
        if (action === "subscribe") device.subscription = service.subscribe(serverKey);
        if (action === "unsubscribe") device.subscription = null;
        const held = device.subscription;
        return held && { json: held.json, serverKey: held.serverKey };
      });
      await context.addInitScript(replacePushManager);
    },

    /** Hands a text to the real service worker, as the browser does with a push. */
    async deliver(data) {
      // Chromium forgets a notification if they are listed while it is being put up, so this waits for that.
      await (await worker()).evaluate(() => {
        const { showNotification } = ServiceWorkerRegistration.prototype;
        self.shown = new Promise((done) => {
          registration.showNotification = (...given) =>
            showNotification.apply(registration, given).finally(done);
        });
      });
      const session = await context.newCDPSession(context.pages()[0]);
      const listed = new Promise((found) =>
        session.on(
          "ServiceWorker.workerRegistrationUpdated",
          ({ registrations: [one] }) => one && found(one),
        ),
      );
      await session.send("ServiceWorker.enable");
      const { registrationId, scopeURL } = await listed;
      const { origin } = new URL(scopeURL);
      await session.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
      await (await worker()).evaluate(() => self.shown);
    },

    /** Waits for the oldest push that has not been delivered, delivers it and gives its kind. */
    async receive() {
      await eventually(() => device.subscription?.pushes.length > 0, true);
      const data = device.subscription.pushes.shift();
      await device.deliver(data);
      return JSON.parse(data).kind;
    },

    shows: (...expected) =>
      eventually(
        async () =>
          (await worker()).evaluate(async () =>
            (await registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`).sort(),
          ),
        expected,
      ),

    /** No test can tap outside the browser, so the worker gets the event, and may open no window itself. */
    tap: async () =>
      (await worker()).evaluate(async () => {
        const done = [];
        clients.openWindow = async (url) => done.push(`open ${url}`);
        WindowClient.prototype.focus = async () => done.push("focus");
        const [notification] = await registration.getNotifications();
        const event = new NotificationEvent("notificationclick", { notification });
        await new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
        return done;
      }),
  };
  return device;
}
