//! What is particular to each game's files: how they say which game they are, and how programs
//! differ in writing it.

mod draughts;
mod morris;
mod xiangqi;

use std::borrow::Cow;

pub(super) use morris::numbers_points;

use super::raw::RawGame;
use super::writer::Writer;
use super::{Record, format_of};
use crate::typed_text::tidy;
use crate::{Refusal, Variant};

/// What [`Reading::name`] gives.
pub(super) const NAMES: [&str; 11] = [
    "international",
    "english",
    "russian",
    "brazilian",
    "pool",
    "classic",
    "morris",
    "lasker",
    "twelve",
    "xiangqi",
    "ranks-from-1",
];

/// The choices that a `?` for the side to move leaves.
pub(super) const TURNS: [&str; 2] = ["white-to-move", "black-to-move"];

/// A set of [`NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Names(u16);

impl Names {
    pub const ALL: Self = Self(u16::MAX);

    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let place = |name| NAMES.iter().position(|known| *known == name);
        let places = names.into_iter().filter_map(place);
        Self(places.fold(0, |set, place| set | 1 << place))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, name: &str) -> bool {
        self.and(Self::of([name])).0 != 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }
}

/// What the caller knows about games whose tags do not say.
#[derive(Clone, Copy)]
pub(super) enum Assumed {
    Nothing,
    Game(&'static str),
    Variant(Variant),
}

impl Assumed {
    pub fn new(game: Option<&str>, variant: Option<&str>) -> Result<Self, Refusal> {
        let found = match (game, variant) {
            (None, None) => return Ok(Self::Nothing),
            (Some(game), variant) => Variant::find(game, variant.unwrap_or("classic"))?,
            (None, Some(variant)) => Variant::find(draughts::GAME, variant)
                .or_else(|cause| Variant::find(morris::GAME, variant).map_err(|_| cause))?,
        };
        format_of(found)?;
        Ok(variant.map_or(Self::Game(found.game().name), |_| Self::Variant(found)))
    }
}

/// One way to understand a game's tags and moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub variant: Variant,
    board: Labels,
    /// An unusual one counts only if no usual one is legal, or if the rest of the file asks for it.
    pub is_usual: bool,
}

/// How a file labels the board.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    Ours,
    /// Draughts in which Black moves first is also played with White first. We turn that round.
    Turned,
    RanksFrom1,
    /// The points of morris, counted from 1.
    Numbers,
}

impl Reading {
    fn new(game: &str, variant: &str, board: Labels) -> Self {
        Self {
            variant: Variant::find(game, variant).expect("readings name variants of the catalog"),
            board,
            is_usual: true,
        }
    }

    fn usual_if(self, is_usual: bool) -> Self {
        Self { is_usual, ..self }
    }

    fn game(self) -> &'static str {
        self.variant.game().name
    }

    pub fn name(self) -> &'static str {
        match (self.game(), self.variant.name()) {
            _ if self.board == Labels::RanksFrom1 => "ranks-from-1",
            (game, "classic") if game != draughts::GAME => game,
            (_, variant) => variant,
        }
    }
}

/// The readings that a game's own text allows.
#[derive(Debug, Default)]
pub(super) struct Candidates {
    /// Likeliest first. There is at least one.
    pub readings: Vec<Reading>,
    /// Those that its tags point to without saying so.
    pub hint: Names,
}

impl Candidates {
    pub fn names(&self) -> Names {
        Names::of(self.readings.iter().map(|reading| reading.name()))
    }

    pub fn usual_names(&self) -> Names {
        let usual = self.readings.iter().filter(|reading| reading.is_usual);
        Names::of(usual.map(|reading| reading.name()))
    }
}

impl From<Vec<Reading>> for Candidates {
    fn from(readings: Vec<Reading>) -> Self {
        let hint = Names::default();
        Self { readings, hint }
    }
}

