//! The pieces and their names.

use crate::Seat;

/// What a piece is, whichever side it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One step along a line, inside the palace.
    General,
    /// One diagonal step, inside the palace.
    Advisor,
    /// Two diagonal steps, on its own side of the river.
    Elephant,
    /// One step along a line, then one diagonally outward.
    Horse,
    /// Any distance along a line.
    Chariot,
    /// Moves like a chariot, and captures over one piece.
    Cannon,
    /// One step forward, or sideways once across the river.
    Soldier,
}

impl Kind {
    pub(crate) const ALL: [Self; 7] = [
        Self::General,
        Self::Advisor,
        Self::Elephant,
        Self::Horse,
        Self::Chariot,
        Self::Cannon,
        Self::Soldier,
    ];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::General => "general",
            Self::Advisor => "advisor",
            Self::Elephant => "elephant",
            Self::Horse => "horse",
            Self::Chariot => "chariot",
            Self::Cannon => "cannon",
            Self::Soldier => "soldier",
        }
    }

    /// Reads a letter of FEN or WXF, in either case.
    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'K' => Self::General,
            'A' => Self::Advisor,
            'B' | 'E' => Self::Elephant,
            'N' | 'H' => Self::Horse,
            'R' => Self::Chariot,
            'C' => Self::Cannon,
            'P' => Self::Soldier,
            _ => return None,
        })
    }

    /// Whether every move changes both file and rank.
    pub(super) const fn moves_aslant(self) -> bool {
        matches!(self, Self::Advisor | Self::Elephant | Self::Horse)
    }
}

/// A piece on the board. Red is [`Seat::First`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// What it is.
    pub kind: Kind,
}

pub(super) const fn colour(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "Red",
        Seat::Second => "Black",
    }
}
