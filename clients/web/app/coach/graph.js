// The first seat's chances through a game. It is also a slider for the position on the board.
import { t } from "../core/text.js";
import { moveName } from "../study/move-tree.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { chanceOf, percent } from "./lines.js";

/** A tap this near to a faulty move means that move. */
const SNAP_PX = 8;
/** A finger that has moved less than this sideways may be scrolling the page. */
const DRAG_PX = 6;
/** Out of 100, so that both sides stay in sight. */
const MARGIN = 4;

/**
 * @param {object} props
 * @param {Study} props.study
 * @param {import("./judged.js").Judged[]} props.moves
 */
export function Graph({ study, moves }) {
  const nodes = [study.root, ...moves.map(({ node }) => node)];
  const end = moves.length;
  const chances = [
    chanceOf("first", moves[0].seat, moves[0].chance),
    ...moves.map(({ seat, chance_after }) => chanceOf("first", seat, chance_after)),
  ];
  const faults = moves.flatMap(({ verdict }, index) => (verdict ? index + 1 : []));
  // In a variation, the cursor stays where that left the game.
  let branch = study.node;
  while (branch.parent && nodes[branch.ply] !== branch) branch = branch.parent;
  const { ply } = branch;
  const pressedAt = useRef(/** @type {number | null} */ (null));

  /** @param {number} to */
  const show = (to) => study.goTo(nodes[Math.max(0, Math.min(to, end))]);

  /**
   * @param {import("preact").TargetedMouseEvent<HTMLElement>} event
   * @param {number} snapPx
   */
  function point({ currentTarget, clientX }, snapPx) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const aim = ((clientX - left) / width) * end;
    const [nearest] = [...faults].sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim));
    show(Math.abs(nearest - aim) * (width / end) <= snapPx ? nearest : Math.round(aim));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const to = {
      ArrowLeft: ply - 1,
      ArrowDown: ply - 1,
      ArrowRight: ply + 1,
      ArrowUp: ply + 1,
      Home: 0,
      End: end,
      PageDown: faults.find((fault) => fault > ply) ?? ply,
      PageUp: faults.findLast((fault) => fault < ply) ?? ply,
    }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(to);
  }

  const spot = (/** @type {number} */ at) =>
    `${at} ${(100 - MARGIN - (100 - 2 * MARGIN) * chances[at]).toFixed(1)}`;
  const curve = `M${chances.map((_, at) => spot(at)).join("L")}`;
  const move = moves[ply - 1];
  const { first } = study.design.sides;
  const words = [
    moveName(nodes[ply]),
    move?.verdict && t(`verdict.${move.verdict}`),
    t("chancesOf", { side: t(`side.${first}`), chance: percent(chances[ply]) }),
  ];
  return h(
    "div",
    {
      class: `chance-graph for-${first}`,
      role: "slider",
      tabIndex: 0,
      "aria-label": t("chanceGraph"),
      "aria-valuemin": 0,
      "aria-valuemax": end,
      "aria-valuenow": ply,
      "aria-valuetext": words.filter(Boolean).join(", "),
      onKeyDown,
      onPointerDown(event) {
        pressedAt.current = event.clientX;
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove(event) {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        if (pressedAt.current !== null && Math.abs(event.clientX - pressedAt.current) < DRAG_PX) return;
        pressedAt.current = null;
        point(event, 0);
      },
      onClick: (event) => pressedAt.current !== null && point(event, SNAP_PX),
    },
    h(
      "svg",
      { viewBox: `0 0 ${end} 100`, preserveAspectRatio: "none", "aria-hidden": true },
      h("path", { class: "share-of-first", d: `${curve}V100H0Z` }),
      h("path", { class: "even", d: `M0 50H${end}` }),
      h("path", { class: "cursor", d: `M${ply} 0V100` }),
      faults.map((at) => [
        h("path", { class: "rim", d: `M${spot(at)}h0.001` }),
        h("path", { class: `spot ${moves[at - 1].verdict}`, d: `M${spot(at)}h0.001` }),
      ]),
    ),
  );
}