pub(super) fn candidates(raw: &RawGame, assumed: Assumed) -> Result<Candidates, Refusal> {
    let asked = match assumed {
        Assumed::Variant(variant) if variant.game().name == morris::GAME => Some(variant.name()),
        _ => None,
    };
    if morris::is_declared(raw) {
        return Ok(morris::readings(raw, morris::declared(raw)?.or(asked)).into());
    } else if xiangqi::is_declared(raw) {
        return Ok(xiangqi::readings(raw).into());
    } else if let Some(declared) = draughts::declared(raw)? {
        return Ok(declared.into());
    }
    Ok(match assumed {
        Assumed::Variant(variant) if variant.game().name == draughts::GAME => {
            draughts::readings(raw, variant.name()).into()
        }
        Assumed::Game(draughts::GAME) => draughts::guesses(raw),
        Assumed::Game(morris::GAME) => morris::readings(raw, None).into(),
        Assumed::Variant(_) if asked.is_some() => morris::readings(raw, asked).into(),
        Assumed::Game(_) | Assumed::Variant(_) => xiangqi::readings(raw).into(),
        Assumed::Nothing => {
            let mut guesses = draughts::guesses(raw);
            if !raw.main_line().is_empty() {
                guesses.readings.extend(xiangqi::readings(raw));
            }
            if morris::starts_with_placement(raw) {
                guesses.readings.extend(morris::readings(raw, None));
            }
            guesses
        }
    })
}

/// A tag's value with only its letters and digits, in lower case.
fn plain_tag(raw: &RawGame, name: &str) -> String {
    let value = tidy(raw.tag(name).unwrap_or_default()).to_lowercase();
    value.replace(|symbol: char| !symbol.is_alphanumeric(), "")
}

/// What a `FEN` tag can mean in our spelling. If that is several, each has one of the [`TURNS`].
pub(super) fn positions(
    reading: Reading,
    written: &str,
) -> Result<Vec<(String, Option<&'static str>)>, Refusal> {
    let written = tidy(written);
    match reading.game() {
        draughts::GAME => draughts::positions(reading, &written),
        morris::GAME => Ok(vec![(morris::position(&written)?, None)]),
        _ => Ok(vec![(written, None)]),
    }
}

pub(super) fn own_spelling(reading: Reading, text: &str) -> Cow<'_, str> {
    match reading.board {
        Labels::Ours => text.into(),
        Labels::Turned => draughts::turned_move(text).into(),
        Labels::RanksFrom1 => xiangqi::with_ranks_from_0(text),
        Labels::Numbers => morris::with_named_points(text).into(),
    }
}

/// What some programs mean by a text that means another move here.
pub(super) fn second_meaning(reading: Reading, text: &str) -> Option<String> {
    (reading.game() == xiangqi::GAME).then(|| xiangqi::counted_soldier(text))?
}

/// What `next` adds to `last`, if it is no move of its own.
pub(super) fn rest_of_move<'a>(reading: Reading, last: &str, next: &'a str) -> Option<&'a str> {
    match reading.game() {
        draughts::GAME => draughts::further_jumps(last, next),
        morris::GAME => morris::is_removal(next).then_some(next),
        _ => None,
    }
}

/// Completes the first move of a variation that writes only where it parts from `replaced`.
pub(super) fn complete_from(reading: Reading, replaced: &str, first: &mut String) {
    if reading.game() == morris::GAME && morris::is_removal(first) {
        first.insert_str(0, replaced.split('x').next().unwrap_or_default());
    }
}

pub(super) fn players(raw: &RawGame, reading: Reading) -> [Option<&str>; 2] {
    let [first, second] = match reading.game() {
        draughts::GAME => draughts::players(raw, reading),
        _ => [raw.tag("red").or(raw.tag("white")), raw.tag("black")],
    };
    [first.or(raw.tag("p1")), second.or(raw.tag("p2"))]
}

pub(super) fn write(record: &Record) -> Result<String, Refusal> {
    let writer = Writer::new(record)?;
    match record.variant.game().name {
        draughts::GAME => draughts::write(&writer),
        morris::GAME => morris::write(&writer),
        _ => xiangqi::write(&writer),
    }
}
