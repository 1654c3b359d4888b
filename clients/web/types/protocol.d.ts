// Generated from protocol/schema.json by tools/types.js.
export as namespace Wire;

/**
 * A frame of Boardhall's protocol 1.
 */
export type Frame =
  | AbortMatchRequest
  | AbortRequest
  | AcceptRequest
  | Account
  | AccountChangedMessage
  | AccountRequest
  | Analysis
  | AnalysisLine
  | AnalysisQuery
  | ArmiesRequest
  | BlockRequest
  | CancelTournamentRequest
  | ChallengeEndedMessage
  | ChallengeMessage
  | ChangePasswordRequest
  | ChatHistoryMessage
  | ChatLine
  | ChatMessage
  | ChatRemovedMessage
  | ChatRequest
  | ClaimRequest
  | Clock
  | CorrectResultRequest
  | CreateBotTokenRequest
  | CreateInviteRequest
  | CreateLobbyRequest
  | CreateRequest
  | CreateTournamentRequest
  | Deadline
  | DeclineRequest
  | DeleteAccountRequest
  | DeleteArmyRequest
  | DeleteLobbyRequest
  | EnterRequest
  | EntrantState
  | Error
  | ErrorCode
  | ErrorMessage
  | GameEntry
  | GameTree
  | Games
  | GiveTimeRequest
  | HandicapEntry
  | HelloRequest
  | Hints
  | ImportedFile
  | Invite
  | JoinRequest
  | JoinTournamentRequest
  | KeptToken
  | LayoutAnswer
  | LayoutQuery
  | Leader
  | Leaderboard
  | LeaveRequest
  | LeaveTournamentRequest
  | ListedGame
  | LobbiesChangedMessage
  | LobbiesRequest
  | LobbyBoardsMessage
  | LobbyChangesMessage
  | LobbyInfo
  | LobbyLeftMessage
  | LobbyMessage
  | Login
  | LookRequest
  | MatchResult
  | MatchState
  | Member
  | Message
  | ModerateRequest
  | MoveNote
  | MoveRequest
  | MoveTime
  | MoveVerdict
  | NewStudy
  | OfferKind
  | OfferRequest
  | Offers
  | OkMessage
  | OpenSeek
  | OpenTo
  | Opponent
  | Options
  | OtherReading
  | Overview
  | OverviewRequest
  | Pairing
  | PauseTournamentRequest
  | PeekRequest
  | PingRequest
  | Player
  | Ply
  | PointEntry
  | PongMessage
  | Profile
  | Push
  | PushKeys
  | PushKind
  | Puzzle
  | PuzzleAnswer
  | PuzzleTry
  | PuzzleVerdict
  | QuitLobbyRequest
  | Rating
  | RatingPoint
  | Record
  | RedeemRequest
  | RefereeAnswer
  | RefereeQuery
  | RegisterRequest
  | RemoveChatRequest
  | RemoveEntrantRequest
  | RenameLobbyRequest
  | RenameRequest
  | Request
  | RequestId
  | ResetPasswordRequest
  | ResignRequest
  | ResumeTournamentRequest
  | Review
  | ReviewStatus
  | ReviewedMove
  | RevokeBotTokenRequest
  | RevokeInviteRequest
  | Sanction
  | SaveArmyRequest
  | SavedArmy
  | Score
  | Seat
  | SeatChoice
  | SeatView
  | SeekRequest
  | SetAccessRequest
  | SetupRequest
  | SignOutRequest
  | Standing
  | StartTournamentRequest
  | StateMessage
  | Status
  | Studies
  | Study
  | SubscribePushRequest
  | SyncRequest
  | Table
  | TimeControl
  | Tournament
  | TournamentEntryMessage
  | TournamentFormat
  | TournamentInfo
  | TournamentListedMessage
  | TournamentMessage
  | TournamentOptions
  | TournamentStatus
  | Tournaments
  | TreeLine
  | UnblockRequest
  | UnseekRequest
  | UnsubscribePushRequest
  | UnwatchRequest
  | UnwatchTournamentRequest
  | VariantEntry
  | VariantScore
  | Variation
  | WatchRequest
  | WatchTournamentRequest
  | WelcomeMessage
  | WithdrawRequest;
/**
 * A client's own name for a request, which comes back as `re`.
 */
export type RequestId = number | string;
/**
 * What is offered, accepted, declined or withdrawn.
 */
export type OfferKind = "draw" | "takeback" | "rematch" | "challenge";
/**
 * A side of the board.
 */
export type Seat = "first" | "second";
/**
 * The seat that a match's creator asks for.
 */
export type SeatChoice = "random" | "first" | "second";
/**
 * How a tournament's entrants are paired.
 */
export type TournamentFormat = "swiss" | "round_robin" | "knockout" | "arena";
/**
 * Who may enter a tournament.
 */
export type OpenTo = "all" | "people" | "bots";
/**
 * Whether an entrant is paired.
 */
export type EntrantState = "active" | "absent" | "resting" | "withdrawn" | "removed";
/**
 * The kind of a refusal.
 */
export type ErrorCode =
  | "bad_message"
  | "unsupported_protocol"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "match_full"
  | "wrong_status"
  | "not_your_turn"
  | "illegal_move"
  | "stale"
  | "bad_setup"
  | "rate_limited"
  | "unavailable";
/**
 * How far a match has come.
 */
export type Status = "waiting" | "setup" | "playing" | "finished";
export type Message =
  | WelcomeMessage
  | StateMessage
  | OkMessage
  | ErrorMessage
  | ChallengeMessage
  | ChallengeEndedMessage
  | ChatMessage
  | ChatHistoryMessage
  | ChatRemovedMessage
  | LobbyMessage
  | LobbyChangesMessage
  | LobbyLeftMessage
  | PongMessage
  | LobbiesChangedMessage
  | AccountChangedMessage
  | LobbyBoardsMessage
  | TournamentMessage
  | TournamentEntryMessage
  | TournamentListedMessage;
/**
 * How far a tournament has come.
 */
export type TournamentStatus = "open" | "running" | "finished";
/**
 * What a moderator does about a player.
 */
export type Sanction = "mute" | "unmute" | "kick" | "ban" | "unban" | "admit";
/**
 * How much a move threw away.
 */
export type MoveVerdict = "inaccuracy" | "mistake" | "blunder";
/**
 * What a push tells of.
 */
export type PushKind = "turn" | "challenge" | "begun" | "result" | "time_low";
/**
 * Where a try at a puzzle stands.
 */
export type PuzzleVerdict = "go_on" | "solved" | "failed";
export type Request =
  | HelloRequest
  | CreateRequest
  | PeekRequest
  | JoinRequest
  | SeekRequest
  | UnseekRequest
  | WatchRequest
  | UnwatchRequest
  | SyncRequest
  | SetupRequest
  | MoveRequest
  | ResignRequest
  | AbortRequest
  | ClaimRequest
  | OfferRequest
  | AcceptRequest
  | DeclineRequest
  | ChatRequest
  | EnterRequest
  | LeaveRequest
  | CreateLobbyRequest
  | LobbiesRequest
  | PingRequest
  | AccountRequest
  | RenameRequest
  | RegisterRequest
  | ChangePasswordRequest
  | SignOutRequest
  | DeleteAccountRequest
  | CreateBotTokenRequest
  | RevokeBotTokenRequest
  | BlockRequest
  | UnblockRequest
  | RedeemRequest
  | OverviewRequest
  | CreateInviteRequest
  | RevokeInviteRequest
  | SetAccessRequest
  | ModerateRequest
  | RemoveChatRequest
  | AbortMatchRequest
  | ResetPasswordRequest
  | WithdrawRequest
  | RenameLobbyRequest
  | DeleteLobbyRequest
  | QuitLobbyRequest
  | ArmiesRequest
  | SaveArmyRequest
  | DeleteArmyRequest
  | GiveTimeRequest
  | SubscribePushRequest
  | UnsubscribePushRequest
  | LookRequest
  | CreateTournamentRequest
  | JoinTournamentRequest
  | LeaveTournamentRequest
  | WatchTournamentRequest
  | UnwatchTournamentRequest
  | StartTournamentRequest
  | PauseTournamentRequest
  | ResumeTournamentRequest
  | CancelTournamentRequest
  | RemoveEntrantRequest
  | CorrectResultRequest;
/**
 * How far a review has come.
 */
export type ReviewStatus = "queued" | "running" | "done";

/**
 * For a moderator: calls a match off at any stage.
 */
export interface AbortMatchRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "abort_match";
}
/**
 * Calls a match off before both have moved.
 */
export interface AbortRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "abort";
}
/**
 * Accepts the opponent's offer.
 */
export interface AcceptRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * The `step` that it is meant for.
   */
  step?: number | null;
  type: "accept";
  /**
   * Which offer.
   */
  what: OfferKind;
}
/**
 * What a player may know of themselves.
 */
export interface Account {
  /**
   * Whether they run the hall.
   */
  admin: boolean;
  /**
   * Whom they have blocked.
   */
  blocked: Player[];
  /**
   * Their bots that have a token.
   */
  bots: Player[];
  /**
   * Whether the host has barred them from chat.
   */
  muted: boolean;
  /**
   * Whether they are the hall's one admin.
   */
  only_admin?: boolean;
  /**
   * Their public face.
   */
  player: Player;
  /**
   * Whether they have a password. If not, they are a guest.
   */
  registered: boolean;
}
/**
 * A player in public.
 */
