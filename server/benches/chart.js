// Bar charts as one SVG picture.

import { figure } from "./figures.js";

/** @typedef {{title: string, unit: string, bars: [string, number][]}} Panel The first bar is ours. */

const [WIDTH, MARGIN, LABELS, VALUES, ROW] = [720, 20, 180, 90, 26];

/**
 * Each panel has a linear scale of its own, from zero.
 * @param {string} title
 * @param {Panel[]} panels
 */
export function chart(title, panels) {
  const parts = [`<text x="${MARGIN}" y="32" font-size="16" font-weight="bold">${title}</text>`];
  let y = 44;
  for (const { title, unit, bars } of panels) {
    y += ROW;
    parts.push(`<text x="${MARGIN}" y="${y}" font-weight="bold">${title}</text>`);
    const scale = (WIDTH - MARGIN - LABELS - VALUES) / Math.max(...bars.map(([, value]) => value));
    for (const [place, [name, value]] of bars.entries()) {
      y += ROW;
      const length = Math.max(1, Math.round(value * scale));
      const colour = place === 0 ? "#1a6b54" : "#a7adb3";
      parts.push(
        `<text x="${MARGIN}" y="${y}">${name}</text>`,
        `<rect x="${MARGIN + LABELS}" y="${y - 14}" width="${length}" height="18" fill="${colour}"/>`,
        `<text x="${MARGIN + LABELS + length + 8}" y="${y}">${figure(value)} ${unit}</text>`,
      );
    }
    y += ROW / 2;
  }
  const size = `width="${WIDTH}" height="${y + 10}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH} ${y + 10}" role="img" font-family="sans-serif" font-size="14" fill="#1f2328">`,
    `<title>${title}</title>`,
    `<rect ${size} rx="6" fill="#fff"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
}
