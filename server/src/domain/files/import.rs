//! The games of a file, as the protocol writes them.

use std::collections::BTreeMap;
use std::io::Read;

use boardhall_engine::record::{self as file, BadGame, Options, WrittenGame};
use boardhall_engine::{Game, Viewer};
use boardhall_protocol::{
    Error, ErrorCode, ListedGame, MoveNote, OtherReading, Player, Ply, Record, Status, Variation,
    build,
};

use crate::base::errors::{self, Outcome};
use crate::base::limits::LONGEST_GAME;
use crate::domain::{referee, wire};

/// In composed positions with thousands of capture routes, each takes milliseconds.
const INTRICATE_MOVES: usize = 200;

/// A game whose moves are not checked yet.
pub struct FileGame {
    number: u64,
    written: WrittenGame,
}

/// The games of a file, each found or refused by itself. `source` gives the file from its start.
pub fn open<R: Read + Send + 'static, S: FnMut() -> R>(
    source: S,
    options: &Options,
) -> Outcome<impl Iterator<Item = Outcome<FileGame>> + use<R, S>> {
    let games = file::open(source, options);
    let games = games.map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    Ok((1..).zip(games).map(|(number, game)| match game {
        Ok(written) => Ok(FileGame { number, written }),
        Err(bad) => Err(refusal(*bad)),
    }))
}

impl FileGame {
    pub fn replay(&self) -> Outcome<file::Record> {
        let game = self.written.replay().map_err(|bad| refusal(*bad))?;
        let too_long = || errors::too_long("game", LONGEST_GAME, "plies");
        match game.moves.len() > LONGEST_GAME {
            true => Err(too_long().with("number", self.number)),
            false => Ok(game),
        }
    }

    pub fn listed(&self) -> ListedGame {
        // Dates and names that nobody knows are written with question marks.
        let is_known = |value: &&str| value.contains(char::is_alphanumeric);
        let tag = |name| Some(self.written.tag(name).filter(is_known)?.to_owned());
        let (text, reading) = self.written.alone();
        build!(ListedGame {
            number: self.number,
            file: self.written.file().map(str::to_owned),
            players: self.written.names().map(str::to_owned).collect(),
            title: tag("Title"),
            event: tag("Event"),
            date: tag("Date"),
            result: tag("Result"),
            text,
            reading: Some(reading).filter(|reading| !reading.is_empty()),
        })
    }
}

pub fn record(read: file::Record) -> Outcome<Record> {
    let game = referee::start(read.variant, read.start.as_deref())?;
    let start = game.position(Viewer::Referee);
    let (history, variations) = play_all(game, &read)?;
    let player = |name: Option<String>| name.map(|name| build!(Player { name }));
    Ok(build!(Record {
        game: read.variant.game().name.to_owned(),
        variant: read.variant.name().to_owned(),
        status: match read.ending {
            Some(_) => Status::Finished,
            None => Status::Playing,
        },
        players: read.players.map(player).into(),
        start,
        history,
        result: read.ending.map(|end| wire::result(end.winner, &end.reason)),
        tags: read.tags,
        notes: notes(&read.notes),
        variations,
        other_readings: read.other_readings.into_iter().map(other_reading).collect(),
    }))
}

fn play_all(game: Game, read: &file::Record) -> Outcome<(Vec<Ply>, Vec<Variation>)> {
    let mut tree = Tree {
        read,
        forks: BTreeMap::new(),
        variations: Vec::new(),
        intricate_moves: 0,
    };
    for (place, side) in read.variations.iter().enumerate() {
        let fork = (side.parent, side.index);
        tree.forks.entry(fork).or_default().push(place);
        tree.variations.push(build!(Variation {
            parent: side.parent.map(|parent| parent as u64),
            index: side.index as u64,
            notes: notes(&side.notes),
        }));
    }
    Ok((tree.play(None, game)?, tree.variations))
}

struct Tree<'a> {
    read: &'a file::Record,
    /// The variations that are still to be played, by their parent and the move they replace.
    forks: BTreeMap<(Option<usize>, usize), Vec<usize>>,
    variations: Vec<Variation>,
    intricate_moves: usize,
}

impl Tree<'_> {
    /// Gives a line's history, and fills in those of its variations.
    fn play(&mut self, line: Option<usize>, mut game: Game) -> Outcome<Vec<Ply>> {
        let read = self.read;
        let moves = line.map_or(&read.moves, |place| &read.variations[place].moves);
        let mut history = Vec::with_capacity(moves.len());
        for (index, text) in moves.iter().enumerate() {
            for place in self.forks.remove(&(line, index)).unwrap_or_default() {
                self.variations[place].history = self.play(Some(place), game.clone())?;
            }
            self.intricate_moves += usize::from(game.is_intricate());
            if self.intricate_moves > INTRICATE_MOVES {
                return Err(errors::too_costly());
            }
            let ply = wire::play_for_history(&mut game, text, Viewer::Referee);
            history.push(ply.map_err(|cause| {
                let error = wire::illegal(cause, index);
                line.into_iter()
                    .fold(error, |error, place| error.with("variation", place))
            })?);
        }
        Ok(history)
    }
}

fn notes(notes: &BTreeMap<usize, file::Note>) -> Vec<MoveNote> {
    let note = |(&ply, note): (&usize, &file::Note)| {
        build!(MoveNote {
            ply: ply as u64,
            comment: Some(note.comment.clone()).filter(|text| !text.is_empty()),
            marks: note.marks.clone(),
            clock_ms: note.clock_ms,
            spent_ms: note.spent_ms,
        })
    };
    notes.iter().map(note).collect()
}

fn other_reading(other: file::OtherReading) -> OtherReading {
    let (index, text) = other.other_move.unzip();
    build!(OtherReading {
        reading: other.reading,
        about: other.about.to_owned(),
        game: other.variant.game().name.to_owned(),
        variant: other.variant.name().to_owned(),
        index: index.map(|index| index as u64),
        text,
    })
}

fn refusal(bad: BadGame) -> Error {
    let message = bad.to_string();
    let mut error = wire::refusal(ErrorCode::BadMessage, bad.cause).with("number", bad.number);
    error = match bad.byte {
        Some(byte) => error.with("byte", byte),
        None => error.with("line", bad.line),
    };
    if let Some(name) = bad.file {
        error = error.with("file", name);
    }
    if let Some((index, text)) = bad.bad_move {
        error = error.with("move", text);
        (error.code, error.index) = (ErrorCode::IllegalMove, Some(index as u64));
    }
    error.message = message;
    error
}