export interface Player {
  /**
   * Whether a program plays under this name.
   */
  bot?: boolean;
  /**
   * Never changes.
   */
  id: string;
  /**
   * Unique in the hall, whatever its case or Unicode form.
   */
  name: string;
  /**
   * Whether they have a socket open. Given in states, by `peek` and to moderators.
   */
  online?: boolean | null;
  /**
   * Their rating in this variant before a rated match.
   */
  rating?: number | null;
  /**
   * What a finished rated match did to it.
   */
  rating_change?: number | null;
}
/**
 * The receiver's account was changed on another socket.
 */
export interface AccountChangedMessage {
  /**
   * The account as it stands.
   */
  account: Account;
  type: "account_changed";
}
/**
 * `ok` carries the sender's `account`.
 */
export interface AccountRequest {
  id?: RequestId;
  type: "account";
}
/**
 * What the engine makes of a position.
 */
export interface Analysis {
  /**
   * How many plies ahead it has looked.
   */
  depth: number;
  /**
   * The best first, each with another first move. Empty if nobody can move.
   */
  lines: AnalysisLine[];
  /**
   * The side to move.
   */
  turn: Seat;
}
/**
 * A move, and the best play after it.
 */
export interface AnalysisLine {
  /**
   * The share of the points, from 0 to 1, that the side to move can expect.
   */
  chance: number;
  /**
   * The same moves, with their positions and notation.
   */
  history: Ply[];
  /**
   * Both sides' moves.
   */
  moves: string[];
  /**
   * In hundredths of a man, for the side to move. A horse in xiangqi is about 400.
   */
  score: number;
  /**
   * The plies to a forced result. Negative for a loss.
   */
  wins_in?: number | null;
}
/**
 * One entry of `legal` that was played.
 */
export interface Ply {
  /**
   * What is called out, such as `check` or `coupled_mills`.
   */
  announces?: string[];
  /**
   * The points from which it removed an enemy piece.
   */
  captured?: string[];
  /**
   * Its canonical spelling.
   */
  move: string;
  /**
   * In a history: its other spellings, by system.
   */
  notation?: {
    [k: string]: string;
  } | null;
  /**
   * Junqi: `moved`, `won`, `lost` or `both`, from the mover's side.
   */
  outcome?: string | null;
  /**
   * In a history: the position after it.
   */
  position?: string | null;
  /**
   * In a history: who played it.
   */
  seat?: Seat | null;
}
/**
 * The body of `POST /api/analyse`.
 */
export interface AnalysisQuery {
  /**
   * The game's name.
   */
  game: string;
  /**
   * How many lines are wanted: 1 by default. More than 5 counts as that.
   */
  lines?: number | null;
  /**
   * Played from that position, also past a draw that nobody claimed.
   */
  moves?: string[] | null;
  /**
   * The normal start by default.
   */
  position?: string | null;
  /**
   * The longest that the engine may think: 200 by default. More than 5,000 counts as that.
   */
  think_ms?: number | null;
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * `ok` carries the sender's saved `armies`.
 */
export interface ArmiesRequest {
  id?: RequestId;
  type: "armies";
}
/**
 * Stops a player's chat, challenges and pairings from reaching the sender.
 */
export interface BlockRequest {
  id?: RequestId;
  /**
   * Their name or id.
   */
  player: string;
  type: "block";
}
/**
 * For the organiser: ends it, and aborts its running matches.
 */
export interface CancelTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "cancel_tournament";
}
/**
 * A challenge was taken, declined, withdrawn or has expired.
 */
export interface ChallengeEndedMessage {
  /**
   * Its match.
   */
  match: string;
  type: "challenge_ended";
}
/**
 * Someone keeps a seat for the receiver.
 */
export interface ChallengeMessage {
  /**
   * Who challenges.
   */
  from: Player;
  /**
   * The waiting match.
   */
  match: string;
  /**
   * How the match was created.
   */
  options: Options;
  type: "challenge";
}
/**
 * The fields of `create`, with defaults filled in.
 */
export interface Options {
  /**
   * Null if untimed. With `clocks`, it is that of the player who did not create the match.
   */
  clock: TimeControl | null;
  /**
   * Each seat's clock, if they differ.
   */
  clocks?: {
    /**
     * The first seat's.
     */
    first: TimeControl;
    /**
     * The second seat's.
     */
    second: TimeControl;
  } | null;
  /**
   * The game's name.
   */
  game: string;
  /**
   * The name of the handicap that the first seat gives, whose start is `position`.
   */
  handicap?: string | null;
  /**
   * Present only when false: the lobby does not list the match, and only its code gives the seat.
   */
  listed?: boolean | null;
  /**
   * The lobby to which the match belongs.
   */
  lobby: string | null;
  /**
   * The longest that one move may take, on top of the clock.
   */
  move_limit_ms?: number | null;
  /**
   * For whom the free seat is kept.
   */
  opponent: Opponent | null;
  /**
   * A custom start.
   */
  position: string | null;
  /**
   * Whether the result changes ratings.
   */
  rated: boolean;
  /**
   * The seat that the creator asked for.
   */
  seat: SeatChoice;
  /**
   * Whether others may watch.
   */
  spectators: boolean;
  /**
   * The id of the tournament that made the match.
   */
  tournament?: string | null;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * Either `initial_ms` with `increment_ms`, or `per_move_ms`.
 */
export interface TimeControl {
  /**
   * Added after each move.
   */
  increment_ms?: number | null;
  /**
   * Each player's time at the start.
   */
  initial_ms?: number | null;
  /**
   * The time for every move. An hour or more makes it correspondence.
   */
  per_move_ms?: number | null;
}
/**
 * Either `house` or `player`.
 */
export interface Opponent {
  /**
   * A built-in bot's level: 1 to 5, or 6, which lies between 4 and 5.
   */
  house?: number | null;
  /**
   * The name or id of the player to challenge.
   */
  player?: string | null;
}
/**
 * Changes the password, and signs every other device out.
 */
export interface ChangePasswordRequest {
  id?: RequestId;
  /**
   * At least 8 characters.
   */
  new_password: string;
  /**
   * The present one.
   */
  password: string;
  type: "change_password";
}
/**
 * The earlier chat of a match. It follows a socket's first state, if there is any.
 */
export interface ChatHistoryMessage {
  /**
   * The oldest first.
   */
  lines: ChatLine[];
  /**
   * The match.
   */
  match: string;
  type: "chat_history";
}
/**
 * One line of chat in a match or a lobby.
 */
export interface ChatLine {
  /**
   * When it was said.
   */
  at: number;
  /**
   * Who said it.
   */
  from: Player;
  /**
   * Its number in that match or lobby, for `remove_chat`.
   */
  line: number;
  /**
   * The lobby in which it was said.
   */
  lobby?: string | null;
  /**
   * The match in which it was said.
   */
  match?: string | null;
  /**
   * Whether a spectator said it.
   */
  spectator?: boolean;
  /**
   * Plain text, never markup.
   */
  text: string;
  /**
   * The tournament in which it was said.
   */
  tournament?: string | null;
}
/**
 * A line of chat.
 */
export interface ChatMessage {
  /**
   * When it was said.
   */
  at: number;
  /**
   * Who said it.
   */
  from: Player;
  /**
   * Its number in that match or lobby, for `remove_chat`.
   */
  line: number;
  /**
   * The lobby in which it was said.
   */
  lobby?: string | null;
  /**
   * The match in which it was said.
   */
  match?: string | null;
  /**
   * Whether a spectator said it.
   */
  spectator?: boolean;
  /**
   * Plain text, never markup.
   */
  text: string;
  /**
   * The tournament in which it was said.
   */
  tournament?: string | null;
  type: "chat";
}
/**
 * A moderator has removed a line of chat.
 */
export interface ChatRemovedMessage {
  /**
   * Its number.
   */
  line: number;
  /**
   * The lobby in which it was said.
   */
  lobby?: string | null;
  /**
   * The match in which it was said.
   */
  match?: string | null;
  /**
   * The tournament in which it was said.
   */
  tournament?: string | null;
  type: "chat_removed";
}
/**
 * Says something in a match or a lobby.
 */
export interface ChatRequest {
  id?: RequestId;
  /**
   * A lobby that the sender has entered.
   */
  lobby?: string | null;
  /**
   * A match that the sender plays or watches.
   */
  match?: string | null;
  /**
   * Plain text.
   */
  text: string;
  /**
   * A tournament that the sender watches.
   */
  tournament?: string | null;
  type: "chat";
}
/**
 * Wins against an opponent who has stayed away.
 */
export interface ClaimRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "claim";
}
/**
 * The time left when the message was sent.
 */
export interface Clock {
  /**
   * The first seat's time.
   */
  first: number;
  /**
   * Whose time is passing.
   */
  running: Seat | null;
  /**
   * The second seat's time.
   */
  second: number;
}
/**
 * For the organiser: changes the points of a game.
 */
export interface CorrectResultRequest {
  id?: RequestId;
  /**
   * The pairing's `number`.
   */
  pairing: number;
  /**
   * `[2,0]`, `[1,1]`, `[0,2]` or `[0,0]`.
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number];
  /**
   * The tournament's id.
   */
  tournament: string;
  type: "correct_result";
}
/**
 * Makes a bot of the sender's, or a new token for one. `ok` carries `player` and `token`.
 */
export interface CreateBotTokenRequest {
  id?: RequestId;
  /**
   * In any script.
   */
  name: string;
  type: "create_bot_token";
}
/**
 * For a moderator. `ok` carries `invite`.
 */
export interface CreateInviteRequest {
  id?: RequestId;
  /**
   * A note for the moderator.
   */
  label?: string | null;
  /**
   * The lobby that it leads into, through the hall's door too if an admin makes it.
   */
  lobby?: string | null;
  type: "create_invite";
  /**
   * How many may come in by it. Any number by default.
   */
  uses?: number | null;
}
/**
 * Makes a lobby that the sender moderates. `ok` carries `lobby`.
 */
