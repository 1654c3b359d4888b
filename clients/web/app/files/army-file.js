// The army editor's buttons for QQ's files.
import { saveFile } from "../core/api.js";
import { complain, localRefusal } from "../core/refusal.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { div } from "../ui/tags.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { JQL_BYTES, readJql, writeJql } from "./jql.js";

/**
 * @param {object} props
 * @param {(layout: string) => Promise<unknown>} props.load
 * @param {() => Promise<string>} props.settled the army once every change is checked
 */
export function ArmyFile({ load, settled }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));

  async function open() {
    const file = input.current?.files?.[0];
    if (!input.current || !file) return;
    // So that the same file can be chosen again.
    input.current.value = "";
    const layout = readJql(new Uint8Array(await file.slice(0, JQL_BYTES).arrayBuffer()));
    if (!layout) throw localRefusal("not_an_army");
    await load(layout);
  }

  const save = async () => saveFile(new Blob([writeJql(await settled())]), "army.jql");
  return div(
    "buttons even",
    h("input", { ref: input, type: "file", hidden: true, onChange: () => open().catch(complain) }),
    button(t("openArmyFile"), () => input.current?.click(), { kind: "small" }),
    button(t("saveArmyFile"), save, { kind: "small", icon: "download" }),
  );
}
