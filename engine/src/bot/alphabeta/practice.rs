//! What the `train` example needs of the engine. None of it is reached from the server.

use fastrand::Rng;

use super::branch::Searcher;
use super::deep::Search;
pub use super::morris_endings::{canonical, entry};
pub use super::network::{
    HIDDEN_ONE, OUTPUT_ONE, PHASES, SUBJECTS, Subject, WIDTH, WORTH_ONE, Weights,
};
use super::network::{Judge, Learnable, Network};
use super::position::{Position, Score, Searchable, UNBOUNDED, WIN, Window};
use super::table::Table;
use crate::draughts::Draughts;
pub use crate::instructions::Instructions;
use crate::morris::{Board, Morris};
use crate::xiangqi::Xiangqi;

/// A position of a practice game, and what the search made of it.
pub struct Ply {
    /// As the mover sees them.
    pub features: Vec<u16>,
    /// See [`PHASES`].
    pub phase: usize,
    /// For the mover.
    pub score: i32,
    /// Whether neither the position nor its best move calls for an exchange to be played out.
    pub is_calm: bool,
    /// The plies since the last move that cannot be undone.
    pub reversible_plies: usize,
}

/// What to do after a [`Ply`].
pub enum Next {
    /// Play the search's move.
    Best,
    /// Play any move.
    Random,
    /// Break the game off.
    Stop,
}

/// The deep search, with weights that are still being learnt.
pub struct Pupil {
    subject: &'static Subject,
    network: Option<Network>,
}

impl Pupil {
    /// Without weights, it has the handwritten evaluation.
    pub fn new(subject: &'static Subject, weights: Option<&Weights>) -> Self {
        let network = weights.map(|weights| Network::new(subject, weights));
        Self { subject, network }
    }

    /// Plays itself after some random plies, beginning no round of a search after `nodes`. Unless
    /// `next` breaks the game off, gives the points of the side that moved last.
    pub fn play(
        &self,
        opening: usize,
        nodes: u64,
        random: &mut Rng,
        next: &mut dyn FnMut(Ply) -> Next,
    ) -> Option<f32> {
        match self.subject.game {
            "draughts" => self.play_as::<Draughts>(opening, nodes, random, next),
            "morris" => self.play_as::<Morris>(opening, nodes, random, next),
            _ => self.play_as::<Xiangqi>(opening, nodes, random, next),
        }
    }

    fn play_as<R: Searchable>(
        &self,
        opening: usize,
        nodes: u64,
        random: &mut Rng,
        next: &mut dyn FnMut(Ply) -> Next,
    ) -> Option<f32> {
        let mut game = R::new(random.choice(self.subject.variants)?, None).ok()?;
        let (mut table, mut never) = (Table::for_nodes(1 << 15), || false);
        let judge = (self.network.as_ref()).map(|network| Judge::new(network, self.subject.scale));
        let mut search = Search::new(judge, u64::MAX, &mut table, &mut never);
        for ply in 0.. {
            let (position, mover, mut moves) = (game.root(), game.turn(), Vec::new());
            position.for_each_move(false, |legal, gain| moves.push((legal, gain)));
            let mut chosen = random.choice(&moves)?.0;
            if ply >= opening {
                let nodes = if moves.len() > 1 { nodes } else { nodes / 4 };
                let (score, best) = think(&mut search, &game, nodes)?;
                let gains = |&(legal, gain): &_| legal == best && gain > 1;
                let is_calm = !position.is_forced() && !moves.iter().any(gains);
                match next(self.describe(&position, score, is_calm)) {
                    Next::Best => chosen = best,
                    Next::Random => {}
                    Next::Stop => break,
                }
            }
            game.play(R::entry(chosen));
            if let Some(outcome) = game.outcome() {
                return Some(outcome.winner.map_or(0.5, |seat| f32::from(seat == mover)));
            }
        }
        None
    }

    fn describe<P: Learnable>(&self, position: &P, score: Score, is_calm: bool) -> Ply {
        let mut features = Vec::with_capacity(48);
        for (index, mut word) in position.features().as_ref().iter().copied().enumerate() {
            while word != 0 {
                let feature = index * 64 + word.trailing_zeros() as usize;
                features.push([feature, (self.subject.turned)(feature)][position.side()] as u16);
                word &= word - 1;
            }
        }
        Ply {
            features,
            phase: position.phase(),
            score,
            is_calm,
            reversible_plies: position.reversible_plies(),
        }
    }
}

/// Searches without the referee's view of each first move, which would cost more than the search.
fn think<R: Searchable>(
    search: &mut Search<R::Position>,
    game: &R,
    nodes: u64,
) -> Option<(Score, <R::Position as Position>::Move)> {
    let (position, steps, began) = (game.root(), game.steps(), search.nodes);
    let (alpha, beta) = (-UNBOUNDED, UNBOUNDED);
    let mut found = None;
    for depth in 1..30 {
        let score = search.score_after(&steps, &position, depth, 0, Window { alpha, beta });
        let score = score.ok()?;
        found = Some((score, *search.best_play(0).first()?));
        if search.nodes - began >= nodes || depth >= WIN - score.abs() {
            break;
        }
    }
    found
}

/// A morris position with no men in hand, and `own` to move.
pub fn morris_ending(own: u32, other: u32, diagonals: bool) -> Board {
    Board::placed([own, other], diagonals)
}
