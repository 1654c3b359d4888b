//! Finds out which variant a written game is, and plays it through.

use super::score::{ABORTED, RECORDED};
use super::split::RawGame;
use super::{BadGame, Ending, Format, Record, format_of, pdn, pgn, score};
use crate::draughts::Board;
use crate::typed_text::{excerpt, tidy};
use crate::{Game, Refusal, Variant, Viewer};

/// What the caller knows about games whose tags do not say.
pub(super) enum Assumed {
    Nothing,
    Format(Format),
    Variant(Variant),
}

impl Assumed {
    pub fn new(game: Option<&str>, variant: Option<&str>) -> Result<Self, Refusal> {
        match (game, variant) {
            (None, None) => Ok(Self::Nothing),
            (Some(game), None) => format_of(Variant::find(game, "classic")?).map(Self::Format),
            (game, Some(variant)) => {
                let variant = Variant::find(game.unwrap_or(pdn::GAME), variant)?;
                format_of(variant).map(|_| Self::Variant(variant))
            }
        }
    }
}

/// One way to understand a game's tags and moves.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub variant: Variant,
    /// Pool is also played with White moving first. We turn such a board round.
    pub turned: bool,
}

impl From<Variant> for Reading {
    fn from(variant: Variant) -> Self {
        let turned = false;
        Self { variant, turned }
    }
}

pub(super) fn replay(raw: &RawGame, assumed: &Assumed) -> Result<Record, Box<BadGame>> {
    if let Some((cause, line)) = &raw.fault {
        return Err(bad_game(raw, *line, cause.clone()));
    }
    let readings = readings(raw, assumed).map_err(|cause| bad_game(raw, raw.line, cause))?;
    let guessing = readings
        .iter()
        .any(|one| one.variant != readings[0].variant);
    let mut faults = Vec::new();
    for reading in readings {
        match replay_as(raw, reading) {
            Ok(mut record) => {
                record.variant_guessed = guessing && record.variant.game().variants.len() > 1;
                return Ok(record);
            }
            Err(mut fault) => {
                fault.guessed = guessing.then_some(reading.variant);
                faults.push(fault);
            }
        }
    }
    // The first of the readings that got furthest is the likeliest.
    let progress = |fault: &BadGame| {
        let understood = !matches!(fault.cause.reason, "unreadable_move" | "not_a_square");
        fault
            .bad_move
            .as_ref()
            .map(|(index, _)| (*index, understood))
    };
    let likeliest = faults.into_iter().rev().max_by_key(|fault| progress(fault));
    Err(likeliest.expect("every game has a reading"))
}

/// The readings to try, likeliest first. There is always at least one.
fn readings(raw: &RawGame, assumed: &Assumed) -> Result<Vec<Reading>, Refusal> {
    let xiangqi = Reading::from(Variant::find(pgn::GAME, "classic")?);
    if pgn::is_declared(raw) {
        return Ok(vec![xiangqi]);
    }
    if let Some(declared) = pdn::declared(raw)? {
        return Ok(declared);
    }
    Ok(match *assumed {
        Assumed::Variant(variant) => pdn::readings(variant),
        Assumed::Format(Format::Pgn) => vec![xiangqi],
        Assumed::Format(Format::Pdn) => pdn::guesses(raw)?,
        Assumed::Nothing => [pdn::guesses(raw)?, vec![xiangqi]].concat(),
    })
}

fn bad_game(raw: &RawGame, line: usize, cause: Refusal) -> Box<BadGame> {
    Box::new(BadGame {
        number: raw.number,
        line,
        bad_move: None,
        guessed: None,
        cause,
    })
}

fn replay_as(raw: &RawGame, reading: Reading) -> Result<Record, Box<BadGame>> {
    let mut record = Record::new(reading.variant);
    let in_tags = |cause| bad_game(raw, raw.line, cause);
    let normal = Game::new(reading.variant, None).map_err(in_tags)?;
    let mut start = raw.tag("fen").map(tidy);
    let mut turned = None;
    if reading.turned {
        let board = Board::new(reading.variant.name(), start.as_deref()).map_err(in_tags)?;
        start = start.map(|_| board.turned().to_string());
        turned = Some(board);
    }
    let mut game = Game::new(reading.variant, start.as_deref()).map_err(in_tags)?;
    let start = game.position(Viewer::Referee);
    record.start = (start != normal.position(Viewer::Referee)).then_some(start);

    for (index, (text, line)) in raw.moves.iter().enumerate() {
        let played = match turned {
            Some(board) => board.turned_move(text).and_then(|text| game.play_on(&text)),
            None => game.play_on(text),
        };
        let played = played.map_err(|cause| {
            let mut fault = bad_game(raw, *line, cause);
            fault.bad_move = Some((index, excerpt(text)));
            fault
        })?;
        record.moves.push(played.text);
    }

    let names = match format_of(reading.variant).map_err(in_tags)? {
        Format::Pdn => pdn::players(raw, reading),
        Format::Pgn => pgn::players(raw),
    };
    record.players = names.map(|name| name.map(str::to_owned));
    record.ending = ending(raw, &game);
    record.tags = raw.tags.values().cloned().collect();
    Ok(record)
}

/// A side with no move has lost, whatever the file says. Other endings differ between
/// federations, so there the file's score stands.
fn ending(raw: &RawGame, game: &Game) -> Option<Ending> {
    let is_reason = |text: &&str| {
        text.len() <= 32 && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'))
    };
    let reason = raw.tag("ending").filter(is_reason);
    let written = raw
        .tag("result")
        .and_then(score::read)
        .or_else(|| raw.score.clone());
    let ruled = game
        .outcome()
        .map(|outcome| Ending::new(outcome.winner, outcome.reason));
    match (written, ruled) {
        (Some(written), Some(ruled)) if written.winner == ruled.winner || game.perft(1) == 0 => {
            Some(ruled)
        }
        (Some(written), _) if written.reason == RECORDED => {
            Some(Ending::new(written.winner, reason.unwrap_or(RECORDED)))
        }
        (None, None) if reason == Some(ABORTED) => Some(Ending::new(None, ABORTED)),
        (written, ruled) => written.or(ruled),
    }
}
