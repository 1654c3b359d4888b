// One match of each game in Firefox, between a wide window and a narrow one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { launchFirefox } from "./support/firefox.js";
import { Hall } from "./support/hall.js";
import { testWith } from "./support/programs.js";
import { MARSHAL_IN_FRONT, playOut, sendArmy, startMatch, WEAK_FLANK } from "./support/scenes.js";
import { SIZES } from "./support/visitor.js";

let launched;
after(async () => (await launched)?.close());

/** The first seat's player wins, unless `winner` is 1. */
const MATCHES = {
  Draughts: {
    moves:
      "c3-b4 d6-c5 b4xd6 c7xe5 e3-f4 b8-c7 f4xd6xb8 d8-c7 b8xf4 e7-d6 f4xc7xa5 f8-e7 g3-f4 h6-g5 f4xh6xf8xd6 a7-b6 a5xd8xg5 h8-g7 d2-c3 g7-f6 g5xd8",
    ending: "Every piece was taken.",
  },
  "Nine men’s morris": {
    moves: "e3 e4 c3 d3 c5 c4 d5 d6 e5xd3 d3 b4 b2 b6 a4 d2 d1 a1 f2",
    ending: "No legal move was left.",
    winner: 1,
  },
  Xiangqi: { moves: "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5 h4e4", ending: "Checkmate." },
  Junqi: {
    armies: [MARSHAL_IN_FRONT, WEAK_FLANK],
    moves: "a6-a7 e7-d8 a7-a8 d8-e7 a8-a9 e7-d8 a9-a10 d8-e7 a10-a11 e7-d8 a11-b11 d8-e7 b11-b12",
    ending: "The flag was taken.",
  },
};

for (const [game, { armies = [], moves, ending, winner = 0 }] of Object.entries(MATCHES)) {
  testWith(["firefox"], `${game} is played to its end in Firefox`, async (t) => {
    const hall = await Hall.open(t);
    launched ??= launchFirefox();
    const first = { browser: await launched };
    const second = { ...first, phone: false, viewport: SIZES.phone };
    const players = await startMatch(t, hall.url, game, { first, second });
    assert.match(await players[0].page.evaluate(() => navigator.userAgent), /Firefox/);
    for (const [seat, army] of armies.entries()) await sendArmy(players[seat], army);

    const [opening, ...rest] = moves.split(" ");
    await players[0].play(opening, ([from, to]) => (to ? players[0].drag(from, to) : players[0].pick(from)));
    await playOut(players.toReversed(), rest.join(" "));
    await players[winner].sees("You won");
    await players[1 - winner].sees(ending);
    for (const [seat, player] of players.entries()) {
      assert.ok(await player.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      if (!process.env.SCREENSHOTS) continue;
      // For a screenshot Playwright adds a style, which the page's policy reports as an error.
      player.page.removeAllListeners("pageerror");
      const path = join(process.env.SCREENSHOTS, `firefox-${game.split(" ")[0]}-${seat}.png`);
      await player.page.screenshot({ path });
    }
  });
}
