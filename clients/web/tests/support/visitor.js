// A person with a browser of their own. They touch only what the page shows.
import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PROGRAMS } from "./programs.js";

const PATIENCE_MS = 30_000;
export const SIZES = { desktop: { width: 1366, height: 768 }, phone: { width: 360, height: 740 } };

/**
 * Chromium draws its own toolbar with a second page for each visitor, which costs more than the visit.
 * This flag replaces Playwright's, so the second line repeats what the tests need of that.
 */
const UNWANTED_FEATURES = [
  "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton",
  "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
];

let launched;
after(async () => (await launched)?.close());

function sharedChromium() {
  launched ??= chromium.launch({
    executablePath: PROGRAMS.chromium,
    args: [`--disable-features=${UNWANTED_FEATURES}`],
  });
  return launched;
}

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
    await sleep(40);
  }
}

/** What a page asks by itself may be on its way just as its player is put out, or the server stopped. */
const OVERTAKEN =
  /Failed to load resource: (.*status of 40[13]|net::ERR_(CONNECTION|EMPTY)).*api\/(referee|puzzles\/daily)\)$/;

export class Visitor {
  #tolerated = [OVERTAKEN];

  /** Any console error, or request to another host, fails the test. */
  static async arrive(t, url, { phone = false, prepare, browser = sharedChromium(), ...settings } = {}) {
    const context = await (await browser).newContext({
      locale: "en-GB",
      viewport: phone ? SIZES.phone : SIZES.desktop,
      hasTouch: phone,
      isMobile: phone,
      ...settings,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor();
    const page = await context.newPage();
    Object.assign(visitor, { context, page, phone });

    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`a script opened a dialog: ${dialog.message()}`));
    page.on("console", (line) => {
      const text = `${line.text()} (${line.location().url})`;
      if (line.type() === "error" && !visitor.#tolerated.some((pattern) => pattern.test(text)))
        faults.push(text);
    });
    page.on("request", (request) => {
      const foreign = request.url().startsWith("http") && new URL(request.url()).host !== new URL(url).host;
      if (foreign) faults.push(`a request to ${request.url()}`);
    });
    // A failing hook would keep the later ones from running, so the last one reports.
    t.after(() => context.close());
    t.after(() => t.after(() => assert.deepEqual(faults, [])));
    await prepare?.(visitor);
    await page.goto(url);
    return visitor;
  }

  /** For the lines that Chromium itself logs when a request is refused or a socket cannot open. */
  tolerate(pattern) {
    this.#tolerated.push(pattern);
  }

  /** An open dialog makes the rest of the page inert. */
  get #front() {
    return this.page.locator("dialog[open], body:not(:has(dialog[open]))");
  }

  find(role, name) {
    return this.#front.getByRole(role, { name, exact: typeof name === "string" });
  }

  hit(locator) {
    return this.phone ? locator.tap() : locator.click();
  }

  press(name) {
    return this.hit(this.find("button", name).first());
  }

  follow(name) {
    return this.hit(this.find("link", name).first());
  }

  choose(name) {
    return this.hit(this.find("radio", name));
  }

  unfold(summary) {
    return this.hit(this.#front.locator("summary", { hasText: summary }));
  }

  field(label) {
    return this.#front.getByLabel(label, { exact: true }).and(this.page.locator("input, select, textarea"));
  }

  /** Fills the form that has the last of the fields, and sends it with Enter. */
  async submit(fields) {
    const entries = Object.entries(fields);
    const [last] = entries.at(-1);
    const form = this.field(last).locator("xpath=ancestor::form");
    for (const [label, text] of entries) await form.getByLabel(label, { exact: true }).first().fill(text);
    await this.field(last).press("Enter");
  }

  openFile(name, buffer) {
    const file = { name, mimeType: "application/octet-stream", buffer };
    return this.page.locator("input[type=file]").setInputFiles(file);
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  seesNo(text) {
    return eventually(() => this.page.getByText(text).filter({ visible: true }).count(), 0);
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  point(name) {
    return this.page.locator(`[data-point="${name}"]`);
  }

  /** What a screen reader says of a point. */
  hears(point, expected) {
    return eventually(() => this.point(point).getAttribute("aria-label"), expected);
  }

  async pointsThatAre(words) {
    const cells = this.page.locator(`[data-point][aria-label*="${words}"]`);
    return (await cells.evaluateAll((all) => all.map((cell) => cell.dataset.point))).sort();
  }

  centre(point) {
    return this.point(point).evaluate((cell) => {
      cell.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = cell.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  async pick(...points) {
    for (const point of points) {
      const { x, y } = await this.centre(point);
      await (this.phone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  async drag(from, to) {
    await this.centre(to);
    const [start, end] = [await this.centre(from), await this.centre(to)];
    if (!this.phone) {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y, { steps: 3 });
      return this.page.mouse.up();
    }
    const device = await this.context.newCDPSession(this.page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    await touch("touchMove", { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
    await touch("touchMove", end);
    await touch("touchEnd");
  }

  moves() {
    return this.texts(".moves button");
  }

  /** Makes a move by picking its points, confirms it if asked, and waits for it in the move list. */
  async play(move, how = (points) => this.pick(...points)) {
    await this.page.locator(".seat.near.to-move").waitFor();
    const before = (await this.moves()).length;
    await how(move.match(/[a-j]\d+|\d+/g));
    const listed = this.page.locator(".moves button").nth(before);
    const confirm = this.find("button", "Confirm");
    await listed.or(confirm).first().waitFor({ state: "attached" });
    if (await confirm.count()) await this.hit(confirm);
    await listed.waitFor({ state: "attached" });
  }
}
