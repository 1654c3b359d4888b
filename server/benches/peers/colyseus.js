// Morris on Colyseus. Each move sends both players the same JSON that Boardhall would.

import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { play, SEATS, start, view } from "./morris.js";

class Morris extends Room {
  maxClients = 2;
  // States go out at once as messages, so the timer for patches has nothing to do.
  patchRate = 1000;
  game = start();
  players = {
    first: { id: randomUUID(), name: "Load 00000001", online: true },
    second: { id: randomUUID(), name: "Load 00000002", online: true },
  };

  onCreate() {
    this.onMessageBytes("move", (client, /** @type {Buffer} */ bytes) => {
      const { move, step } = JSON.parse(bytes.toString());
      const isDue = step === this.game.ply && client === this.clients[step % 2];
      const next = isDue ? play(this.game, move) : null;
      if (!next) return client.leave();
      this.game = next;
      this.show();
    });
  }

  onJoin() {
    if (this.clients.length === 2) this.show();
  }

  /** The seat to move hears first, as on Boardhall. */
  show() {
    const turn = this.game.ply % 2;
    for (const seat of [turn, 1 - turn]) {
      const { type, status, step, ply, position, last, legal, result, hints } = view(this.game, seat);
      // V8 builds and encodes a plain literal much faster than a spread one.
      const state = {
        type,
        match: this.roomId,
        game: "morris",
        variant: "classic",
        status,
        you: SEATS[seat],
        players: this.players,
        rev: ply + 2,
        step,
        ply,
        turn: result ? null : SEATS[turn],
        position,
        last,
        legal,
        clock: null,
        offers: {},
        result,
        hints,
      };
      this.clients[seat]?.sendBytes("state", Buffer.from(JSON.stringify(state)));
    }
  }
}

const { values } = parseArgs({ options: { "no-heartbeat": { type: "boolean" } } });
const transport = new WebSocketTransport(values["no-heartbeat"] ? { pingInterval: 0 } : {});
const server = new Server({ transport, greet: false });
server.define("morris", Morris);
await server.listen(0, "127.0.0.1");
const address = /** @type {import("node:net").AddressInfo} */ (transport.server?.address());
console.log(`Colyseus is open at http://127.0.0.1:${address.port}/`);
