//! What a network sees of draughts: a word each for White's men, Black's, White's kings and Black's.

use std::sync::OnceLock;

use super::{Learnable, Subject};
use crate::bot::alphabeta::deep::Selectivity;
use crate::bot::alphabeta::draughts::Node;
use crate::draughts::Color;

pub(super) static INTERNATIONAL: Subject = subject::<54, 250>(
    "international",
    &["international"],
    include_bytes!("../../../../weights/international.net"),
);

pub(super) static FLYING: Subject = subject::<42, 250>(
    "flying",
    &["classic", "brazilian", "russian", "pool"],
    include_bytes!("../../../../weights/flying.net"),
);

pub(super) static ENGLISH: Subject = subject::<42, 135>(
    "english",
    &["english"],
    include_bytes!("../../../../weights/english.net"),
);

/// `LAST` is the index of the square in Black's corner.
const fn subject<const LAST: usize, const KING: i32>(
    name: &'static str,
    variants: &'static [&'static str],
    bytes: &'static [u8],
) -> Subject {
    Subject {
        name,
        game: "draughts",
        variants,
        features: 4 * 64,
        turned: |feature| {
            let (word, square) = (feature / 64, feature % 64);
            (word ^ 1) * 64 + LAST.checked_sub(square).unwrap_or(square)
        },
        symmetries: 1,
        reflected: |feature, _| feature,
        material: |feature| [100, 0, KING, 0][feature / 64],
        scale: 52,
        shown_scale: if LAST == 54 { 66 } else { 52 },
        bytes,
        network: OnceLock::new(),
    }
}

impl Learnable for Node {
    type Features = [u64; 4];

    const SELECTIVITY: Selectivity = Selectivity {
        safe_lead: 40,
        safe_depth: 3,
        quiet_gain: 40,
        quiet_moves: 1000,
        shallow_lead: 8,
        least_reduction: 160,
        reduction_growth: 26,
        singular_depth: 8,
        spares_forcing_moves: false,
    };

    fn subject(&self) -> &'static Subject {
        match (self.board.size(), self.board.kings_fly()) {
            (10, _) => &INTERNATIONAL,
            (_, true) => &FLYING,
            (_, false) => &ENGLISH,
        }
    }

    #[inline(always)]
    fn features(&self) -> [u64; 4] {
        let (board, white, black) = (&self.board, Color::White, Color::Black);
        [
            board.men(white).bits(),
            board.men(black).bits(),
            board.kings(white).bits(),
            board.kings(black).bits(),
        ]
    }

    #[inline(always)]
    fn side(&self) -> usize {
        self.board.mover() as usize
    }

    #[inline(always)]
    fn phase(&self) -> usize {
        let [white, black, white_kings, black_kings] = self.features();
        let men = (white | black).count_ones() as usize;
        match (white_kings != 0, black_kings != 0) {
            (true, true) => 7,
            (false, false) if self.board.size() == 10 => (men.saturating_sub(4) / 6).min(5),
            (false, false) => (men.saturating_sub(2) / 4).min(5),
            _ => 6,
        }
    }
}
