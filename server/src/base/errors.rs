//! Every refusal of the server's own. The rules' refusals come from the engine.

use std::time::Duration;

use boardhall_protocol::Error;
use boardhall_protocol::ErrorCode::{self, *};

/// The result of anything that a client asked for.
pub type Outcome<T = ()> = Result<T, Error>;

/// Tells a refusal from a failure to find out.
pub fn refusal_in<T>(outcome: Outcome<T>) -> Outcome<Option<Error>> {
    match outcome {
        Err(error) if error.code == Unavailable => Err(error),
        other => Ok(other.err()),
    }
}

/// Declares refusals without parameters. The function's name is the `reason`.
macro_rules! refusals {
    ($($reason:ident: $code:ident, $message:literal;)*) => {$(
        pub fn $reason() -> Error {
            Error::new($code, stringify!($reason), $message)
        }
    )*};
}

refusals! {
    hello_first: Unauthorized, "say `hello` first";
    hello_again: BadMessage, "this socket has already said `hello`";
    hello_timeout: Unauthorized, "no `hello` came in time";
    not_text: BadMessage, "send JSON in text frames";
    unknown_token: Unauthorized, "this token is unknown or was revoked";
    token_needed: Unauthorized, "send a token as `Authorization: Bearer`";
    wrong_login: Unauthorized, "wrong name or password";
    wrong_password: Unauthorized, "wrong password";
    bad_invite: Unauthorized, "this invite is unknown, used up or revoked";
    signed_out: Unauthorized, "you were signed out";
    banned: Forbidden, "you are banned here";
    kicked: Forbidden, "a moderator has put you out";
    muted: Forbidden, "a moderator has muted you";
    blocked: Forbidden, "one of you has blocked the other";
    bad_origin: Forbidden, "pages of that site may not connect; the host can set --public-url or --allowed-origins";
    members_only: Forbidden, "this is for the members of a private lobby";
    no_spectators: Forbidden, "this match allows no spectators";
    no_seat: Forbidden, "you have no seat in this match";
    not_following: Forbidden, "you neither play nor watch this match";
    not_entered: Forbidden, "enter the lobby first";
    code_needed: Forbidden, "this match can be joined only with its invite code";
    seat_reserved: Forbidden, "this seat is kept for someone else";
    not_challenged: Forbidden, "this match is no challenge to you";
    own_match: Forbidden, "this is your own table; send its link to someone else";
    no_takebacks: Forbidden, "there are no takebacks in rated play or with hidden pieces";
    offer_declined: Forbidden, "that offer has just been declined";
    too_many_changes: Forbidden, "this match has had too many offers";
    not_a_moderator: Forbidden, "only a moderator may do this";
    moderator_plays: Forbidden, "only an admin may call off a match that they play in";
    protected_player: Forbidden, "this cannot be done to that player";
    account_needed: Forbidden, "set a password first";
    already_registered: Forbidden, "you already have an account";
    bot_as_person: Forbidden, "this would label your own account as a bot; make a bot token on your account page, and use that";
    bot_token: Forbidden, "only the bot's owner may do this";
    fixed_access: Forbidden, "the server's --password or --private decides this; change it there";
    main_stays_open: Forbidden, "the main lobby is open to everyone in the hall";
    main_stays: Forbidden, "the main lobby cannot be renamed, quit or deleted";
    owner_stays: Forbidden, "the owner cannot quit a lobby, only delete it";
    opponent_gone: Forbidden, "your opponent is no longer here";
    opponent_busy: Forbidden, "your opponent has too many matches";
    unreadable_match: NotFound, "this server cannot read that match; a later release may have stored it";
    unknown_match: NotFound, "there is no such match";
    unknown_code: NotFound, "there is no such invite code";
    unknown_lobby: NotFound, "no lobby has this id";
    unknown_player: NotFound, "there is no such player";
    unknown_invite: NotFound, "there is no such invite";
    unknown_line: NotFound, "there is no such line of chat";
    unknown_route: NotFound, "there is no such page";
    unknown_tournament: NotFound, "there is no such tournament";
    unknown_study: NotFound, "there is no such study";
    unknown_puzzle: NotFound, "there is no such puzzle";
    no_puzzles: NotFound, "this hall has no puzzles of that variant";
    no_review: NotFound, "nobody has asked for this match's review; POST starts it";
    engine_off: Forbidden, "the host has switched the engine's analysis off";
    position_in_play: Forbidden, "you are playing this position; finish the match first";
    not_the_author: Forbidden, "only its author or an admin may delete a study";
    match_running: WrongStatus, "only a finished match can be reviewed";
    no_analysis: BadMessage, "a game with hidden pieces cannot be analysed";
    too_costly: BadMessage, "the game takes too long to work out";
    not_entrant: NotFound, "that player is not in this tournament";
    not_organiser: Forbidden, "only the organiser or a moderator may do this";
    not_watching: Forbidden, "watch the tournament first";
    people_only: Forbidden, "this tournament is not for bots";
    bots_only: Forbidden, "this tournament is only for bots";
    entrant_removed: Forbidden, "the organiser has removed you from this tournament";
    not_in_tournament: Forbidden, "a tournament's match has no abort, takeback, rematch or gift of time";
    tournament_full: MatchFull, "this tournament is full";
    tournament_over: WrongStatus, "the tournament is over";
    tournament_not_running: WrongStatus, "the tournament has not started";
    entry_closed: WrongStatus, "it is too late to enter this tournament";
    too_few_entrants: WrongStatus, "a tournament needs two entrants";
    no_result_yet: WrongStatus, "that game has no result yet";
    match_full: MatchFull, "someone else has taken the seat";
    not_started: WrongStatus, "play has not started";
    match_over: WrongStatus, "the match is over";
    not_over: WrongStatus, "the match is not over";
    no_opponent: WrongStatus, "nobody joined this match";
    no_setup: WrongStatus, "the match is not being set up";
    layout_final: WrongStatus, "your layout is final";
    time_up: WrongStatus, "your time has run out";
    both_have_moved: WrongStatus, "both have moved; resign or offer a draw";
    no_offer: WrongStatus, "your opponent has no such offer standing";
    nothing_to_take_back: WrongStatus, "you have no move to take back";
    no_live_clock: WrongStatus, "only a match with a live clock can be claimed";
    no_clock: WrongStatus, "this match has no clock";
    opponent_not_away: WrongStatus, "your opponent is not away on their own turn";
    not_your_turn: NotYourTurn, "it is not your turn";
    name_taken: BadMessage, "that name is taken";
    name_reserved: BadMessage, "the hall itself uses that name";
    army_exists: BadMessage, "another army has that name; send `replace` to overwrite it";
    short_password: BadMessage, "a password needs at least 8 characters";
    bad_level: BadMessage, "house bots have levels 1 to 6";
    own_challenge: BadMessage, "you cannot challenge yourself";
    unrated_only: BadMessage, "a custom position, a handicap, unequal clocks or a house bot cannot be rated";
    no_custom_position: BadMessage, "a game with hidden pieces cannot start from a position";
    finished_position: BadMessage, "the game is already over in that position";
    no_layouts: BadMessage, "that game has no set-up";
    no_perft: BadMessage, "`perft` is not available over HTTP; use `boardhall referee`";
    bad_offer: BadMessage, "a challenge is made with `create` and taken with `join`";
}

