// The games of a file. The server lists them, and works each out from its own text once it is opened.
import { call } from "../core/api.js";
import { gameEntry } from "../core/games.js";
import { nameOf } from "../core/names.js";
import { localRefusal, Refusal } from "../core/refusal.js";
import { known } from "../study/records.js";

/** The most that `api/import` takes. */
const IMPORT_MEGABYTES = 20;
/** A file within both is worked out at once, so that its faults are named from the start. */
const FEW_GAMES = 30;
const FEW_BYTES = 1 << 18;

/** @typedef {Wire.ListedGame & {record?: Wire.Record}} Entry */

/**
 * @typedef {object} Collection
 * @property {Entry[]} games
 * @property {Wire.Error[]} errors
 * @property {Record<string, string>} kind the game and variant of those that name none
 */

/** @param {Collection} collection */
export const isSmall = ({ games }) => games.length <= FEW_GAMES;

/** @param {any} history */
const isHistory = (history) =>
  Array.isArray(history) &&
  history.every((ply) => typeof ply?.move === "string" && typeof ply.position === "string");

/** @param {any} notes */
const areNotes = (notes = []) =>
  Array.isArray(notes) &&
  notes.every(
    (note) =>
      Number.isInteger(note?.ply) &&
      typeof (note.comment ?? "") === "string" &&
      Array.isArray(note.marks ?? []),
  );

/** Each must replace a move of an earlier line. @param {any} record */
const areVariations = ({ history, variations = [] }) =>
  Array.isArray(variations) &&
  variations.every((side, place) => {
    const parent = side?.parent == null ? history : side.parent < place && variations[side.parent]?.history;
    return (
      parent?.[side?.index] && isHistory(side.history) && side.history.length > 0 && areNotes(side.notes)
    );
  });

/** @param {any} value @returns {value is Wire.Record} */
const isRecord = (value) =>
  Boolean(gameEntry(value?.game)?.variants.some(({ name }) => name === value.variant)) &&
  typeof value.start === "string" &&
  Boolean(value.players) &&
  isHistory(value.history) &&
  areNotes(value.notes) &&
  areVariations(value);

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Reads one record, JSON Lines of them, or an account's export.
 * @param {string} text
 * @returns {Collection | null} null if it is not JSON
 */
function readJson(text) {
  const whole = parsed(text);
  const values = whole
    ? [whole.matches ?? whole.records ?? whole].flat()
    : text.trim().split("\n").map(parsed);
  if (!values.some((value) => typeof value === "object" && value !== null)) return null;
  /** @type {Collection} */
  const collection = { games: [], errors: [], kind: {} };
  for (const [index, record] of values.entries()) {
    const number = index + 1;
    if (!isRecord(record)) {
      collection.errors.push(localRefusal("not_a_record", { number }).error);
      continue;
    }
    const players = [record.players.first, record.players.second].map(nameOf);
    const [title, event, date] = ["Title", "Event", "Date"].map((name) => known(record.tags?.[name]));
    collection.games.push({ number, players, title, event, date, text: "", record });
  }
  return collection;
}

/**
 * @param {BodyInit} file
 * @param {Record<string, string>} query
 * @returns {Promise<Wire.ImportedFile>}
 */
async function send(file, query) {
  const response = await call(`api/import?${new URLSearchParams(query)}`, file, "application/octet-stream");
  return response.json().catch(() => {
    throw localRefusal("offline");
  });
}

/**
 * @param {Blob} file
 * @param {Collection["kind"]} kind
 * @returns {Promise<Collection>}
 */
export async function readFile(file, kind) {
  const mayBeJson = /^\s*(\[\s*)?\{\s*["}]/.test(await file.slice(0, 1000).text());
  const json = mayBeJson && readJson(await file.text());
  if (json) return json;
  if (file.size > IMPORT_MEGABYTES << 20) throw localRefusal("file_too_big", { max: IMPORT_MEGABYTES });
  const { games = [], errors } = await send(file, { ...kind, list: "true" });
  const listed = { games, errors, kind };
  if (!isSmall(listed) || file.size > FEW_BYTES) return listed;

  const read = await send(file, kind);
  const unread = new Set(read.errors.map(({ params }) => params.number));
  const sound = games.filter(({ number }) => !unread.has(number));
  return {
    games: sound.map((game, index) => ({ ...game, record: read.records[index] })),
    errors: read.errors,
    kind,
  };
}

/**
 * @param {Collection} collection
 * @param {Entry} entry
 * @param {string} [reading] one of a record's other readings
 * @returns {Promise<Wire.Record>}
 */
export async function recordOf({ kind }, entry, reading) {
  if (entry.record && !reading) return entry.record;
  const { records, errors } = await send(entry.text, { ...kind, reading: reading ?? entry.reading ?? "" });
  if (records[0]) return records[0];
  throw new Refusal({
    ...errors[0],
    params: { ...errors[0].params, number: entry.number, file: entry.file },
  });
}

/** People type names without their accents, and in either width. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ł", "l");

/** @type {WeakMap<Entry[], string[]>} */
const searchTexts = new WeakMap();

/**
 * The games that have every word of the query somewhere in their heading.
 * @param {Entry[]} games
 * @param {string} query
 */
export function search(games, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (!words.length) return games;
  const texts =
    searchTexts.get(games) ??
    games.map(({ players, title, event, date, file }) =>
      plain([...players, title, event, date, file].join(" ")),
    );
  searchTexts.set(games, texts);
  return games.filter((_, index) => words.every((word) => texts[index].includes(word)));
}
