import { sidesOf, termsOf } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { heading } from "../table/table.js";
import { Chat } from "../ui/chat.js";
import { button } from "../ui/controls.js";
import { playerName, presence } from "../ui/player.js";
import { div, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { Deadline } from "./actions.js";
import { ArmyEditor } from "./army-editor.js";

/** @param {{match: Match, you: Seat}} props */
export default function Setup({ match, you }) {
  const opponent = match.players[otherSeat(you)];
  // On a phone the saved armies lie far below the place where the board will be.
  /** @param {string} layout */
  const ready = (layout) => request({ type: "setup", match: match.match, layout }).then(() => scrollTo(0, 0));
  /** @param {string} layout */
  const actions = (layout) => [
    button(t("ready"), () => ready(layout), { kind: "primary", icon: "check" }),
    opponent &&
      div(
        "row",
        div(
          "row wrap grow",
          div("row readiness", playerName(opponent), presence(Boolean(opponent.online))),
          span("hint", t(match.ready?.[otherSeat(you)] ? "isReady" : "isArranging")),
        ),
        button(t("abort"), () => request({ type: "abort", match: match.match }), { kind: "small quiet" }),
      ),
    match.deadline && h(Deadline, { match, deadline: match.deadline }),
  ];
  return h(
    ArmyEditor,
    { side: sidesOf(match)[you], heading: heading(match, termsOf(match.options)), actions, fresh: true },
    h(Chat, { place: { match: match.match }, moderator: store.me?.admin }),
  );
}
