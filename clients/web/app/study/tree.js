// A game with its variations. Nothing here recurses along a line, which may have 10,000 moves.

let lastId = 0;

/**
 * @param {string} position
 * @returns {StudyNode}
 */
export const newRoot = (position) => ({
  id: ++lastId,
  parent: null,
  children: [],
  ply: 0,
  number: 0,
  position,
  notes: {},
});

/**
 * @param {StudyNode} parent
 * @param {string} move
 */
export const childBy = (parent, move) => parent.children.find(({ played }) => played?.move === move);

/**
 * The node that a move leads to. A new one is not among its parent's children yet.
 * @param {StudyNode} parent
 * @param {Wire.Ply} move
 * @returns {StudyNode}
 */
export function after(parent, move) {
  const known = childBy(parent, move.move);
  if (known) return known;
  const before = parent.played?.seat;
  /** @type {Wire.Ply} */
  const played = move.seat ? move : { ...move, seat: before === "first" ? "second" : "first" };
  // A huff shares its number with the move after it.
  const isNewTurn = !before || (played.seat === "first" && before === "second");
  const number = parent.number + Number(isNewTurn);
  return { ...newRoot(move.position ?? parent.position), parent, ply: parent.ply + 1, number, played };
}

/**
 * @param {StudyNode} from
 * @param {Wire.Ply[]} moves
 */
export function tryLine(from, moves) {
  let node = from;
  return moves.map((move) => {
    node = after(node, move);
    return node;
  });
}

/** @param {StudyNode} node */
const hangsOn = (node) => !node.parent || node.parent.children.includes(node);

/**
 * @param {StudyNode} from
 * @param {Wire.Ply[]} moves
 */
export function addLine(from, moves) {
  const line = tryLine(from, moves);
  for (const node of line) if (!hangsOn(node)) node.parent?.children.push(node);
  return line;
}

/** One node for each move that leads here. @param {StudyNode} node */
export function pathTo(node) {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/** @param {StudyNode[]} nodes */
export const pliesOf = (nodes) => nodes.flatMap(({ played }) => played ?? []);

/** @param {StudyNode} node */
export const movesTo = (node) => pliesOf(pathTo(node)).map(({ move }) => move);

/**
 * As many of the moves as the tree has.
 * @param {StudyNode} root
 * @param {string[]} moves
 */
export function follow(root, moves) {
  let node = root;
  for (const move of moves) {
    const next = childBy(node, move);
    if (!next) break;
    node = next;
  }
  return node;
}

/**
 * The move with which a node's own line goes on.
 * @param {StudyNode} node
 * @returns {StudyNode | undefined}
 */
export const nextOf = (node) => (node.notes.final ? undefined : node.children[0]);

/** The moves from a node that begin variations. @param {StudyNode} node */
export const branchesOf = (node) => node.children.filter((child) => child !== nextOf(node));

/** The rest of a node's line. @param {StudyNode} node */
export function lineAfter(node) {
  const line = [];
  for (let next = nextOf(node); next; next = nextOf(next)) line.push(next);
  return line;
}

/** The node itself, unless it was deleted or only tried. @param {StudyNode} node */
export const nearestInTree = (node) => pathTo(node).find((step) => !hangsOn(step))?.parent ?? node;

/** The first moves of the variations that a node lies in, the outermost first. @param {StudyNode} node */
export const turningsTo = (node) =>
  pathTo(node).filter((step) => step.parent && nextOf(step.parent) !== step);

/** A node and all that follows it, each after its parent and its elder siblings. @param {StudyNode} top */
export function allFrom(top) {
  const nodes = [top];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

/** Makes a variation the line that it branches from. @param {StudyNode} first its first move */
export function promote(first) {
  const { parent } = first;
  if (!parent) return;
  parent.children = [first, ...parent.children.filter((child) => child !== first)];
  parent.notes.final = undefined;
}

/**
 * @param {StudyNode} node
 * @returns {() => StudyNode} puts it back, unless its move has been played again
 */
export function remove(node) {
  const { parent, played } = node;
  if (!parent || !played) return () => node;
  const index = parent.children.indexOf(node);
  parent.children = parent.children.filter((child) => child !== node);
  return () => {
    const again = childBy(parent, played.move);
    if (!again) parent.children.splice(index, 0, node);
    return again ?? node;
  };
}

/** A node as it is stored: its parent's place in the list, its move and its notes. */
/** @typedef {[number, Wire.Ply | null, StudyNotes]} Row */

/**
 * @param {StudyNode} root
 * @returns {Row[]}
 */
export function rowsOf(root) {
  const nodes = allFrom(root);
  const places = new Map(nodes.map((node, place) => [node, place]));
  return nodes.map(({ parent, played, notes }) => [
    parent ? (places.get(parent) ?? 0) : 0,
    played ?? null,
    notes,
  ]);
}

/**
 * Makes a tree what the rows say. The nodes that it has already stay the same objects.
 * @param {StudyNode} root
 * @param {Row[]} rows
 */
export function reshape(root, rows) {
  /** @type {{node: StudyNode, children: StudyNode[]}[]} */
  const shaped = [];
  for (const [parent, played, notes] of rows) {
    const node = played ? after(shaped[parent].node, played) : root;
    node.notes = notes;
    if (played) shaped[parent].children.push(node);
    shaped.push({ node, children: [] });
  }
  for (const { node, children } of shaped) node.children = children;
}
