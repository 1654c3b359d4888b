//! What is particular to PDN.

use super::replay::Reading;
use super::split::RawGame;
use super::writer::Draft;
use super::{Record, score};
use crate::draughts::{Board, Color, Draughts};
use crate::typed_text::excerpt;
use crate::{Refusal, Rules, Variant};

pub(super) const GAME: &str = "draughts";

const GAME_TYPES: [(&str, &str); 5] = [
    ("20", "international"),
    ("21", "english"),
    ("23", "pool"),
    ("25", "russian"),
    ("26", "brazilian"),
];

/// The readings that a game's tags allow, if they name a variant.
pub(super) fn declared(raw: &RawGame) -> Result<Option<Vec<Reading>>, Refusal> {
    let Some(game_type) = raw.tag("gametype") else {
        return match raw.tag("variant").map(str::trim) {
            Some(name) if !name.eq_ignore_ascii_case("standard") => {
                Ok(Some(readings(Variant::find(GAME, name)?)))
            }
            _ => Ok(None),
        };
    };
    let fields: Vec<&str> = game_type.split(',').map(str::trim).take(6).collect();
    let known = GAME_TYPES.iter().find(|(number, _)| *number == fields[0]);
    // The sixth field mirrors the board.
    let Some((_, name)) = known.filter(|_| fields.get(5) != Some(&"1")) else {
        let game_type = excerpt(game_type);
        let known = GAME_TYPES
            .map(|(number, name)| format!("{number} ({name})"))
            .join(", ");
        let message = format!("GameType \"{game_type}\" is not played here, only {known}");
        return Err(Refusal::new("unknown_game_type", message).with("game_type", game_type));
    };
    let mut readings = readings(Variant::find(GAME, name)?);
    if fields.get(1) == Some(&"W") {
        readings.reverse();
    }
    Ok(Some(readings))
}

/// The readings of a known variant, the usual one first.
pub(super) fn readings(variant: Variant) -> Vec<Reading> {
    let turned = (variant.name() == "pool").then_some(Reading {
        variant,
        turned: true,
    });
    [variant.into()].into_iter().chain(turned).collect()
}

/// The variants that files without a `GameType` are nearly always in, by how they write squares.
pub(super) fn guesses(raw: &RawGame) -> Result<Vec<Reading>, Refusal> {
    let sample = raw.moves.first().map(|(text, _)| text.to_ascii_lowercase());
    let sample = sample.as_deref().or(raw.tag("fen")).unwrap_or_default();
    let names = match sample.contains(|symbol| ('a'..='h').contains(&symbol)) {
        true => ["russian", "international"],
        false => ["international", "english"],
    };
    names
        .map(|name| Variant::find(GAME, name).map(Reading::from))
        .into_iter()
        .collect()
}

fn black_moves_first(variant: Variant) -> bool {
    Board::new(variant.name(), None).is_ok_and(|start| start.mover() == Color::Black)
}

pub(super) fn players(raw: &RawGame, reading: Reading) -> [Option<&str>; 2] {
    let (white, black) = (raw.tag("white"), raw.tag("black").or(raw.tag("red")));
    match black_moves_first(reading.variant) && !reading.turned {
        true => [black, white],
        false => [white, black],
    }
}

pub(super) fn draft(record: &Record, moves: &[String]) -> Result<Draft, Refusal> {
    let name = record.variant.name();
    let game_type = GAME_TYPES.iter().find(|(_, known)| *known == name);
    let capture_mark = if name == "russian" { ":" } else { "x" };
    let mut game = Draughts::new(name, record.start.as_deref())?;
    let start = game.board();
    let respell = |text: &String| {
        let choice = game.read_move(text)?;
        let text = game.pdn_move(choice, capture_mark);
        game.play(choice);
        Ok(text)
    };
    Ok(Draft {
        leading_tag: None,
        sides: match black_moves_first(record.variant) {
            true => ["Black", "White"],
            false => ["White", "Black"],
        },
        result: score::write(record.ending.as_ref(), start.size() == 10),
        dialect: game_type.map_or(("Variant", name), |(number, _)| ("GameType", number)),
        position: record.start.as_ref().map(|_| start.pdn_position()),
        moves: moves.iter().map(respell).collect::<Result<_, Refusal>>()?,
        terminator: "*",
    })
}
