//! The limits that a host cannot set.

/// A larger frame is refused.
pub const MESSAGE_BYTES: usize = 16 * 1024;
/// A larger frame closes its socket.
pub const FATAL_MESSAGE_BYTES: usize = 128 * 1024;
pub const NAME_CHARS: usize = 40;
pub const CHAT_CHARS: usize = 1000;
pub const PASSWORD_CHARS: usize = 256;
pub const KEY_CHARS: usize = 128;
/// Rows of each kind that a lobby shows.
pub const LOBBY_ROWS: usize = 200;
pub const LOBBIES_PER_SOCKET: usize = 20;
pub const SEEKS_PER_SOCKET: usize = 50;
pub const WATCHES_PER_SOCKET: usize = 200;
pub const LOBBIES_PER_PLAYER: u64 = 20;
pub const BOTS_PER_PLAYER: usize = 20;
pub const BLOCKS_PER_PLAYER: usize = 500;
pub const ARMIES_PER_PLAYER: usize = 100;
pub const INVITES_PER_PLACE: usize = 200;
/// Faster moves are read more slowly, never refused, so a simple bot needs no retries.
pub const MOVES_PER_SECOND: u32 = 2000;
/// Of large answers to one player. Beyond it their requests are read more slowly.
pub const ANSWER_BYTES_PER_SECOND: u32 = 2 << 20;
/// The most that one move is excused for network lag.
pub const LAG_ALLOWANCE_MS: u64 = 300;
/// Lag is excused out of a reserve, which each move refills a little. That bounds what a client
/// gains by feigning lag.
pub const LAG_RESERVE_MS: u64 = 1000;
pub const LAG_REFILL_MS: u64 = 100;
/// Offers and takebacks stop here; the rules of every game end it sooner.
pub const CHANGES_PER_MATCH: u64 = 10_000;
/// In plies, of a referee query or an imported game. The rules let no game last so long.
pub const LONGEST_GAME: usize = 10_000;
/// Beyond it, a player's oldest subscription gives way.
pub const PUSH_DEVICES_PER_PLAYER: u64 = 10;
/// That wait for one device, each about another match. Further ones are dropped.
pub const PUSHES_PER_DEVICE: u64 = 256;
pub const ENDPOINT_BYTES: usize = 2048;
/// Unfinished ones that a player organises, and as many that they have entered.
pub const TOURNAMENTS_PER_PLAYER: u64 = 20;
pub const TOURNAMENTS_PER_SOCKET: usize = 20;
pub const ENTRANTS_PER_TOURNAMENT: usize = 2000;
pub const GAMES_PER_TOURNAMENT: usize = 50_000;
/// Of leaving, resting, being absent and coming back.
pub const CHANGES_PER_ENTRANT: u32 = 200;
/// The organiser's pauses and corrections.
pub const INTERVENTIONS_PER_TOURNAMENT: u64 = 2000;
pub const LONGEST_THOUGHT_MS: u64 = 5000;
pub const ANALYSIS_LINES: u64 = 5;
/// Of matches, that wait or are being made.
pub const REVIEWS_PER_ASKER: u64 = 20;
pub const REVIEWS_QUEUED: u64 = 1000;
pub const STUDIES_PER_PLAYER: u64 = 100;
/// From one address, since guests cost nothing and a study takes room.
pub const STUDIES_PER_HOUR: u32 = 300;
pub const TITLE_CHARS: usize = 100;
/// In all the lines of a study or an export.
pub const TREE_MOVES: usize = 5000;
/// Of variations within variations. No deeper file is read.
pub const TREE_DEPTH: usize = 200;
