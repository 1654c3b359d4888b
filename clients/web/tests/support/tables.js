// Matches on any terms, made without the form, for tests of what happens at the board.
import { MARSHAL_IN_FRONT, WEAK_FLANK } from "./scenes.js";
import { Visitor } from "./visitor.js";

export const BLITZ = { initial_ms: 600_000, increment_ms: 2000 };
export const DAYS = { per_move_ms: 3 * 86_400_000 };

/** Sends a request on the page's own socket. */
export async function ask({ page }, message) {
  await page.locator("main > :not(.spinner)").first().waitFor();
  return page.evaluate(async (sent) => {
    const main = document.querySelector("script[type=module]").src;
    return (await import(new URL("core/socket.js", main))).request(sent);
  }, message);
}

/** Ola, at a desktop, and Wei, with a phone, unless the settings say otherwise. */
export async function twoPlayers(t, hall, { first, second } = {}) {
  const ola = await Visitor.arrive(t, `${hall.url}leaderboard`, first);
  const wei = await Visitor.arrive(t, `${hall.url}leaderboard`, { phone: true, ...second });
  await ask(ola, { type: "rename", name: "Ola" });
  await ask(wei, { type: "rename", name: "Wei" });
  return [ola, wei];
}

/** The first of the players moves first. Gives the match's id. */
export async function begin(players, { armies = [MARSHAL_IN_FRONT, WEAK_FLANK], ...options }) {
  const { match, code } = await ask(players[0], { type: "create", seat: "first", ...options });
  await ask(players[1], { type: "join", code });
  for (const [index, player] of options.game === "junqi" ? players.entries() : []) {
    await ask(player, { type: "setup", match, layout: armies[index] });
  }
  return match;
}

/** Begins a match, and opens it for both. */
export async function sitDown(hall, players, options) {
  const match = await begin(players, options);
  for (const { page } of players) await page.goto(`${hall.url}m/${match}`);
  for (const { page } of players) await page.locator(".seat.to-move").waitFor();
  return match;
}
