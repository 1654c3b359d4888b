import { applyPreferences } from "./core/preferences.js";
import { startRouter } from "./core/router.js";
import { startSession } from "./core/session.js";
import { prefetchPage, Shell } from "./ui/shell.js";
import { h, render } from "./vendor/preact.js";

// `outdated.js` takes this away from a browser that could not run the rest.
const app = document.getElementById("app");
if (app) {
  startRouter();
  startSession();
  applyPreferences().then(
    () => render(h(Shell, null), app),
    () => document.getElementById("unloaded")?.removeAttribute("hidden"),
  );
  prefetchPage();
}
