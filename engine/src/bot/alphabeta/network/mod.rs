//! The learnt evaluation: a network with one hidden layer, which sees a position from both sides.
//!
//! A position is a set of *features*, such as "a red horse on e4", held as the bits of a few
//! words. `docs/engine-training.md` says how the weights are made.

mod draughts;
mod judge;
mod morris;
mod weights;
mod xiangqi;

use std::sync::OnceLock;

pub(super) use judge::{Judge, Network};
pub use weights::{HIDDEN_ONE, OUTPUT_ONE, PHASES, WIDTH, WORTH_ONE, Weights};

use super::deep::Selectivity;
use super::position::{Position, Score};

/// Everything that has a network.
pub static SUBJECTS: [&Subject; 7] = [
    &draughts::INTERNATIONAL,
    &draughts::FLYING,
    &draughts::ENGLISH,
    &morris::CLASSIC,
    &morris::LASKER,
    &morris::TWELVE,
    &xiangqi::XIANGQI,
];

/// The variants that share a network, and what their features mean.
pub struct Subject {
    /// The name of its file in `engine/weights`.
    pub name: &'static str,
    /// The game of its variants.
    pub game: &'static str,
    /// The variants.
    pub variants: &'static [&'static str],
    /// Every feature is below this multiple of 64.
    pub features: usize,
    /// The same feature as the other side sees it.
    pub turned: fn(usize) -> usize,
    /// The number of ways to lay the board that change nothing.
    pub symmetries: usize,
    /// The same feature with the board laid in one of those ways.
    pub reflected: fn(feature: usize, symmetry: usize) -> usize,
    /// The material that a feature gives the side that sees it.
    pub material: fn(usize) -> Score,
    /// The score of one unit of the network's output, which is the log-odds of winning.
    pub scale: Score,
    /// The same in analysis, set after training so that a man is worth 100 or a horse 400.
    pub(super) shown_scale: Score,
    bytes: &'static [u8],
    network: OnceLock<Option<Network>>,
}

impl Subject {
    /// `None` if its file is empty, as it is before a first training.
    pub(super) fn network(&self) -> Option<&Network> {
        let read = || Weights::read(self, self.bytes).map(|weights| Network::new(self, &weights));
        self.network.get_or_init(read).as_ref()
    }
}

/// A position that the deep search can judge.
pub(crate) trait Learnable: Position {
    type Features: Copy + Default + AsRef<[u64]>;

    const SELECTIVITY: Selectivity;

    /// Whether analysis takes half of each estimate from the handwritten evaluation. That is slower,
    /// but a review then raises fewer false alarms.
    const ANALYSIS_BLENDS: bool = false;

    fn subject(&self) -> &'static Subject;

    /// As side 0 sees them.
    fn features(&self) -> Self::Features;

    /// The side to move: 0 or 1.
    fn side(&self) -> usize;

    /// Below [`PHASES`]. Each phase weighs the hidden layer in its own way.
    fn phase(&self) -> usize;
}

#[cfg(test)]
mod tests {
    use super::super::position::Searchable;
    use super::*;
    use crate::draughts::Draughts;
    use crate::instructions::Instructions;
    use crate::morris::Morris;
    use crate::xiangqi::Xiangqi;

    #[test]
    fn every_subject_has_a_small_network_and_sound_symmetries() {
        for subject in SUBJECTS {
            assert!(subject.network().is_some(), "{}", subject.name);
            for feature in 0..subject.features {
                assert_eq!((subject.turned)((subject.turned)(feature)), feature);
            }
            for symmetry in 0..subject.symmetries {
                let laid =
                    (0..subject.features).map(|feature| (subject.reflected)(feature, symmetry));
                let mut laid: Vec<_> = laid.collect();
                laid.sort_unstable();
                assert!(laid.into_iter().eq(0..subject.features), "{}", subject.name);
            }
        }
        assert!(
            SUBJECTS
                .iter()
                .map(|subject| subject.bytes.len())
                .sum::<usize>()
                < 1_500_000
        );
    }

    fn check_estimates<R: Searchable>(variant: &str) {
        let (mut game, mut random) = (R::new(variant, None).unwrap(), fastrand::Rng::with_seed(1));
        let subject = game.root().subject();
        assert!(subject.variants.contains(&variant));
        let mut following = Judge::new(subject.network().unwrap(), subject.scale);
        while game.outcome().is_none() {
            let (position, mut moves) = (game.root(), Vec::new());
            for instructions in Instructions::all() {
                let mut fresh = Judge::new(subject.network().unwrap(), subject.scale);
                let estimate = instructions.run(
                    #[inline(always)]
                    || fresh.estimate(&position),
                );
                assert_eq!(estimate, following.estimate(&position), "{game:?}");
            }
            game.for_each_move(|legal| moves.push(legal));
            game.play(random.choice(moves).unwrap());
        }
    }

    #[test]
    fn an_estimate_depends_on_neither_the_way_there_nor_the_processor() {
        for variant in crate::Variant::all() {
            match variant.game().name {
                "draughts" => check_estimates::<Draughts>(variant.name()),
                "morris" => check_estimates::<Morris>(variant.name()),
                "xiangqi" => check_estimates::<Xiangqi>(variant.name()),
                _ => {}
            }
        }
    }
}
