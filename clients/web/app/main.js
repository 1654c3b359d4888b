import { applyPreferences } from "./core/preferences.js";
import { startRouter } from "./core/router.js";
import { startSession } from "./core/session.js";
import { prefetchPage, Shell } from "./ui/shell.js";
import { h, render } from "./vendor/preact.js";

startRouter();
startSession();
prefetchPage();
applyPreferences().then(() => {
  render(h(Shell, null), /** @type {HTMLElement} */ (document.getElementById("app")));
});
