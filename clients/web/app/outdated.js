// Says why the client cannot start. It is no module and has no newer syntax, so that any browser runs it.

/** @param {string} id */
function byId(id) {
  return /** @type {Element} */ (document.getElementById(id));
}

function sayUnloaded() {
  byId("unloaded").removeAttribute("hidden");
}

if ("HTMLDialogElement" in window && "structuredClone" in window && "findLast" in Array.prototype) {
  byId("main-script").addEventListener("error", sayUnloaded);
  byId("reload").addEventListener("click", location.reload.bind(location));
} else {
  document.body.removeChild(byId("app"));
  byId("outdated").removeAttribute("hidden");
}
