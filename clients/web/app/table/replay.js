import { useDesign } from "../boards/designs.js";
import { spinner } from "../ui/controls.js";
import { p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { analyseButton } from "./analyse.js";
import { sceneAt } from "./scene.js";
import { resultBanner, Table } from "./table.js";
import { callouts } from "./words.js";

/** @param {Wire.Record} record */
export const occasion = ({ tags = {} }) =>
  [tags.Event, tags.Date].filter((text) => text && !/^[?.\s-]*$/.test(text)).join(" · ");

/** @param {{record: Wire.Record, children?: Children}} props */
export function Replay({ record, children }) {
  const design = useDesign(record);
  const [ply, setPly] = useState(0);
  const [flipped, setFlipped] = useState(false);
  if (!design) return spinner();
  return h(
    Table,
    {
      design,
      line: record,
      ply,
      onStep: setPly,
      flipped,
      onFlip: () => setFlipped(!flipped),
      board: sceneAt(design, record, ply),
      players: record.players,
      terms: occasion(record),
      status: [
        record.result && resultBanner(record, record.result),
        callouts(design, record, ply).map((text) => p("callout", text)),
      ],
      actions: analyseButton(record, ply),
    },
    children,
  );
}
