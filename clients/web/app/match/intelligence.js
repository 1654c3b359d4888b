// Junqi: what a player knows or guesses about the hidden pieces.

import { box, label, pointsIn } from "../boards/drawing.js";
import { looseTile, RANKS, rankFace, TILE } from "../boards/junqi-pieces.js";
import { pieceStyle, preferences } from "../core/preferences.js";
import { recall, revise } from "../core/storage.js";
import { changed } from "../core/store.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { Prompt } from "../ui/prompts.js";
import { div, h2, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

const MATCHES_WITH_MARKS = 50;

/** By match, then by the point on which the piece began. @typedef {Record<string, Record<string, string | undefined>>} MarkBook */

/** @param {string} kind */
const rankName = (kind) => t(`piece.${RANKS[kind].name}`);

/** @param {Piece} piece */
export const namedTile = (piece) => h("span", { role: "img", title: rankName(piece.kind) }, looseTile(piece));

/**
 * Follows each piece from the point on which it began.
 * @param {Wire.Ply[]} history
 */
export function track(history) {
  /** @type {Map<string, string>} */
  const began = new Map();
  /** The origins of the pieces that have won a fight. @type {Set<string>} */
  const victors = new Set();
  const originOf = (/** @type {string} */ point) => began.get(point) ?? point;
  for (const { move, outcome } of history) {
    const [from, to] = pointsIn(move);
    if (outcome === "moved" || outcome === "won") began.set(to, originOf(from));
    if (outcome === "won" || outcome === "lost") victors.add(originOf(to));
  }
  return { originOf, victors };
}

/**
 * By origin, what each enemy piece can still be. A rank never changes, so this holds at earlier moves too.
 * @param {Match} match
 */
function deductions({ history, hints }) {
  const { originOf } = track(history);
  const possible = preferences.rankHints ? Object.entries(hints?.possible_ranks ?? {}) : [];
  return new Map(possible.map(([point, ranks]) => [originOf(point), ranks]));
}

/**
 * A short form of a narrow choice of ranks, such as `6–9`.
 * @param {string} possible
 */
function rankRange(possible) {
  const soldiers = Object.keys(RANKS).filter((kind) => possible.includes(kind) && RANKS[kind].strength);
  if (!soldiers.length || soldiers.includes("L")) return null;
  const short = (/** @type {string} */ kind) =>
    pieceStyle() === "characters" ? RANKS[kind].text[0] : RANKS[kind].strength;
  const range = [...new Set([soldiers[soldiers.length - 1], soldiers[0]])].map(short).join("–");
  return [...possible].every((kind) => RANKS[kind].strength) ? range : `${range} ?`;
}

/**
 * What is written on an unknown piece.
 * @param {string} possible the ranks that it can have
 * @param {boolean} hasWon whether it has won a fight
 */
export function deducedNote(possible, hasWon) {
  // What is true of every piece, since some ranks are gone, is not worth writing on each.
  const range = hasWon && rankRange(possible);
  if (possible.length !== 1 && !range) return undefined;
  const face = possible.length === 1 ? rankFace(possible) : label("range", range || "", { x: 0, y: -1.5 });
  return {
    drawing: h("g", { class: "deduced" }, face),
    words: t("canBe", { ranks: [...possible].map(rankName) }),
  };
}

/**
 * @param {Match} match
 * @param {number} ply
 * @param {Pieces} pieces
 */
export function intelligence(match, ply, pieces) {
  const book = recall("marks", /** @type {MarkBook} */ ({}));
  const { originOf, victors } = track(match.history.slice(0, ply));
  const deduced = deductions(match);
  /** @param {string} point */
  const markOn = (point) => book[match.match]?.[originOf(point)];
  /** @param {string} origin */
  const whereIs = (origin) =>
    [...pieces].find(([point, { kind }]) => kind === "X" && originOf(point) === origin)?.[0];

  /**
   * @param {string} point
   * @param {string | undefined} kind
   */
  function setMark(point, kind) {
    revise("marks", /** @type {MarkBook} */ ({}), ({ [match.match]: marks, ...others }) => ({
      ...Object.fromEntries(Object.entries(others).slice(1 - MATCHES_WITH_MARKS)),
      [match.match]: { ...marks, [originOf(point)]: kind },
    }));
    changed();
  }

  /** @param {string} point */
  function note(point) {
    if (pieces.get(point)?.kind !== "X") return undefined;
    const mark = markOn(point);
    if (mark) {
      const drawing = h(
        "g",
        { class: "guess" },
        box("paper", TILE, undefined, -4),
        h("g", { transform: "scale(.8)" }, rankFace(mark)),
      );
      return { drawing, words: t("markedAs", { rank: rankName(mark) }) };
    }
    return deducedNote(deduced.get(originOf(point)) ?? "", victors.has(originOf(point)));
  }

  /**
   * @param {string} point
   * @param {() => void} done
   */
  function inspector(point, done) {
    const piece = pieces.get(point);
    if (!piece) return null;
    const possible = deduced.get(originOf(point));
    /** @param {string | undefined} kind */
    const choose = (kind) => () => {
      setMark(point, kind);
      done();
    };
    const ranks = Object.keys(RANKS).map((kind) =>
      button(namedTile({ ...piece, kind }), choose(kind), {
        kind: "bare",
        pressed: markOn(point) === kind,
        disabled: possible !== undefined && !possible.includes(kind),
      }),
    );
    return h(
      Prompt,
      {
        kind: "question inspector",
        text: t(possible ? "inspect" : "markOnly", { point }),
        actions: [
          iconButton("close", t("close"), done),
          iconButton("undo", t("clearMark"), choose(undefined), { disabled: !markOn(point) }),
        ],
        onClose: done,
      },
      div("tiles", ranks),
    );
  }

  /** @param {Side} side */
  function losses(side) {
    const fallen = [...(match.hints?.losses ?? "")].map((kind) => namedTile({ side, kind }));
    return fallen.length > 0 && section("card losses", h2("", t("yourLosses")), div("tiles", fallen));
  }

  return { note, inspector, losses, originOf, whereIs };
}
