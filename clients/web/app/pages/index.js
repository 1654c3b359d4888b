// Every page, and what it needs. None of that is fetched until the page is opened.
import { loadStyles } from "../core/styles.js";
import { loadTexts } from "../core/text.js";

/**
 * @typedef {object} PageEntry
 * @property {string} file its module, in this folder
 * @property {string[]} [texts] files of each language's folder
 * @property {string[]} [styles] files of `styles/`
 * @property {boolean} [hasId] whether its address goes on, as in `m/{match}`
 * @property {boolean} [mayHaveId] whether its address can go on or not
 * @property {boolean} [standsIn] it takes another page's place, and has no address of its own
 */

/** The sheets of a page with a board to play on. */
const TABLE = ["table", "table-layout", "editors"];

/** What a page with the study board needs. */
const STUDY = { texts: ["table", "study", "coach"], styles: [...TABLE, "study", "coach"] };

/** By the first part of the address. @type {Record<string, PageEntry>} */
export const PAGES = {
  l: { file: "hall", hasId: true, texts: ["hall", "new-match", "entry"], styles: ["hall"] },
  m: { file: "match", hasId: true, texts: ["table"], styles: TABLE },
  j: { file: "join", hasId: true, texts: ["entry", "table"], styles: TABLE },
  t: {
    file: "tournament",
    hasId: true,
    texts: ["tournament", "hall", "entry"],
    styles: ["hall", "tournament", "results", "projector"],
  },
  p: { file: "profile", hasId: true, texts: ["profile", "new-match"], styles: ["hall", "profile"] },
  rules: { file: "rules", hasId: true, texts: ["rules", "table", "new-match"], styles: [...TABLE, "rules"] },
  leaderboard: { file: "leaderboard", texts: ["profile"] },
  analysis: { file: "analysis", ...STUDY },
  s: { file: "study", hasId: true, ...STUDY },
  army: { file: "army", texts: ["table", "new-match"], styles: TABLE },

  open: { file: "open", texts: [...STUDY.texts, "open"], styles: [...STUDY.styles, "open"] },

  puzzles: { file: "puzzles", mayHaveId: true, texts: ["table", "puzzles"], styles: [...TABLE, "puzzles"] },

  host: { file: "host", texts: ["host", "hall", "entry"], styles: ["hall"] },
  account: { file: "account", texts: ["account", "entry"] },
  invite: { file: "invite", texts: ["entry"] },
  door: { file: "door", standsIn: true, texts: ["entry"] },
  carry: { file: "carry", standsIn: true, texts: ["entry"] },
  missing: { file: "missing", standsIn: true },
};

/**
 * @param {string} name
 * @returns {Promise<{default: import("preact").FunctionComponent<PageProps>}>}
 */
export async function loadPage(name) {
  const { file, texts = [], styles = [] } = PAGES[name];
  const [page] = await Promise.all([import(`./${file}.js`), loadTexts(...texts), loadStyles(...styles)]);
  return page;
}
