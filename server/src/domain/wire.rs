//! The engine's values as the protocol writes them.

use boardhall_engine::{self as engine, Game, Param, Played, Refusal, Variant, Viewer};
use boardhall_protocol::{Error, ErrorCode, Hints, MatchResult, Ply, Seat, build};

use crate::base::errors::Outcome;

pub fn seat(seat: engine::Seat) -> Seat {
    match seat {
        engine::Seat::First => Seat::First,
        engine::Seat::Second => Seat::Second,
    }
}

pub fn engine_seat(seat: Seat) -> engine::Seat {
    match seat {
        Seat::First => engine::Seat::First,
        Seat::Second => engine::Seat::Second,
    }
}

pub fn refusal(code: ErrorCode, refusal: Refusal) -> Error {
    let error = Error::new(code, refusal.reason, refusal.message);
    refusal
        .params
        .into_iter()
        .fold(error, |error, (name, value)| match value {
            Param::Text(text) => error.with(name, text),
            Param::List(list) => error.with(name, list),
            Param::Number(number) => error.with(name, number),
            _ => error,
        })
}

/// The refusal of the move at `index` of a list.
pub fn illegal(cause: Refusal, index: usize) -> Error {
    let mut error = refusal(ErrorCode::IllegalMove, cause);
    error.index = Some(index as u64);
    error
}

pub fn variant(game: &str, variant: Option<&str>) -> Outcome<Variant> {
    Variant::find(game, variant.unwrap_or("classic"))
        .map_err(|cause| refusal(ErrorCode::BadMessage, cause))
}

pub fn result(winner: Option<engine::Seat>, reason: &str) -> MatchResult {
    build!(MatchResult {
        winner: winner.map(seat),
        reason: reason.to_owned()
    })
}

/// A move as `last` has it.
pub fn ply(played: &Played) -> Ply {
    let effects = &played.effects;
    build!(Ply {
        text: played.text.clone(),
        captured: effects.captured.clone(),
        outcome: effects.fight.map(str::to_owned),
        announces: effects
            .announces
            .iter()
            .map(|&call| call.to_owned())
            .collect(),
    })
}

/// Plays a move, even past a draw, and gives it as `viewer`'s history has it.
pub fn play_for_history(game: &mut Game, text: &str, viewer: Viewer) -> Result<Ply, Refusal> {
    let notation = game.notation(text)?.into_iter();
    let played = game.play_on(text)?;
    let mut entry = ply(&played);
    entry.seat = Some(seat(played.seat));
    entry.position = Some(game.position(viewer));
    entry.notation = Some(
        notation
            .map(|(system, text)| (system.to_owned(), text))
            .collect(),
    );
    Ok(entry)
}

pub fn hints(hints: engine::Hints) -> Option<Hints> {
    (hints != engine::Hints::default()).then(|| {
        build!(Hints {
            must_capture: hints.must_capture,
            lapses: hints.lapses,
            routes: hints.routes.into_iter().collect(),
            mills: hints.mills.into_iter().map(Vec::from).collect(),
            check: hints.check,
            must_vary: hints.must_vary.into_iter().map(seat).collect(),
            possible_ranks: hints.possible_ranks.into_iter().collect(),
            losses: hints.losses,
            draw_in: hints.draw_in,
        })
    })
}

/// Reads JSON as an editor may have saved it.
pub fn from_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Outcome<T> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).map_err(
        |cause| {
            let mut message = cause.to_string();
            message.truncate(message.floor_char_boundary(300));
            Error::new(
                ErrorCode::BadMessage,
                if cause.is_data() {
                    "bad_field"
                } else {
                    "bad_json"
                },
                message,
            )
        },
    )
}
