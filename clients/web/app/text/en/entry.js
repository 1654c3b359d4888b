export default {
  // Invites and doors
  invited: "You are invited",
  invitedBy: "{name} invites you to play",
  invitedToHall: "Say who you are, and come in.",
  invitedToPrivateMatch: "This is an invite to a match in a private hall.",
  seatTaken: "This seat is no longer free",
  invitedToLobbyMatch: "This is an invite to a match in a private lobby.",
  inviteClosed: "This invite is no longer open",
  seeMatch: "See the match",
  joinAnyway: "Join anyway",
  cannotEnter: "You cannot come in",
  doorOpensItself: "If the host lets you back in, this page opens by itself.",
  "refusal.name_may_be_yours": "That name is taken. If it is yours, sign in below.",
  "refusal.shut_out":
    "Your password is right, but you were put out of the hall. Sign in on a new invite’s page, or ask the host to let you back in.",
  "refusal.lobby_invite":
    "This link opens a lobby, but not the private hall around it. Ask the host to let you in, and then use it again.",
  privateHall: "This hall is private",
  doorPassword: "Enter its password, or ask the host for an invite.",
  doorInvite: "Ask the host for an invite link.",
  hallPassword: "Hall password",
  haveInvite: "I have an invite",
  enter: "Come in",

  // Saying who one is
  password: "Password",
  newPassword: "New password (8 characters or more)",
  accountMade: "Your account is ready.",
  haveAccount: "I have an account",
  signIn: "Sign in",
  carryTitle: "Continue on this device",
  carryText: "This link brings a player’s name and matches to this browser. Use it only if it is your own.",
  carryReplaces: "This browser will stop being {name}.",
  carryOn: "Continue",
  becomeHostTitle: "Welcome, host",
  becomeHostText: "This link works once. It puts you in charge of this hall, so send it to nobody.",
  becomeHost: "Become the host",
};
