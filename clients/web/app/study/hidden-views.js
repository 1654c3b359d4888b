// A game of hidden pieces as either player saw it, and what they could deduce at each move.
import { otherSeat } from "../core/matches.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useLazy, useStateFor } from "../ui/hooks.js";
import { div, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { ask, queryOf, useAsking } from "./referee.js";
import { pathTo, pliesOf } from "./tree.js";

/** @type {Record<Seat, WeakMap<StudyNode, Wire.SeatView>>} */
const views = { first: new WeakMap(), second: new WeakMap() };

/**
 * Stands in until the referee has said what was known.
 * @param {string} position
 * @param {Seat} seat
 */
const faceDown = (position, seat) =>
  position.replace(/^\S+/, (board) =>
    seat === "first" ? board.replace(/[a-z]/g, "x") : board.replace(/[A-Z]/g, "X"),
  );

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Design} design
 * @param {StudyNode[]} nodes the line on show, from the root
 * @param {boolean} wanted
 */
export function useHiddenViews(draft, design, nodes, wanted) {
  const { node } = draft;
  const [viewer, setViewer] = useState(/** @type {Seat | null} */ (null));
  const [point, inspect] = useStateFor(`${draft.visit}/${viewer}`, "");
  const secrets = useLazy(wanted, () => Promise.all([import("../match/intelligence.js")])).module;
  const piece = design.read(node.position).get(point);
  // Face up, a piece is looked at with its enemy's eyes.
  const enemy = piece && otherSeat(piece.side === design.sides.first ? "first" : "second");
  const seat = viewer ?? enemy;
  const end = nodes[nodes.length - 1];
  const view = seat && views[seat].get(node);
  const { failure, retry } = useAsking(seat && !view ? `${seat}/${end.id}` : null, async () => {
    if (!seat) return;
    const answer = await ask({ ...queryOf(design, end), seen_by: seat });
    for (const [index, seen] of (answer.views ?? []).entries()) views[seat].set(nodes[index], seen);
  });
  if (!wanted) return null;

  const possible = view?.hints?.possible_ranks ?? {};
  const fights = secrets?.track(pliesOf(pathTo(node)));
  /** @param {Seat | null} choice */
  function look(choice) {
    setViewer(choice);
    if (choice && draft.flipped !== (choice === "second")) draft.flip();
  }
  const sideName = (/** @type {Seat} */ one) => t(`side.${design.sides[one]}`);
  const choices = /** @type {const} */ ([null, "first", "second"]).map((choice) =>
    button(choice ? t(`seenBy.${design.sides[choice]}`) : t("faceUp"), () => look(choice), {
      kind: "small quiet",
      pressed: choice === viewer,
    }),
  );
  const deduction =
    secrets &&
    piece &&
    view &&
    seat &&
    seat === enemy &&
    div(
      "",
      p("", t("couldTell", { side: sideName(seat), point })),
      div(
        "could-be",
        [...(possible[point] ?? piece.kind)].map((kind) => secrets.namedTile({ ...piece, kind })),
      ),
    );
  return {
    failure,
    retry,
    inspect: (/** @type {string} */ picked) => inspect(picked === point ? "" : picked),
    inspected: piece && seat === enemy ? point : undefined,
    strip: h("div", { class: "viewers", role: "group", "aria-label": t("pointOfView") }, choices),
    deduction,
    /** @param {StudyNode} one */
    positionOf: (one) =>
      viewer ? (views[viewer].get(one)?.position ?? faceDown(one.position, viewer)) : one.position,
    /** @param {string} at */
    note: (at) =>
      viewer && fights && possible[at]
        ? secrets?.deducedNote(possible[at], fights.victors.has(fights.originOf(at)))
        : undefined,
  };
}
