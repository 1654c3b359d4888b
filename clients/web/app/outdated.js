// Tells a browser that is too old so. It is no module and has no newer syntax, so that any browser runs it.
if (!("HTMLDialogElement" in window && "structuredClone" in window && "findLast" in Array.prototype)) {
  document.body.removeChild(/** @type {Node} */ (document.getElementById("app")));
  /** @type {Element} */ (document.getElementById("outdated")).removeAttribute("hidden");
}
