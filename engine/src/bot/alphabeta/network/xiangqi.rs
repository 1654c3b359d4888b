//! What a network sees of xiangqi: two words for each kind of piece, Red's and then Black's.

use std::sync::OnceLock;

use super::{Learnable, Subject};
use crate::Seat;
use crate::bot::alphabeta::deep::Selectivity;
use crate::bot::alphabeta::xiangqi::Node;
use crate::bot::alphabeta::xiangqi_evaluation::value;
use crate::xiangqi::Kind;
use crate::xiangqi::point::POINTS;

const KINDS: usize = Kind::ALL.len();

pub(super) static XIANGQI: Subject = Subject {
    name: "xiangqi",
    game: "xiangqi",
    variants: &["classic"],
    features: 2 * KINDS * 128,
    turned: |feature| moved(feature + KINDS * 128, |point| POINTS - 1 - point) % (2 * KINDS * 128),
    symmetries: 2,
    reflected: |feature, symmetry| match symmetry {
        0 => feature,
        _ => moved(feature, |point| point / 9 * 9 + 8 - point % 9),
    },
    material: |feature| Kind::ALL.get(feature / 128).copied().map_or(0, value),
    scale: 240,
    shown_scale: 320,
    bytes: include_bytes!("../../../../weights/xiangqi.net"),
    network: OnceLock::new(),
};

fn moved(feature: usize, to: fn(usize) -> usize) -> usize {
    match feature % 128 {
        point @ ..POINTS => feature - point + to(point),
        _ => feature,
    }
}

impl Learnable for Node {
    type Features = [u64; 4 * KINDS];

    const SELECTIVITY: Selectivity = Selectivity {
        safe_lead: 70,
        safe_depth: 7,
        quiet_gain: 70,
        quiet_moves: 5,
        shallow_lead: 0,
        least_reduction: 190,
        reduction_growth: 27,
        singular_depth: 7,
        spares_forcing_moves: true,
    };

    const ANALYSIS_BLENDS: bool = true;

    fn subject(&self) -> &'static Subject {
        &XIANGQI
    }

    #[inline(always)]
    fn features(&self) -> Self::Features {
        let mut words = [0; 4 * KINDS];
        for seat in Seat::BOTH {
            for kind in Kind::ALL {
                let first = 2 * (seat.index() * KINDS + kind as usize);
                let points = self.board.pieces(seat, kind).0;
                (words[first], words[first + 1]) = (points as u64, (points >> 64) as u64);
            }
        }
        words
    }

    #[inline(always)]
    fn side(&self) -> usize {
        self.board.turn().index()
    }

    #[inline(always)]
    fn phase(&self) -> usize {
        (self.board.filled().len() as usize - 1).min(31) / 4
    }
}
