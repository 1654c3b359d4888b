// What the bar of actions has no room for.
import { kindName, rulesPath } from "../core/games.js";
import { prefer } from "../core/preferences.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { openSettings } from "../ui/settings.js";
import { div, link, p } from "../ui/tags.js";

function showChat() {
  const log = /** @type {HTMLElement | null} */ (document.querySelector(".chat-log"));
  log?.closest(".chat")?.scrollIntoView({ block: "nearest" });
  log?.focus({ preventScroll: true });
}

/** @typedef {[symbol: import("../ui/icons.js").IconName, label: string, action: () => unknown]} MenuItem */

/**
 * @param {object} table
 * @param {Line} table.line
 * @param {Children} table.terms
 * @param {() => void} table.onFlip
 * @param {boolean} table.running whether it is a match that goes on
 * @param {MenuItem[]} [table.more]
 */
export function openMenu({ line, terms, onFlip, running, more = [] }) {
  /** @param {MenuItem} entry */
  function item(...entry) {
    const [symbol, label, action] = entry;
    function choose() {
      closeDialog();
      // The closing dialog hands the focus back first.
      setTimeout(action);
    }
    return button(label, choose, { icon: symbol, kind: "start" });
  }
  openDialog(
    () => kindName(line),
    () => [
      p("hint", terms),
      div(
        "table-menu",
        item("flip", t("flipBoard"), onFlip),
        more.map((entry) => item(...entry)),
        running && item("frame", t("boardOnly"), () => prefer({ boardOnly: true })),
        document.querySelector(".chat") && item("chat", t("chat"), showChat),
        link("button start", rulesPath(line), icon("book"), t("rules")),
        button(t("settings"), openSettings, { icon: "settings", kind: "start" }),
      ),
    ],
  );
}
