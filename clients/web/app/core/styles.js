// The style sheets that only some pages need.

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name */
function loadSheet(name) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(`../styles/${name}.css`, import.meta.url).href;
  const loading = new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      sheets.delete(name);
      link.remove();
      reject(new Error(`${link.href} did not load`));
    };
  });
  sheets.set(name, loading);
  document.head.append(link);
  return loading;
}

/** @param {...string} names files of `styles/`, each of which stays once it is loaded */
export const loadStyles = (...names) => Promise.all(names.map((name) => sheets.get(name) ?? loadSheet(name)));
