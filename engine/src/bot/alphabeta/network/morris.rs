//! What a network sees of morris: two words for each side, White's first.
//!
//! A word has two fields of 24 bits and a count. The first has the men, the points that would
//! complete a line, and the men in hand. The second has the points on which a mill can be closed
//! now, a count of the points to slide to, and the men in all.

use std::sync::OnceLock;

use super::{Learnable, Subject};
use crate::Seat;
use crate::bot::alphabeta::deep::Selectivity;
use crate::bot::alphabeta::morris::{Node, closable};
use crate::morris::geometry::{SYMMETRIES, laid, mill_points, neighbours};

pub(super) static CLASSIC: Subject = subject(
    "morris",
    &["classic"],
    include_bytes!("../../../../weights/morris.net"),
    70,
);

pub(super) static LASKER: Subject = subject(
    "lasker",
    &["lasker"],
    include_bytes!("../../../../weights/lasker.net"),
    75,
);

pub(super) static TWELVE: Subject = subject(
    "twelve",
    &["twelve"],
    include_bytes!("../../../../weights/twelve.net"),
    120,
);

const fn subject(
    name: &'static str,
    variants: &'static [&'static str],
    bytes: &'static [u8],
    shown_scale: i32,
) -> Subject {
    Subject {
        name,
        game: "morris",
        variants,
        features: 4 * 64,
        turned: |feature| feature ^ 128,
        symmetries: SYMMETRIES,
        reflected: |feature, symmetry| match (feature / 64 % 2, feature % 64) {
            (0, bit @ ..48) | (1, bit @ ..24) => {
                feature - bit + laid(1 << bit)[symmetry].trailing_zeros() as usize
            }
            _ => feature,
        },
        material: |feature| match feature {
            112..128 => 100 * (feature as i32 - 112),
            _ => 0,
        },
        scale: 90,
        shown_scale,
        bytes,
        network: OnceLock::new(),
    }
}

impl Node {
    #[inline(always)]
    fn words(&self, seat: Seat) -> [u64; 2] {
        let board = &self.board;
        let (men, empty, diagonals) = (board.men(seat), board.empty(), board.has_diagonals());
        let gaps = mill_points(men, diagonals) & empty;
        let outlets = (neighbours(men, diagonals) & empty).count_ones();
        [
            u64::from(men) | u64::from(gaps) << 24 | 1 << (48 + board.in_hand(seat)),
            u64::from(closable(board, seat)) | 1 << (24 + outlets) | 1 << (48 + board.total(seat)),
        ]
    }
}

impl Learnable for Node {
    type Features = [u64; 4];

    const SELECTIVITY: Selectivity = Selectivity {
        safe_lead: 50,
        safe_depth: 3,
        quiet_gain: 50,
        quiet_moves: 1000,
        shallow_lead: 10,
        least_reduction: 160,
        reduction_growth: 26,
        singular_depth: 8,
        spares_forcing_moves: false,
    };

    fn subject(&self) -> &'static Subject {
        match (
            self.board.has_diagonals(),
            self.board.slides_while_placing(),
        ) {
            (true, _) => &TWELVE,
            (_, true) => &LASKER,
            _ => &CLASSIC,
        }
    }

    #[inline(always)]
    fn features(&self) -> [u64; 4] {
        let (white, black) = (self.words(Seat::First), self.words(Seat::Second));
        [white[0], white[1], black[0], black[1]]
    }

    #[inline(always)]
    fn side(&self) -> usize {
        self.board.turn().index()
    }

    /// While men are placed, it matters who places the last.
    #[inline(always)]
    fn phase(&self) -> usize {
        let (board, mover) = (&self.board, self.board.turn());
        match (board.in_hand(mover), board.in_hand(mover.other())) {
            (0, 0) => usize::from(board.flies(mover)) + 2 * usize::from(board.flies(mover.other())),
            (own, other) => 4 + usize::from(own < other) + 2 * usize::from(own + other > 6),
        }
    }
}
