// Says that a game's file can mean something else, and offers that.
import { kindName, variantName } from "../core/games.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { Prompt } from "../ui/prompts.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * The guess in words, and the label of the other reading.
 * @param {Wire.Record} record
 * @param {Wire.OtherReading} other
 * @returns {string[]}
 */
function wordsOf(record, other) {
  const [about, index, move] = [other.about, other.index ?? 0, other.move ?? ""];
  if (about === "turn") return [t("guessedTurn"), t("otherTurn")];
  if (about === "ranks") return [t("guessedRanks"), t("otherRanks")];
  if (about === "move")
    return [t("guessedMove", { number: index + 1, move: record.history[index]?.move }), move];
  const name = other.game === record.game ? variantName : kindName;
  return [t("guessedVariant", { variant: name(record) }), name(other)];
}

/** @param {{record: Wire.Record, onChoose: (reading: string) => unknown}} props */
export function Guess({ record, onChoose }) {
  const [dismissed, setDismissed] = useState(/** @type {string[]} */ ([]));
  // One doubt at a time, since a phone has room for no more.
  const doubts = (record.other_readings ?? []).map((other) => ({ other, words: wordsOf(record, other) }));
  const [text] = doubts.find(({ words }) => !dismissed.includes(words[0]))?.words ?? [];
  if (!text) return null;
  const close = () => setDismissed([...dismissed, text]);
  const choices = doubts
    .filter(({ words }) => words[0] === text)
    .map(({ other, words }) => button(words[1], () => onChoose(other.reading)));
  return h(Prompt, {
    key: text,
    text,
    actions: [...choices, iconButton("close", t("dismiss"), close)],
    onClose: close,
  });
}
