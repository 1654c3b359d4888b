// Opens a game file, lists its games and replays them.

import { kindName } from "../core/games.js";
import { localRefusal, Refusal } from "../core/refusal.js";
import { thisTab } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { isSmall, readFile, recordOf } from "../files/collection.js";
import { faultLine, GameList, unreadGames } from "../files/game-list.js";
import { Guess } from "../files/guess.js";
import { StudyBoard } from "../study/use-study.js";
import { button, disclosure, Form, problem, Select, spinner } from "../ui/controls.js";
import { useRedraw, useTitle } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { div, h1, p, section, strong } from "../ui/tags.js";
import { useEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {import("../files/collection.js").Collection} Collection */
/** @typedef {import("../files/collection.js").Entry} Entry */
/** @typedef {import("../study/draft.js").Source} Source */

/**
 * @typedef {object} OpenFile
 * @property {number} id
 * @property {Collection} collection
 * @property {string} query
 * @property {{entry: Entry, source: Source & {record: Wire.Record}, turn: number}} [game] the last one opened
 */

/**
 * The file on show, for when Back returns to it. A history entry has its `id` as `file`, and has
 * `listed` if it shows the list in place of the game.
 * @type {OpenFile | null}
 */
let kept = null;

/**
 * The key is a digest of the whole game, so its changes are found again when the file is opened anew.
 * @param {Wire.Record} record
 */
function sourceOf(record) {
  const text = JSON.stringify(record);
  let [low, high] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (low >>> 7), 0x85ebca6b);
  }
  return { key: `f/${low >>> 0}-${high >>> 0}`, record };
}

/** A reload loses the file, but not the game that was on the board. */
function survivor() {
  const last = thisTab.recall("opened", /** @type {{file: number, source: Source} | null} */ (null));
  return last && last.file === history.state?.file && !history.state.listed ? last.source : null;
}

/** @param {{file: OpenFile, onClose: () => void}} props */
function Opened({ file, onClose }) {
  const { collection, game } = file;
  const [, redraw] = useRedraw();
  const [state, setState] = useState(/** @type {{busy?: boolean, failure?: unknown}} */ ({}));
  const turns = useRef(game?.turn ?? 0);
  useEffect(
    () => () => {
      turns.current += 1;
    },
    [],
  );

  /**
   * @param {Entry} entry
   * @param {string} [reading]
   */
  async function open(entry, reading) {
    // A slow answer must not overtake a later choice.
    const turn = ++turns.current;
    setState({ busy: true });
    try {
      const record = await recordOf(collection, entry, reading);
      if (turn !== turns.current) return;
      if (reading) entry.record = record;
      file.game = { entry, source: sourceOf(record), turn };
      thisTab.remember("opened", { file: file.id, source: file.game.source });
      if (history.state?.listed) history.pushState({ file: file.id }, "");
      setState({});
      scrollTo(0, 0);
    } catch (failure) {
      if (turn === turns.current) setState({ failure });
    }
  }

  useEffect(() => {
    if (!game && isSmall(collection)) open(collection.games[0]);
  }, []);

  const { busy, failure } = state;
  const isGamesFault = failure instanceof Refusal && "number" in failure.error.params;
  const list = [
    h(
      GameList,
      {
        collection,
        current: game?.entry,
        query: file.query,
        onQuery(query) {
          file.query = query;
          redraw();
        },
        onPick: open,
        onClose,
      },
      busy && spinner(),
      isGamesFault ? h("p", { class: "problem", role: "alert" }, faultLine(failure.error)) : problem(failure),
    ),
    unreadGames(collection.errors),
  ];
  if (!game || history.state?.listed) return div("page slim file-list", h1("", t("openFile")), list);

  const { entry, source, turn } = game;
  /** @type {import("../table/menu.js").MenuItem[]} */
  const menu = isSmall(collection) ? [] : [["menu", t("gamesInFile"), () => history.back()]];
  return h(
    StudyBoard,
    { source, key: turn, menu },
    entry.text && h(Guess, { record: source.record, onChoose: (reading) => open(entry, reading) }),
    list,
  );
}

export default function OpenPage() {
  const [state, setState] = useState(
    /** @type {{collection?: Collection, failure?: unknown, busy?: boolean}} */ ({}),
  );
  const [kind, setKind] = useState("");
  const latest = useRef(/** @type {Blob | null} */ (null));
  useEffect(
    () => () => {
      latest.current = null;
    },
    [],
  );
  useTitle(t("openFile"));
  const { collection, failure, busy } = state;
  function close() {
    kept = null;
    history.replaceState(null, "");
    setState({});
  }
  const isKept = kept?.id === history.state?.file;
  const source = useMemo(
    () => (kept && isKept ? null : survivor()),
    [history.state?.file, history.state?.listed],
  );
  if (kept && isKept) return h(Opened, { file: kept, onClose: close, key: kept.id });

  /** @param {Blob | undefined} blob */
  async function open(blob) {
    if (!blob) return;
    latest.current = blob;
    setState({ busy: true });
    try {
      const read = await readFile(blob, Object.fromEntries(new URLSearchParams(kind)));
      if (latest.current !== blob) return;
      if (read.games.length) {
        kept = { id: Date.now(), collection: read, query: "" };
        history.replaceState({ file: kept.id, listed: !isSmall(read) }, "");
        return setState({});
      }
      setState({ collection: read, failure: !read.errors.length && localRefusal("no_games") });
    } catch (cause) {
      if (latest.current === blob) setState({ failure: cause });
    }
  }

  /** @type {[string, string][]} */
  const kinds = store.games
    .filter(({ formats }) => formats.some((format) => format !== "json"))
    .flatMap(({ game, variants }) =>
      variants.map(
        ({ name }) =>
          /** @type {[string, string]} */ ([
            `game=${game}&variant=${name}`,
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
  if (source) {
    const next = [zone, busy && spinner(), problem(failure), button(t("openAnother"), close)];
    const cards = [
      section("card", p("hint", t("fileNotKept")), next),
      collection && unreadGames(collection.errors),
    ];
    return h(StudyBoard, { source, key: source.key }, cards);
  }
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
    collection && unreadGames(collection.errors),
  );
}
