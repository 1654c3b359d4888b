//! A record as a file in its game's own format.

use std::collections::BTreeMap;

use boardhall_engine::Variant;
use boardhall_engine::record::{self as file, Ending, Format};
use boardhall_protocol::{ErrorCode, MoveNote, Ply, Record, TimeControl};

use crate::base::errors::Outcome;
use crate::domain::wire;

/// It has the record's notes, variations and `times`. The record's tags win over those of a match.
pub fn export(record: Record) -> Outcome<String> {
    let mut game = file::Record::new(wire::variant(&record.game, Some(&record.variant))?);
    game.tags = tags_of_match(&record, game.variant);
    game.tags.extend(record.tags);
    let players = [record.players.first, record.players.second];
    game.players = players.map(|player| player.map(|player| player.name));
    game.start = Some(record.start);
    game.moves = moves(record.history);
    game.ending = record
        .result
        .map(|result| Ending::new(result.winner.map(wire::engine_seat), result.reason));
    game.notes = notes(record.notes);
    for (ply, time) in (1..).zip(record.times) {
        let note = game.notes.entry(ply).or_default();
        (note.clock_ms, note.spent_ms) = (time.clock_ms, Some(time.spent_ms));
    }
    for given in record.variations {
        let mut variation = file::Variation::default();
        variation.parent = given.parent.map(|parent| parent as usize);
        variation.index = given.index as usize;
        (variation.moves, variation.notes) = (moves(given.history), notes(given.notes));
        game.variations.push(variation);
    }
    write(&game)
}

pub fn write(game: &file::Record) -> Outcome<String> {
    file::write(game).map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))
}

fn moves(history: Vec<Ply>) -> Vec<String> {
    history.into_iter().map(|ply| ply.text).collect()
}

pub(super) fn notes(given: Vec<MoveNote>) -> BTreeMap<usize, file::Note> {
    let note = |given: MoveNote| {
        let mut note = file::Note::default();
        (note.comment, note.marks) = (given.comment.unwrap_or_default(), given.marks);
        (note.clock_ms, note.spent_ms) = (given.clock_ms, given.spent_ms);
        (given.ply as usize, note)
    };
    given.into_iter().map(note).collect()
}

fn tags_of_match(record: &Record, variant: Variant) -> BTreeMap<String, String> {
    let (mut tags, options) = (BTreeMap::new(), record.options.as_ref());
    let Some(created_at) = record.created_at else {
        return tags;
    };
    let event = match options.is_some_and(|options| options.rated) {
        true => "Rated match",
        false => "Casual match",
    };
    tags.insert("Event".into(), event.into());
    tags.insert("Site".into(), "Boardhall".into());
    tags.insert("Date".into(), date(created_at));
    let own_clocks = options.and_then(|options| options.clocks.as_ref());
    let clock = options.and_then(|options| options.clock.as_ref());
    let clock = clock.filter(|_| own_clocks.is_none());
    tags.extend(clock.map(|clock| ("TimeControl".into(), time_control(clock))));

    // PGN's name for a rating is the one that programs look for, and PDN has another.
    let rating_tags: &[&str] = match variant.game().file_format {
        Some(Format::Pdn) => &["Elo", "Rating"],
        _ => &["Elo"],
    };
    let seats = boardhall_engine::Seat::BOTH.map(wire::seat);
    for (seat, side) in seats.into_iter().zip(variant.info().sides) {
        let side = side[..1].to_uppercase() + &side[1..];
        if let Some(rating) = record.players.get(seat).as_ref().and_then(|one| one.rating) {
            let names = rating_tags.iter().map(|name| format!("{side}{name}"));
            tags.extend(names.map(|name| (name, rating.to_string())));
        }
        let own = own_clocks.map(|clocks| time_control(clocks.get(seat)));
        tags.extend(own.map(|control| (format!("TimeControl{side}"), control)));
    }
    tags
}

/// In seconds: `300+3`, or `1/86400` for one move a day.
fn time_control(clock: &TimeControl) -> String {
    let seconds = |ms: Option<u64>| ms.unwrap_or(0) as f64 / 1000.0;
    match clock.per_move_ms {
        Some(_) => format!("1/{}", seconds(clock.per_move_ms)),
        None => format!(
            "{}+{}",
            seconds(clock.initial_ms),
            seconds(clock.increment_ms)
        ),
    }
}

/// As files write it: `2026.12.25`, in UTC.
fn date(since_1970_ms: u64) -> String {
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_millis(since_1970_ms);
    let text = humantime::format_rfc3339(time).to_string();
    text.split('T').next().unwrap_or_default().replace('-', ".")
}
