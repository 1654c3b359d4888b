//! The list of games, and what each declares about itself.

use std::fmt;

use crate::bot::alphabeta::Analyst;
use crate::bot::{Choice, Request};
use crate::typed_text::{excerpt, tidy};
use crate::{Game, Refusal, Viewer};

static GAMES: &[&GameInfo] = &[
    &crate::draughts::INFO,
    //
    &crate::morris::INFO,
    //
    &crate::xiangqi::INFO,
    //
    &crate::junqi::INFO,
];

/// Every game that the engine plays.
pub fn games() -> &'static [&'static GameInfo] {
    GAMES
}

/// What a game declares, so that a caller need not branch on its name.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name used by the protocol, such as `morris`.
    pub name: &'static str,
    /// The names of its variants, `classic` first.
    pub variants: &'static [&'static str],
    /// Whether viewers see different positions.
    pub hidden_pieces: bool,
    /// How players arrange their pieces before play, if they do.
    pub setup: Option<&'static Setup>,
    /// The kind of file in which players keep its games, if there is one.
    pub file_format: Option<crate::record::Format>,
    /// Starts in which the first seat gives pieces, each as its name and its position, the
    /// lightest first.
    pub handicaps: &'static [(&'static str, &'static str)],
    pub(crate) describe: fn(Variant) -> VariantInfo,
    pub(crate) start: fn(Variant, Option<&str>) -> Result<Game, Refusal>,
    pub(crate) bot: fn(Request<'_>) -> Result<Choice, Refusal>,
    pub(crate) analyst: Option<Analyst>,
}

impl GameInfo {
    /// Whether [`analyse`](crate::analysis::analyse) serves this game.
    pub fn can_be_analysed(&self) -> bool {
        self.analyst.is_some()
    }
}

/// What a client needs in order to show a variant without knowing its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariantInfo {
    /// The colour of each seat's pieces, such as `white` or `red`.
    pub sides: [&'static str; 2],
    /// Every point on which a piece can stand, from the highest rank down, each from file `a`.
    pub points: Vec<PointInfo>,
    /// How its positions are written.
    pub position_format: PositionFormat,
    /// The systems that [`Game::notation`] gives.
    pub notations: &'static [&'static str],
}

/// A place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointInfo {
    /// As moves write it, such as `d2` or `32`.
    pub name: String,
    /// The column, from 0 at file `a`.
    pub file: u8,
    /// The row, from 0 at the lowest rank.
    pub rank: u8,
}

/// Every crossing of a grid in the order of [`VariantInfo::points`], named by letter and number.
pub(crate) fn grid(files: u8, ranks: u8, lowest_number: u8) -> impl Iterator<Item = PointInfo> {
    (0..ranks).rev().flat_map(move |rank| {
        (0..files).map(move |file| PointInfo {
            name: format!("{}{}", char::from(b'a' + file), rank + lowest_number),
            file,
            rank,
        })
    })
}

/// A way to write positions. Clients have one reader for each, whatever the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionFormat {
    /// `W:Wa1,Kc3:Bh8`: the turn, then each colour's initial and its points, with `K` for a king.
    PieceLists,
    /// `4k4/9/…`: a letter for each point, in upper case for the first seat. A digit counts empty
    /// points, and anything after a space is the game's own.
    PieceRows,
    /// `W../.B./… w 8 8`: a colour's initial or a dot for each point, then the turn and the men
    /// that each seat has in hand.
    ColourRows,
}

impl PositionFormat {
    /// The name used by the protocol.
    pub fn name(self) -> &'static str {
        match self {
            Self::PieceLists => "piece_lists",
            Self::PieceRows => "piece_rows",
            Self::ColourRows => "colour_rows",
        }
    }
}

/// A secret arrangement of each player's pieces, called a layout.
#[derive(Debug)]
pub struct Setup {
    pub(crate) check: fn(&str) -> Result<String, Refusal>,
    pub(crate) random: fn(&mut dyn FnMut() -> u64) -> String,
    pub(crate) position: fn([Option<&str>; 2], Viewer) -> Result<String, Refusal>,
}

impl Setup {
    /// Gives a layout's canonical text, or names the rule that it breaks.
    pub fn check(&self, layout: &str) -> Result<String, Refusal> {
        (self.check)(&tidy(layout))
    }

    /// Draws a sound layout. Every choice comes from `entropy`, so it is as secret as that is.
    pub fn random(&self, entropy: &mut dyn FnMut() -> u64) -> String {
        (self.random)(entropy)
    }

    /// The position that the seats' layouts make, as `viewer` may know it.
    /// A seat without a layout has an empty half.
    pub fn position(&self, layouts: [Option<&str>; 2], viewer: Viewer) -> Result<String, Refusal> {
        (self.position)(layouts, viewer)
    }
}

/// One variant of one game.
#[derive(Clone, Copy)]
pub struct Variant {
    game: &'static GameInfo,
    name: &'static str,
}

impl Variant {
    /// Looks a variant up by its game's name and its own, in any case.
    pub fn find(game: &str, variant: &str) -> Result<Self, Refusal> {
        let same = |known: &str, asked: &str| known.eq_ignore_ascii_case(asked.trim());
        let Some(info) = GAMES.iter().find(|info| same(info.name, game)) else {
            let known = GAMES.iter().map(|info| info.name);
            return Err(unknown("unknown_game", "game", game, known));
        };
        match info.variants.iter().find(|name| same(name, variant)) {
            Some(name) => Ok(Self { game: info, name }),
            None => Err(unknown_variant(variant, info.variants)),
        }
    }

    /// Every variant of every game.
    pub fn all() -> impl Iterator<Item = Self> {
        GAMES
            .iter()
            .flat_map(|game| game.variants.iter().map(|name| Self { game, name }))
    }

    /// The game that it belongs to.
    pub fn game(self) -> &'static GameInfo {
        self.game
    }

    /// Its own name, such as `classic`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its sides, points and notations.
    pub fn info(self) -> VariantInfo {
        (self.game.describe)(self)
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (self.game.name, self.name) == (other.game.name, other.name)
    }
}

impl Eq for Variant {}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.game.name, self.name)
    }
}

pub(crate) fn unknown_variant(asked: &str, known: &[&'static str]) -> Refusal {
    unknown("unknown_variant", "variant", asked, known.iter().copied())
}

fn unknown(
    reason: &'static str,
    noun: &str,
    asked: &str,
    known: impl Iterator<Item = &'static str>,
) -> Refusal {
    let known: Vec<String> = known.map(str::to_owned).collect();
    let (asked, choices) = (excerpt(asked), known.join(", "));
    let message = format!("there is no {noun} \"{asked}\"; choose from {choices}");
    Refusal::new(reason, message).with("known", known)
}
