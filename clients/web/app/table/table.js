// The layout that a match, a replay and an analysis share: the board between its players, and a panel.

import { Board } from "../boards/board.js";
import { gameEntry, hasNotations, kindName, rulesPath } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { pieceStyle, prefer, preferences } from "../core/preferences.js";
import { t } from "../core/text.js";
import { iconButton, Select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerName } from "../ui/player.js";
import { classes, div, h1, link, p, section, span, strong } from "../ui/tags.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { material } from "./material.js";
import { MoveList, notationChoice, Stepper } from "./moves.js";
import { positionAt } from "./scene.js";
import { spokenMove, verdict } from "./words.js";

/**
 * @param {Line} line
 * @param {Wire.MatchResult} result
 * @param {Seat | null} [you]
 */
export const resultBanner = (line, result, you) =>
  div(
    classes("result", you && result.winner === you && "won"),
    strong("", verdict(line, result, you)),
    p("", t(`ending.${result.reason}`)),
  );

/**
 * @param {{game: string, variant: string}} kind
 * @param {Children} terms
 */
export const heading = (kind, terms) =>
  div(
    "heading",
    h1("", kindName(kind)),
    div("row", p("grow hint", terms), link("button quiet small", rulesPath(kind), icon("book"), t("rules"))),
  );

/** @param {string} game */
export function pieceSwitch(game) {
  if (!["xiangqi", "junqi"].includes(game)) return null;
  return h(Select, {
    label: t("pieceStyle"),
    options: [
      ["symbols", t("symbols")],
      ["characters", t("characters")],
    ],
    value: pieceStyle(),
    onChange: (pieces) => prefer({ pieces }),
  });
}

/** An answered question takes its buttons away. The focus then goes to the board, rather than nowhere. */
function useFocusReturn() {
  const answered = useRef(/** @type {Node | null} */ (null));
  useLayoutEffect(() => {
    if (answered.current?.isConnected !== false) return;
    answered.current = null;
    const point = /** @type {SVGElement | null} */ (document.querySelector('[data-point][tabindex="0"]'));
    if (document.activeElement === document.body) point?.focus({ preventScroll: true });
  });
  return (/** @type {Event} */ event) => {
    answered.current = /** @type {Element} */ (event.target).closest("button");
  };
}

/**
 * @typedef {object} TableProps
 * @property {Design} design
 * @property {Line} line
 * @property {number} ply
 * @property {(ply: number) => void} onStep
 * @property {boolean} flipped
 * @property {() => void} onFlip
 * @property {Omit<import("../boards/board.js").BoardProps, "design">} board
 * @property {Record<Seat, Wire.Player | null>} [players]
 * @property {Seat | null} [turn]
 * @property {(seat: Seat) => {before?: Children, after?: Children}} [beside] what stands by a player's name
 * @property {Children} terms
 * @property {Children} status what calls for attention; it is read out as it changes
 * @property {Children} [actions]
 * @property {Children} [children] further cards
 */

/** @param {TableProps} props */
export function Table({
  design,
  line,
  ply,
  onStep,
  flipped,
  onFlip,
  board,
  players,
  turn,
  beside,
  ...panel
}) {
  const onAnswer = useFocusReturn();
  const bottom = flipped ? "second" : "first";

  /** @param {Seat} seat */
  function bar(seat) {
    const side = design.sides[seat];
    const player = players?.[seat];
    const { before, after } = beside?.(seat) ?? {};
    return div(
      classes("seat", seat === turn && "to-move"),
      h("span", { class: `stone ${side}`, role: "img", "aria-label": t(`side.${side}`) }),
      player?.name ? playerName(player) : span("player", t(`side.${side}`)),
      before,
      span("grow"),
      material(design, positionAt(line, ply), seat),
      after,
    );
  }

  const steps = { history: line.history, ply, onStep };
  const mute = () => prefer({ muted: !preferences.muted });
  return h(
    "div",
    { class: classes("table", beside && "live"), style: { "--aspect": design.width / design.height } },
    div("stage", bar(otherSeat(bottom)), h(Board, { design, flipped, ...board }), bar(bottom)),
    div(
      "panel",
      section(
        "card play",
        div(
          "scoresheet",
          heading(line, panel.terms),
          h("div", { class: "status", "aria-live": "polite", onClick: onAnswer }, panel.status),
          h(MoveList, steps),
        ),
        h(
          Stepper,
          steps,
          iconButton("flip", t("flipBoard"), onFlip),
          iconButton(preferences.muted ? "muted" : "sound", t("mute"), mute, { pressed: preferences.muted }),
        ),
        div("actions", panel.actions),
        (hasNotations(line.game) || gameEntry(line.game)?.hidden_pieces) &&
          div("looks", pieceSwitch(line.game), hasNotations(line.game) && notationChoice()),
        h("p", { class: "spoken", "aria-live": "polite" }, spokenMove(design, line, ply)),
      ),
      panel.children,
    ),
  );
}