export interface CreateLobbyRequest {
  id?: RequestId;
  /**
   * Its name.
   */
  name: string;
  /**
   * Makes it a lobby for members only.
   */
  password?: string | null;
  type: "create_lobby";
}
/**
 * Makes a waiting match. `ok` carries `match` and `code`.
 */
export interface CreateRequest {
  /**
   * Untimed by default.
   */
  clock?: TimeControl | null;
  /**
   * The creator's own clock, of the same kind as `clock`, which is then the opponent's. Never rated.
   */
  creator_clock?: TimeControl | null;
  /**
   * `draughts`, `morris`, `xiangqi` or `junqi`.
   */
  game: string;
  /**
   * One of the variant's `handicaps`, which the first seat gives. Never rated.
   */
  handicap?: string | null;
  id?: RequestId;
  /**
   * Repeating a key gives the same match again.
   */
  key?: string | null;
  /**
   * With false, the match belongs to its `lobby` but is not in its list. True by default.
   */
  listed?: boolean | null;
  /**
   * Lists the match there. Without it, only the code gives the seat.
   */
  lobby?: string | null;
  /**
   * The longest that one move may take, on top of a clock with `initial_ms`.
   */
  move_limit_ms?: number | null;
  /**
   * A house bot, or a player to challenge.
   */
  opponent?: Opponent | null;
  /**
   * A custom start. Never rated, and not for hidden pieces.
   */
  position?: string | null;
  /**
   * False by default.
   */
  rated?: boolean | null;
  /**
   * `random` by default.
   */
  seat?: SeatChoice | null;
  /**
   * True by default.
   */
  spectators?: boolean | null;
  type: "create";
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * Makes a tournament that the sender organises. `ok` carries `tournament`.
 */
export interface CreateTournamentRequest {
  /**
   * Required. An arena needs a live one.
   */
  clock?: TimeControl | null;
  /**
   * How it is paired.
   */
  format: TournamentFormat;
  /**
   * The game's name.
   */
  game: string;
  /**
   * How many games each pair plays, with sides swapped: 1 to 10, and 1 by default.
   */
  games?: number | null;
  id?: RequestId;
  /**
   * Repeating a key gives the same tournament again.
   */
  key?: string | null;
  /**
   * `main` by default.
   */
  lobby?: string | null;
  /**
   * Arena: 1 to 1,440, and 30 by default.
   */
  minutes?: number | null;
  /**
   * Plain text.
   */
  name: string;
  /**
   * `all` by default.
   */
  open_to?: OpenTo | null;
  /**
   * The rest before each round or game: 15 s by default, or none in an arena or among bots.
   */
  pause_ms?: number | null;
  /**
   * False by default.
   */
  rated?: boolean | null;
  /**
   * Swiss: 1 to 50, and 5 by default.
   */
  rounds?: number | null;
  /**
   * A date at which it starts by itself, up to a year ahead.
   */
  starts_at?: number | null;
  /**
   * Round robin: whether it goes round twice. False by default.
   */
  twice?: boolean | null;
  type: "create_tournament";
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * A running limit other than the clock.
 */
export interface Deadline {
  /**
   * The time left.
   */
  in_ms: number;
  /**
   * `join`, `setup`, `first_move`, `idle`, `claim` (the wait until an absent player's opponent
   * may claim) or `resume` (after a restart, the mover's clock is held until they are back).
   */
  kind: string;
}
/**
 * Declines the opponent's offer, or a challenge.
 */
export interface DeclineRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * The `step` that it is meant for.
   */
  step?: number | null;
  type: "decline";
  /**
   * Which offer.
   */
  what: OfferKind;
}
/**
 * Resigns the sender's matches and erases their data and bots.
 */
export interface DeleteAccountRequest {
  id?: RequestId;
  /**
   * Needed unless the sender is a guest.
   */
  password?: string | null;
  type: "delete_account";
}
/**
 * Forgets a saved army. `ok` carries `armies`.
 */
export interface DeleteArmyRequest {
  id?: RequestId;
  /**
   * In any script.
   */
  name: string;
  type: "delete_army";
}
/**
 * For a moderator: aborts a lobby's waiting matches, puts everyone out and ends it.
 */
export interface DeleteLobbyRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  lobby: string;
  type: "delete_lobby";
}
/**
 * Asks for a `lobby` and its changes.
 */
export interface EnterRequest {
  /**
   * Also asks for `lobby_boards`. False by default.
   */
  boards?: boolean | null;
  id?: RequestId;
  /**
   * Its id.
   */
  lobby: string;
  /**
   * Needed once, if it has one.
   */
  password?: string | null;
  type: "enter";
}
/**
 * A refused request, which changed nothing.
 */
export interface Error {
  /**
   * The kind of refusal.
   */
  code: ErrorCode;
  /**
   * Referee queries and game files: the move at fault, from 0.
   */
  index?: number | null;
  /**
   * The match concerned.
   */
  match?: string | null;
  /**
   * The cause in a player's words, in English.
   */
  message: string;
  /**
   * The values that the message mentions.
   */
  params: {
    [k: string]: unknown;
  };
  /**
   * The request's `id`.
   */
  re?: RequestId | null;
  /**
   * The exact cause, stable for programs and translations.
   */
  reason: string;
  /**
   * How long to wait before sending it again.
   */
  retry_ms?: number | null;
}
/**
 * A request was refused.
 */
export interface ErrorMessage {
  /**
   * The kind of refusal.
   */
  code: ErrorCode;
  /**
   * Referee queries and game files: the move at fault, from 0.
   */
  index?: number | null;
  /**
   * The match concerned.
   */
  match?: string | null;
  /**
   * The cause in a player's words, in English.
   */
  message: string;
  /**
   * The values that the message mentions.
   */
  params: {
    [k: string]: unknown;
  };
  /**
   * The request's `id`.
   */
  re?: RequestId | null;
  /**
   * The exact cause, stable for programs and translations.
   */
  reason: string;
  /**
   * How long to wait before sending it again.
   */
  retry_ms?: number | null;
  type: "error";
}
/**
 * One game.
 */
export interface GameEntry {
  /**
   * Whether this hall's engine analyses and reviews it.
   */
  analysis?: boolean;
  /**
   * What `?format=` takes for it.
   */
  formats: string[];
  /**
   * Its name.
   */
  game: string;
  /**
   * Whether receivers see different positions.
   */
  hidden_pieces: boolean;
  /**
   * Whether players send a layout before play.
   */
  setup: boolean;
  /**
   * Its variants, `classic` first.
   */
  variants: VariantEntry[];
}
/**
 * One variant.
 */
export interface VariantEntry {
  /**
   * The starts in which the first seat gives pieces, the lightest first.
   */
  handicaps?: HandicapEntry[];
  /**
   * Its name.
   */
  name: string;
  /**
   * The systems in a ply's `notation`, such as `wxf`.
   */
  notations?: string[];
  /**
   * Every point on which a piece can stand, from the highest rank down, each from file `a`.
   */
  points?: PointEntry[];
  /**
   * How a position is written: `piece_lists`, `piece_rows` or `colour_rows`.
   */
  position_format?: string | null;
  /**
   * Whether every hall has puzzles of it.
   */
  puzzles?: boolean;
  /**
   * The colour of each seat's pieces, such as `white` or `red`. An older server leaves out
   * this field, `points`, `position_format` and `notations`.
   */
  sides?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * Its normal start, unless the players' layouts make it.
   */
  start?: string | null;
}
/**
 * A start for unequal players.
 */
export interface HandicapEntry {
  /**
   * What `create` takes as `handicap`.
   */
  name: string;
  /**
   * Its first position.
   */
  position: string;
}
/**
 * A place on the board.
 */
export interface PointEntry {
  /**
   * The column, from 0 at file `a`.
   */
  file: number;
  /**
   * As moves write it, such as `d2` or `32`.
   */
  name: string;
  /**
   * The row, from 0 at the lowest rank, where White or Red begins.
   */
  rank: number;
}
/**
 * The body of `POST /api/export`: a record without what the rules can work out.
 */
export interface GameTree {
  /**
   * The game's name.
   */
  game: string;
  /**
   * The main line, which may go on past a draw that nobody claimed.
   */
  moves: string[];
  /**
   * What is said of the main line.
   */
  notes?: MoveNote[];
  /**
   * Their names.
   */
  players?: {
    /**
     * The first seat's.
     */
    first: string | null;
    /**
     * The second seat's.
     */
    second: string | null;
  } | null;
  /**
   * How the main line ended.
   */
  result?: MatchResult | null;
  /**
   * The first position. The normal start by default.
   */
  start?: string | null;
  /**
   * A file's further tags.
   */
  tags?: {
    [k: string]: string;
  };
  /**
   * `classic` by default.
   */
  variant?: string | null;
  /**
   * The side lines, each after the one that it branches from.
   */
  variations?: TreeLine[];
}
/**
 * What a file says at one place of a line.
 */
export interface MoveNote {
  /**
   * The mover's time left after the move.
   */
  clock_ms?: number | null;
  /**
   * Plain text.
   */
  comment?: string | null;
  /**
   * Each is `!`, `?`, `!!`, `??`, `!?`, `?!`, or a numbered glyph of PGN such as `$14`.
   */
  marks?: string[];
  /**
   * How many of the line's own moves are played there. At 0 it has only a comment.
   */
  ply: number;
  /**
   * How long the move took.
   */
  spent_ms?: number | null;
}
/**
 * How a match ended.
 */
