import { termsOf } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { request } from "../core/socket.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { calloutPrompt, heading } from "../table/table.js";
import { Chat } from "../ui/chat.js";
import { button } from "../ui/controls.js";
import { playerName, presence } from "../ui/player.js";
import { div, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { ArmyEditor } from "./army-editor.js";
import { Deadline } from "./deadline.js";
import { opponentHasSeen } from "./shown-armies.js";

/** @param {{match: Match, you: Seat, context?: Children}} props */
export default function Setup({ match, you, context }) {
  const opponent = match.players[otherSeat(you)];
  // On a phone the saved armies lie far below the place where the board will be.
  /** @param {string} layout */
  const ready = (layout) => request({ type: "setup", match: match.match, layout }).then(() => scrollTo(0, 0));
  const footer =
    opponent &&
    div(
      "row",
      div(
        "row wrap grow",
        div("row readiness", playerName(opponent), presence(Boolean(opponent.online))),
        span("hint", t(match.ready?.[otherSeat(you)] ? "isReady" : "isArranging")),
      ),
      !match.tournament &&
        button(t("abort"), () => request({ type: "abort", match: match.match }), { kind: "small quiet" }),
    );
  return h(
    ArmyEditor,
    {
      seat: you,
      heading: [heading(match, termsOf(match.options)), context],
      submit: t("ready"),
      onSubmit: ready,
      warning: (layout) => opponentHasSeen(match, you, layout) && calloutPrompt([t("armyWasShown")]),
      footer,
      fresh: true,
    },
    h(Chat, { place: { match: match.match }, moderator: store.me?.admin }),
    match.deadline && h(Deadline, { match, deadline: match.deadline }),
  );
}
