import { GAME_NAMES, useDesign } from "../boards/designs.js";
import { pointsIn } from "../boards/drawing.js";
import { looseTile } from "../boards/junqi-pieces.js";
import { Picture } from "../boards/picture.js";
import { aboutVariant, rulesPath, variantChoices, variantName } from "../core/games.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { openNewMatch } from "../hall/new-match.js";
import { chaptersOf, RULEBOOKS } from "../rules/books.js";
import { loosePiece } from "../table/material.js";
import { pieceSwitch } from "../table/table.js";
import { button, spinner } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { card, div, h1, li, p, span, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import MissingPage from "./missing.js";

/**
 * The pieces that a side starts with.
 * @param {Design} design
 * @param {string} position
 */
function army(design, position) {
  const { first, second } = design.sides;
  const own = [...design.read(position).values()].filter(({ side }) => side === first);
  const rows = Object.entries(design.kinds).map(([kind, name]) => {
    const count = own.filter((piece) => piece.kind === kind).length;
    // Xiangqi's two sides write some pieces with different characters.
    const looks =
      design.game === "junqi"
        ? looseTile({ side: first, kind })
        : [first, second].map((side) => loosePiece(design, { side, kind }));
    return count > 0 && li("", looks, span("", t(`piece.${name}`)), span("count", `×${count}`));
  });
  return ul("ranks", rows);
}

/**
 * Points out a piece's reach, or else the example's first move.
 * @param {Design} design
 * @param {Example} example
 * @returns {Marks}
 */
function marksOf(design, { position, reach, moves = "", ringed = "", check }) {
  const [move] = moves.split(" ");
  // What follows the `x` of a morris move is a man to take, not a landing.
  const points = pointsIn(reach ?? (design.mills ? move.split("x")[0] : move));
  const pieces = design.read(position);
  const selected = pieces.has(points[0]) ? points.shift() : undefined;
  return { selected, targets: points, urgent: pointsIn(ringed), check, lines: design.mills?.(pieces) };
}

/**
 * @param {Design} design
 * @param {Rule} rule
 * @param {string} [part]
 */
function wordsOf(design, { name, examples: [{ drawnAfter }], values }, part = "") {
  const side = t(`side.${design.sides.first}`);
  return t(`rules.${design.game}.${name}${part}`, { side, moves: drawnAfter?.[0], ...values });
}

/**
 * @param {Design} design
 * @param {Rule[]} rules
 */
const toldRules = (design, rules) =>
  rules.length > 0 &&
  ul(
    "told-rules",
    rules.map((rule) => li("", wordsOf(design, rule))),
  );

/**
 * @param {Design} design
 * @param {Rule} rule
 * @param {Rule[]} [following] the rules that stand beside its board too
 */
function drawnRule(design, rule, following = []) {
  const [example] = rule.examples;
  const isStart = rule.name === "start";
  const hidden = isStart && design.blindAttacks;
  const position = hidden ? example.position.replace(/[a-z](?=.* )/g, "x") : example.position;
  // White is at the bottom of every draughts diagram, even where Black begins.
  const flipped = design.sides.first === "black";
  return div(
    "rule",
    h(Picture, { kind: design, position, flipped, marks: marksOf(design, example) }),
    div(
      "stack",
      !isStart && h("h3", null, wordsOf(design, rule, ".title")),
      p("", wordsOf(design, rule)),
      p("hint", wordsOf(design, rule, ".example")),
      isStart && ["xiangqi", "junqi"].includes(design.game) && army(design, position),
      toldRules(design, following),
    ),
  );
}

/** @param {{kind: {game: string, variant: string}}} props */
function Chapters({ kind }) {
  const design = useDesign(kind);
  if (!design) return spinner();
  return chaptersOf(kind).map(({ name, rules }) => {
    const title = t(`rules.${name}`);
    const drawn = rules.filter((rule) => rule.drawn);
    if (drawn.length === 1) {
      const place = rules.indexOf(drawn[0]);
      const [before, after] = [rules.slice(0, place), rules.slice(place + 1)];
      return card(title, toldRules(design, before), drawnRule(design, drawn[0], after));
    }
    return card(
      title,
      drawn.length > 0 &&
        div(
          "drawn-rules",
          drawn.map((rule) => drawnRule(design, rule)),
        ),
      toldRules(
        design,
        rules.filter((rule) => !rule.drawn),
      ),
    );
  });
}

/**
 * @param {string} label
 * @param {[href: string, name: string, current: boolean][]} links
 */
const tabs = (label, links) =>
  h(
    "nav",
    { class: "chips", "aria-label": label },
    links.map(([href, name, current]) => h("a", { href, "aria-current": current || undefined }, name)),
  );

/** @param {{game: string}} props */
function Rules({ game }) {
  const variants = RULEBOOKS[game]?.variants ?? variantChoices(game).map(([name]) => name);
  const asked = new URLSearchParams(location.search).get("variant");
  const kind = { game, variant: variants.find((name) => name === asked) ?? variants[0] };
  const hasVariants = variants.length > 1;
  const title = [t(`game.${game}`), hasVariants && variantName(kind)].filter(Boolean).join(" · ");
  useTitle(`${title}: ${t("rules")}`);
  return div(
    "page slim rulebook",
    tabs(
      t("rules"),
      GAME_NAMES.map((name) => [`rules/${name}`, t(`game.${name}`), name === game]),
    ),
    div(
      "hero row wrap",
      div("grow", h1("", title), p("", t(RULEBOOKS[game] ? `rules.${game}.goal` : `tagline.${game}`))),
      div(
        "buttons",
        div("looks", pieceSwitch(game)),
        store.me && button(t("play"), () => openNewMatch(kind), { kind: "primary" }),
      ),
    ),
    hasVariants &&
      div(
        "variants",
        tabs(
          t("variants"),
          variants.map((variant) => [
            rulesPath({ game, variant }),
            variantName({ game, variant }),
            variant === kind.variant,
          ]),
        ),
        p("hint", aboutVariant(kind)),
      ),
    h(Chapters, { kind }),
  );
}

/** @param {PageProps} props */
export default function RulesPage({ id }) {
  return GAME_NAMES.includes(id) ? h(Rules, { game: id }) : h(MissingPage, null);
}