export interface MatchResult {
  /**
   * An ending of the rules, or `resigned`, `timeout`, `agreement`, `abandoned`, `aborted`
   * or, in a tournament, `forfeit`.
   */
  reason: string;
  /**
   * Null for a draw or an aborted match.
   */
  winner: Seat | null;
}
/**
 * A side line of a tree.
 */
export interface TreeLine {
  /**
   * The index, in that line's `moves`, of the move that it replaces.
   */
  index: number;
  /**
   * Its own moves.
   */
  moves: string[];
  /**
   * What is said of them.
   */
  notes?: MoveNote[];
  /**
   * The index of the earlier variation that it branches from. Absent for the main line.
   */
  parent?: number | null;
}
/**
 * The answer of `GET /api/games`.
 */
export interface Games {
  /**
   * Every game that the server plays.
   */
  games: GameEntry[];
}
/**
 * Adds to the opponent's time.
 */
export interface GiveTimeRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * 15 seconds by default.
   */
  ms?: number | null;
  type: "give_time";
}
/**
 * Must come first. Without a token or login it makes a guest.
 */
export interface HelloRequest {
  /**
   * Labels the player as a bot, for good.
   */
  bot?: boolean | null;
  /**
   * Refuses a new guest whose `name` is taken, instead of adding a suffix.
   */
  exact_name?: boolean | null;
  id?: RequestId;
  /**
   * An invite's secret, or a waiting match's code, in place of that password.
   */
  invite?: string | null;
  /**
   * An account's name and password, in place of a token.
   */
  login?: Login | null;
  /**
   * More matches to get a state of, as with `watch`.
   */
  matches?: string[] | null;
  /**
   * A new guest's name. A taken one gets a suffix.
   */
  name?: string | null;
  /**
   * The server's password.
   */
  password?: string | null;
  /**
   * Always 1.
   */
  protocol: number;
  /**
   * From an earlier `welcome`, or a bot token.
   */
  token?: string | null;
  type: "hello";
}
/**
 * An account's credentials.
 */
export interface Login {
  /**
   * In any case.
   */
  name: string;
  /**
   * The account's own.
   */
  password: string;
}
/**
 * Facts drawn from the receiver's own view, so that no client needs the rules.
 */
export interface Hints {
  /**
   * Xiangqi: the point of the general in check.
   */
  check?: string | null;
  /**
   * The plies until a limit of moves draws the game, once there are 20 or fewer.
   */
  draw_in?: number | null;
  /**
   * Draughts: the legal moves that skip or cut short a capture.
   */
  lapses?: string[];
  /**
   * Junqi: the ranks that the receiver has lost, in the order they fell.
   */
  losses?: string;
  /**
   * Morris: the three points of each closed mill.
   */
  mills?: string[][];
  /**
   * Draughts: the points of the receiver's pieces that have a capture due.
   */
  must_capture?: string[];
  /**
   * Xiangqi: the seats that lose if the position comes again.
   */
  must_vary?: Seat[];
  /**
   * Junqi: by point, the upper-case ranks that an unknown piece can still have.
   */
  possible_ranks?: {
    [k: string]: string;
  };
  /**
   * Draughts: up to 200 other routes of the legal captures, each with its entry of `legal`.
   */
  routes?: {
    [k: string]: string;
  };
}
/**
 * The answer of `POST /api/import?game=&variant=&reading=&list=`, whose body is the file's bytes.
 */
export interface ImportedFile {
  /**
   * One for each of the others, with its `number` among the `params`.
   */
  errors: Error[];
  /**
   * With `list=true`, in place of `records`: the games that were found.
   */
  games?: ListedGame[];
  /**
   * The games that could be read.
   */
  records: Record[];
}
/**
 * A game of a file whose moves are not checked yet. All but `number` is as the file has it.
 */
export interface ListedGame {
  /**
   * Its date.
   */
  date?: string | null;
  /**
   * Its event.
   */
  event?: string | null;
  /**
   * In an archive: the name of the packed file.
   */
  file?: string | null;
  /**
   * Its place in the file, from 1.
   */
  number: number;
  /**
   * The names that it has, in its own order.
   */
  players: string[];
  /**
   * What the rest of the file says of its dialect.
   */
  reading?: string | null;
  /**
   * Its score.
   */
  result?: string | null;
  /**
   * The game as a file of its own. Import this, with its `reading`, to get its record.
   */
  text: string;
  /**
   * Its title.
   */
  title?: string | null;
}
/**
 * A match or an imported game, as its reader may know it.
 */
export interface Record {
  /**
   * Hidden pieces: the hex SHA-256 of `salt:layout`.
   */
  commitments?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * When it was created.
   */
  created_at?: number | null;
  /**
   * When it ended.
   */
  finished_at?: number | null;
  /**
   * The game's name.
   */
  game: string;
  /**
   * Every move, with its position and notation.
   */
  history: Ply[];
  /**
   * Once hidden pieces are shown: the layouts.
   */
  layouts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * The match's id. Absent if imported.
   */
  match?: string | null;
  /**
   * If imported: the comments, marks and times of `history`, by `ply`.
   */
  notes?: MoveNote[];
  /**
   * How the match was created.
   */
  options?: Options | null;
  /**
   * If imported by a guess: what else the file can mean.
   */
  other_readings?: OtherReading[];
  /**
   * Null for a free seat. Imported players have an empty `id`.
   */
  players: {
    /**
     * The first seat's.
     */
    first: Player | null;
    /**
     * The second seat's.
     */
    second: Player | null;
  };
  /**
   * In a brief record: the length of the history.
   */
  ply?: number | null;
  /**
   * In a brief record, whose `history` is empty: the latest position.
   */
  position?: string | null;
  /**
   * Null until finished.
   */
  result: MatchResult | null;
  /**
   * Once hidden pieces are shown: the commitments' salts.
   */
  salts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * The first position.
   */
  start: string;
  /**
   * How far it has come.
   */
  status: Status;
  /**
   * An imported file's tags, or in a download the match's `Event` and `Round`.
   */
  tags?: {
    [k: string]: string;
  };
  /**
   * In a download: one for each entry of `history`.
   */
  times?: MoveTime[];
  /**
   * The variant's name.
   */
  variant: string;
  /**
   * If imported: the side lines, each after the one that it branches from.
   */
  variations?: Variation[];
}
/**
 * Another way to understand a game's file, which is legal throughout as well.
 */
export interface OtherReading {
  /**
   * What differs: the `variant`, the numbering of the `ranks`, whose `turn` it is, or a `move`.
   */
  about: string;
  /**
   * Its game.
   */
  game: string;
  /**
   * If a move differs: its index in the history.
   */
  index?: number | null;
  /**
   * If a move differs: what else it can be.
   */
  move?: string | null;
  /**
   * Import with this as `reading` to get it.
   */
  reading: string;
  /**
   * Its variant.
   */
  variant: string;
}
/**
 * The time of one move.
 */
export interface MoveTime {
  /**
   * Under a clock: the mover's time left after it.
   */
  clock_ms?: number | null;
  /**
   * How long it took.
   */
  spent_ms: number;
}
/**
 * A line that could have been played in place of a move.
 */
export interface Variation {
  /**
   * Its own moves.
   */
  history: Ply[];
  /**
   * The index, in that line's `history`, of the move that it replaces.
   */
  index: number;
  /**
   * What is said of them.
   */
  notes?: MoveNote[];
  /**
   * The index of the earlier variation that it branches from. Absent for the main line.
   */
  parent?: number | null;
}
/**
 * A revocable link that stands in for a password.
 */
export interface Invite {
  /**
   * When it was made.
   */
  created_at: number;
  /**
   * Names it in `revoke_invite`.
   */
  id: string;
  /**
   * A note for the moderator.
   */
  label: string;
  /**
   * Whether it also lets a newcomer into a closed hall.
   */
  opens_hall?: boolean;
  /**
   * For `hello` and `redeem`. Given once, when it is made.
   */
  secret?: string | null;
  /**
   * The link to send. Given once, and only if the server knows its public URL.
   */
  url?: string | null;
  /**
   * How many came in by it.
   */
  used: number;
  /**
   * How many may. Null for any number.
   */
  uses: number | null;
}
/**
 * Takes the free seat. `ok` carries `match`.
 */
export interface JoinRequest {
  /**
   * An invite code.
   */
  code?: string | null;
  id?: RequestId;
  /**
   * A listed match or a challenge.
   */
  match?: string | null;
  type: "join";
}
/**
 * Enters a tournament, or comes back to it.
 */
export interface JoinTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "join_tournament";
}
/**
 * The answer of `GET /api/cookie`.
 */
export interface KeptToken {
  /**
   * Null if the browser's cookie holds none.
   */
  token: string | null;
}
/**
 * A layout that keeps the rules.
 */
export interface LayoutAnswer {
  /**
   * Its canonical text.
   */
  layout: string;
}
/**
 * The body of `POST /api/layout`.
 */
