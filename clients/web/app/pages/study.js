// A study that was saved under a link. What a reader adds stays in their own browser.
import { getJson } from "../core/api.js";
import { go } from "../core/router.js";
import { isMe, store } from "../core/store.js";
import { date, t } from "../core/text.js";
import { confirmDeleting, titleOf } from "../study/saved.js";
import { StudyBoard } from "../study/use-study.js";
import { button, deadEnd, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { playerName } from "../ui/player.js";
import { card, div, p, span } from "../ui/tags.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {PageProps} props */
export default function StudyPage({ id }) {
  const load = () => /** @type {Promise<Wire.Study>} */ (getJson(`api/studies/${encodeURIComponent(id)}`));
  const { value: saved, failure, reload } = useLoaded(load, [id]);
  useEffect(() => (failure ? reload() : undefined), [store.connection]);
  useTitle(saved ? titleOf(saved) : "");
  if (!saved?.record) return failure ? deadEnd(failure) : spinner();

  const { record, author } = saved;
  const remove = () => confirmDeleting(saved, () => go("analysis", { replace: true }));
  return h(
    StudyBoard,
    { source: { key: `s/${id}`, record, saved } },
    card(
      h("bdi", { class: "study-title" }, titleOf(saved)),
      div("row", author && playerName(author), span("hint", date(saved.created_at))),
      p("hint", t("savedStudyHelp")),
      (isMe(author) || store.me?.admin) &&
        button(t("deleteStudy"), remove, { icon: "bin", kind: "small danger" }),
    ),
  );
}
