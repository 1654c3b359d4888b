// A visitor's line to the hall, which a test can slow down or break, and what their screen shows.
import { eventually } from "./visitor.js";

export const SMALLEST = { phone: true, viewport: { width: 360, height: 553 } };
export const NO_SERVER = /WebSocket connection to .* failed/;

/** Between `hold` and `release`, nothing that the page sends arrives. Then it does, in order. */
export function slowLine() {
  let held = null;
  const pass = (deliver) => (held ? held.push(deliver) : deliver());
  return {
    hold() {
      held = [];
    },
    async release() {
      for (const deliver of held) await deliver();
      held = null;
    },
    async prepare({ page }) {
      await page.route(/\/api\//, (route) => pass(() => route.continue()));
      await page.routeWebSocket(/\/ws$/, (socket) => {
        const server = socket.connectToServer();
        socket.onMessage((frame) => pass(() => server.send(frame)));
      });
    },
  };
}

/** Runs in the page. Names the parts that leave the window, and each pair of them that overlaps. */
function clashes(parts) {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const name = (index) => `${parts[index].getAttribute("class")}: ${parts[index].textContent.slice(0, 30)}`;
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return boxes.flatMap((box, index) => [
    ...(box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth
      ? [name(index)]
      : []),
    ...boxes.flatMap((other, second) =>
      second > index && overlap(box, other) ? [[name(index), name(second)]] : [],
    ),
  ]);
}

export const allInSight = ({ page }, selector) =>
  eventually(() => page.locator(selector).evaluateAll(clashes), []);

/** A control's words, a point's name, or the class or tag of anything else. */
export const focusOf = ({ page }) =>
  page.evaluate(() => {
    const { dataset, className, tagName, textContent } = document.activeElement;
    return dataset.point ? "board" : tagName === "BUTTON" ? textContent : className || tagName;
  });