export interface LayoutQuery {
  /**
   * The first game with a set-up by default.
   */
  game?: string | null;
  /**
   * The layout to check. Absent or `random` draws one.
   */
  layout?: string | null;
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * One row of a leaderboard.
 */
export interface Leader {
  /**
   * Who it is.
   */
  player: Player;
  /**
   * Their rating.
   */
  rating: Rating;
}
/**
 * A Glicko-2 rating in one variant.
 */
export interface Rating {
  /**
   * Its uncertainty. Above 110 the rating is provisional.
   */
  deviation: number;
  /**
   * The game's name.
   */
  game: string;
  /**
   * The latest ratings, oldest first. Empty in a leaderboard.
   */
  history: RatingPoint[];
  /**
   * The rated matches behind it.
   */
  matches: number;
  /**
   * Starts at 1500.
   */
  rating: number;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * A rating after one match.
 */
export interface RatingPoint {
  /**
   * When the match ended.
   */
  at: number;
  /**
   * The rating from then on.
   */
  rating: number;
}
/**
 * The answer of `GET /api/leaderboard?game=&variant=`.
 */
export interface Leaderboard {
  /**
   * The best first.
   */
  leaders: Leader[];
}
/**
 * Stops them.
 */
export interface LeaveRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  lobby: string;
  type: "leave";
}
/**
 * Withdraws from a tournament, or sits out its next round.
 */
export interface LeaveTournamentRequest {
  id?: RequestId;
  /**
   * Swiss: with true, the sender only sits out the next round.
   */
  one_round?: boolean | null;
  /**
   * Its id.
   */
  tournament: string;
  type: "leave_tournament";
}
/**
 * The receiver's own list of `lobbies` has changed.
 */
export interface LobbiesChangedMessage {
  type: "lobbies_changed";
}
/**
 * `ok` carries `lobbies`.
 */
export interface LobbiesRequest {
  id?: RequestId;
  type: "lobbies";
}
/**
 * A few of a lobby's matches in play, for those who entered it with `boards`.
 */
export interface LobbyBoardsMessage {
  /**
   * The whole list, each as a spectator sees it, but without `hints`.
   */
  boards: MatchState[];
  /**
   * Its id.
   */
  lobby: string;
  type: "lobby_boards";
}
/**
 * The whole of a match as its receiver may know it. A full state has `options`, `start` and `history`.
 */
export interface MatchState {
  /**
   * Why it was aborted: `first` or `second` for the seat that called it off, `deadline`,
   * `declined` for a challenge, or `moderator`.
   */
  abort_cause?: string | null;
  /**
   * Whether `abort` is possible. If not, an unfinished match can be resigned or drawn.
   */
  abortable?: boolean;
  /**
   * Null if untimed.
   */
  clock: Clock | null;
  /**
   * Full state, for the creator of a waiting match: its invite code.
   */
  code?: string | null;
  /**
   * Full state, hidden pieces: the hex SHA-256 of `salt:layout`.
   */
  commitments?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * A running limit other than the clock.
   */
  deadline?: Deadline | null;
  /**
   * The game's name.
   */
  game: string;
  /**
   * Under a limit for each move: the time left for the whole game. `clock` has the lesser of the two.
   */
  game_clock?: {
    /**
     * The first seat's.
     */
    first: number;
    /**
     * The second seat's.
     */
    second: number;
  } | null;
  /**
   * Absent where there are none.
   */
  hints?: Hints | null;
  /**
   * Full state: every move so far.
   */
  history?: Ply[] | null;
  /**
   * The latest move.
   */
  last: Ply | null;
  /**
   * Full state, once hidden pieces are shown: the layouts.
   */
  layouts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * All that the receiver may play. Empty unless it is their turn.
   */
  legal: string[];
  /**
   * The match's id.
   */
  match: string;
  /**
   * The standing offers.
   */
  offers: Offers;
  /**
   * Full state: how the match was created.
   */
  options?: Options | null;
  /**
   * Null for a free seat.
   */
  players: {
    /**
     * The first seat's.
     */
    first: Player | null;
    /**
     * The second seat's.
     */
    second: Player | null;
  };
  /**
   * The length of the history.
   */
  ply: number;
  /**
   * The board, with `X` and `x` for unknown pieces.
   */
  position: string;
  /**
   * During set-up: who has sent a layout.
   */
  ready?: {
    /**
     * The first seat's.
     */
    first: boolean;
    /**
     * The second seat's.
     */
    second: boolean;
  } | null;
  /**
   * The id of the match that follows this one.
   */
  rematch?: string | null;
  /**
   * Null until finished.
   */
  result: MatchResult | null;
  /**
   * Grows with every stored change.
   */
  rev: number;
  /**
   * Its round there, from 1. Not in an arena.
   */
  round?: number | null;
  /**
   * Full state, once hidden pieces are shown: the commitments' salts.
   */
  salts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * Full state: the first position.
   */
  start?: string | null;
  /**
   * How far it has come.
   */
  status: Status;
  /**
   * Grows whenever the position changes, even by a takeback.
   */
  step: number;
  /**
   * The id of the tournament that it is a game of.
   */
  tournament?: string | null;
  /**
   * Who is to move. Null unless playing.
   */
  turn: Seat | null;
  /**
   * The variant's name.
   */
  variant: string;
  /**
   * Null for a spectator.
   */
  you: Seat | null;
}
/**
 * The seat that made each standing offer.
 */
export interface Offers {
  /**
   * Who offers a draw.
   */
  draw?: Seat | null;
  /**
   * Who offers another match.
   */
  rematch?: Seat | null;
  /**
   * Who asks to take a turn back.
   */
  takeback?: Seat | null;
}
/**
 * What has changed in a lobby.
 */
export interface LobbyChangesMessage {
  /**
   * Its id.
   */
  lobby: string;
  /**
   * Its name, if that has changed.
   */
  name?: string | null;
  /**
   * New or changed, by `id`.
   */
  people: Player[];
  /**
   * How many are here in all.
   */
  people_count: number;
  /**
   * The ids to drop.
   */
  people_gone: string[];
  /**
   * The whole list, if it has changed.
   */
  seeks?: OpenSeek[] | null;
  /**
   * New or changed, by `match`.
   */
  tables: Table[];
  /**
   * The matches to drop.
   */
  tables_gone: string[];
  type: "lobby_changes";
}
/**
 * A player who waits to be paired.
 */
export interface OpenSeek {
  /**
   * Null if untimed.
   */
  clock: TimeControl | null;
  /**
   * The game's name.
   */
  game: string;
  /**
   * Who seeks.
   */
  player: Player;
  /**
   * Whether the match would be rated.
   */
  rated: boolean;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * A listed match.
 */
export interface Table {
  /**
   * The match's id.
   */
  match: string;
  /**
   * How it was created.
   */
  options: Options;
  /**
   * Null for a free seat.
   */
  players: {
    /**
     * The first seat's.
     */
    first: Player | null;
    /**
     * The second seat's.
     */
    second: Player | null;
  };
  /**
   * `waiting` if it can be joined.
   */
  status: Status;
}
/**
 * A lobby from outside.
 */
export interface LobbyInfo {
  /**
   * Its id.
   */
  lobby: string;
  /**
   * Whether it is for members only.
   */
  locked: boolean;
  /**
   * Its name.
   */
  name: string;
  /**
   * Who moderates it. Null for `main`.
   */
  owner: Player | null;
}
/**
 * A moderator has put the receiver out of a lobby.
 */
export interface LobbyLeftMessage {
  /**
   * Whether it was deleted.
   */
  deleted?: boolean;
  /**
   * Its id.
   */
  lobby: string;
  type: "lobby_left";
}
/**
 * Answers `enter`.
 */
export interface LobbyMessage {
  /**
   * The latest lines, oldest first.
   */
  chat: ChatLine[];
  /**
   * Its id.
   */
  lobby: string;
  /**
   * Whether it is for members only.
   */
  locked: boolean;
  /**
   * Its name.
   */
  name: string;
  /**
   * Who moderates it. Null for `main`.
   */
  owner: Player | null;
  /**
   * Who is here, up to the limit `lobby_rows`.
   */
  people: Player[];
  /**
   * How many are here in all.
   */
  people_count: number;
  /**
   * Who waits to be paired, up to `lobby_rows`.
   */
  seeks: OpenSeek[];
  /**
   * Open tables and matches to watch, each up to `lobby_rows`.
   */
  tables: Table[];
  type: "lobby";
}
/**
 * Says what this socket's page shows, and so what needs no push.
 */
export interface LookRequest {
  /**
   * True while nobody sees the page.
   */
  hidden?: boolean | null;
  id?: RequestId;
  /**
   * The match in sight, if any.
   */
  match?: string | null;
  type: "look";
}
/**
 * A player as a moderator sees them.
 */
export interface Member {
  /**
   * Whether they run the hall.
   */
  admin: boolean;
  /**
   * Whether they are barred from coming in.
   */
  banned: boolean;
  /**
   * Whether they were kicked or put out, and need to be let in again.
   */
  expelled?: boolean;
  /**
   * The id of the invite that let them in.
   */
  invite?: string | null;
  /**
   * Whether they are barred from chat here.
   */
  muted: boolean;
  /**
   * Who it is.
   */
  player: Player;
  /**
   * Whether they have a password.
   */
  registered: boolean;
}
/**
 * Answers `hello`.
 */
export interface WelcomeMessage {
  /**
   * Whether the player runs the hall.
   */
  admin: boolean;
  /**
   * Names the build of the browser client that this server has.
   */
  edition?: string | null;
  /**
   * The server's limits by name.
   */
  limits: {
    [k: string]: number;
  };
  /**
   * The player.
   */
  player: Player;
  /**
   * The key that a push subscription needs, in base64url. Absent if the server sends no pushes.
   */
  push_key?: string | null;
  /**
   * Whether the player has a password.
   */
  registered: boolean;
  /**
   * Send it in the next `hello`, and keep it secret.
   */
  token: string;
  type: "welcome";
  /**
   * The server's release.
   */
  version: string;
}
/**
 * A match as the receiver may know it, sent on every change.
 */
export interface StateMessage {
  /**
   * Why it was aborted: `first` or `second` for the seat that called it off, `deadline`,
   * `declined` for a challenge, or `moderator`.
   */
  abort_cause?: string | null;
  /**
   * Whether `abort` is possible. If not, an unfinished match can be resigned or drawn.
   */
  abortable?: boolean;
  /**
   * Null if untimed.
   */
  clock: Clock | null;
  /**
   * Full state, for the creator of a waiting match: its invite code.
   */
  code?: string | null;
  /**
   * Full state, hidden pieces: the hex SHA-256 of `salt:layout`.
   */
  commitments?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * A running limit other than the clock.
   */
  deadline?: Deadline | null;
  /**
   * The game's name.
   */
  game: string;
  /**
   * Under a limit for each move: the time left for the whole game. `clock` has the lesser of the two.
   */
  game_clock?: {
    /**
     * The first seat's.
     */
    first: number;
    /**
     * The second seat's.
     */
    second: number;
  } | null;
  /**
   * Absent where there are none.
   */
  hints?: Hints | null;
  /**
   * Full state: every move so far.
   */
  history?: Ply[] | null;
  /**
   * The latest move.
   */
  last: Ply | null;
  /**
   * Full state, once hidden pieces are shown: the layouts.
   */
  layouts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * All that the receiver may play. Empty unless it is their turn.
   */
  legal: string[];
  /**
   * The match's id.
   */
  match: string;
  /**
   * The standing offers.
   */
  offers: Offers;
  /**
   * Full state: how the match was created.
   */
  options?: Options | null;
  /**
   * Null for a free seat.
   */
  players: {
    /**
     * The first seat's.
     */
    first: Player | null;
    /**
     * The second seat's.
     */
    second: Player | null;
  };
  /**
   * The length of the history.
   */
  ply: number;
  /**
   * The board, with `X` and `x` for unknown pieces.
   */
  position: string;
  /**
   * During set-up: who has sent a layout.
   */
  ready?: {
    /**
     * The first seat's.
     */
    first: boolean;
    /**
     * The second seat's.
     */
    second: boolean;
  } | null;
  /**
   * The id of the match that follows this one.
   */
  rematch?: string | null;
  /**
   * Null until finished.
   */
  result: MatchResult | null;
  /**
   * Grows with every stored change.
   */
  rev: number;
  /**
   * Its round there, from 1. Not in an arena.
   */
  round?: number | null;
  /**
   * Full state, once hidden pieces are shown: the commitments' salts.
   */
  salts?: {
    /**
     * The first seat's.
     */
    first: string;
    /**
     * The second seat's.
     */
    second: string;
  } | null;
  /**
   * Full state: the first position.
   */
  start?: string | null;
  /**
   * How far it has come.
   */
  status: Status;
  /**
   * Grows whenever the position changes, even by a takeback.
   */
  step: number;
  /**
   * The id of the tournament that it is a game of.
   */
  tournament?: string | null;
  /**
   * Who is to move. Null unless playing.
   */
  turn: Seat | null;
  type: "state";
  /**
   * The variant's name.
   */
  variant: string;
  /**
   * Null for a spectator.
   */
  you: Seat | null;
}
/**
 * A request with an `id` has taken effect.
 */
export interface OkMessage {
  /**
   * A tournament that is watched.
   */
  about?: TournamentInfo | null;
  /**
   * The sender's account.
   */
  account?: Account | null;
  /**
   * All the sender's saved armies, by name.
   */
  armies?: SavedArmy[] | null;
  /**
   * Its latest lines of chat, oldest first.
   */
  chat?: ChatLine[] | null;
  /**
   * A match's invite code.
   */
  code?: string | null;
  /**
   * Who created a match.
   */
  creator?: Player | null;
  /**
   * Whether a newcomer would need an invite or the hall's password to come to it.
   */
  hall_closed?: boolean;
  /**
   * A new invite.
   */
  invite?: Invite | null;
  /**
   * The lobbies that the sender may enter without a password.
   */
  lobbies?: LobbyInfo[] | null;
  /**
   * A lobby's id.
   */
  lobby?: string | null;
  /**
   * A match's id.
   */
  match?: string | null;
  /**
   * How a match was created.
   */
  options?: Options | null;
  /**
   * The hall or a lobby, for its moderator.
   */
  overview?: Overview | null;
  /**
   * A player's new password.
   */
  password?: string | null;
  /**
   * A new bot.
   */
  player?: Player | null;
  /**
   * The request's `id`.
   */
  re?: RequestId | null;
  /**
   * How far a match has come.
   */
  status?: Status | null;
  /**
   * A new bot's token.
   */
  token?: string | null;
  /**
   * A new tournament's id.
   */
  tournament?: string | null;
  type: "ok";
}
/**
 * A tournament in a list.
 */
export interface TournamentInfo {
  /**
   * Whether it was called off.
   */
  cancelled?: boolean;
  /**
   * Whether the caller is on its list.
   */
  entered?: boolean;
  /**
   * How many are on its list.
   */
  entrants: number;
  /**
   * How it was created.
   */
  options: TournamentOptions;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * How far it has come.
   */
  status: TournamentStatus;
  /**
   * Its id.
   */
  tournament: string;
}
/**
 * The fields of `create_tournament`, with defaults filled in.
 */
export interface TournamentOptions {
  /**
   * The clock of each match.
   */
  clock: TimeControl;
  /**
   * How it is paired.
   */
  format: TournamentFormat;
  /**
   * The game's name.
   */
  game: string;
  /**
   * How many games each pair plays, with sides swapped.
   */
  games: number;
  /**
   * The lobby whose rules of sight apply.
   */
  lobby: string;
  /**
   * Arena: how long it pairs.
   */
  minutes?: number | null;
  /**
   * Plain text.
   */
  name: string;
  /**
   * Who may enter.
   */
  open_to: OpenTo;
  /**
   * The rest before each round or game.
   */
  pause_ms: number;
  /**
   * Whether its results change ratings.
   */
  rated: boolean;
  /**
   * Swiss: how many rounds.
   */
  rounds?: number | null;
  /**
   * When it starts by itself.
   */
  starts_at?: number | null;
  /**
   * Round robin: whether it goes round twice.
   */
  twice?: boolean;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * A Junqi layout that a player keeps.
 */
export interface SavedArmy {
  /**
   * As `setup` takes it.
   */
  layout: string;
  /**
   * The player's own name for it.
   */
  name: string;
}
/**
 * The hall or one lobby, for its moderator.
 */
export interface Overview {
  /**
   * Whether the server's flags set these two, so that `set_access` can only expel.
   */
  fixed: boolean;
  /**
   * Whether the hall itself is closed.
   */
  hall_closed?: boolean;
  /**
   * Whether a password lets people in.
   */
  has_password: boolean;
  /**
   * The invites that are not revoked.
   */
  invites: Invite[];
  /**
   * Those present, then those muted, banned or expelled, then the newest.
   */
  members: Member[];
  /**
   * Whether it takes an invite or the password to come in.
   */
  private: boolean;
  /**
   * The newest unfinished matches.
   */
  tables: Table[];
}
/**
 * Answers `ping`.
 */
export interface PongMessage {
  /**
   * The `rev` of each match on this socket. If one is higher than yours, `sync`.
   */
  matches: {
    [k: string]: number;
  };
  type: "pong";
}
/**
 * A tournament that the socket watches, sent after changes.
 */
export interface TournamentMessage {
  /**
   * Whether it was called off.
   */
  cancelled?: boolean;
  /**
   * When it was created.
   */
  created_at: number;
  /**
   * How many are on its list.
   */
  entrants: number;
  /**
   * Whether a newcomer could join.
   */
  entry_open?: boolean;
  /**
   * The time until its start, its next round or an arena's end.
   */
  in_ms?: number | null;
  /**
   * How many may be.
   */
  most_entrants: number;
  /**
   * How it was created.
   */
  options: TournamentOptions;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * Whether only the top of the standings and some games of the latest round are given, as in
   * the messages of a large tournament.
   */
  partial?: boolean;
  /**
   * Whether the organiser holds back new games.
   */
  paused?: boolean;
  /**
   * If partial: the players of those games who are not in the standings.
   */
  players?: Player[];
  /**
   * The latest round, from 1. An arena has one.
   */
  round: number;
  /**
   * The games of each round. A knock-out's are in the order of its bracket.
   */
  rounds: Pairing[][];
  /**
   * The best first.
   */
  standings: Standing[];
  /**
   * How far it has come.
   */
  status: TournamentStatus;
  /**
   * How many rounds there will be with these entrants. Not in an arena.
   */
  total_rounds?: number | null;
  /**
   * Its id.
   */
  tournament: string;
  type: "tournament";
}
/**
 * One game of a tournament, or a bye.
 */
export interface Pairing {
  /**
   * Whether the organiser has changed its points.
   */
  corrected?: boolean;
  /**
   * The id of the player in the first seat.
   */
  first: string;
  /**
   * Whether it was scored without being played.
   */
  forfeit?: boolean;
  /**
   * Null until it begins, and for ever if it is not played.
   */
  match: string | null;
  /**
   * From 1, through the whole tournament.
   */
  number: number;
  /**
   * Those of `first` and `second`. Null until it ends.
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [number, number] | null;
  /**
   * The id of the other player. Null for a bye.
   */
  second: string | null;
}
/**
 * One row of the standings.
 */
export interface Standing {
  /**
   * With their `rating` when they entered.
   */
  player: Player;
  /**
   * Two for a win or a bye, and one for a draw.
   */
  points: number;
  /**
   * From 1. Those who are level in everything share one.
   */
  rank: number;
  /**
   * From 1, by rating and then by order of entry.
   */
  seed: number;
  /**
   * Whether they are paired.
   */
  state: EntrantState;
  /**
   * By format: `buchholz`, `buchholz_cut`, `sonneborn_berger`, `direct` and `wins`.
   */
  tiebreaks: {
    [k: string]: number;
  };
}
/**
 * The receiver's own place in a tournament that the socket watches.
 */
export interface TournamentEntryMessage {
  /**
   * Whether it was called off.
   */
  cancelled?: boolean;
  /**
   * How many are on its list.
   */
  entrants: number;
  /**
   * The latest round, from 1.
   */
  round: number;
  /**
   * Null once the receiver is off the list.
   */
  standing: Standing | null;
  /**
   * How far it has come.
   */
  status: TournamentStatus;
  /**
   * How many rounds there will be. Not in an arena.
   */
  total_rounds?: number | null;
  /**
   * The tournament's id.
   */
  tournament: string;
  type: "tournament_entry";
}
/**
 * A tournament of an entered lobby was created, has started or has ended.
 */
export interface TournamentListedMessage {
  /**
   * Whether it was called off.
   */
  cancelled?: boolean;
  /**
   * Whether the caller is on its list.
   */
  entered?: boolean;
  /**
   * How many are on its list.
   */
  entrants: number;
  /**
   * How it was created.
   */
  options: TournamentOptions;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * How far it has come.
   */
  status: TournamentStatus;
  /**
   * Its id.
   */
  tournament: string;
  type: "tournament_listed";
}
/**
 * For a moderator: mutes, kicks or bans a player.
 */
export interface ModerateRequest {
  /**
   * What to do.
   */
  action: Sanction;
  id?: RequestId;
  /**
   * The whole hall by default.
   */
  lobby?: string | null;
  /**
   * Their name or id.
   */
  player: string;
  type: "moderate";
}
/**
 * Plays one of `legal`.
 */
export interface MoveRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * An entry of `legal`, or another unambiguous spelling of one.
   */
  move: string;
  /**
   * The `step` that it answers. With it, resending is always safe.
   */
  step?: number | null;
  type: "move";
}
/**
 * The body of `POST /api/studies`.
 */
export interface NewStudy {
  /**
   * It may be empty.
   */
  title: string;
  /**
   * What to keep.
   */
  tree: GameTree;
}
/**
 * Offers a draw, takeback or rematch.
 */
export interface OfferRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * The `step` that it is meant for.
   */
  step?: number | null;
  type: "offer";
  /**
   * Which offer.
   */
  what: OfferKind;
}
/**
 * For a moderator. `ok` carries `overview`.
 */
export interface OverviewRequest {
  id?: RequestId;
  /**
   * The whole hall by default.
   */
  lobby?: string | null;
  type: "overview";
}
/**
 * For the organiser: lets no new game begin.
 */
export interface PauseTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "pause_tournament";
}
/**
 * Looks at an invite. `ok` carries `match`, `creator`, `status` and `options`.
 */
