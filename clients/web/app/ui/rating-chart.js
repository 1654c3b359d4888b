import { date, t } from "../core/text.js";
import { h } from "../vendor/preact.js";

const [WIDTH, HEIGHT] = [360, 150];
const PLOT = { left: 38, right: 352, top: 10, bottom: 126 };
const FIRST_RATING = 1500;

/**
 * One step along for each rated match.
 * @param {Wire.Rating} rating
 */
export function ratingChart({ history, matches }) {
  if (!history.length) return null;
  const ratings = [
    ...(history.length === matches ? [FIRST_RATING] : []),
    ...history.map(({ rating }) => rating),
  ];
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (/** @type {number} */ index) =>
    PLOT.left + ((PLOT.right - PLOT.left) * index) / Math.max(ratings.length - 1, 1);
  const y = (/** @type {number} */ rating) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const curve = `M${ratings.map((rating, index) => `${x(index)} ${y(rating)}`).join("L")}`;
  const latest = ratings[ratings.length - 1];
  const levels = [low, (low + high) / 2, high].map((level) => [
    h("path", { class: "grid", d: `M${PLOT.left} ${y(level)}H${PLOT.right}` }),
    h("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, level),
  ]);
  return h(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("ratingChart", { from: ratings[0], to: latest }),
    },
    levels,
    h("path", { class: "area", d: `${curve}V${PLOT.bottom}H${PLOT.left}Z` }),
    h("path", { class: "curve", d: curve }),
    h("circle", { r: 3.5, cx: x(ratings.length - 1), cy: y(latest) }),
    h("text", { x: PLOT.left, y: HEIGHT - 6 }, date(history[0].at)),
    h("text", { x: PLOT.right, y: HEIGHT - 6, "text-anchor": "end" }, date(history[history.length - 1].at)),
  );
}

const PROVISIONAL_ABOVE = 110;

/** @param {Wire.Rating} rating */
export const ratingText = ({ rating, deviation }) => `${rating}${deviation > PROVISIONAL_ABOVE ? "?" : ""}`;
