// Setting pieces up by hand, for the analysis board. The server judges the result.

import { Board, pieceName } from "../boards/board.js";
import { startOf } from "../core/games.js";
import { t } from "../core/text.js";
import { loosePiece } from "../table/material.js";
import { heading } from "../table/table.js";
import { button, Choice, Form, field, iconButton } from "../ui/controls.js";
import { div, p, section } from "../ui/tags.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { sketchOf } from "./edit-position.js";

const SEATS = /** @type {const} */ (["first", "second"]);

/**
 * A position in the making, in a form that can be stored.
 * @typedef {object} Sketch
 * @property {[string, Piece][]} pieces
 * @property {Seat} turn
 * @property {Record<Seat, number>} [inHand] as many as are wanted; fewer may be left
 */

/**
 * @param {object} props
 * @param {Design} props.design
 * @param {Sketch} props.sketch
 * @param {boolean} props.flipped
 * @param {(sketch: Sketch) => void} props.onChange
 * @param {(position: string) => Promise<unknown>} props.onDone
 * @param {() => void} props.onCancel
 */
export function PositionEditor({ design, sketch, flipped, onChange, onDone, onCancel }) {
  const { turn, inHand } = sketch;
  const pieces = new Map(sketch.pieces);
  const start = sketchOf(design, startOf(design) ?? "", "first");
  const [brush, setBrush] = useState(
    /** @type {Piece | null} */ ({ side: design.sides.first, kind: Object.keys(design.kinds)[0] }),
  );
  // On a phone the button that leads here lies far below the board.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);

  /** A man on the board cannot be in hand as well. @param {Seat} seat */
  function menLeft(seat) {
    const placed = sketch.pieces.filter(([, { side }]) => side === design.sides[seat]).length;
    return Math.max(0, (start.inHand?.[seat] ?? 0) - placed);
  }
  const handOf = (/** @type {Seat} */ seat) => Math.min(inHand?.[seat] ?? 0, menLeft(seat));
  /** @param {Piece | undefined} piece */
  const isBrush = (piece) => piece?.side === brush?.side && piece?.kind === brush?.kind;

  /** @param {[string, Piece | null | undefined][]} changes */
  function put(...changes) {
    const edited = new Map(pieces);
    for (const [point, piece] of changes) {
      if (piece) edited.set(point, piece);
      else edited.delete(point);
    }
    onChange({ ...sketch, pieces: [...edited] });
  }

  const palette = SEATS.flatMap((seat) =>
    Object.keys(design.kinds).map((kind) => {
      const piece = { side: design.sides[seat], kind };
      return button(loosePiece(design, piece), () => setBrush(piece), {
        kind: "bare",
        name: pieceName(design, piece),
        pressed: isBrush(piece),
      });
    }),
  );
  const board = h(Board, {
    design,
    flipped,
    scene: { pieces, ply: 0, trail: [] },
    canGrab: (point) => pieces.has(point),
    onPick: (point) => put([point, isBrush(pieces.get(point)) ? null : brush]),
    onDrop: (from, to) => put([from, null], [to, pieces.get(from)]),
  });
  const finish = () =>
    onDone(design.write?.(pieces, turn, { first: handOf("first"), second: handOf("second") }) ?? "");
  const sideName = (/** @type {Seat} */ seat) => t(`side.${design.sides[seat]}`);
  const handField = (/** @type {Seat} */ seat) =>
    field(t("handOf", { side: sideName(seat) }), {
      type: "number",
      min: 0,
      max: menLeft(seat),
      value: handOf(seat),
      onChange: ({ currentTarget }) =>
        inHand && onChange({ ...sketch, inHand: { ...inHand, [seat]: Number(currentTarget.value) } }),
    });
  return h(
    "div",
    { class: "table", style: { "--aspect": design.width / design.height } },
    div("stage", board),
    div(
      "panel",
      section(
        "card",
        heading(design, t("editPosition")),
        p("hint", t("editHelp")),
        div(
          "palette",
          palette,
          iconButton("close", t("eraser"), () => setBrush(null), { pressed: !brush }),
        ),
        div(
          "buttons even",
          button(t("clearBoard"), () => onChange({ ...sketch, pieces: [] }), { kind: "small" }),
          button(t("startPosition"), () => onChange(start), {
            kind: "small",
          }),
        ),
        h(
          Form,
          { action: finish, submit: t("done") },
          h(Choice, {
            label: t("toMove"),
            options: SEATS.map((seat) => [seat, sideName(seat)]),
            value: turn,
            onChange: (seat) => onChange({ ...sketch, turn: /** @type {Seat} */ (seat) }),
          }),
          inHand && div("row fields", SEATS.map(handField)),
        ),
        button(t("cancel"), onCancel),
      ),
    ),
  );
}
