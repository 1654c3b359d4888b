// A game that is being studied: its tree, and where this tab stands in it. Every change is stored at once,
// on top of whatever another tab has stored, so that two tabs work on one tree.
import { sidesOf } from "../core/games.js";
import { localRefusal } from "../core/refusal.js";
import { changed } from "../core/store.js";
import { treeOf } from "./records.js";
import { discard, keepPlace, placeOn, put, take } from "./shelf.js";
import {
  addLine,
  allFrom,
  follow,
  movesTo,
  nearestInTree,
  pathTo,
  pliesOf,
  remove,
  reshape,
  rowsOf,
  tryLine,
} from "./tree.js";

/** The most that the server exports or saves. */
const MOST_MOVES = 5000;

/**
 * @typedef {object} Source
 * @property {string} key the same for the same game, so that the changes to it are found again
 * @property {import("./records.js").Game} record the game as it came
 * @property {number} [ply] where it opens
 * @property {boolean} [flipped]
 * @property {string} [match] the finished match that it is
 * @property {Seat | null} [you]
 * @property {Wire.Study} [saved] the saved study that it is
 */

/** @param {Source} source */
function originalOf({ record, match }) {
  const { game, variant, players = { first: null, second: null } } = record;
  const root = treeOf(record);
  if (match) for (const node of allFrom(root)) node.notes.fixed = true;
  const tags = Object.entries(record.tags ?? {}).filter(([, value]) => typeof value === "string");
  return { root, heading: { game, variant, players, tags: Object.fromEntries(tags) } };
}

export class Draft {
  /** Names the stored state that the tree has taken in. */
  #stamp = 0;
  /** Whether the latest change is only in this page's memory. */
  unkept = false;
  /** Grows with each step, so that an answer can tell whether it is still awaited. */
  visit = 0;
  /** The latest deletion, until something else is changed. @type {{count: number, visit: number, undo: () => void} | null} */
  deleted = null;

  /** @param {Source} source */
  constructor(source) {
    const { root, heading } = originalOf(source);
    this.source = source;
    this.root = root;
    /** @type {import("./shelf.js").Heading} */
    this.heading = heading;
    const stored = this.#pull();
    const place = placeOn(source.key) ?? (source.match ? undefined : stored?.place);
    const opening = source.record.history.slice(0, source.ply ?? 0).map(({ move }) => move);
    const isTurned = heading.tags.Orientation?.toLowerCase() === sidesOf(heading).second;
    this.node = follow(root, place?.moves ?? opening);
    this.flipped = place?.flipped ?? source.flipped ?? isTurned;
  }

  get isChanged() {
    return this.#stamp !== 0 || this.unkept;
  }

  get #place() {
    return { moves: movesTo(this.node), flipped: this.flipped };
  }

  #pull() {
    const stored = take(this.source.key);
    if (!stored || stored.stamp === this.#stamp) return null;
    reshape(this.root, stored.rows);
    this.heading = stored.heading;
    this.#stamp = stored.stamp;
    return stored;
  }

  /** Takes in what another tab has stored. */
  catchUp() {
    if (this.#pull()) this.settle();
  }

  /** Leaves a position that is not in the tree. */
  settle() {
    this.goTo(nearestInTree(this.node));
  }

  /** @param {StudyNode} node */
  goTo(node) {
    if (node !== this.node) this.visit += 1;
    this.node = node;
    keepPlace(this.source.key, this.#place);
    changed();
  }

  flip() {
    this.flipped = !this.flipped;
    this.goTo(this.node);
    if (this.isChanged) this.edit(() => {});
  }

  /**
   * @template Outcome
   * @param {() => Outcome} change
   */
  edit(change) {
    const { key } = this.source;
    this.catchUp();
    this.deleted = null;
    const outcome = change();
    const stamp = 1 + Math.random();
    const board = { stamp, heading: this.heading, rows: rowsOf(this.root), place: this.#place };
    this.unkept = !put(key, this.root.position, board);
    this.#stamp = this.unkept ? (take(key)?.stamp ?? 0) : stamp;
    changed();
    return outcome;
  }

  /**
   * @param {StudyNode} node
   * @param {StudyNotes} notes
   */
  annotate(node, notes) {
    this.edit(() => Object.assign(node.notes, notes));
  }

  /**
   * @param {StudyNode} from
   * @param {Wire.Ply[]} moves
   * @param {(line: StudyNode[]) => void} [finish] belongs to the same change
   */
  addLine(from, moves, finish) {
    const all = new Set(allFrom(this.root));
    const line = tryLine(from, moves);
    const added = line.filter((node) => !all.has(node)).length;
    if (added && all.size - 1 + added > MOST_MOVES) throw localRefusal("board_full", { max: MOST_MOVES });
    if (!added && !finish) return line;
    return this.edit(() => {
      // The moves that lead there may have been deleted meanwhile, or only tried.
      const kept = addLine(this.root, [...pliesOf(pathTo(from)), ...moves]).slice(from.ply);
      finish?.(kept);
      return kept;
    });
  }

  /** @param {StudyNode} node it goes with all that follows it */
  delete(node) {
    const count = allFrom(node).length;
    const putBack = this.edit(() => remove(node));
    this.settle();
    this.deleted = { count, visit: this.visit, undo: () => this.goTo(this.edit(putBack)) };
  }

  /** Goes back to the game as it came. */
  revert() {
    const { root, heading } = originalOf(this.source);
    discard(this.source.key);
    reshape(this.root, rowsOf(root));
    Object.assign(this, { heading, unkept: false, deleted: null });
    this.#stamp = 0;
    this.settle();
  }
}
