//! What `engine/examples/junqi` needs to learn the weights. This is not a stable interface.

pub use super::features::{LEAD_FEATURE, PLACEMENT_FEATURES};
pub use super::guess::Guess;
pub use super::weights::{Narrow, Weights, Wide};
pub use super::{ByRank, DISCOUNT, DRAW, add_scaled};

use super::super::memory::{Memory, masked};
use super::features::{self, List};
use super::guess::{self, Guesses};
use super::position::{Field, Position};
use super::tree;
use crate::junqi::geometry::points;
use crate::junqi::sight::Sight;
use crate::junqi::{Board, Fight, Kind, Move, QUIET_MOVE_LIMIT};
use crate::{Refusal, Seat};

/// The number and the amount of each feature of a position.
pub type Features = Vec<(u16, f32)>;

/// One seat's memory of a game. It is shown the whole board, and hides the enemy's ranks itself.
pub struct Pupil {
    seat: Seat,
    memory: Memory,
}

impl Pupil {
    /// Sits down at a game's first position.
    pub fn new(variant: &str, board: &Board, seat: Seat) -> Result<Self, Refusal> {
        let kind = Kind::named(variant)?;
        let memory = Memory::begin(kind, sight(board, seat, kind));
        Ok(Self { seat, memory })
    }

    /// Sees a move of either side.
    pub fn observe(&mut self, played: Move, fight: Fight, after: &Board) {
        self.memory
            .observe(played, fight, sight(after, self.seat, self.memory.kind));
    }

    /// Whether the game is drawn for lack of progress.
    pub fn is_stalled(&self) -> bool {
        self.memory.quiet_moves >= QUIET_MOVE_LIMIT
    }

    /// Thinks about the position, on its own turn.
    pub fn ponder<'a>(&'a self, weights: &'a Weights) -> Result<Thought<'a>, Refusal> {
        let guesses = guess::guesses(&self.memory, weights)?;
        let (field, root) = Field::survey(&self.memory, &guesses, weights);
        Ok(Thought {
            memory: &self.memory,
            guesses,
            field,
            root,
        })
    }
}

/// What a [`Pupil`] makes of one position.
pub struct Thought<'a> {
    memory: &'a Memory,
    guesses: Guesses,
    field: Field<'a>,
    root: Position,
}

impl Thought<'_> {
    /// The enemy's ranks, for each place where its flag may be.
    pub fn guesses(&self) -> &[Guess] {
        &self.guesses
    }

    /// Visits the number and the amount of each clue on which a guess at a piece rests.
    pub fn clues(&self, guess: &Guess, piece: usize, visit: impl FnMut(usize, f32)) {
        let careers = &self.memory.careers[self.memory.seat().other().index()];
        guess::clues(
            &careers[piece],
            &careers[guess.flag],
            self.memory.kind,
            visit,
        );
    }

    /// The value of a legal move, without looking further.
    pub fn glance(&mut self, legal: Move) -> f32 {
        tree::glance(&mut self.field, &self.root, legal)
    }

    /// The features of the position.
    pub fn features(&self) -> Features {
        all_features(&self.field, &self.root)
    }

    /// The features and the value after a legal move that leaves both flags standing.
    pub fn after(&mut self, legal: Move, fight: Fight) -> (Features, f32) {
        self.field.after(&self.root, legal, fight, |field, next| {
            (all_features(field, next), field.value(next))
        })
    }
}

fn all_features(field: &Field<'_>, position: &Position) -> Features {
    let (mut all, mut list) = (Vec::with_capacity(320), List::EMPTY);
    for group in [features::placement, features::material, features::tactics] {
        group(field, position, &mut list);
        all.extend_from_slice(list.drain());
    }
    all
}

fn sight(board: &Board, seat: Seat, kind: Kind) -> Sight {
    let mut whole = Sight::empty(board.turn());
    for owner in Seat::BOTH {
        for point in points(board.pieces(owner)) {
            whole.put(point, owner, board.piece(point).map(|(_, rank)| rank));
        }
    }
    masked(whole, seat, kind)
}

#[cfg(test)]
mod tests {
    use super::super::weights::LEARNT;
    use super::*;
    use crate::junqi::{INFO, Junqi};
    use crate::{Rules, Viewer};

    /// The search keeps sums up to date move by move, while the weights are learnt from whole lists.
    #[test]
    fn the_search_values_the_features_that_training_sees() {
        let mut random = fastrand::Rng::with_seed(1);
        let (setup, mut fights) = (INFO.setup.unwrap(), 0);
        for variant in INFO.variants.repeat(5) {
            let [red, blue] = [(); 2].map(|()| setup.random(&mut || random.u64(..)));
            let start = setup
                .position([Some(&red), Some(&blue)], Viewer::Referee)
                .unwrap();
            let mut board = Junqi::new(variant, Some(&start)).unwrap().board();
            let mut pupils = Seat::BOTH.map(|seat| Pupil::new(variant, &board, seat).unwrap());
            for _ in 0..200 {
                let mut moves = Vec::new();
                board.for_each_move(|legal| moves.push(legal));
                let (played, mover) = (random.choice(moves).unwrap(), board.turn().index());
                let fight = board.play(played);
                if board.outcome().is_some() {
                    break;
                }
                let (features, value) = pupils[mover].ponder(&LEARNT).unwrap().after(played, fight);
                for pupil in &mut pupils {
                    pupil.observe(played, fight, &board);
                }
                if pupils[0].is_stalled() {
                    break;
                }
                let mut wide = Wide::default();
                LEARNT.add(&mut wide, &features, 1.0);
                assert!((LEARNT.conclude(&wide).1 - value).abs() < 1e-4, "{board:?}");
                fights += usize::from(fight != Fight::Moved);
            }
        }
        assert!(fights > 100, "{fights}");
    }
}
