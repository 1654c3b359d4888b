// The ways into a match and an account that many tests share.
import { Visitor } from "./visitor.js";

export const PASSWORD = "correct horse";

/** Fills the open dialog of a new match, with the creator in the first seat. */
export async function createInvite(creator, { name, choices = [], side }) {
  for (const choice of [...choices, side]) await creator.choose(choice);
  if (name) await creator.field("Your name").fill(name);
  await creator.press("Create invite link");
  return creator.field("Invite link").inputValue();
}

export async function accept(t, link, name, settings) {
  const friend = await Visitor.arrive(t, link, { phone: true, ...settings });
  await friend.field("Your name").fill(name);
  await friend.press("Join");
  await friend.page.waitForURL(/\/m\//);
  // The match's page loads after its address shows, and on a short screen it replaces the header.
  await friend.page.locator("main .board").first().waitFor();
  return friend;
}

const FIRST_SIDES = { Draughts: "White", "Nine men’s morris": "White", Xiangqi: "Red", Junqi: "Red" };

/** Ola at a desktop invites Wei, who has a phone. Ola moves first. */
export async function startMatch(
  t,
  url,
  game,
  { choices, names = ["Ola", "Wei"], side, first, second } = {},
) {
  const ola = await Visitor.arrive(t, url, first);
  await ola.press(new RegExp(`^${game}`));
  const link = await createInvite(ola, { name: names[0], choices, side: side ?? FIRST_SIDES[game] });
  return [ola, await accept(t, link, names[1], second)];
}

export async function analyse(visitor, url, { game, variant, position }) {
  await visitor.page.goto(`${url}analysis`);
  await visitor.field("Game").selectOption(game);
  await visitor.page.locator(`.stage .board.${game}`).waitFor();
  if (game !== "xiangqi") await visitor.field("Variant").selectOption(variant || "classic");
  if (!position) return visitor.press("New board");
  await visitor.submit({ "Paste a position": position });
  await visitor.page.waitForFunction(
    (start) => document.querySelector("input[readonly]").value.startsWith(start),
    position,
  );
}

/** The players take turns, the first one first. */
export async function playOut(players, moves) {
  for (const [index, move] of moves.split(" ").entries()) await players[index % 2].play(move);
}

export async function register(t, url, name, settings) {
  const member = await Visitor.arrive(t, `${url}account`, settings);
  await member.submit({ Name: name, "New password (8 characters or more)": PASSWORD });
  await member.sees("Your account is ready.");
  return member;
}

export async function resign(player) {
  await player.press("Resign");
  await player.sees("Give this match up?");
  await player.press("Resign");
  await player.sees("By resignation.");
}

/** Has nothing above a captain between a7 and its flag on b12. */
export const WEAK_FLANK = "GMDDL/R1R1L/BB1CL/C1J1P/NNJEP/NPEFE";
export const MARSHAL_IN_FRONT = "MPCLG/B1E1R/RJ1PD/E1D1B/JNCEP/NFNLL";

export async function sendArmy(player, layout) {
  await player.submit({ "Paste an army": layout });
  await player.page.waitForFunction(
    (text) => document.querySelector("input[readonly]").value === text,
    layout,
  );
  await player.press("Ready");
}
