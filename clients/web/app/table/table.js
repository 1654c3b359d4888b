// The layout that a match, a replay and an analysis share: the board between its players, and a panel.

import { Board } from "../boards/board.js";
import { useDesign } from "../boards/designs.js";
import { howItEnded, kindName, rulesPath, verdict } from "../core/games.js";
import { otherSeat } from "../core/matches.js";
import { pieceStyle, prefer, preferences } from "../core/preferences.js";
import { t } from "../core/text.js";
import { iconButton, Select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerName } from "../ui/player.js";
import { Prompt, PromptStack } from "../ui/prompts.js";
import { classes, div, h1, link, p, section, span, strong } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { material } from "./material.js";
import { MoveList, notationChoice, Stepper } from "./moves.js";
import { positionAt } from "./scene.js";
import { spokenMove } from "./words.js";

/**
 * @param {Line} line
 * @param {Wire.MatchResult} result
 * @param {Seat | null} [you]
 */
export const resultBanner = (line, result, you) =>
  h(
    "div",
    { class: classes("result", you && result.winner === you && "won"), tabIndex: -1 },
    strong("", verdict(line, result, you)),
    p("", howItEnded(line, result)),
  );

/** @param {string[]} lines */
export const calloutPrompt = (lines) =>
  lines.length > 0 &&
  h(Prompt, { key: lines.join(), kind: "callout", text: lines.map((line) => p("", line)) });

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
export const pieceSwitch = (game) => h(PieceSwitch, { game });

/** @param {{game: string}} props */
function PieceSwitch({ game }) {
  if (!useDesign({ game, variant: "classic" })?.twoStyles) return null;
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
 * @property {Children} status the state of play; it is read out as it changes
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
          h("div", { class: "status", "aria-live": "polite" }, panel.status),
          h(PromptStack, { docked: true }),
          h(MoveList, steps),
        ),
        h(
          Stepper,
          steps,
          iconButton("flip", t("flipBoard"), onFlip),
          iconButton(preferences.muted ? "muted" : "sound", t("mute"), mute, { pressed: preferences.muted }),
        ),
        div("actions", panel.actions),
        div("looks", pieceSwitch(line.game), notationChoice(line)),
        h("p", { class: "spoken", "aria-live": "polite" }, spokenMove(design, line, ply)),
      ),
      panel.children,
    ),
  );
}
