// The study board, which serves finished matches, opened files, the analysis page and saved studies.
import { useDesign } from "../boards/designs.js";
import { useCoach } from "../coach/index.js";
import { gameEntry } from "../core/games.js";
import { complain, explain } from "../core/refusal.js";
import { onRemembered } from "../core/storage.js";
import { t } from "../core/text.js";
import { useKeys } from "../table/keys.js";
import { typedMove } from "../table/moves.js";
import { sceneAt } from "../table/scene.js";
import { Table } from "../table/table.js";
import { callouts } from "../table/words.js";
import { button, iconButton, spinner } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { Prompt } from "../ui/prompts.js";
import { classes, div, p } from "../ui/tags.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { openAnnotation } from "./annotate.js";
import { Draft } from "./draft.js";
import { editButton } from "./edit-position.js";
import { useHiddenViews } from "./hidden-views.js";
import { MoveTree } from "./move-tree.js";
import { notesOn } from "./notes.js";
import { usePen } from "./pen.js";
import { playFromHere } from "./play-from-here.js";
import { known } from "./records.js";
import { queryOf, rulingOn, rulings, useAsking } from "./referee.js";
import { openSharing } from "./sharing.js";
import { slotOf } from "./shelf.js";
import { openShortcuts, shortcuts } from "./shortcuts.js";
import { lineAfter, pathTo, pliesOf, tryLine } from "./tree.js";
import { useTrialMoves } from "./trial-moves.js";

/** @typedef {import("./draft.js").Source} Source */
/** @typedef {import("../table/menu.js").MenuItem} MenuItem */

/**
 * What a page adds.
 * @typedef {object} Frame
 * @property {Children} [actions] for the bar, at the end of a match
 * @property {MenuItem[]} [menu]
 * @property {Children} [children] cards before the tools
 * @property {Children} [cards] and after them
 */

/** @param {Source} source its later changes do not count */
export function useDraft(source) {
  const [draft] = useState(() => new Draft(source));
  useEffect(() => {
    const leaving = new AbortController();
    onRemembered(slotOf(source.key), () => draft.catchUp(), leaving.signal);
    return () => leaving.abort();
  }, []);
  return draft;
}

/**
 * @param {Draft} draft
 * @param {Design} design
 * @returns {Study}
 */
function studyOf(draft, design) {
  const { root, node, flipped, source } = draft;
  const { match, you, record } = source;
  return {
    ...{ game: design.game, variant: design.variant, design, match, you, root, node, flipped },
    played: match ? tryLine(root, record.history) : lineAfter(root),
    ruling: rulings.get(node),
    query: (at) => queryOf(design, at),
    goTo: (at) => draft.goTo(at),
    addLine: (from, moves) => draft.addLine(from, moves),
    tryLine,
  };
}

/** @param {Draft} draft */
function keepingPrompts(draft) {
  const { deleted } = draft;
  function dismiss() {
    draft.deleted = null;
    draft.settle();
  }
  return [
    deleted &&
      h(Prompt, {
        text: t("movesDeleted", { count: deleted.count }),
        actions: [button(t("undo"), deleted.undo), iconButton("close", t("dismiss"), dismiss)],
        onClose: dismiss,
      }),
    draft.unkept &&
      h(Prompt, {
        kind: "callout",
        text: t("boardUnkept"),
        actions: button(t("save"), () => openSharing(draft)),
      }),
  ];
}

/** @param {{failure: unknown, retry: () => void} | null | undefined} asking */
const failurePrompt = (asking) =>
  asking?.failure
    ? h(Prompt, { text: explain(asking.failure), actions: button(t("askAgain"), asking.retry) })
    : null;

/** @param {Draft} draft */
function revertButton(draft) {
  const question = {
    title: t("discardChanges"),
    text: t("confirmDiscard"),
    action: async () => draft.revert(),
  };
  const hasOriginal = draft.source.record.history.length > 0;
  return (
    draft.isChanged &&
    hasOriginal &&
    button(question.title, () => confirmThen(question), { kind: "small quiet" })
  );
}

/**
 * @param {Draft} draft
 * @param {Design} design
 * @param {Frame} frame
 */
