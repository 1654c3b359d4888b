// A match on its board, for a player or a spectator, running or finished.

import { askReferee } from "../core/api.js";
import { gameEntry, notationsOf, termsOf } from "../core/games.js";
import { sendMove } from "../core/matches.js";
import { preferences } from "../core/preferences.js";
import { store } from "../core/store.js";
import { loadStyles } from "../core/styles.js";
import { loadTexts, t } from "../core/text.js";
import { useMoveInput } from "../table/move-input.js";
import { typedMove } from "../table/moves.js";
import { positionAt, sceneAt } from "../table/scene.js";
import { calloutPrompt, resultBanner, Table } from "../table/table.js";
import { callouts, sinceTurnOf } from "../table/words.js";
import { Chat } from "../ui/chat.js";
import { button } from "../ui/controls.js";
import { useLazy, useLoaded, useStateFor } from "../ui/hooks.js";
import { presence } from "../ui/player.js";
import { Prompt } from "../ui/prompts.js";
import { classes, div, p, span } from "../ui/tags.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { afterActions, playerActions, shareButton } from "./actions.js";
import { Clock, useGiftNotice } from "./clock.js";
import { Deadline } from "./deadline.js";
import { useForcedMove } from "./forced-move.js";
import { nextMatch } from "./next-match.js";
import { Offers } from "./offers.js";
import { usePremove } from "./premove.js";
import { noteShownArmy } from "./shown-armies.js";
import { useSounds } from "./sounds.js";
import { isCorrespondence } from "./time.js";
import { useWakeLock } from "./wake-lock.js";

/** The end would pass unseen by someone who has scrolled down to the chat. @param {Match} match */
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
 * @param {string[]} [premove]
 */
function turnLine({ status, turn, you }, design, premove) {
  if (status === "setup") return p("turn", t("armiesForming"));
  if (!turn) return null;
  if (premove) return p("turn premove", t("premove", { move: premove.join("–") }));
  if (!you) return p("turn", t("sideToMove", { side: t(`side.${design.sides[turn]}`) }));
  return p(classes("turn", turn === you && "mine"), t(turn === you ? "yourTurn" : "theirTurn"));
}

/** @param {Match} match */
function outagePrompt({ match, clock }) {
  const text = store.pending.has(match) ? t("moveWaits") : clock && t("clocksUnknown");
  return text && h(Prompt, { text });
}

const loadReplay = () =>
  Promise.all([import("./replay.js"), loadTexts("study", "coach"), loadStyles("study", "coach")]);

const reloadPrompt = () =>
  h(Prompt, { text: t("studyNotLoaded"), actions: button(t("reload"), () => location.reload()) });

/** @param {{match: Match, design: Design, context?: Children}} props */
export function Playing({ match, design, context }) {
  const { you, history, result, clock, deadline } = match;
  const { handicap } = match.options;
  const [turned, setTurned] = useState(false);
  // A player is brought back to the present by each move; a spectator may go on browsing.
  const [cursor, setCursor] = useStateFor(you && match.step, /** @type {number | null} */ (null));
  const ply = Math.min(cursor ?? history.length, history.length);
  const live = ply === history.length;
  const view = sceneAt(design, match, ply, live ? match.position : undefined);
  const side = design.sides[you ?? "first"];
  const { confirmMoves } = preferences;
  const confirming =
    confirmMoves === "always" || (confirmMoves === "correspondence" && isCorrespondence(match));
  const input = useMoveInput({
    design,
    view,
    key: `${match.step}/${ply}/${match.status}`,
    side,
    legal: live ? match.legal : [],
    hints: live ? match.hints : null,
    pending: store.pending.get(match.match)?.move,
    confirming,
    send: (move) => sendMove(match, move),
  });
  const allowed = Boolean(you) && preferences.premoves && !confirming;
  const { board, busy, queued, notice } = usePremove(match, design, input, { allowed, live });
  useForcedMove(match, input);
  useWakeLock(match);
  useGiftNotice(match);
  useEffect(() => noteShownArmy(match), [match.layouts]);
  useSounds(match, input.landed);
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
    const unknown = view.scene.pieces.get(point)?.kind === "X" && !busy;
    inspect(known && unknown && point !== inspectedAt ? known.originOf(point) : "");
    if (unknown) board.onCancel();
    else board.onPick(point);
  }

  function onCancel() {
    inspect("");
    board.onCancel();
  }

  const playing = you && match.status === "playing";
  const current = live && !result;
  const status = [
    result && div("", resultBanner(match, result, you)),
    !live &&
      playing &&
      div(
        "status-row past",
        p("grow", t("viewingPast")),
        button(t("backToGame"), () => setCursor(null), { kind: "small" }),
      ),
    // These describe a position that the reader has asked for, so they are no news.
    !live && callouts(design, match, ply).map((text) => p("callout", text)),
    // Nobody should leave with a move that is not yet sent.
    you && live && !busy && !store.pending.has(match.match) && nextMatch(match),
  ];
  const since = sinceTurnOf(history, you ?? match.turn);
  const prompts = [
    input.question,
    notice,
    inspectedAt && known?.inspector(inspectedAt, () => inspect("")),
    you && h(Offers, { match }),
    current && calloutPrompt(callouts(design, match, ply, { hints: match.hints, since })),
    deadline && !result && h(Deadline, { match, deadline }),
    !store.online && !result && outagePrompt(match),
  ];
  const marks = { ...board.marks, selected: inspectedAt ?? board.marks.selected };
  /** @type {import("../table/table.js").TableProps} */
  const table = {
    design,
    line: match,
    ply,
    onStep: (to) => setCursor(to === history.length ? null : to),
    flipped: (you === "second") !== turned,
    onFlip: () => setTurned(!turned),
    board: { ...board, marks, onPick, onCancel, note: known?.note },
    players: match.players,
    turn: match.turn,
    beside: (seat) => ({
      before: [
        match.players[seat] && seat !== you && presence(Boolean(match.players[seat].online)),
        handicap && seat === "first" && span("badge handicap", t(`handicap.${handicap}`)),
      ],
      after: clock && h(Clock, { match, clock, seat, key: seat }),
    }),
    running: !result,
    terms: termsOf(match.options),
    context,
    turnLine: turnLine(match, design, queued),
    status,
    actions: result ? afterActions(match) : you && playerActions(match),
    tools: [
      playing && known && p("hint", t("markHelp")),
      playing && typedMove(input.type),
      shareButton(match),
    ],
    children: [
      playing && known?.losses(side),
      h(Chat, {
        place: { match: match.match },
        moderator: store.me?.admin,
        note: you || result ? undefined : t("spectatorsUnread"),
      }),
      prompts,
    ],
  };
  // The study board takes over this very table, so that the chat, the focus and the last move's motion go on.
  // Its hooks come last, and once they have come they stay.
  const canStudy = Boolean(result) && !(hidden && !match.layouts);
  // After an upgrade its files are gone from the server, and the page offers a reload.
  const hasFiles = useRef(false);
  hasFiles.current ||= canStudy && !store.stale;
  const { module: replay, failure } = useLazy(canStudy && hasFiles.current, loadReplay);
  return [h(Table, replay ? replay.useReplay(match, table) : table), Boolean(failure) && reloadPrompt()];
}
