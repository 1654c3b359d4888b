// Morris on boardgame.io, with its default store in memory.

import { createRequire } from "node:module";
import { play, start, view } from "./morris.js";

// Its entry points are folders, which only `require` can open.
const require = createRequire(import.meta.url);
const { Server } = /** @type {typeof import("boardgame.io/server")} */ (require("boardgame.io/server"));
const { INVALID_MOVE } = /** @type {typeof import("boardgame.io/core")} */ (require("boardgame.io/core"));
const { original } = /** @type {typeof import("immer")} */ (require("immer"));

/** @type {import("boardgame.io").Game<import("./morris.js").Game>} */
const morris = {
  name: "morris",
  disableUndo: true,
  setup: start,
  turn: { minMoves: 1, maxMoves: 1 },
  // Reading through the draft's proxies would only slow the rules down.
  moves: { play: ({ G }, move) => play(original(G) ?? G, move) ?? INVALID_MOVE },
  endIf: ({ G }) => G.result ?? undefined,
  playerView: ({ G, playerID }) => view(G, Number(playerID ?? -1)),
};

// It hands `port` to Node's `listen`, which also takes a host in this form.
const loopback = /** @type {any} */ ({ port: 0, host: "127.0.0.1" });
const { appServer } = await Server({ games: [morris], origins: false }).run({ port: loopback });
const { port } = /** @type {import("node:net").AddressInfo} */ (appServer.address());
console.log(`boardgame.io is open at http://127.0.0.1:${port}/`);
