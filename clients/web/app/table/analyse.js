import { go } from "../core/router.js";
import { rememberDraft } from "../core/storage.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";

/**
 * Takes a line over to the analysis board.
 * @param {Line} line
 * @param {number} ply
 */
export function analyseButton({ game, variant, start, history }, ply) {
  function analyse() {
    rememberDraft("analysis", { game, variant, start, history, ply });
    go("analysis");
  }
  return button(t("analyse"), analyse, { icon: "search", kind: "small" });
}
