// QQ's file of one Junqi army: a header of 20 bytes, then the 30 points in the order of a layout.

const HEADER = [..."QQGame JQL File\0\x57\x04\0\0"].map((symbol) => symbol.charCodeAt(0));
/** Some editors write another title, but all have these last bytes of the header. */
const MARK_FROM = 16;
/** A layout's symbol for each byte. `1` is an empty camp; no army has byte 1. */
const PIECES = "1?FNBMGDRCJPLE";
const ROWS = 6;
const COLUMNS = 5;

export const JQL_BYTES = HEADER.length + ROWS * COLUMNS;

/**
 * The layout in a file, whose rules are for the server to check.
 * @param {Uint8Array} bytes
 * @returns {string | null} null if it is no such file
 */
export function readJql(bytes) {
  const isMarked = HEADER.every((byte, at) => at < MARK_FROM || bytes[at] === byte);
  const points = [...bytes.subarray(HEADER.length, JQL_BYTES)].map((byte) => PIECES[byte] ?? "?").join("");
  if (!isMarked || bytes.length < JQL_BYTES || points.includes("?")) return null;
  return Array.from({ length: ROWS }, (_, row) => points.slice(row * COLUMNS, (row + 1) * COLUMNS)).join("/");
}

/** @param {string} layout in its canonical text, where no two camps touch */
export const writeJql = (layout) =>
  Uint8Array.from([...HEADER, ...[...layout.replaceAll("/", "")].map((symbol) => PIECES.indexOf(symbol))]);
