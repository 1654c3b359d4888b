// A match on its board, for a player or a spectator, running or finished.

import { askReferee } from "../core/api.js";
import { gameEntry, notationsOf, termsOf } from "../core/games.js";
import { sendMove } from "../core/matches.js";
import { playSound } from "../core/sound.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { useMoveInput } from "../table/move-input.js";
import { typedMove } from "../table/moves.js";
import { positionAt, sceneAt } from "../table/scene.js";
import { calloutPrompt, resultBanner, Table } from "../table/table.js";
import { callouts, sinceTurnOf } from "../table/words.js";
import { Chat } from "../ui/chat.js";
import { button } from "../ui/controls.js";
import { useLoaded, useStateFor } from "../ui/hooks.js";
import { presence } from "../ui/player.js";
import { Prompt } from "../ui/prompts.js";
import { classes, div, p } from "../ui/tags.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { afterActions, playerActions } from "./actions.js";
import { Clock } from "./clock.js";
import { Deadline } from "./deadline.js";
import { Offers } from "./offers.js";
import { noteShownArmy } from "./shown-armies.js";

/** @param {Match} match */
function useSounds({ step, result, last, offers: standing, you }) {
  const offered = Object.values(standing).some((seat) => you && seat && seat !== you);
  const heard = useRef({ step, result, offered });
  useEffect(() => {
    const before = heard.current;
    heard.current = { step, result, offered };
    const fought = last?.captured?.length || (last?.outcome ?? "moved") !== "moved";
    if (result && !before.result) playSound("end");
    else if (step !== before.step) playSound(fought ? "capture" : "move");
    else if (offered && !before.offered) playSound("notice");
  });
}

/** On a phone the result may lie below the screen's edge, and the end would pass unseen. @param {Match} match */
function useResultInSight({ result }) {
  const wasOver = useRef(Boolean(result));
  useEffect(() => {
    if (!result || wasOver.current) return;
    wasOver.current = true;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    document.querySelector(".result")?.scrollIntoView({ block: "nearest", behavior });
  }, [result]);
}

/** Only a full state spells its moves in every notation, so the referee spells those that come later. @param {Match} match */
function useNotations(match) {
  const { game, variant, history } = match;
  const index = notationsOf(match).length ? history.findIndex((ply) => !ply.notation) : -1;
  useLoaded(async () => {
    if (index < 0) return;
    const query = { game, variant, position: positionAt(match, index), moves: [history[index].move] };
    history[index].notation = (await askReferee(query)).last?.notation ?? {};
  }, [index, match.step]);
}

/**
 * @param {Match} match
 * @param {Design} design
 */
function turnLine({ status, turn, you }, design) {
  if (status === "setup") return p("turn", t("armiesForming"));
  if (!turn) return null;
  if (!you) return p("turn", t("sideToMove", { side: t(`side.${design.sides[turn]}`) }));
  return p(classes("turn", turn === you && "mine"), t(turn === you ? "yourTurn" : "theirTurn"));
}

/** @param {Match} match */
function outagePrompt({ match, clock }) {
  const text = store.pending.has(match) ? t("moveWaits") : clock && t("clocksUnknown");
  return text && h(Prompt, { text });
}

/** @param {{match: Match, design: Design}} props */
export function Playing({ match, design }) {
  const { you, history, result, clock, deadline } = match;
  const [turned, setTurned] = useState(false);
  // A player is brought back to the present by each move; a spectator may go on browsing.
  const [cursor, setCursor] = useStateFor(you && match.step, /** @type {number | null} */ (null));
  const ply = Math.min(cursor ?? history.length, history.length);
  const live = ply === history.length;
  const view = sceneAt(design, match, ply, live ? match.position : undefined);
  const side = design.sides[you ?? "first"];
  const input = useMoveInput({
    design,
    view,
    key: `${match.step}/${ply}/${match.status}`,
    side,
    legal: live ? match.legal : [],
    hints: live ? match.hints : null,
    pending: store.pending.get(match.match)?.move,
    send: (move) => sendMove(match, move),
  });
  useEffect(() => noteShownArmy(match), [match.layouts]);
  useSounds(match);
  useResultInSight(match);
  useNotations(match);

  const hidden = gameEntry(match.game)?.hidden_pieces;
  const secrets = useLoaded(async () => (hidden ? import("./intelligence.js") : null), [hidden]).value;
  const known = secrets?.intelligence(match, ply, view.scene.pieces);
  // The piece is known by where it began, so that the picker follows it through a move.
  const [inspected, inspect] = useState("");
  const inspectedAt = known?.whereIs(inspected);

  /** @param {string} point */
  function onPick(point) {
    const unknown = view.scene.pieces.get(point)?.kind === "X" && !input.busy;
    inspect(known && unknown && point !== inspectedAt ? known.originOf(point) : "");
    if (unknown) input.board.onCancel();
    else input.board.onPick(point);
  }

  function onCancel() {
    inspect("");
    input.board.onCancel();
  }

  const playing = you && match.status === "playing";
  const current = live && !result;
  const status = [
    result ? resultBanner(match, result, you) : live && turnLine(match, design),
    !live &&
      playing &&
      div(
        "past",
        p("grow", t("viewingPast")),
        button(t("backToGame"), () => setCursor(null), { kind: "small" }),
      ),
    // These describe a position that the reader has asked for, so they are no news.
    !live && callouts(design, match, ply).map((text) => p("callout", text)),
  ];
  const since = sinceTurnOf(history, you ?? match.turn);
  const prompts = [
    input.question,
    inspectedAt && known?.inspector(inspectedAt, () => inspect("")),
    you && h(Offers, { match }),
    current && calloutPrompt(callouts(design, match, ply, { hints: match.hints, since })),
    deadline && !result && h(Deadline, { match, deadline }),
    !store.online && !result && outagePrompt(match),
  ];
  const marks = { ...input.board.marks, selected: inspectedAt ?? input.board.marks.selected };
  return h(
    Table,
    {
      design,
      line: match,
      ply,
      onStep: (to) => setCursor(to === history.length ? null : to),
      flipped: (you === "second") !== turned,
      onFlip: () => setTurned(!turned),
      board: { ...input.board, marks, onPick, onCancel, note: known?.note },
      players: match.players,
      turn: match.turn,
      beside: (seat) => ({
        before: match.players[seat] && seat !== you && presence(Boolean(match.players[seat].online)),
        after: clock && h(Clock, { match, clock, seat, key: seat }),
      }),
      terms: termsOf(match.options),
      status,
      actions:
        you && !result
          ? [
              playerActions(match),
              playing && typedMove(input.type),
              playing && known && p("hint", t("markHelp")),
            ]
          : afterActions(match, ply),
    },
    playing && known?.losses(side),
    h(Chat, {
      place: { match: match.match },
      moderator: store.me?.admin,
      note: you || result ? undefined : t("spectatorsUnread"),
    }),
    prompts,
  );
}
