// Junqi: arranging an army. The server judges every change.

import { Board } from "../boards/board.js";
import { CAMPS, design as junqi } from "../boards/junqi.js";
import { checkLayout } from "../core/api.js";
import { explain } from "../core/refusal.js";
import { recall, remember } from "../core/storage.js";
import { changed } from "../core/store.js";
import { t } from "../core/text.js";
import { question } from "../table/move-input.js";
import { pieceSwitch } from "../table/table.js";
import { bareField, button, empty, Form, iconButton } from "../ui/controls.js";
import { CopyField } from "../ui/share.js";
import { card, div, li, p, section, ul } from "../ui/tags.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** A flag behind mines, bombs behind the officers, and engineers near the rails. */
const SOUND_ARMY = "DPCLG/B1E1R/RJ1PM/E1D1B/JNCEP/NFNLL";

const half = junqi("classic", 6);

/** @typedef {{name: string, layout: string}} SavedArmy */

/**
 * @param {string} layout
 * @param {Side} side
 * @returns {Pieces}
 */
const piecesOf = (layout, side) =>
  new Map([...half.read(`5/5/5/5/5/5/${layout}`)].map(([point, { kind }]) => [point, { side, kind }]));

/** @param {Pieces} pieces */
const layoutOf = (pieces) =>
  [...half.points.keys()]
    .map((point) => pieces.get(point)?.kind ?? "1")
    .join("")
    .replace(/.{5}(?!$)/g, "$&/");

/**
 * @param {string} layout
 * @param {(layout: string) => Promise<void>} load
 */
function savedArmies(layout, load) {
  const saved = recall("armies", /** @type {SavedArmy[]} */ ([]));
  /** @param {string} name */
  const without = (name) => saved.filter((army) => army.name !== name);
  /** @param {SavedArmy[]} armies */
  function keep(armies) {
    remember("armies", armies);
    changed();
  }
  const rows = saved.map((army) =>
    li(
      "row",
      button(h("bdi", { class: "name" }, army.name), () => load(army.layout), {
        kind: "quiet grow start",
        pressed: army.layout === layout,
      }),
      iconButton("close", t("deleteNamed", army), () => keep(without(army.name))),
    ),
  );
  return card(
    t("savedArmies"),
    rows.length ? ul("rows", rows) : empty(t("noArmies")),
    h(
      Form,
      {
        action: ({ name }) => keep([...without(name), { name, layout }]),
        submit: t("save"),
        kind: "",
        inline: true,
        clears: true,
      },
      bareField(t("armyName"), { name: "name", maxLength: 40 }),
    ),
    h(CopyField, { label: t("armyText"), text: layout, kind: "" }),
    h(
      Form,
      { action: ({ text }) => load(text), submit: t("load"), kind: "", inline: true, clears: true },
      bareField(t("pasteArmy"), { name: "text", spellcheck: false }),
    ),
  );
}

/**
 * @param {object} props
 * @param {Side} props.side
 * @param {Children} props.heading
 * @param {(layout: string) => Children} [props.actions]
 * @param {boolean} [props.fresh] whether to start from a new army, which no opponent can know
 * @param {Children} [props.children]
 */
export function ArmyEditor({ side, heading, actions, fresh, children }) {
  const [layout, setLayout] = useState(() => recall("army", SOUND_ARMY));
  const [selected, setSelected] = useState(/** @type {string | undefined} */ (undefined));
  const [remark, setRemark] = useState("");
  const [swapped, setSwapped] = useState(/** @type {string[]} */ ([]));
  const pieces = piecesOf(layout, side);
  const held = pieces.get(selected ?? "");

  /** @param {string} text */
  async function load(text) {
    const checked = await checkLayout(text);
    if (text !== "random") remember("army", checked);
    setLayout(checked);
    setRemark("");
    setSwapped([]);
  }

  useEffect(() => {
    if (fresh && !recall("army", "")) load("random").catch(() => {});
  }, []);

  /**
   * @param {string} from
   * @param {string} to
   */
  async function swap(from, to) {
    setSelected(undefined);
    const [a, b] = [pieces.get(from), pieces.get(to)];
    if (!a || !b) return setRemark(t("campsStayEmpty"));
    try {
      await load(layoutOf(new Map(pieces).set(from, b).set(to, a)));
      setSwapped([from, to]);
    } catch (failure) {
      setRemark(explain(failure));
    }
  }

  /** @param {string} point */
  function onPick(point) {
    setRemark("");
    if (selected && selected !== point) swap(selected, point);
    else setSelected(selected || CAMPS.includes(point) ? undefined : point);
  }

  const board = h(Board, {
    design: half,
    scene: { pieces, ply: 0, trail: [] },
    marks: { selected, last: swapped },
    canGrab: (point) => pieces.has(point),
    onPick,
    onDrop: swap,
    onCancel: () => setSelected(undefined),
  });
  return h(
    "div",
    { class: "table army", style: { "--aspect": half.width / half.height } },
    div("stage", p("front", t("frontLine")), board),
    div(
      "panel",
      section(
        "card play",
        heading,
        h(
          "div",
          { class: "status", "aria-live": "polite" },
          remark
            ? question(remark)
            : p("help", held ? t("swapWith", { piece: t(`piece.${half.kinds[held.kind]}`) }) : t("swapHelp")),
        ),
        div(
          "looks",
          button(t("shuffle"), () => load("random"), { icon: "shuffle", kind: "small" }),
          pieceSwitch("junqi"),
        ),
        div("actions", actions?.(layout)),
      ),
      savedArmies(layout, load),
      children,
    ),
  );
}
