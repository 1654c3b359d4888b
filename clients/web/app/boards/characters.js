import { h } from "../vendor/preact.js";

/**
 * Chinese text, centred on the origin.
 * @param {Record<string, string>} glyphs the outlines of one game, so that a page loads no others
 * @param {string} text
 * @param {number} size
 * @param {number} [pitch] from one character to the next
 */
export const characters = (glyphs, text, size, pitch = size) =>
  [...text].map((character, index) =>
    h("path", {
      class: "ink",
      d: glyphs[character],
      transform: `translate(${(index - (text.length - 1) / 2) * pitch} 0) scale(${size / 200})`,
    }),
  );
