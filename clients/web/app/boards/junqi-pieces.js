import { pieceStyle } from "../core/preferences.js";
import { h } from "../vendor/preact.js";
import { characters } from "./characters.js";
import { box, label, path } from "./drawing.js";
import { GLYPHS } from "./glyphs-junqi.js";

export const TILE = { width: 82, height: 42, corner: 7 };

const STAR = "M0-7 2-2.3 7-2 3.2 1.3 4.3 6.3 0 3.6-4.3 6.3-3.2 1.3-7-2-2-2.3Z";
const DIAMOND = "M0-7 5.5 0 0 7-5.5 0Z";
const CHEVRON = "M-5-9h5l5 9-5 9h-5l5-9Z";
const SPADE = "M-5-13H5v3H1.5V0H7v6L0 14-7 6V0h5.5v-10H-5Z";
const BOMB = "M-13 3a11.5 11.5 0 1 0 23 0 11.5 11.5 0 1 0-23 0M2-9l4-4 5 5-4 4ZM9-12l5-4 2 2-5 4Z";
const MINE = "M-20 7h40v5h-40ZM-15 5C-15-7 15-7 15 5ZM-2-13h4v8h-4ZM-15-9l3-2 4 6-3 2ZM15-9l-3-2-4 6 3 2Z";
const FLAG = "M-13-15h3v30h-3ZM-8-14C0-18 6-10 16-14V2C6 6 0-2-8 2Z";

/** @type {Record<string, {name: string, text: string, symbol: string, repeat?: number, strength?: number}>} */
export const RANKS = {
  M: { name: "field_marshal", text: "司令", strength: 9, symbol: STAR, repeat: 3 },
  G: { name: "army_general", text: "军长", strength: 8, symbol: STAR, repeat: 2 },
  D: { name: "major_general", text: "师长", strength: 7, symbol: STAR },
  R: { name: "brigadier", text: "旅长", strength: 6, symbol: DIAMOND, repeat: 3 },
  C: { name: "colonel", text: "团长", strength: 5, symbol: DIAMOND, repeat: 2 },
  J: { name: "major", text: "营长", strength: 4, symbol: DIAMOND },
  P: { name: "captain", text: "连长", strength: 3, symbol: CHEVRON, repeat: 2 },
  L: { name: "lieutenant", text: "排长", strength: 2, symbol: CHEVRON },
  E: { name: "engineer", text: "工兵", strength: 1, symbol: SPADE },
  B: { name: "bomb", text: "炸弹", symbol: BOMB },
  N: { name: "landmine", text: "地雷", symbol: MINE },
  F: { name: "flag", text: "军旗", symbol: FLAG },
};

/** @param {string} kind */
export function rankFace(kind) {
  if (!Object.hasOwn(RANKS, kind)) return null;
  const { text, symbol, repeat = 1, strength } = RANKS[kind];
  if (pieceStyle() === "characters") return characters(GLYPHS, text, 30, 33);
  if (!strength) return path("ink", symbol);
  const insignia = Array.from({ length: repeat }, (_, index) =>
    h("path", { class: "ink", d: symbol, transform: `translate(${13 + (index - (repeat - 1) / 2) * 14} 0)` }),
  );
  return [label("strength", strength, { x: -22, y: 0 }), insignia];
}

/** @param {Piece} piece */
export const tile = ({ side, kind }) =>
  h(
    "g",
    { class: side },
    box("shadow", TILE, { x: 1, y: 4.5 }),
    box("edge", TILE, { x: 0, y: 2 }),
    h(
      "g",
      { transform: "translate(0 -1.5)" },
      box("face", TILE),
      kind === "X" ? box("groove", TILE, undefined, -5) : rankFace(kind),
    ),
  );

/**
 * A tile by itself, for lists and buttons.
 * @param {Piece} piece
 */
export const looseTile = (piece) =>
  h("svg", { class: "loose-tile", viewBox: "-43 -24 86 51", "aria-hidden": true }, tile(piece));