export interface PeekRequest {
  /**
   * Its code.
   */
  code: string;
  id?: RequestId;
  type: "peek";
}
/**
 * Asks for a `pong`.
 */
export interface PingRequest {
  id?: RequestId;
  type: "ping";
}
/**
 * The answer of `GET /api/players/{name}`.
 */
export interface Profile {
  /**
   * Their score against the caller, if the two have finished a match.
   */
  against_you?: Score | null;
  /**
   * When they first came.
   */
  created_at: number;
  /**
   * Who it is.
   */
  player: Player;
  /**
   * One for each variant that they have played rated.
   */
  ratings: Rating[];
  /**
   * Whether they have an account.
   */
  registered: boolean;
  /**
   * One for each variant in which they have finished a match.
   */
  results?: VariantScore[];
}
/**
 * How some of a player's matches have ended for them.
 */
export interface Score {
  /**
   * Matches drawn.
   */
  draws: number;
  /**
   * Matches lost.
   */
  losses: number;
  /**
   * Matches won.
   */
  wins: number;
}
/**
 * A player's score in one variant.
 */
export interface VariantScore {
  /**
   * Matches drawn.
   */
  draws: number;
  /**
   * The game's name.
   */
  game: string;
  /**
   * Matches lost.
   */
  losses: number;
  /**
   * The variant's name.
   */
  variant: string;
  /**
   * Matches won.
   */
  wins: number;
}
/**
 * The payload of a push. It holds no words, so that the device can use its own language.
 */
