// Junqi: arranging an army.
import { Board } from "../boards/board.js";
import { CAMPS, design as junqi } from "../boards/junqi.js";
import { explain } from "../core/refusal.js";
import { t } from "../core/text.js";
import { question } from "../table/move-input.js";
import { pieceSwitch } from "../table/table.js";
import { button } from "../ui/controls.js";
import { PromptStack } from "../ui/prompts.js";
import { div, p, section } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useArmyDraft } from "./army-draft.js";
import { ArmyShelf } from "./army-shelf.js";

const HALVES = { first: junqi("classic", "first"), second: junqi("classic", "second") };

/** The points of a half in the order of a layout's letters. @param {Design} half */
const inReadingOrder = ({ points }) =>
  [...points].sort(([, a], [, b]) => a.y - b.y || a.x - b.x).map(([point]) => point);

/**
 * @param {string} layout
 * @param {number} from
 * @param {number} to
 */
function swapLetters(layout, from, to) {
  const letters = [...layout.replaceAll("/", "")];
  [letters[from], letters[to]] = [letters[to], letters[from]];
  return letters.join("").replace(/.{5}(?!$)/g, "$&/");
}

/**
 * @param {object} props
 * @param {Seat} props.seat
 * @param {Children} props.heading
 * @param {string} props.submit the main button's label
 * @param {(layout: string) => unknown} props.onSubmit
 * @param {(layout: string) => Children} [props.warning]
 * @param {Children} [props.footer] stands below the main button
 * @param {boolean} [props.fresh] whether to start from a new army, which no opponent can know
 * @param {Children} [props.children]
 */
export function ArmyEditor({ seat, heading, submit, onSubmit, warning, footer, fresh, children }) {
  const army = useArmyDraft(fresh);
  const [selected, setSelected] = useState(/** @type {string | undefined} */ (undefined));
  const [remark, setRemark] = useState("");
  const [swapped, setSwapped] = useState(/** @type {string[]} */ ([]));
  const [sending, setSending] = useState(false);
  const half = HALVES[seat];
  const points = inReadingOrder(half);
  /** @type {Pieces} */
  const pieces = new Map(
    [...army.layout.replaceAll("/", "")].flatMap((kind, index) =>
      kind === "1" ? [] : [[points[index], { side: half.sides[seat], kind }]],
    ),
  );
  const held = pieces.get(selected ?? "");

  /** @param {string} text */
  async function load(text) {
    if (sending) return;
    await army.load(text);
    setRemark("");
    setSwapped([]);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async function swap(from, to) {
    setSelected(undefined);
    if (!pieces.has(to)) return setRemark(t("campsStayEmpty"));
    setRemark("");
    setSwapped([from, to]);
    try {
      await army.edit((layout) => swapLetters(layout, points.indexOf(from), points.indexOf(to)));
    } catch (failure) {
      setRemark(explain(failure));
      setSwapped([]);
    }
  }

  /** @param {string} point */
  function onPick(point) {
    if (sending || !pieces.size) return;
    if (selected && selected !== point) swap(selected, point);
    else setSelected(selected || CAMPS.includes(point) ? undefined : point);
  }

  async function send() {
    if (sending) return;
    setSending(true);
    setSelected(undefined);
    try {
      // A swap that is refused meanwhile says so itself.
      await army.settled().then(onSubmit, () => {});
    } finally {
      setSending(false);
    }
  }

  const board = h(Board, {
    design: half,
    scene: { pieces, ply: 0, trail: [] },
    marks: { selected, last: swapped },
    canGrab: (point) => !sending && pieces.has(point),
    onPick,
    onDrop: swap,
    onCancel: () => setSelected(undefined),
  });
  const help = held ? t("swapWith", { piece: t(`piece.${half.kinds[held.kind]}`) }) : t("swapHelp");
  return h(
    "div",
    { class: "table army", style: { "--aspect": half.width / half.height } },
    div("stage", p("front", t("frontLine")), board),
    div(
      "panel",
      section(
        "card play",
        heading,
        h("div", { class: "status", "aria-live": "polite" }, p("help", sending ? t("sendingArmy") : help)),
        div(
          "looks",
          button(t("shuffle"), () => load("random"), { icon: "shuffle", kind: "small" }),
          pieceSwitch(half.game),
        ),
        div("actions", button(submit, send, { kind: "primary", icon: "check" }), footer),
        h(PromptStack, { docked: true }),
      ),
      h(ArmyShelf, { layout: army.layout, load, settled: army.settled }),
      children,
    ),
    remark && question(remark, () => setRemark("")),
    warning?.(army.layout),
  );
}