export function useStudy(draft, design, frame) {
  const { root, node, heading } = draft;
  const study = studyOf(draft, design);
  const coach = useCoach(study);
  const { quiz } = coach;
  const flipped = quiz?.seat ? quiz.seat === "second" : draft.flipped;
  useLayoutEffect(() => {
    if (quiz) return () => draft.settle();
  }, [Boolean(quiz)]);

  const hidden = Boolean(gameEntry(design.game)?.hidden_pieces);
  // The record of an unfinished match keeps its secrets, so it can only be looked at.
  const isOpen = [...design.read(root.position).values()].every(({ kind }) => kind !== "X");
  const { ruling } = study;
  const asking = useAsking(isOpen && !ruling ? String(node.id) : null, () => rulingOn(design, node));
  const nodes = [root, ...pathTo(node), ...(quiz ? [] : lineAfter(node))];
  const seen = useHiddenViews(draft, design, nodes, hidden && isOpen);
  const [start, ...positions] = nodes.map((one) => seen?.positionOf(one) ?? one.position);
  const history = pliesOf(nodes).map((played, index) => ({ ...played, position: positions[index] }));
  const line = { game: design.game, variant: design.variant, start, history };
  const view = sceneAt(design, line, node.ply);
  const input = useTrialMoves({ draft, design, view, quiz, waiting: isOpen && !ruling && !asking.failure });
  const pen = usePen(draft, view);

  const annotate = (at = node) => openAnnotation(draft, at, pen.pickUp);
  useKeys({ ...(!quiz && shortcuts(draft, { annotate, togglePen: pen.toggle })), ...coach.keys });

  /** @type {typeof input.board} */
  const moving = !seen
    ? input.board
    : {
        ...input.board,
        marks: { ...input.board.marks, selected: input.board.marks.selected ?? seen.inspected },
        note: seen.note,
        onPick(point) {
          if (!input.busy) seen.inspect(point);
          input.board.onPick(point);
        },
      };
  const board = {
    ...((!quiz && pen.board) || moving),
    shapes: [...((!quiz && node.notes.shapes) || []), ...(coach.shapes ?? [])],
    onDraw: quiz ? undefined : pen.draw,
    leavesKeys: true,
  };

  const isOver = ruling?.legal.length === 0;
  const turn = isOver ? null : (ruling?.turn ?? node.children[0]?.played?.seat);
  const isAtEnd = !quiz && node === (study.played.at(-1) ?? root);
  const own = isAtEnd ? [frame.actions].flat().filter(Boolean) : [];
  const coaching = (coach.actions ?? []).filter(Boolean);
  const annotateButton = button(t("annotate"), annotate, {
    icon: "edit",
    kind: "small",
    disabled: Boolean(quiz),
  });
  const canPlay = !hidden && !isOver;
  const play = () => playFromHere(design, draft.node).catch(complain);
  const share = () => openSharing(draft);
  const news = callouts(design, line, node.ply, { hints: ruling?.hints });

  /** @type {(MenuItem | false)[]} */
  const menu = [
    ...(frame.menu ?? []),
    !quiz && node !== root && ["first", t("toStart"), () => draft.goTo(root)],
    node !== nodes.at(-1) && ["last", t("toEnd"), () => draft.goTo(nodes[nodes.length - 1])],
    !quiz && own.length + coaching.length > 2 && ["edit", t("annotate"), annotate],
    ["share", t("shareAndSave"), share],
    canPlay && ["play", t("playFromHere"), play],
    matchMedia("(pointer: fine)").matches && ["screen", t("keys"), () => openShortcuts(design.game)],
  ];
  const prompts = [
    quiz || !pen.board ? input.question : pen.prompt,
    failurePrompt(asking) ?? failurePrompt(seen),
    !quiz && keepingPrompts(draft),
  ];
  const tree = { root, current: node, bare: Boolean(quiz), badge: coach.badge };
  const occasion = [known(heading.tags.Event) ?? known(heading.tags.Title), known(heading.tags.Date)];

  /** @type {import("../table/table.js").TableProps} */
  const table = {
    ...{ design, line, flipped, board, turn },
    ply: node.ply,
    onStep: (ply) => draft.goTo(nodes[ply]),
    onFlip: () => draft.flip(),
    players: heading.players,
    terms: [draft.source.saved?.title, ...occasion].filter(Boolean).join(" · ") || t("analysis"),
    turnLine:
      turn &&
      p(classes("turn", ruling && "mine"), t("sideToMove", { side: t(`side.${design.sides[turn]}`) })),
    status: null,
    actions: [...own, ...coaching, annotateButton].slice(0, 3),
    tools: [
      isOpen && (!quiz || quiz.onMove) && typedMove(input.type),
      div(
        "buttons even",
        button(t("shareAndSave"), share, { icon: "share", kind: "small" }),
        !hidden && button(t("playFromHere"), play, { icon: "play", kind: "small", disabled: !canPlay }),
        editButton(draft, design),
        revertButton(draft),
      ),
    ],
    children: frame.children,
    study: {
      moves: h(MoveTree, { ...tree, onPick: study.goTo, onMenu: annotate }),
      gauge: coach.gauge && div("gauge-box", coach.gauge),
      strip: seen?.strip ?? coach.strip,
      notes: !quiz && notesOn(draft, line, news, seen?.deduction),
      panel: coach.panel,
      cards: [frame.cards, prompts],
      menu: menu.filter((item) => item !== false),
      frozen: Boolean(quiz),
    },
  };
  return { table, isAtEnd };
}

/** @param {Frame & {draft: Draft, design: Design}} props */
export function StudyTable({ draft, design, ...frame }) {
  return h(Table, useStudy(draft, design, frame).table);
}

/** Give it the source's key as its own. @param {Frame & {source: Source}} props */
export function StudyBoard({ source, ...frame }) {
  const draft = useDraft(source);
  const design = useDesign(source.record);
  return design ? h(StudyTable, { draft, design, ...frame }) : spinner();
}
