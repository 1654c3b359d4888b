import "../core/armies.js";
import { matchInSight, reportSight } from "../core/attention.js";
import { awaitsMe, myMatches } from "../core/matches.js";
import { route } from "../core/router.js";
import { on } from "../core/socket.js";
import { onChange, store } from "../core/store.js";
import { language, t } from "../core/text.js";
import { briefWorker, ifPushing } from "../core/worker.js";
import { loadPage, PAGES } from "../pages/index.js";
import { useEffect, useErrorBoundary, useRef } from "../vendor/hooks.js";
import { Fragment, h } from "../vendor/preact.js";
import { button, spinner } from "./controls.js";
import { closeDialog } from "./dialog.js";
import { keepFocus } from "./focus.js";
import { Header } from "./header.js";
import { useInterval, useLoaded, useRedraw } from "./hooks.js";
import { Notices } from "./notices.js";
import { PromptStack } from "./prompts.js";
import { div, h1, link, p } from "./tags.js";
import { guardTaps } from "./taps.js";

/** After this long, a page that is still on its way offers a way out. */
const SLOW_AFTER_MS = 8000;

function pageName() {
  const { page, id } = route();
  const entry = Object.hasOwn(PAGES, page) ? PAGES[page] : undefined;
  const fits = page
    ? entry && !entry.standsIn && (entry.mayHaveId || Boolean(entry.hasId) === Boolean(id))
    : !id;
  if (!fits) return "missing";
  const hasSecret = location.hash.length > 1;
  if (hasSecret && page === "account") return "carry";
  if (hasSecret && ["host", "invite"].includes(page)) return "invite";
  const name = page && page !== "invite" ? page : "l";
  const passesDoor = ["j", "rules"].includes(name) || (name === "t" && hasSecret);
  return store.door && !passesDoor ? "door" : name;
}

/** Fetches the first page while the socket opens. If that fails, the page says so. */
export const prefetchPage = () => loadPage(pageName()).catch(() => {});

/** A browser does not fetch a module again that has once failed, so only a reload helps. */
const reload = () => location.reload();

/** @param {{failed: boolean}} props */
function WayOut({ failed }) {
  useEffect(() => (failed && store.connection ? on("ready", reload) : undefined), [failed]);
  return h(
    "div",
    { class: "card narrow centred", role: "alert" },
    h1("", t(failed ? "pageFailed" : "pageSlow")),
    p("", t("checkConnection")),
    div("buttons", button(t("reload"), reload, { kind: "primary" }), link("button", "./", t("toHall"))),
  );
}

/** @param {{name: string, id: string}} props */
function Page({ name, id }) {
  const { value, failure } = useLoaded(() => loadPage(name), [name]);
  const [crash] = useErrorBoundary((error) => console.error(error));
  const [waits, wait] = useRedraw();
  useInterval(wait, value || waits ? null : SLOW_AFTER_MS);
  const failed = Boolean(failure || crash);
  if (failed || (!value && waits)) return h(WayOut, { failed });
  const known = store.door || (store.me && store.connection > 0);
  return value && known ? h(value.default, { id }) : spinner();
}

export function Shell() {
  const [, redraw] = useRedraw();
  onChange(redraw);
  const name = pageName();
  const { id } = route();
  const key = `${name}/${id}`;

  useEffect(() => {
    guardTaps();
    keepFocus();
  }, []);

  useEffect(reportSight);
  useEffect(() => {
    briefWorker();
  }, [language()]);

  // A notification has done its job once its match is in sight.
  const seen = matchInSight();
  useEffect(() => {
    if (seen) ifPushing((device) => device.clear(seen));
  }, [seen]);

  // A dialog that was opened inside the hall has nothing to act on outside it.
  const shutOut = Boolean(store.door);
  useEffect(() => {
    if (shutOut) closeDialog();
  }, [shutOut]);

  const title = [myMatches().some(awaitsMe) && `● ${t("yourTurn")}`, store.title, "Boardhall"];
  document.title = title.filter(Boolean).join(" – ");

  // A screen reader should start each new page at its top.
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const firstKey = useRef(key);
  useEffect(() => {
    if (key !== firstKey.current) main.current?.focus({ preventScroll: true });
    firstKey.current = "";
  }, [key]);

  return h(
    Fragment,
    null,
    h(Header, null),
    h("main", { ref: main, tabIndex: -1 }, h(Page, { name, id, key })),
    h(Notices, null),
    h(PromptStack, null),
    store.dialog?.(),
  );
}
