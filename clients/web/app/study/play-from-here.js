// A match begins from a position's text alone. Whatever that leaves out is settled or said first.
import { startOf } from "../core/games.js";
import { loadTexts, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { div, p } from "../ui/tags.js";
import { ask, queryOf, rulingOn } from "./referee.js";

const HUFF = "huff:";

/**
 * @param {Design} design
 * @param {Pick<Wire.RefereeAnswer, "position" | "turn">} start
 * @param {string} [caveat]
 */
async function begin(design, { position, turn }, caveat) {
  const { game, variant } = design;
  /** Written anew, it has no count of moves. @param {string} text @param {Seat} seat */
  const bare = (text, seat) =>
    design.write?.(design.read(text), seat, design.inHand?.(text) ?? { first: 0, second: 0 });
  const text = bare(position, turn);
  const custom = text !== bare(startOf(design) ?? "", "first");
  const [{ openNewMatch }] = await Promise.all([import("../hall/new-match.js"), loadTexts("new-match")]);
  const note = [t("countsAfresh"), caveat].filter(Boolean).join(" ");
  openNewMatch({ game, variant, ...(custom && { position: text, note }) });
}

/**
 * @param {Design} design
 * @param {StudyNode} node
 */
export async function playFromHere(design, node) {
  const ruling = await rulingOn(design, node);
  const { parent, played } = node;
  if (!parent || !ruling.legal.includes("demand"))
    return begin(design, ruling, played?.move === "demand" ? t("demandLapses") : undefined);

  const query = queryOf(design, node);
  const huffs = ruling.legal.filter((move) => move.startsWith(HUFF));
  /** @param {string} huff */
  const afterHuff = async (huff) => begin(design, await ask({ ...query, moves: [...query.moves, huff] }));
  openDialog(
    () => t("playFromHere"),
    () => [
      p("", t("huffIsOpen")),
      div(
        "table-menu",
        huffs.map((huff) =>
          button(t("afterHuff", { point: huff.slice(HUFF.length) }), () => afterHuff(huff)),
        ),
        button(t("beforeLapse"), () => playFromHere(design, parent)),
        ruling.legal.length > huffs.length + 1 && button(t("withoutHuff"), () => begin(design, ruling)),
      ),
    ],
  );
}
