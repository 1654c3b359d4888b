// The study board for any position, with the boards that this browser keeps and the player's saved studies.

import { useDesign } from "../boards/designs.js";
import { startOf, variantChoices } from "../core/games.js";
import { recallDraft, rememberDraft } from "../core/storage.js";
import { changed, store } from "../core/store.js";
import { t } from "../core/text.js";
import { keepSketch, sketchOn } from "../study/edit-position.js";
import { keptBoards } from "../study/kept-boards.js";
import { isOwnBoard, newOpening } from "../study/open-on-board.js";
import { PositionEditor } from "../study/position-editor.js";
import { ask } from "../study/referee.js";
import { SavedStudies } from "../study/saved.js";
import { labels } from "../study/shelf.js";
import { StudyTable, useDraft } from "../study/use-study.js";
import { button, Select, spinner } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { LineForm } from "../ui/line-form.js";
import { CopyField } from "../ui/share.js";
import { card, div } from "../ui/tags.js";
import { useEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {import("../study/open-on-board.js").Opening} Opening */

/**
 * @param {string} game
 * @param {string} [variant]
 */
const blank = (game, variant = variantChoices(game)[0][0]) =>
  newOpening({ game, variant, start: startOf({ game, variant }) ?? "", history: [] });

/**
 * @param {import("../study/shelf.js").Label} label
 * @returns {Opening}
 */
const keptAs = ({ key, game, variant, start }) => ({ key, game, variant, start, history: [], ply: 0 });

/** Back returns to the board before. @param {Opening} opening */
function show(opening) {
  history.pushState({ opening }, "");
  changed();
}

/**
 * Returns to the board on which that game was last analysed.
 * @param {string} game
 * @param {string} [variant]
 */
function changeGame(game, variant) {
  const last = labels().find(
    (label) => isOwnBoard(label.key) && label.game === game && label.variant === (variant ?? label.variant),
  );
  show(last ? keptAs(last) : blank(game, variant));
}

/**
 * @param {import("../study/draft.js").Draft} draft
 * @param {(position: string) => Promise<void>} startFrom
 */
function positionCard({ heading, node }, startFrom) {
  const { game, variant } = heading;
  const games = store.games.filter((entry) => !entry.setup || entry.game === game);
  const variants = variantChoices(game);
  return card(
    t("position"),
    div(
      "row fields",
      h(Select, {
        label: t("game"),
        options: games.map((entry) => [entry.game, t(`game.${entry.game}`)]),
        value: game,
        onChange: (picked) => changeGame(picked),
      }),
      variants.length > 1 &&
        startOf(heading) &&
        h(Select, {
          label: t("variant"),
          options: variants,
          value: variant,
          onChange: (picked) => changeGame(game, picked),
        }),
    ),
    h(CopyField, { label: t("position"), text: node.position, kind: "" }),
    h(LineForm, {
      label: t("pastePosition"),
      submit: t("load"),
      action: startFrom,
      field: { spellcheck: false },
    }),
    startOf(heading) &&
      button(t("newBoard"), () => show(blank(game, variant)), { icon: "plus", kind: "small" }),
  );
}

/** @param {{opening: Opening}} props */
function Analysis({ opening }) {
  const { key, game, variant, ply, flipped } = opening;
  const draft = useDraft({ key, record: opening, ply, flipped });
  const design = useDesign(opening);
  // A slow answer must not overtake a later choice.
  const turns = useRef(0);
  useEffect(
    () => () => {
      turns.current += 1;
    },
    [],
  );
  if (!design) return spinner();

  /** @param {string} text */
  async function startFrom(text) {
    const turn = ++turns.current;
    const { position } = await ask({ game, variant, position: text });
    if (turn !== turns.current) return;
    keepSketch(key);
    show(newOpening({ game, variant, start: position, history: [] }, 0, draft.flipped));
  }

  function cancel() {
    turns.current += 1;
    keepSketch(key);
  }

  const sketch = sketchOn(key);
  if (sketch) {
    return h(PositionEditor, {
      design,
      sketch,
      flipped: draft.flipped,
      onChange: (next) => keepSketch(key, next),
      onDone: startFrom,
      onCancel: cancel,
    });
  }
  /** @param {import("../study/shelf.js").Label} label */
  function open(label) {
    show(keptAs(label));
    scrollTo(0, 0);
  }
  const cards = [keptBoards(key, open), h(SavedStudies, null)];
  return h(StudyTable, { draft, design, cards }, positionCard(draft, startFrom));
}

export default function AnalysisPage() {
  useTitle(t("analysis"));
  if (!history.state?.opening) {
    const last = recallDraft("analysis", blank(store.games[0].game));
    // One that an earlier client has left has no key.
    history.replaceState({ opening: last.key ? last : newOpening(last, last.ply) }, "");
  }
  /** @type {Opening} */
  const opening = history.state.opening;
  useEffect(() => rememberDraft("analysis", opening), [opening.key]);
  return h(Analysis, { opening, key: opening.key });
}
