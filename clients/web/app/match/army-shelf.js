// The armies to pick from: the player's own, the presets, and any as text.
import { deleteArmy, keepArmy, LONGEST_NAME, loadArmies, saveArmy, savedArmies } from "../core/armies.js";
import { reasonOf } from "../core/refusal.js";
import { store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { ArmyFile } from "../files/army-file.js";
import { question } from "../table/move-input.js";
import { button, empty, iconButton, problem } from "../ui/controls.js";
import { useLoaded } from "../ui/hooks.js";
import { LineForm } from "../ui/line-form.js";
import { Prompt } from "../ui/prompts.js";
import { CopyField } from "../ui/share.js";
import { card, div, li, span, ul } from "../ui/tags.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { chooseArmy, PRESETS } from "./army-draft.js";

/** @typedef {Wire.SavedArmy} Army */

/** Another tab or device may have changed the list meanwhile. */
function useFreshList() {
  const list = useLoaded(loadArmies, [store.connection]);
  useEffect(() => {
    addEventListener("focus", list.reload);
    return () => removeEventListener("focus", list.reload);
  }, []);
  return list;
}

/**
 * @param {object} props
 * @param {string} props.layout
 * @param {(text: string) => Promise<unknown>} props.load
 * @param {() => Promise<string>} props.settled
 */
export function ArmyShelf({ layout, load, settled }) {
  const list = useFreshList();
  const [clash, setClash] = useState(/** @type {Army | null} */ (null));
  const [deleted, setDeleted] = useState(/** @type {Army | null} */ (null));

  /**
   * @param {Army} army
   * @param {(army: Army) => Promise<unknown>} how
   */
  async function save(army, how) {
    try {
      await how(army);
      chooseArmy(army.layout);
      setClash(null);
      toast(t("saved"));
    } catch (failure) {
      if (reasonOf(failure) !== "army_exists") throw failure;
      setClash(army);
      list.reload();
    }
  }

  /** @param {Army} army */
  function askToReplace(army) {
    const cancel = () => setClash(null);
    return question(
      t("armyNameUsed", army),
      cancel,
      button(t("replace"), () => save(army, () => saveArmy(army, true)), { kind: "danger" }),
      button(t("keepBoth"), () => save(army, keepArmy)),
      button(t("cancel"), cancel),
    );
  }

  /** @param {Army} army */
  function offerUndo(army) {
    const close = () => setDeleted(null);
    return h(Prompt, {
      key: army.name,
      text: t("armyDeleted", army),
      actions: [
        button(t("undo"), () => keepArmy(army).then(close)),
        iconButton("close", t("dismiss"), close),
      ],
      onClose: close,
    });
  }

  const rows = savedArmies().map((army) =>
    li(
      "row",
      button(h("bdi", { class: "name" }, army.name), () => load(army.layout), {
        kind: "quiet grow start",
        pressed: army.layout === layout,
      }),
      iconButton("close", t("deleteNamed", army), () => deleteArmy(army).then(() => setDeleted(army))),
    ),
  );
  const presets = Object.entries(PRESETS).map(([name, preset]) =>
    button(t(`preset.${name}`), () => load(preset), { kind: "small", pressed: preset === layout }),
  );
  return card(
    t("savedArmies"),
    // Above the list, so that a new row moves nothing under the pointer.
    h(LineForm, {
      label: t("armyName"),
      submit: t("save"),
      action: async (name) => save({ name: name.trim(), layout: await settled() }, saveArmy),
      field: { maxLength: LONGEST_NAME },
    }),
    rows.length
      ? ul("rows", rows)
      : problem(list.failure) || empty(list.fresh ? t("noArmies") : t("loading")),
    div("presets", span("label", t("presets")), div("buttons even", presets)),
    h(CopyField, { label: t("armyText"), text: layout, kind: "" }),
    h(LineForm, { label: t("pasteArmy"), submit: t("load"), action: load, field: { spellcheck: false } }),
    h(ArmyFile, { load, settled }),
    clash && askToReplace(clash),
    deleted && offerUndo(deleted),
  );
}
