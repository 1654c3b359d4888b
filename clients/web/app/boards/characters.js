import { h } from "../vendor/preact.js";
import { GLYPHS } from "./glyphs.js";

/**
 * Chinese text, centred on the origin.
 * @param {string} text
 * @param {number} size
 * @param {number} [pitch] from one character to the next
 */
export const characters = (text, size, pitch = size) =>
  [...text].map((character, index) =>
    h("path", {
      class: "ink",
      d: GLYPHS[character],
      transform: `translate(${(index - (text.length - 1) / 2) * pitch} 0) scale(${size / 200})`,
    }),
  );