pub fn unsupported_protocol() -> Error {
    let message = "this server speaks protocol 1";
    Error::new(UnsupportedProtocol, "unsupported_protocol", message)
        .with("supported", vec![boardhall_protocol::PROTOCOL])
}

pub fn hall_closed(has_password: bool) -> Error {
    let message = match has_password {
        true => "this hall needs its password or an invite",
        false => "this hall is by invite only",
    };
    Error::new(Unauthorized, "hall_closed", message).with("password", has_password)
}

pub fn lobby_locked(has_password: bool) -> Error {
    let message = match has_password {
        true => "this lobby needs its password or an invite",
        false => "this lobby is by invite only",
    };
    Error::new(Unauthorized, "lobby_locked", message).with("password", has_password)
}

pub fn stale(step: u64) -> Error {
    let message = format!("the match is at step {step}");
    Error::new(Stale, "stale", message).with("step", step)
}

pub fn claim_too_early(wait_ms: u64) -> Error {
    let message = format!("you can claim in {} s", wait_ms.div_ceil(1000));
    Error::new(WrongStatus, "claim_too_early", message).with("in_ms", wait_ms)
}

pub fn push_host_refused(origin: &str) -> Error {
    let message = format!("this server sends no pushes to {origin}; its host can set --push-hosts");
    Error::new(Forbidden, "push_host_refused", message).with("origin", origin)
}

pub fn bad_clock(defect: &str) -> Error {
    Error::new(BadMessage, "bad_clock", format!("bad clock: {defect}"))
}

pub fn bad_field(field: &str, defect: &str) -> Error {
    Error::new(BadMessage, "bad_field", format!("`{field}` {defect}")).with("field", field)
}

pub fn one_of(one: &str, other: &str) -> Error {
    bad_field(one, &format!("or `{other}` is needed, but not both"))
}

pub fn bad_request(defect: impl ToString) -> Error {
    Error::new(BadMessage, "bad_request", defect.to_string())
}

pub fn too_long(field: &str, most: usize, unit: &str) -> Error {
    let message = format!("the {field} is longer than {most} {unit}");
    Error::new(BadMessage, "too_long", message)
        .with("field", field)
        .with("max", most)
}

/// `limit` is its name in `welcome` and, with dashes, the flag that sets it.
pub fn rate_limited(limit: &str, wait: Duration) -> Error {
    let seconds = wait.as_secs_f64().ceil();
    let message = format!("the limit {limit} is reached; try again in {seconds} s");
    retry(RateLimited, "rate_limited", message, wait).with("limit", limit)
}

/// A limit on how many there may be at once.
pub fn too_many(limit: &str, most: u64) -> Error {
    let message = format!("the limit {limit} of {most} is reached; end one first");
    retry(RateLimited, "too_many", message, Duration::from_secs(10))
        .with("limit", limit)
        .with("max", most)
}

pub fn too_busy() -> Error {
    let message = "your earlier requests and downloads are not done; finish or cancel those first";
    retry(RateLimited, "too_busy", message, Duration::from_secs(1)).with("limit", "costly_requests")
}

pub fn engine_busy() -> Error {
    let message = "the engine has too much to do; try again in a moment";
    retry(RateLimited, "engine_busy", message, Duration::from_secs(3)).with("limit", "engine_queue")
}

pub fn unavailable() -> Error {
    let message = "the server cannot store anything just now; try again";
    retry(
        Unavailable,
        "unavailable",
        message,
        Duration::from_millis(500),
    )
}

pub fn shutting_down() -> Error {
    let message = "the server is stopping; connect again in a moment";
    retry(
        Unavailable,
        "shutting_down",
        message,
        Duration::from_secs(1),
    )
}

fn retry(code: ErrorCode, reason: &str, message: impl Into<String>, wait: Duration) -> Error {
    let mut error = Error::new(code, reason, message);
    error.retry_ms =
        Some(wait.as_millis() as u64 + u64::from(!wait.subsec_nanos().is_multiple_of(1_000_000)));
    error
}
