// The study board's tree, through its stored form and through a record's flat lists.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listsOf, treeOf } from "../app/study/records.js";
import { addLine, allFrom, lineAfter, newRoot, promote, reshape, rowsOf } from "../app/study/tree.js";

const plies = (...moves) => moves.map((move) => ({ move, position: `after ${move}` }));
const plain = (root) => JSON.parse(JSON.stringify(rowsOf(root)));

function randomTree(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const root = newRoot("start");
  const nodes = [root];
  for (let round = 0; round < 25; round++) {
    const moves = Array.from({ length: 1 + below(3) }, () => `m${below(3)}`);
    nodes.push(...addLine(nodes[below(nodes.length)], plies(...moves)));
    const [from, to] = [
      ["a1", "b10"],
      ["3", "28"],
      ["c4", "c4"],
    ][below(3)];
    const notes = [{ comment: `said ${round}` }, { marks: ["!?"] }, { shapes: [{ colour: "R", from, to }] }];
    Object.assign(nodes[1 + below(nodes.length - 1)].notes, notes[below(3)]);
    promote(nodes[below(nodes.length)]);
  }
  const end = lineAfter(root).at(-1);
  Object.assign(end.notes, { result: { winner: "first", reason: "resigned" }, final: true });
  const [sequel] = addLine(end, plies("x", "y"));
  addLine(sequel, plies("z"));
  addLine(end, plies("w"));
  return root;
}

test("any tree comes back from a record's lists, with what goes on after its end", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const root = randomTree(seed);
    assert.deepEqual(plain(treeOf(listsOf(root))), plain(root), `seed ${seed}`);
  }
});

test("a tree takes on another's rows, and keeps the nodes that both have", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const [mine, theirs] = [randomTree(seed), randomTree(seed + 1000)];
    const [shared] = [mine, theirs].map((root) => addLine(root, plies("both"))[0]);
    reshape(mine, plain(theirs));
    assert.deepEqual(plain(mine), plain(theirs));
    assert.ok(mine.children.includes(shared));
  }
});

test("the longest game overflows no stack", () => {
  const history = plies(...Array.from({ length: 10_000 }, (_, index) => `m${index}`));
  const root = treeOf({ start: "start", history });
  reshape(root, plain(root));
  assert.equal(allFrom(root).length, 10_001);
  assert.equal(listsOf(root).history.length, 10_000);
});
