//! The variants, as parameters of one generator.

use super::Color;
use super::endings::Limit;
use super::square::ranks;
use crate::catalog::unknown_variant;
use crate::{Refusal, Seat};

pub(super) const NAMES: &[&str] = &[
    CLASSIC.name,
    BRAZILIAN.name,
    RUSSIAN.name,
    POOL.name,
    ENGLISH.name,
    INTERNATIONAL.name,
];

static ALL: [Ruleset; 6] = [CLASSIC, BRAZILIAN, RUSSIAN, POOL, ENGLISH, INTERNATIONAL];

pub(super) struct Ruleset {
    pub name: &'static str,
    pub grid: Grid,
    /// Squares are written as numbers, not as file and rank.
    pub numbered: bool,
    pub moves_first: Color,
    pub men_capture_backwards: bool,
    pub kings_fly: bool,
    pub must_take_most: bool,
    /// A man that reaches the far rank in mid-capture goes on as a king.
    pub crowns_in_passing: bool,
    pub huffing: bool,
    /// This many plies of quiet king moves draw.
    pub no_progress: u16,
    pub limits: &'static [Limit],
}

pub(super) struct Grid {
    pub size: u8,
    pub squares: u64,
    /// By colour: where its men are crowned.
    pub far_rank: [u64; 2],
    /// By colour: where its men start.
    pub home: [u64; 2],
}

impl Grid {
    const fn new(size: u8) -> Self {
        let filled = size / 2 - 1;
        Self {
            size,
            squares: ranks(size, 0, size),
            far_rank: [ranks(size, size - 1, size), ranks(size, 0, 1)],
            home: [ranks(size, 0, filled), ranks(size, size - filled, size)],
        }
    }
}

const CLASSIC: Ruleset = Ruleset {
    name: "classic",
    grid: Grid::new(8),
    numbered: false,
    moves_first: Color::White,
    men_capture_backwards: true,
    kings_fly: true,
    must_take_most: false,
    crowns_in_passing: false,
    huffing: true,
    no_progress: 30,
    limits: &[],
};

const BRAZILIAN: Ruleset = Ruleset {
    name: "brazilian",
    must_take_most: true,
    crowns_in_passing: false,
    ..RUSSIAN
};

const RUSSIAN: Ruleset = Ruleset {
    name: "russian",
    crowns_in_passing: true,
    huffing: false,
    limits: &[
        Limit::KingAgainstTwo,
        Limit::KingOnLongDiagonal,
        Limit::FourOrFivePieces,
        Limit::SixOrSevenPieces,
    ],
    ..CLASSIC
};

const POOL: Ruleset = Ruleset {
    name: "pool",
    moves_first: Color::Black,
    huffing: false,
    limits: &[Limit::KingAgainstThreeKings],
    ..CLASSIC
};

const ENGLISH: Ruleset = Ruleset {
    name: "english",
    numbered: true,
    men_capture_backwards: false,
    kings_fly: false,
    no_progress: 80,
    limits: &[],
    ..POOL
};

const INTERNATIONAL: Ruleset = Ruleset {
    name: "international",
    grid: Grid::new(10),
    numbered: true,
    no_progress: 50,
    limits: &[
        Limit::KingAgainstTwo,
        Limit::KingOnLongDiagonal,
        Limit::KingAgainstThree,
    ],
    ..BRAZILIAN
};

impl Ruleset {
    pub fn find(name: &str) -> Result<&'static Self, Refusal> {
        let found = ALL.iter().find(|rules| rules.name == name);
        found.ok_or_else(|| unknown_variant(name, NAMES))
    }

    /// The variant that writes the squares of this board as numbers.
    pub fn with_numbers(&self) -> &'static Self {
        let same = |rules: &&Self| rules.numbered && rules.grid.size == self.grid.size;
        ALL.iter()
            .find(same)
            .expect("both sizes have a numbered variant")
    }

    #[inline]
    pub fn seat(&self, color: Color) -> Seat {
        if color == self.moves_first {
            Seat::First
        } else {
            Seat::Second
        }
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Ruleset {}
