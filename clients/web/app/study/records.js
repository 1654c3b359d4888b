// Between a tree and the flat lists of a record. Arrows and rings travel inside comments.
import { addLine, branchesOf, lineAfter, newRoot, nextOf, pliesOf } from "./tree.js";

/** @typedef {Line & Partial<Pick<Wire.Record, "players" | "tags" | "notes" | "variations" | "result">>} Game */

const COMMAND = /\[%([^[\]]*)\]/g;
const SHAPE = /^([GRBY])([a-j]\d+|\d+)-?([a-j]\d+|\d+)?$/;

/** A tag's value, unless it says "unknown". @param {unknown} text */
export const known = (text) => (typeof text === "string" && !/^[?.\s-]*$/.test(text) ? text : undefined);

/** @param {string} separator @param {...(string | null | undefined | false)} parts */
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator) || undefined;

/**
 * @param {string} word
 * @returns {Shape[]}
 */
function readShape(word) {
  const [, colour, from, to = from] = word.trim().match(SHAPE) ?? [];
  return colour ? [{ colour: /** @type {Shape["colour"]} */ (colour), from, to }] : [];
}

/**
 * A file may give the same move in two lines, and then both notes count.
 * @param {StudyNotes} notes
 * @param {Wire.MoveNote} note
 */
function addNote(notes, { comment, marks, clock_ms, spent_ms }) {
  const prose = (comment ?? "").replace(COMMAND, (whole, command) => {
    const list = command.match(/^(?:cal|csl)\s(.*)/s)?.[1];
    if (list) notes.shapes = [...(notes.shapes ?? []), ...list.split(",").flatMap(readShape)];
    else notes.commands = joined(" ", notes.commands, whole);
    return "";
  });
  notes.comment = joined("\n", notes.comment, prose.trim());
  if (marks?.length) notes.marks = [...new Set([...(notes.marks ?? []), ...marks.map(String)])];
  if (typeof clock_ms === "number") notes.clock_ms = clock_ms;
  if (typeof spent_ms === "number") notes.spent_ms = spent_ms;
}

/** @param {Game} game */
export function treeOf({ start, history, notes = [], variations = [], result }) {
  const root = newRoot(start);
  const main = [root, ...addLine(root, history)];
  for (const note of notes) if (main[note.ply]) addNote(main[note.ply].notes, note);
  if (result) Object.assign(main[history.length].notes, { result, final: history.length > 0 });

  /** Each begins with the position that it branches from. @type {StudyNode[][]} */
  const lines = [];
  for (const side of variations) {
    const fork = (side.parent == null ? main : lines[side.parent])[side.index];
    const line = [fork, ...addLine(fork, side.history)];
    lines.push(line);
    for (const note of side.notes ?? []) {
      if (note.ply === 0) line[1].notes.preface = joined("\n", line[1].notes.preface, note.comment);
      else if (line[note.ply]) addNote(line[note.ply].notes, note);
    }
  }
  return root;
}

/** @param {Shape[]} shapes */
function writeShapes(shapes) {
  const rings = shapes.filter(({ from, to }) => from === to).map(({ colour, from }) => colour + from);
  const arrows = shapes
    .filter(({ from, to }) => from !== to)
    .map(({ colour, from, to }) => colour + from + (/^\d/.test(to) ? "-" : "") + to);
  return joined("", rings.length > 0 && `[%csl ${rings}]`, arrows.length > 0 && `[%cal ${arrows}]`);
}

/**
 * @param {StudyNode} node
 * @param {number} ply
 * @returns {Wire.MoveNote[]}
 */
function noteOf(node, ply) {
  const { marks, clock_ms, spent_ms, commands, shapes = [] } = node.notes;
  // A promoted variation has no beginning any more, for a comment to stand before.
  const prose = joined("\n", node.notes.comment?.trim(), nextOf(node)?.notes.preface);
  const comment = joined(" ", prose, commands, writeShapes(shapes));
  const isEmpty = !comment && !marks?.length && clock_ms === undefined && spent_ms === undefined;
  return isEmpty ? [] : [{ ply, comment, marks, clock_ms, spent_ms }];
}

/**
 * @param {StudyNode} root
 * @returns {Required<Pick<Game, "start" | "history" | "notes" | "variations" | "result">>}
 */
export function listsOf(root) {
  const main = lineAfter(root);
  /** @type {Wire.Variation[]} */
  const variations = [];
  /** @type {{nodes: StudyNode[], place?: number, repeated: number}[]} */
  const lines = [{ nodes: main, repeated: 0 }];

  for (const { nodes, place: parent, repeated } of lines) {
    for (const [index, node] of nodes.entries()) {
      const rivals = node.parent && nextOf(node.parent) === node ? branchesOf(node.parent) : [];
      // A variation has to replace a move, so one that goes on from the end repeats the last.
      const sequels = node.notes.final ? node.children : [];
      for (const first of [...rivals, ...sequels]) {
        const lead = first.parent === node ? [node] : [];
        const own = [first, ...lineAfter(first)];
        const notes = own.flatMap((step, at) => noteOf(step, lead.length + at + 1));
        if (first.notes.preface) notes.unshift({ ply: 0, comment: first.notes.preface });
        lines.push({ nodes: own, place: variations.length, repeated: lead.length });
        variations.push({ parent, index: repeated + index, history: pliesOf([...lead, ...own]), notes });
      }
    }
  }
  return {
    start: root.position,
    history: pliesOf(main),
    notes: [root, ...main].flatMap(noteOf),
    variations,
    result: (main.at(-1) ?? root).notes.result ?? null,
  };
}
