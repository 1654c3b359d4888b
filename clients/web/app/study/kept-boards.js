// The list of the boards that this browser keeps.
import { kindName } from "../core/games.js";
import { nameOf } from "../core/names.js";
import { changed } from "../core/store.js";
import { date, t } from "../core/text.js";
import { iconButton } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { card, p, span, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { known } from "./records.js";
import { discard, labels, MOST_BOARDS } from "./shelf.js";

/** @typedef {import("./shelf.js").Label} Label */

/** @param {Label} label */
function nameOfBoard({ players: { first, second }, tags }) {
  const pairing = (first?.name || second?.name) && `${nameOf(first)} – ${nameOf(second)}`;
  return pairing || known(tags.Event) || known(tags.Title);
}

/**
 * @param {string} shown the key of the board that is on show
 * @param {(label: Label) => void} onOpen
 */
export function keptBoards(shown, onOpen) {
  /** @param {Label} label */
  function row(label) {
    const own = nameOfBoard(label);
    const name = own ?? kindName(label);
    const details = [own && kindName(label), t("moveCount", { count: label.moves }), date(label.at)];
    async function action() {
      discard(label.key);
      changed();
    }
    const forget = () => confirmThen({ title: t("forgetBoard"), text: t("confirmForget", { name }), action });
    return h(
      "li",
      { key: label.key },
      h(
        "button",
        { type: "button", class: "entry", onClick: () => onOpen(label) },
        h("bdi", null, name),
        span("hint", details.filter(Boolean).join(" · ")),
      ),
      iconButton("bin", t("deleteNamed", { name }), forget),
    );
  }
  const rows = labels()
    .filter(({ key }) => key !== shown)
    .map(row);
  return (
    rows.length > 0 &&
    card(t("keptBoards"), ul("shelf", rows), p("hint", t("keptBoardsHelp", { count: MOST_BOARDS })))
  );
}
