// Junqi: what a player knows or guesses about the hidden pieces.

import { box, label, pointsIn } from "../boards/drawing.js";
import { looseTile, RANKS, rankFace, TILE } from "../boards/junqi-pieces.js";
import { pieceStyle } from "../core/preferences.js";
import { recall, remember } from "../core/storage.js";
import { changed } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { div, h2, p, section } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

const MATCHES_WITH_MARKS = 50;

/** By match, then by the point on which the piece began. @typedef {Record<string, Record<string, string>>} MarkBook */

/** @param {string} kind */
const rankName = (kind) => t(`piece.${RANKS[kind].name}`);

/** @param {Piece} piece */
const namedTile = (piece) => h("span", { role: "img", title: rankName(piece.kind) }, looseTile(piece));

/**
 * Where the piece on each point began, for those that have moved.
 * @param {Wire.Ply[]} history
 */
function origins(history) {
  /** @type {Map<string, string>} */
  const began = new Map();
  for (const { move, outcome } of history) {
    const [from, to] = pointsIn(move);
    if (outcome === "moved" || outcome === "won") began.set(to, began.get(from) ?? from);
  }
  return began;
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
 * @param {Match} match
 * @param {number} ply
 * @param {Pieces} pieces
 */
export function intelligence(match, ply, pieces) {
  const book = recall("marks", /** @type {MarkBook} */ ({}));
  const began = origins(match.history.slice(0, ply));
  const hints = ply === match.history.length ? match.hints : null;
  /** @param {string} point */
  const markOn = (point) => book[match.match]?.[began.get(point) ?? point];

  /**
   * @param {string} point
   * @param {string | undefined} kind
   */
  function setMark(point, kind) {
    const { [match.match]: marks, ...others } = book;
    const kept = Object.entries(others).slice(1 - MATCHES_WITH_MARKS);
    remember("marks", {
      ...Object.fromEntries(kept),
      [match.match]: { ...marks, [began.get(point) ?? point]: kind },
    });
    changed();
  }

  /** @param {string} point */
  function note(point) {
    if (pieces.get(point)?.kind !== "X") return undefined;
    const mark = markOn(point);
    const possible = hints?.possible_ranks?.[point] ?? "";
    const range = rankRange(possible);
    if (mark) {
      const drawing = h(
        "g",
        { class: "guess" },
        box("paper", TILE, undefined, -4),
        h("g", { transform: "scale(.8)" }, rankFace(mark)),
      );
      return { drawing, words: t("markedAs", { rank: rankName(mark) }) };
    }
    if (possible.length !== 1 && !range) return undefined;
    const face = possible.length === 1 ? rankFace(possible) : label("range", range ?? "", { x: 0, y: -1.5 });
    return {
      drawing: h("g", { class: "deduced" }, face),
      words: t("canBe", { ranks: [...possible].map(rankName) }),
    };
  }

  /**
   * @param {string} point
   * @param {() => void} done
   */
  function inspector(point, done) {
    const piece = pieces.get(point);
    if (piece?.kind !== "X") return null;
    const possible = hints?.possible_ranks?.[point];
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
    return div(
      "question inspector",
      p("", t("inspect", { point })),
      div("tiles", ranks),
      div(
        "buttons",
        markOn(point) && button(t("clearMark"), choose(undefined), { kind: "small" }),
        button(t("close"), done, { kind: "small" }),
      ),
    );
  }

  /** @param {Side} side */
  function losses(side) {
    const fallen = [...(match.hints?.losses ?? "")].map((kind) => namedTile({ side, kind }));
    return fallen.length > 0 && section("card losses", h2("", t("yourLosses")), div("tiles", fallen));
  }

  return { note, inspector, losses };
}