export interface Push {
  /**
   * That match's game.
   */
  game?: string | null;
  /**
   * What it tells of.
   */
  kind: PushKind;
  /**
   * For `time_low`: the time left when the push was sent.
   */
  left_ms?: number | null;
  /**
   * The match, if it is about one.
   */
  match?: string | null;
  /**
   * The receiver's opponent or challenger.
   */
  opponent?: Player | null;
  /**
   * For `result`.
   */
  result?: MatchResult | null;
  /**
   * Its variant.
   */
  variant?: string | null;
  /**
   * The receiver's seat.
   */
  you?: Seat | null;
}
/**
 * A subscription's keys, in base64url.
 */
export interface PushKeys {
  /**
   * Its secret of 16 bytes.
   */
  auth: string;
  /**
   * The browser's public key.
   */
  p256dh: string;
}
/**
 * A position with one clearly winning line.
 */
export interface Puzzle {
  /**
   * The game's name.
   */
  game: string;
  /**
   * Where it starts.
   */
  position: string;
  /**
   * Its id.
   */
  puzzle: string;
  /**
   * How hard it is.
   */
  rating: number;
  /**
   * With a token: how the asker's first try ended, if they have made one.
   */
  result?: PuzzleVerdict | null;
  /**
   * With a token: the asker's rating at this variant's puzzles.
   */
  solver_rating?: number | null;
  /**
   * The solver's seat, which is to move.
   */
  turn: Seat;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * The answer to a try.
 */
export interface PuzzleAnswer {
  /**
   * What this try did to the solver's rating. Only a first try is rated.
   */
  change?: number | null;
  /**
   * From the puzzle's position: the line so far with the reply, or else the solution.
   */
  history: Ply[];
  /**
   * The puzzle's.
   */
  rating: number;
  /**
   * With `go_on`: the other side's move. Absent if the solver moves again, as after a huff.
   */
  reply?: string | null;
  /**
   * With `failed`: the whole line, from the puzzle's position.
   */
  solution?: string[] | null;
  /**
   * With a token: the solver's.
   */
  solver_rating?: number | null;
  /**
   * Where it stands.
   */
  verdict: PuzzleVerdict;
}
/**
 * The body of `POST /api/puzzles/{puzzle}`.
 */
export interface PuzzleTry {
  /**
   * Asks for the solution, which counts as a miss.
   */
  give_up?: boolean;
  /**
   * The line so far, with both sides' moves. It ends with the solver's.
   */
  moves: string[];
}
/**
 * Gives up the sender's membership of a lobby.
 */
export interface QuitLobbyRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  lobby: string;
  type: "quit_lobby";
}
/**
 * Uses a lobby's invite or the host's link. `ok` carries `account`, and any `lobby`.
 */
export interface RedeemRequest {
  id?: RequestId;
  /**
   * Its secret.
   */
  invite: string;
  type: "redeem";
}
/**
 * The game after a query's moves.
 */
export interface RefereeAnswer {
  /**
   * What the last move called out.
   */
  announces: string[];
  /**
   * Absent where there are none.
   */
  hints?: Hints | null;
  /**
   * The last move, as a history has it.
   */
  last?: Ply | null;
  /**
   * Empty once the game has ended.
   */
  legal: string[];
  /**
   * The counts for depths 1 to n, with draws ignored.
   */
  perft?: number[] | null;
  /**
   * The board, with nothing hidden.
   */
  position: string;
  /**
   * The rules' own ending.
   */
  result: MatchResult | null;
  /**
   * The side to move.
   */
  turn: Seat;
  /**
   * With `seen_by`: the first position, and that after each move.
   */
  views?: SeatView[] | null;
}
/**
 * A position as one seat may know it.
 */
export interface SeatView {
  /**
   * What that seat can deduce. Absent where there is nothing.
   */
  hints?: Hints | null;
  /**
   * The board.
   */
  position: string;
}
/**
 * A question about the rules.
 */
export interface RefereeQuery {
  /**
   * The game's name.
   */
  game: string;
  /**
   * Played from that position.
   */
  moves?: string[] | null;
  /**
   * A depth to count move sequences to. Not over HTTP.
   */
  perft?: number | null;
  /**
   * Lets the game go on past a draw that nobody claimed. `legal` is then not emptied by one.
   */
  play_on?: boolean | null;
  /**
   * The normal start by default.
   */
  position?: string | null;
  /**
   * Hidden pieces: asks for `views`, as this seat had them.
   */
  seen_by?: Seat | null;
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * Turns the sending guest into an account. `ok` carries `account`.
 */
export interface RegisterRequest {
  id?: RequestId;
  /**
   * The guest's present name by default.
   */
  name?: string | null;
  /**
   * At least 8 characters.
   */
  password: string;
  type: "register";
}
/**
 * For a moderator: removes a line of chat.
 */
export interface RemoveChatRequest {
  id?: RequestId;
  /**
   * Its number.
   */
  line: number;
  /**
   * The lobby in which it was said.
   */
  lobby?: string | null;
  /**
   * The match in which it was said.
   */
  match?: string | null;
  /**
   * The tournament in which it was said.
   */
  tournament?: string | null;
  type: "remove_chat";
}
/**
 * For the organiser: puts an entrant out for good.
 */
export interface RemoveEntrantRequest {
  id?: RequestId;
  /**
   * Their name or id.
   */
  player: string;
  /**
   * The tournament's id.
   */
  tournament: string;
  type: "remove_entrant";
}
/**
 * For a moderator: gives a lobby another name.
 */
export interface RenameLobbyRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  lobby: string;
  /**
   * In any script.
   */
  name: string;
  type: "rename_lobby";
}
/**
 * Changes the sender's name. `ok` carries `account`.
 */
