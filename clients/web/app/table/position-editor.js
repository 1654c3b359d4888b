// Setting pieces up by hand, for the analysis board. The server judges the result.

import { Board, pieceName } from "../boards/board.js";
import { startOf } from "../core/games.js";
import { t } from "../core/text.js";
import { button, Choice, Form, field, iconButton } from "../ui/controls.js";
import { div, p, section } from "../ui/tags.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { loosePiece } from "./material.js";
import { heading } from "./table.js";

const SEATS = /** @type {const} */ (["first", "second"]);

/**
 * @param {object} props
 * @param {Design} props.design
 * @param {string} props.position
 * @param {Seat} props.turn
 * @param {boolean} props.flipped
 * @param {(position: string) => Promise<unknown>} props.onDone
 * @param {() => void} props.onCancel
 */
export function PositionEditor({ design, position, flipped, onDone, onCancel, ...initial }) {
  const [pieces, setPieces] = useState(design.read(position));
  const [turn, setTurn] = useState(initial.turn);
  const [brush, setBrush] = useState(
    /** @type {Piece | null} */ ({ side: design.sides.first, kind: Object.keys(design.kinds)[0] }),
  );
  // On a phone the button that leads here lies far below the board.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  const inHand = design.inHand?.(position);
  /** @param {Piece | undefined} piece */
  const isBrush = (piece) => piece?.side === brush?.side && piece?.kind === brush?.kind;

  /** @param {[string, Piece | null | undefined][]} changes */
  function put(...changes) {
    const edited = new Map(pieces);
    for (const [point, piece] of changes) {
      if (piece) edited.set(point, piece);
      else edited.delete(point);
    }
    setPieces(edited);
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
  /** @param {Record<string, string>} fields */
  const finish = ({ first, second }) =>
    onDone(design.write?.(pieces, turn, { first: Number(first), second: Number(second) }) ?? position);
  const sideName = (/** @type {Seat} */ seat) => t(`side.${design.sides[seat]}`);
  const handField = (/** @type {Seat} */ seat) =>
    field(t("handOf", { side: sideName(seat) }), {
      name: seat,
      type: "number",
      min: 0,
      defaultValue: String(inHand?.[seat]),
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
          button(t("clearBoard"), () => setPieces(new Map()), { kind: "small" }),
          button(t("startPosition"), () => setPieces(design.read(startOf(design) ?? position)), {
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
            onChange: (seat) => setTurn(/** @type {Seat} */ (seat)),
          }),
          inHand && div("row fields", SEATS.map(handField)),
        ),
        button(t("cancel"), onCancel),
      ),
    ),
  );
}
