import "../core/armies.js";
import { awaitsMe, myMatches } from "../core/matches.js";
import { route } from "../core/router.js";
import { onChange, store } from "../core/store.js";
import { t } from "../core/text.js";
import { useEffect, useErrorBoundary, useRef } from "../vendor/hooks.js";
import { Fragment, h } from "../vendor/preact.js";
import { button, spinner } from "./controls.js";
import { closeDialog } from "./dialog.js";
import { keepFocus } from "./focus.js";
import { Header } from "./header.js";
import { useLoaded, useRedraw } from "./hooks.js";
import { Notices } from "./notices.js";
import { PromptStack } from "./prompts.js";
import { div, h1 } from "./tags.js";
import { guardTaps } from "./taps.js";

/** @type {Record<string, () => Promise<{default: import("preact").FunctionComponent<PageProps>}>>} */
const PAGES = {
  l: () => import("../pages/hall.js"),
  m: () => import("../pages/match.js"),
  j: () => import("../pages/join.js"),
  p: () => import("../pages/profile.js"),
  rules: () => import("../pages/rules.js"),
  host: () => import("../pages/host.js"),
  account: () => import("../pages/account.js"),
  leaderboard: () => import("../pages/leaderboard.js"),
  analysis: () => import("../pages/analysis.js"),
  army: () => import("../pages/army.js"),
  open: () => import("../pages/open.js"),
  invite: () => import("../pages/invite.js"),
  door: () => import("../pages/door.js"),
  carry: () => import("../pages/carry.js"),
  missing: () => import("../pages/missing.js"),
};

/** These stand in for another page, and have no address of their own. */
const STAND_INS = ["door", "carry", "missing"];

function pageName() {
  const { page } = route();
  const hasSecret = location.hash.length > 1;
  if (hasSecret && page === "account") return "carry";
  if (hasSecret && ["host", "invite"].includes(page)) return "invite";
  const name = page && page !== "invite" ? page : "l";
  if (!Object.hasOwn(PAGES, name) || STAND_INS.includes(name)) return "missing";
  return store.door && !["j", "rules"].includes(name) ? "door" : name;
}

/** Fetches the first page while the texts are still on their way. If that fails, the page says so. */
export const prefetchPage = () => PAGES[pageName()]().catch(() => {});

/** @param {{name: string, id: string}} props */
function Page({ name, id }) {
  const { value, failure } = useLoaded(PAGES[name], [name]);
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (failure || crash) {
    const reload = button(t("reload"), () => location.reload(), { kind: "primary" });
    return div("card narrow centred", h1("", t("pageFailed")), reload);
  }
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
