import { remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { openNewMatch } from "../hall/new-match.js";
import { ArmyEditor } from "../match/army-editor.js";
import { button } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { div, h1, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

export default function ArmyPage() {
  useTitle(t("armies"));
  return h(ArmyEditor, {
    side: "red",
    heading: div("heading", h1("", t("armies")), p("hint", t("armiesHelp"))),
    actions: (layout) =>
      button(
        t("playThisArmy"),
        () => {
          remember("army", layout);
          openNewMatch({ game: "junqi" });
        },
        { kind: "primary" },
      ),
  });
}
