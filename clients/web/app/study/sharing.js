// A board as a file, or saved under a link.
import { call, getJson, postJson, saveFile } from "../core/api.js";
import { gameEntry, sidesOf } from "../core/games.js";
import { publicAddress } from "../core/router.js";
import { limit } from "../core/store.js";
import { t } from "../core/text.js";
import { downloadMatch, formatButtons, matchLink } from "../match/actions.js";
import { disclosure, Form, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { ShareLink } from "../ui/share.js";
import { div, p } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { listsOf } from "./records.js";
import { announceSaved } from "./saved.js";
import { newRoot, reshape, rowsOf, tryLine } from "./tree.js";

const NAME_CHARACTERS = 100;
const SEATS = /** @type {const} */ (["first", "second"]);

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * A match's page has neither its date nor the times of its moves, so its record is asked for them.
 * @param {Draft} draft
 */
async function withMatchFacts({ root, source }) {
  if (!source.match) return { root, tags: {} };
  /** @type {Wire.Record} */
  const { history, times = [], tags, created_at, options } = await getJson(`api/matches/${source.match}`);
  const copy = newRoot(root.position);
  reshape(copy, rowsOf(root));
  for (const [index, node] of tryLine(copy, options?.clock ? history : []).entries()) {
    const { clock_ms, spent_ms } = times[index] ?? {};
    node.notes = { ...node.notes, clock_ms: clock_ms ?? undefined, spent_ms };
  }
  const day = created_at && new Date(created_at).toISOString().slice(0, 10).replaceAll("-", ".");
  return { root: copy, tags: { ...tags, ...(day && { Date: day }) } };
}

/**
 * @param {Draft} draft
 * @returns {Promise<Wire.Record & ReturnType<typeof listsOf>>}
 */
async function recordOf(draft) {
  const { heading, flipped } = draft;
  const facts = await withMatchFacts(draft);
  const lists = listsOf(facts.root);
  const Orientation = sidesOf(heading)[flipped ? "second" : "first"];
  const tags = { ...facts.tags, ...heading.tags, Orientation };
  return { ...heading, ...lists, tags, status: lists.result ? "finished" : "playing" };
}

/**
 * @param {Draft} draft
 * @returns {Promise<Wire.GameTree>}
 */
async function gameTreeOf(draft) {
  const { game, variant, start, players, history, result, tags, notes, variations } = await recordOf(draft);
  const texts = (/** @type {Wire.Ply[]} */ plies) => plies.map(({ move }) => move);
  return {
    ...{ game, variant, start, result, tags, notes },
    players: { first: players.first?.name || null, second: players.second?.name || null },
    moves: texts(history),
    variations: variations.map(({ history: plies, ...side }) => ({ ...side, moves: texts(plies) })),
  };
}

/**
 * @param {Draft} draft
 * @param {string} format
 */
async function exportAs(draft, format) {
  const { match, you } = draft.source;
  const { game, players } = draft.heading;
  const isAsPlayed = !draft.isChanged && draft.flipped === (you === "second");
  if (match && isAsPlayed) return downloadMatch({ match, game }, format);
  const names = SEATS.flatMap((seat) => players[seat]?.name || []);
  const name = `${[game, ...names]
    .join("-")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 80)}.${format}`;
  if (format === "json") return saveFile(new Blob([JSON.stringify(await recordOf(draft))]), name);
  const answer = await call("api/export", JSON.stringify(await gameTreeOf(draft)), "application/json");
  saveFile(await answer.blob(), name);
}

/** @param {Draft} draft */
function headingFields(draft) {
  const { players, tags } = draft.heading;
  /**
   * @param {string} label
   * @param {string | undefined} value
   * @param {(text: string, heading: Draft["heading"]) => Partial<Draft["heading"]>} change
   */
  const entry = (label, value, change) =>
    field(label, {
      value: value ?? "",
      maxLength: NAME_CHARACTERS,
      onInput: ({ currentTarget }) =>
        draft.edit(() => {
          draft.heading = { ...draft.heading, ...change(currentTarget.value, draft.heading) };
        }),
    });
  return disclosure(
    t("namesAndEvent"),
    div(
      "row fields",
      SEATS.map((seat) =>
        entry(t(`side.${sidesOf(draft.heading)[seat]}`), players[seat]?.name, (name, heading) => ({
          players: { ...heading.players, [seat]: name ? { id: "", name } : null },
        })),
      ),
    ),
    entry(t("event"), tags.Event, (Event, heading) => ({ tags: { ...heading.tags, Event } })),
  );
}

/** @param {{draft: Draft}} props */
function Sharing({ draft }) {
  const { match, saved } = draft.source;
  const { game } = draft.heading;
  const [made, setMade] = useState("");
  const study = made || (!draft.isChanged && saved?.study);

  /** @param {Record<string, string>} fields */
  async function save({ title }) {
    /** @type {Wire.Study} */
    const answer = await postJson("api/studies", { title, tree: await gameTreeOf(draft) });
    setMade(answer.study);
    announceSaved();
  }

  const saving = h(
    Form,
    { action: save, submit: t("saveStudy") },
    field(t("studyTitle"), {
      name: "title",
      maxLength: limit("title_chars"),
      defaultValue: saved?.title,
    }),
    p("hint", t("saveStudyHelp")),
  );
  const canSave = !study && !gameEntry(game)?.hidden_pieces;
  const showsMatch = match && !draft.isChanged && !made;
  return [
    study && h(ShareLink, { label: t("studyLink"), url: publicAddress(`s/${study}`) }),
    showsMatch && matchLink(match),
    formatButtons(game, (format) => exportAs(draft, format)),
    !match && !study && headingFields(draft),
    canSave && !showsMatch && saving,
  ];
}

/** @param {Draft} draft */
export const openSharing = (draft) =>
  openDialog(
    () => t("shareAndSave"),
    () => h(Sharing, { draft }),
  );
