import { awaitsMe, myMatches } from "../core/matches.js";
import { nameOf } from "../core/names.js";
import { route } from "../core/router.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { GuestPrompt } from "./guest.js";
import { icon } from "./icons.js";
import { plainName } from "./player.js";
import { openSettings } from "./settings.js";
import { link, span } from "./tags.js";

/** @param {string} classes */
function navigation(classes) {
  const pages = [
    ["./", t("play")],
    ["puzzles", t("puzzles")],
    ["analysis", t("analysis")],
    ["open", t("openFile")],
    ["army", t("armies")],
    ["leaderboard", t("leaderboard")],
    ["rules/draughts", t("rules")],
    ...(store.me?.admin ? [["host", t("hostPage")]] : []),
  ];
  const links = pages.map(([href, label]) => {
    const current = href.split("/")[0] === (route().page || ".");
    return h("a", { href, "aria-current": current ? "page" : undefined }, label);
  });
  return h("nav", { class: classes, "aria-label": t("menu") }, links);
}

export function Header() {
  const { me } = store;
  const { id } = route();
  const due = myMatches().filter((match) => awaitsMe(match) && match.match !== id);
  const openMenu = () =>
    openDialog(
      () => t("menu"),
      () => navigation("menu"),
    );
  return h(
    "header",
    { class: "top" },
    link("brand", "./", h("img", { src: "app/icon.svg", alt: "", width: 28, height: 28 }), "Boardhall"),
    me && navigation("tabs"),
    span("grow"),
    due.length > 0 &&
      h(
        "a",
        { class: "due", href: `m/${due[0].match}`, "aria-label": t("matchesDue", { count: due.length }) },
        due.length,
      ),
    me &&
      h(
        "a",
        { class: "button quiet me", href: "account", "aria-label": `${t("account")}: ${nameOf(me.player)}` },
        icon("person"),
        plainName(me.player),
      ),
    iconButton("settings", t("settings"), openSettings),
    me && iconButton("menu", t("menu"), openMenu, { kind: "menu-button" }),
    h(GuestPrompt, null),
  );
}
