// For an address that names no page.
import { t } from "../core/text.js";
import { useTitle } from "../ui/hooks.js";
import { div, h1, link, p } from "../ui/tags.js";

export default function MissingPage() {
  useTitle(t("pageMissing"));
  return div(
    "card narrow centred",
    h1("", t("pageMissing")),
    p("", t("pageMissingHelp")),
    link("button primary", "./", t("toHall")),
  );
}