export interface RenameRequest {
  id?: RequestId;
  /**
   * In any script.
   */
  name: string;
  type: "rename";
}
/**
 * Waits to be paired with a like seek, until the socket closes.
 */
export interface SeekRequest {
  /**
   * Untimed by default.
   */
  clock?: TimeControl | null;
  /**
   * The game's name.
   */
  game: string;
  id?: RequestId;
  /**
   * `main` by default.
   */
  lobby?: string | null;
  /**
   * False by default.
   */
  rated?: boolean | null;
  type: "seek";
  /**
   * `classic` by default.
   */
  variant?: string | null;
}
/**
 * Withdraws this socket's like seek, or without `game` all its seeks.
 */
export interface UnseekRequest {
  /**
   * Any by default.
   */
  clock?: TimeControl | null;
  /**
   * The game's name.
   */
  game?: string | null;
  id?: RequestId;
  /**
   * Any by default.
   */
  lobby?: string | null;
  /**
   * Either by default.
   */
  rated?: boolean | null;
  type: "unseek";
  /**
   * Any by default.
   */
  variant?: string | null;
}
/**
 * Follows a match as a spectator, or from the sender's own seat.
 */
export interface WatchRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "watch";
}
/**
 * Stops spectating.
 */
export interface UnwatchRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "unwatch";
}
/**
 * Asks for a full state.
 */
export interface SyncRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "sync";
}
/**
 * Sends a secret layout, which is final.
 */
export interface SetupRequest {
  id?: RequestId;
  /**
   * `random`, or the owner's six ranks, front rank first.
   */
  layout: string;
  /**
   * The match's id.
   */
  match: string;
  type: "setup";
}
/**
 * Gives the match up.
 */
export interface ResignRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  match: string;
  type: "resign";
}
/**
 * Revokes this socket's token, or all the player's tokens, and closes their sockets.
 */
export interface SignOutRequest {
  /**
   * On every device. False by default.
   */
  everywhere?: boolean | null;
  id?: RequestId;
  type: "sign_out";
}
/**
 * Revokes the token of one of the sender's bots.
 */
export interface RevokeBotTokenRequest {
  id?: RequestId;
  /**
   * Their name or id.
   */
  player: string;
  type: "revoke_bot_token";
}
/**
 * Lifts a block.
 */
export interface UnblockRequest {
  id?: RequestId;
  /**
   * Their name or id.
   */
  player: string;
  type: "unblock";
}
/**
 * For a moderator: makes an invite useless.
 */
export interface RevokeInviteRequest {
  /**
   * Also puts out those who came in by it.
   */
  expel?: boolean | null;
  id?: RequestId;
  /**
   * Its `id`.
   */
  invite: string;
  type: "revoke_invite";
}
/**
 * For a moderator: opens or closes the hall or a lobby.
 */
export interface SetAccessRequest {
  /**
   * Also puts out everyone let in before, moderators aside.
   */
  expel?: boolean | null;
  id?: RequestId;
  /**
   * The whole hall by default.
   */
  lobby?: string | null;
  /**
   * A new password, which makes it private. Empty drops the password.
   */
  password?: string | null;
  /**
   * Whether it takes an invite or the password. False also drops the password.
   */
  private?: boolean | null;
  type: "set_access";
}
/**
 * For an admin: signs a player out everywhere. `ok` carries their new `password`.
 */
export interface ResetPasswordRequest {
  id?: RequestId;
  /**
   * Their name or id.
   */
  player: string;
  type: "reset_password";
}
/**
 * Takes back the sender's own standing offer.
 */
export interface WithdrawRequest {
  id?: RequestId;
  /**
   * The match's id.
   */
  match: string;
  /**
   * The `step` that it is meant for.
   */
  step?: number | null;
  type: "withdraw";
  /**
   * Which offer.
   */
  what: OfferKind;
}
/**
 * Keeps a Junqi layout under a name. `ok` carries `armies`.
 */
export interface SaveArmyRequest {
  id?: RequestId;
  /**
   * The owner's six ranks, front rank first.
   */
  layout: string;
  /**
   * The sender's own name for it.
   */
  name: string;
  /**
   * Overwrites another layout of that name. False by default.
   */
  replace?: boolean | null;
  type: "save_army";
}
/**
 * Has a device told of what its player does not see, while this socket's token lasts.
 */
export interface SubscribePushRequest {
  /**
   * Where its push service takes pushes for it.
   */
  endpoint: string;
  /**
   * Ignored: the push service says when a subscription has ended.
   */
  expirationTime?: number | null;
  id?: RequestId;
  /**
   * What they are encrypted with.
   */
  keys: PushKeys;
  /**
   * What this device wants to be told. All by default.
   */
  kinds?: PushKind[] | null;
  type: "subscribe_push";
}
/**
 * Stops that.
 */
export interface UnsubscribePushRequest {
  /**
   * As it was subscribed.
   */
  endpoint: string;
  id?: RequestId;
  type: "unsubscribe_push";
}
/**
 * Asks for a `tournament` and an entrant's `tournament_entry` at each change. `ok` carries `about` and `chat`.
 */
export interface WatchTournamentRequest {
  id?: RequestId;
  /**
   * With true, only `tournament_entry` comes.
   */
  own_only?: boolean | null;
  /**
   * Its id.
   */
  tournament: string;
  type: "watch_tournament";
}
/**
 * Stops them.
 */
export interface UnwatchTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "unwatch_tournament";
}
/**
 * For the organiser: starts it now.
 */
export interface StartTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "start_tournament";
}
/**
 * For the organiser: ends a pause.
 */
export interface ResumeTournamentRequest {
  id?: RequestId;
  /**
   * Its id.
   */
  tournament: string;
  type: "resume_tournament";
}
/**
 * The engine's review of a game.
 */
export interface Review {
  /**
   * Once done: from 0 to 100.
   */
  accuracy?: {
    /**
     * The first seat's.
     */
    first: number;
    /**
     * The second seat's.
     */
    second: number;
  } | null;
  /**
   * Once done: one for each entry of the game's history.
   */
  moves?: ReviewedMove[] | null;
  /**
   * From 0 to 1.
   */
  progress: number;
  /**
   * How far it has come.
   */
  status: ReviewStatus;
}
/**
 * One move of a review. All figures are the mover's.
 */
export interface ReviewedMove {
  /**
   * The engine's move in its place, which may be the same.
   */
  best: string;
  /**
   * The share of the points, from 0 to 1, that could be expected before the move.
   */
  chance: number;
  /**
   * The same after it.
   */
  chance_after: number;
  /**
   * With a verdict: the better line, which begins with `best`.
   */
  line?: Ply[];
  /**
   * Of the position before the move, as an analysis has it.
   */
  score: number;
  /**
   * Null for a sound move.
   */
  verdict: MoveVerdict | null;
  /**
   * Before the move: the plies to a forced result. Negative for a loss.
   */
  wins_in?: number | null;
}
/**
 * The answer of `GET /api/studies`.
 */
export interface Studies {
  /**
   * The asker's own, the newest first.
   */
  studies: Study[];
}
/**
 * A saved study. It never changes.
 */
export interface Study {
  /**
   * From `GET /api/studies/{study}`: who saved it.
   */
  author?: Player | null;
  /**
   * When it was saved.
   */
  created_at: number;
  /**
   * The game's name.
   */
  game: string;
  /**
   * From `GET /api/studies/{study}`: its moves, notes and variations.
   */
  record?: Record | null;
  /**
   * Its id. Its page is `/s/{study}`.
   */
  study: string;
  /**
   * It may be empty.
   */
  title: string;
  /**
   * The variant's name.
   */
  variant: string;
}
/**
 * A tournament as it stands, which is the same for everyone who may see it.
 */
export interface Tournament {
  /**
   * Whether it was called off.
   */
  cancelled?: boolean;
  /**
   * When it was created.
   */
  created_at: number;
  /**
   * How many are on its list.
   */
  entrants: number;
  /**
   * Whether a newcomer could join.
   */
  entry_open?: boolean;
  /**
   * The time until its start, its next round or an arena's end.
   */
  in_ms?: number | null;
  /**
   * How many may be.
   */
  most_entrants: number;
  /**
   * How it was created.
   */
  options: TournamentOptions;
  /**
   * Who created it.
   */
  organiser: Player;
  /**
   * Whether only the top of the standings and some games of the latest round are given, as in
   * the messages of a large tournament.
   */
  partial?: boolean;
  /**
   * Whether the organiser holds back new games.
   */
  paused?: boolean;
  /**
   * If partial: the players of those games who are not in the standings.
   */
  players?: Player[];
  /**
   * The latest round, from 1. An arena has one.
   */
  round: number;
  /**
   * The games of each round. A knock-out's are in the order of its bracket.
   */
  rounds: Pairing[][];
  /**
   * The best first.
   */
  standings: Standing[];
  /**
   * How far it has come.
   */
  status: TournamentStatus;
  /**
   * How many rounds there will be with these entrants. Not in an arena.
   */
  total_rounds?: number | null;
  /**
   * Its id.
   */
  tournament: string;
}
/**
 * The answer of `GET /api/tournaments?lobby=`.
 */
export interface Tournaments {
  /**
   * The unfinished ones, the caller's own and the largest first, and then the latest finished.
   */
  tournaments: TournamentInfo[];
}
