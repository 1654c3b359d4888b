// The studies that a player has saved under a link.
import { getJson, remove } from "../core/api.js";
import { kindName } from "../core/games.js";
import { recall, remember } from "../core/storage.js";
import { changed, store } from "../core/store.js";
import { date, t } from "../core/text.js";
import { iconButton, problem } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { useLoaded } from "../ui/hooks.js";
import { card, link, span, ul } from "../ui/tags.js";
import { h } from "../vendor/preact.js";

/** Makes the list load again, in every tab. */
export function announceSaved() {
  remember("studies", Date.now());
  changed();
}

/** @param {Wire.Study} study */
export const titleOf = (study) => study.title || kindName(study);

/**
 * @param {Wire.Study} study
 * @param {() => void} [then]
 */
export const confirmDeleting = (study, then) =>
  confirmThen({
    title: t("deleteStudy"),
    text: t("confirmDeleteStudy", { title: titleOf(study) }),
    async action() {
      await remove(`api/studies/${study.study}`);
      announceSaved();
      then?.();
    },
  });

export function SavedStudies() {
  const { value, failure } = useLoaded(
    () => /** @type {Promise<Wire.Studies>} */ (getJson("api/studies")),
    [store.connection, recall("studies", 0)],
  );
  const rows = (value?.studies ?? []).map((study) =>
    h(
      "li",
      { key: study.study },
      link(
        "entry",
        `s/${study.study}`,
        h("bdi", null, titleOf(study)),
        span("hint", [study.title && kindName(study), date(study.created_at)].filter(Boolean).join(" · ")),
      ),
      iconButton("bin", t("deleteNamed", { name: titleOf(study) }), () => confirmDeleting(study)),
    ),
  );
  return (
    (rows.length > 0 || Boolean(failure)) && card(t("savedStudies"), problem(failure), ul("shelf", rows))
  );
}
