import { loadStyles } from "../core/styles.js";
import { loadTexts, t } from "../core/text.js";
import { openDialog } from "./dialog.js";

export async function openSettings() {
  const [form] = await Promise.all([
    import("./settings-form.js"),
    loadTexts("settings", "push"),
    loadStyles("settings"),
  ]);
  openDialog(() => t("settings"), form.settingsForm);
}
