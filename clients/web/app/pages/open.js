// Opens a PDN, PGN or JSON file and replays its games.

import { call } from "../core/api.js";
import { gameEntry, kindName } from "../core/games.js";
import { nameOf } from "../core/names.js";
import { explain, localRefusal, Refusal } from "../core/refusal.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { occasion, Replay } from "../table/replay.js";
import { button, disclosure, Form, problem, Select, spinner } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { card, div, h1, li, p, section, span, strong } from "../ui/tags.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** The most that `api/import` takes. */
const IMPORT_MEGABYTES = 1;

/** @param {any} value @returns {value is Wire.Record} */
const isRecord = (value) =>
  Boolean(gameEntry(value?.game)?.variants.some(({ name }) => name === value.variant)) &&
  typeof value.start === "string" &&
  Boolean(value.players) &&
  Array.isArray(value.history) &&
  value.history.every(
    (/** @type {any} */ ply) => typeof ply?.move === "string" && typeof ply.position === "string",
  );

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
 * @returns {Wire.ImportedFile | null} null if it is not JSON
 */
function readJson(text) {
  const whole = parsed(text);
  const values = whole
    ? [whole.matches ?? whole.records ?? whole].flat()
    : text.trim().split("\n").map(parsed);
  if (!values.some((value) => typeof value === "object" && value !== null)) return null;
  const errors = values.flatMap((value, index) =>
    isRecord(value) ? [] : localRefusal("not_a_record", { number: index + 1 }).error,
  );
  return { records: values.filter(isRecord), errors };
}

/**
 * @param {Blob} file
 * @param {string} kind the query that names the game, where the file does not
 * @returns {Promise<Wire.ImportedFile>}
 */
async function readFile(file, kind) {
  const json = readJson(await file.text());
  if (json) return json;
  if (file.size > IMPORT_MEGABYTES << 20) throw localRefusal("file_too_big", { max: IMPORT_MEGABYTES });
  return (await call(`api/import${kind}`, file, "application/octet-stream")).json();
}

/** @param {Wire.Error[]} errors */
function unreadGames(errors) {
  const rows = errors.map((error) => {
    const place = [
      t("gameNumber", error.params),
      error.index != null && t("moveNumber", { number: error.index + 1 }),
    ];
    return li("", strong("", place.filter(Boolean).join(", ")), ": ", explain(new Refusal(error)));
  });
  return rows.length > 0 && card(t("unreadGames"), h("ul", { class: "unread", tabIndex: 0 }, rows));
}

/**
 * Each record's number in the file, in which the unreadable games count too.
 * @param {Wire.ImportedFile} file
 */
function numbersOf({ records, errors }) {
  const unread = new Set(errors.map(({ params }) => params.number));
  const all = Array.from({ length: records.length + errors.length }, (_, index) => index + 1);
  return all.filter((number) => !unread.has(number));
}

/** The file on show, for when Back returns to it. Its `id` is in the state of that history entry. */
let kept = /** @type {{id: number, file: Wire.ImportedFile, index: number} | null} */ (null);

const keptFile = () => (kept && kept.id === history.state?.file ? kept.file : undefined);

/** @param {{file: Wire.ImportedFile, onClose: () => void}} props */
function Opened({ file, onClose }) {
  const { records, errors } = file;
  const [index, setIndex] = useState(kept?.file === file ? kept.index : 0);
  useLayoutEffect(() => {
    kept = { id: kept?.file === file ? kept.id : Date.now(), file, index };
    history.replaceState({ file: kept.id }, "");
  }, [file, index]);
  const numbers = numbersOf(file);
  /** @type {[string, string][]} */
  const options = records.map((record, place) => {
    const names = [record.players.first, record.players.second].map(nameOf);
    return [String(place), `${numbers[place]}. ${names.join(" – ")} ${occasion(record)}`];
  });
  return h(
    Replay,
    { record: records[index], key: index },
    card(
      [t("gamesInFile"), span("count", records.length)],
      h(Select, {
        label: t("gamesInFile"),
        options,
        value: String(index),
        onChange: (value) => setIndex(Number(value)),
      }),
      button(t("openAnother"), onClose),
    ),
    unreadGames(errors),
  );
}

export default function OpenPage() {
  const [state, setState] = useState(
    /** @type {{file?: Wire.ImportedFile, failure?: unknown, busy?: boolean}} */ ({ file: keptFile() }),
  );
  const [kind, setKind] = useState("");
  useTitle(t("openFile"));
  const { file, failure, busy } = state;
  function close() {
    kept = null;
    setState({});
  }
  if (file?.records.length) return h(Opened, { file, onClose: close });

  /** @param {Blob | undefined} blob */
  async function open(blob) {
    if (!blob) return;
    setState({ busy: true });
    try {
      const read = await readFile(blob, kind);
      setState({
        file: read,
        failure: !read.records.length && !read.errors.length && localRefusal("no_games"),
      });
    } catch (cause) {
      setState({ failure: cause });
    }
  }

  /** @type {[string, string][]} */
  const kinds = store.games
    .filter(({ formats }) => formats.some((format) => format !== "json"))
    .flatMap(({ game, variants }) =>
      variants.map(
        ({ name }) =>
          /** @type {[string, string]} */ ([
            `?game=${game}&variant=${name}`,
            kindName({ game, variant: name }),
          ]),
      ),
    );
  /** @param {Event} event */
  function onChange(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    open(input.files?.[0]);
    input.value = "";
  }
  // The input covers the whole zone, so the browser itself takes a dropped file.
  const zone = h(
    "label",
    { class: "drop" },
    icon("download"),
    strong("", t("chooseFile")),
    h("input", { type: "file", onChange }),
  );
  return div(
    "page slim",
    div("hero", h1("", t("openFile")), p("", t("openHelp"))),
    section(
      "card",
      zone,
      busy && spinner(),
      problem(failure),
      h(Select, {
        label: t("variant"),
        options: [["", t("detectVariant")], ...kinds],
        value: kind,
        onChange: setKind,
      }),
      disclosure(
        t("pasteGame"),
        h(
          Form,
          { action: ({ text }) => open(new Blob([text])), submit: t("open") },
          h("textarea", { name: "text", rows: 8, required: true, "aria-label": t("pasteGame") }),
        ),
      ),
    ),
    file && unreadGames(file.errors),
  );
}
