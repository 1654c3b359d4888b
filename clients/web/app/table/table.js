// What a match, a replay and an analysis share. One screen holds the board, its players, the state of play
// and a bar of actions; the rest follows below, or beside it where there is room.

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
import { useKeys } from "./keys.js";
import { material } from "./material.js";
import { openMenu } from "./menu.js";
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
 * What the study board has more.
 * @typedef {object} StudyParts
 * @property {Children} moves stands in for the plain list
 * @property {Children} gauge
 * @property {Children} strip
 * @property {Children} notes
 * @property {Children} panel cards before all others
 * @property {Children} cards they follow the tools
 * @property {import("./menu.js").MenuItem[]} menu
 * @property {boolean} frozen whether the stepping is off
 */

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
 * @property {boolean} [running] whether it is a match that goes on
 * @property {StudyParts} [study]
 * @property {Children} terms
 * @property {Children} [context] one line that stays in sight, for what the match is a part of
 * @property {Children} [turnLine] whose move it is. It is read out as it changes, and so is `status`
 * @property {Children} status
 * @property {Children} [actions] up to three buttons with icons, for the bar
 * @property {Children} [tools] what can lie out of sight
 * @property {Children} [children] further cards
 */

/**
 * @param {TableProps} table
 * @param {Seat} seat
 * @param {"far" | "near"} end
 */
function seatBar({ design, line, ply, players, turn, beside, turnLine }, seat, end) {
  const side = design.sides[seat];
  const player = players?.[seat];
  const { before, after } = beside?.(seat) ?? {};
  return div(
    classes("seat", end, seat === turn && "to-move"),
    // It stands in for the header, where that has to give up its room.
    end === "far" && h("a", { class: "home", href: "./", "aria-label": "Boardhall" }),
    h("span", { class: `stone ${side}`, role: "img", "aria-label": t(`side.${side}`) }),
    div(
      "sitter",
      div("row", player?.name ? playerName(player) : span("player", t(`side.${side}`)), before),
      end === "near" && h("div", { class: "status", "aria-live": "polite" }, turnLine),
    ),
    material(design, positionAt(line, ply), seat),
    after,
  );
}

/** @param {TableProps} table */
export function Table(table) {
  const { design, line, ply, onStep, flipped, onFlip, terms, study, running = false } = table;
  const near = flipped ? "second" : "first";
  const steps = { history: line.history, ply, onStep, frozen: study?.frozen };
  const bare = running && preferences.boardOnly;
  const switchView = () => prefer({ boardOnly: !bare });
  const mute = () => prefer({ muted: !preferences.muted });
  useKeys({ f: onFlip, z: running ? switchView : undefined });

  const screen = div(
    "screen",
    seatBar(table, otherSeat(near), "far"),
    div("stage", h(Board, { design, flipped, ...table.board }), study?.gauge),
    seatBar(table, near, "near"),
    div(
      "tray",
      table.context && div("context", table.context),
      h("div", { class: "status", "aria-live": "polite" }, table.status),
      study?.strip,
      div("scoresheet", div("", heading(line, terms), study?.moves ?? h(MoveList, steps))),
      study?.notes,
      h(PromptStack, { docked: true }),
      h("p", { class: "spoken", "aria-live": "polite" }, spokenMove(design, line, ply)),
    ),
    div(
      "bar",
      // The focus must not pass from Resign to whatever takes its place.
      h("div", { class: "deeds", key: running }, table.actions),
      h(
        Stepper,
        steps,
        iconButton("flip", t("flipBoard"), onFlip, { kind: "spare" }),
        bare
          ? iconButton("frame", t("showAll"), switchView, { kind: "way-out" })
          : iconButton("more", t("moreActions"), () =>
              openMenu({ line, terms, onFlip, running, more: study?.menu }),
            ),
      ),
    ),
  );
  const tools = section(
    "card tools",
    table.tools,
    iconButton(preferences.muted ? "muted" : "sound", t("mute"), mute, { pressed: preferences.muted }),
    div("looks", pieceSwitch(line.game), notationChoice(line)),
  );
  return h(
    "div",
    {
      class: classes(
        "game-table",
        table.beside && "live",
        study && "study",
        running && "running",
        bare && "board-only",
      ),
      style: { "--aspect": design.width / design.height },
    },
    screen,
    div("annex", study?.panel, table.children, tools, study?.cards),
  );
}
