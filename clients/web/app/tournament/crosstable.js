// Everyone against everyone, for a round robin or a league.
import { nameOf } from "../core/names.js";
import { isMe } from "../core/store.js";
import { t } from "../core/text.js";
import { classes, span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { remarkOn } from "./pairings.js";
import { outingsByPlayer } from "./results.js";
import { entrantName } from "./standings.js";
import { outcomeName } from "./words.js";

/** One game's points, which lead to the game. @param {Wire.Pairing} pairing @param {number | undefined} points */
export function scoreLink(pairing, points) {
  if (!pairing.match && !pairing.points) return null;
  const remark = remarkOn(pairing);
  const name = [points ?? t("gameRunning"), remark].filter((part) => part !== "").join(", ");
  const look = { class: `tally ${outcomeName(points)}`, title: name };
  const face = [
    h("span", { "aria-hidden": true }, points ?? "•", pairing.corrected && "*"),
    span("spoken", name),
  ];
  return pairing.match ? h("a", { ...look, href: `m/${pairing.match}` }, face) : h("span", look, face);
}

/**
 * @param {Contest} contest
 * @param {Wire.Standing[]} rows
 * @param {(standing: Wire.Standing) => void} onPick
 */
export function crosstable(contest, rows, onPick) {
  const { standings } = contest;
  const outings = outingsByPlayer(contest);
  /** @param {Wire.Standing} standing */
  function line(standing) {
    const { player } = standing;
    const own = outings.get(player.id) ?? [];
    const cells = standings.map(({ player: other }) =>
      h(
        "td",
        { class: other.id === player.id ? "self" : undefined },
        own
          .filter(({ opponent }) => opponent === other.id)
          .map(({ fixture, points }) => scoreLink(fixture, points)),
      ),
    );
    return h(
      "tr",
      { key: player.id, class: classes(isMe(player) && "mine") },
      h(
        "th",
        { scope: "row" },
        span("rank", standings.indexOf(standing) + 1),
        entrantName(contest, standing, onPick),
      ),
      cells,
      h("td", { class: "points" }, standing.points),
    );
  }
  const heads = standings.map(({ player }, index) =>
    h("th", { scope: "col", title: nameOf(player) }, index + 1, span("spoken", ` ${nameOf(player)}`)),
  );
  return h(
    "div",
    { class: "sideways", role: "region", "aria-label": t("crosstable"), tabIndex: 0 },
    h(
      "table",
      { class: "crosstable" },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "col" }, t("name")),
          heads,
          h("th", { scope: "col", class: "points" }, t("pointsShort")),
        ),
      ),
      h("tbody", null, rows.map(line)),
    ),
  );
}
