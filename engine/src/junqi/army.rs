//! Ranks, and who beats whom.

use super::Kind;

pub(crate) const ARMY_SIZE: usize = 25;

/// What a piece is. The soldiers come first, from the strongest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rank {
    /// `M`, the field marshal.
    Marshal,
    /// `G`.
    General,
    /// `D`, who leads a division.
    MajorGeneral,
    /// `R`.
    Brigadier,
    /// `C`.
    Colonel,
    /// `J`.
    Major,
    /// `P`.
    Captain,
    /// `L`.
    Lieutenant,
    /// `E`, who clears mines and turns corners on the railway.
    Engineer,
    /// `B`, which falls together with whatever it meets.
    Bomb,
    /// `N`, which never moves.
    Mine,
    /// `F`, which never moves, and whose loss ends the game.
    Flag,
}

impl Rank {
    /// Every rank, in the order of [`Rank::index`].
    pub const ALL: [Self; 12] = [
        Self::Marshal,
        Self::General,
        Self::MajorGeneral,
        Self::Brigadier,
        Self::Colonel,
        Self::Major,
        Self::Captain,
        Self::Lieutenant,
        Self::Engineer,
        Self::Bomb,
        Self::Mine,
        Self::Flag,
    ];

    /// From 0 to 11, for arrays with an entry per rank.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its upper-case letter.
    pub const fn letter(self) -> char {
        b"MGDRCJPLEBNF"[self.index()] as char
    }

    /// The rank with this letter, in either case.
    pub fn lettered(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rank| rank.letter() == letter.to_ascii_uppercase())
    }

    /// The number of such pieces in an army.
    pub const fn per_army(self) -> usize {
        [1, 1, 2, 2, 2, 2, 3, 3, 3, 2, 3, 1][self.index()]
    }

    /// Whether such a piece can move.
    #[inline]
    pub const fn moves(self) -> bool {
        !matches!(self, Self::Mine | Self::Flag)
    }

    pub(super) const fn name(self) -> &'static str {
        [
            "field marshal",
            "general",
            "major general",
            "brigadier",
            "colonel",
            "major",
            "captain",
            "lieutenant",
            "engineer",
            "bomb",
            "mine",
            "flag",
        ][self.index()]
    }
}

/// How a move ended, from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fight {
    /// The point was empty.
    Moved,
    /// The defender was removed.
    Won,
    /// The attacker was removed.
    Lost,
    /// Both were removed.
    Both,
}

impl Fight {
    /// `moved`, `won`, `lost` or `both`.
    pub const fn name(self) -> &'static str {
        ["moved", "won", "lost", "both"][self as usize]
    }

    #[inline]
    pub(crate) const fn between(attacker: Rank, defender: Rank, kind: Kind) -> Self {
        match (attacker, defender) {
            (Rank::Bomb, _) | (_, Rank::Bomb) => Self::Both,
            (_, Rank::Flag) | (Rank::Engineer, Rank::Mine) => Self::Won,
            (_, Rank::Mine) => match kind {
                Kind::Classic => Self::Both,
                Kind::Chinese => Self::Lost,
            },
            _ if attacker.index() < defender.index() => Self::Won,
            _ if attacker.index() > defender.index() => Self::Lost,
            _ => Self::Both,
        }
    }

    /// Whether the attacker, and whether the defender, is removed.
    #[inline]
    pub(crate) const fn fallen(self) -> [bool; 2] {
        [
            matches!(self, Self::Lost | Self::Both),
            matches!(self, Self::Won | Self::Both),
        ]
    }
}

/// A set of ranks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Ranks(u16);

impl Ranks {
    pub(crate) const ANY: Self = Self((1 << Rank::ALL.len()) - 1);

    pub(crate) const fn only(rank: Rank) -> Self {
        Self(1 << rank.index())
    }

    pub(crate) const fn contains(self, rank: Rank) -> bool {
        self.0 >> rank.index() & 1 != 0
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Rank> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = Rank::ALL.get(left.trailing_zeros() as usize).copied();
            left &= left.wrapping_sub(1);
            lowest
        })
    }

    pub(crate) fn filter(self, mut keep: impl FnMut(Rank) -> bool) -> Self {
        self.iter()
            .filter(|&rank| keep(rank))
            .map(Self::only)
            .fold(Self::default(), Self::union)
    }
}
