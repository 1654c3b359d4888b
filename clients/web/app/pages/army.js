import { t } from "../core/text.js";
import { openNewMatch } from "../hall/new-match.js";
import { chooseArmy } from "../match/army-draft.js";
import { ArmyEditor } from "../match/army-editor.js";
import { useTitle } from "../ui/hooks.js";
import { div, h1, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

export default function ArmyPage() {
  useTitle(t("armies"));
  return h(ArmyEditor, {
    seat: "first",
    heading: div("heading", h1("", t("armies")), p("hint", t("armiesHelp"))),
    submit: t("playThisArmy"),
    onSubmit(layout) {
      chooseArmy(layout);
      openNewMatch({ game: "junqi" });
    },
  });
}
