import { GAME_NAMES } from "../boards/designs.js";
import { looseTile, RANKS } from "../boards/junqi-pieces.js";
import { Picture } from "../boards/picture.js";
import { aboutVariant } from "../core/games.js";
import { store } from "../core/store.js";
import { language, loadTexts, t } from "../core/text.js";
import { ARMY_SIZES, LESSONS, VARIANTS } from "../hall/lessons.js";
import { openNewMatch } from "../hall/new-match.js";
import { pieceSwitch } from "../table/table.js";
import { button, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { card, classes, div, h1, h2, li, p, section, span, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

const army = () =>
  ul(
    "ranks",
    Object.entries(RANKS).map(([kind, { name }]) =>
      li(
        "",
        looseTile({ side: "red", kind }),
        span("", t(`piece.${name}`)),
        span("count", `×${ARMY_SIZES[kind]}`),
      ),
    ),
  );

/**
 * @param {string} game
 * @param {import("../hall/lessons.js").Lesson} lesson
 */
const lessonCard = (game, { name, ...picture }) =>
  section(
    "card lesson",
    picture.position && h(Picture, { kind: { game, variant: "classic" }, ...picture }),
    div(
      "stack",
      h2("", t(`rules.${game}.${name}.title`)),
      t(`rules.${game}.${name}`)
        .split("\n")
        .map((paragraph) => p("", paragraph)),
      name === "army" && army(),
    ),
  );

/** @param {string} game */
function variantsCard(game) {
  const asked = new URLSearchParams(location.search).get("variant");
  const rows = VARIANTS[game].map((variant) =>
    div(
      classes("variant", variant === asked && "asked"),
      h("dt", null, t(`variant.${variant}`)),
      h("dd", null, aboutVariant({ game, variant }), " ", t(`rules.${game}.variant.${variant}`)),
    ),
  );
  return rows.length > 0 && card(t("variants"), h("dl", null, rows));
}

/** @param {PageProps} props */
export default function RulesPage({ id }) {
  const game = GAME_NAMES.includes(id) ? id : GAME_NAMES[0];
  const texts = useLoaded(() => loadTexts("rules"), [language()]);
  useTitle(`${t(`game.${game}`)}: ${t("rules")}`);
  if (texts.failure) throw texts.failure;
  if (!texts.fresh) return spinner();
  const tabs = GAME_NAMES.map((name) =>
    h("a", { href: `rules/${name}`, "aria-current": name === game ? "page" : undefined }, t(`game.${name}`)),
  );
  return div(
    "page slim",
    h("nav", { class: "chips links", "aria-label": t("rules") }, tabs),
    div(
      "hero row wrap",
      div("grow", h1("", t(`game.${game}`)), p("", t(`rules.${game}.goal`))),
      div(
        "buttons",
        div("looks", pieceSwitch(game)),
        store.me && button(t("play"), () => openNewMatch({ game }), { kind: "primary" }),
      ),
    ),
    LESSONS[game].map((lesson) => lessonCard(game, lesson)),
    variantsCard(game),
  );
}
