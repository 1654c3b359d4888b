//! A move that is really on offer, as the root of either search holds it.

use super::position::{PROVEN, Position, Score, Searchable, Step, WIN, Window};

/// The search ran out of nodes or was told to stop.
pub(super) struct Stopped;

/// A search below the root.
pub(super) trait Searcher<P: Position> {
    /// The worth of `position`, which `steps` led to, looking `depth` plies further.
    fn score_after(
        &mut self,
        steps: &[Step<P>],
        position: &P,
        depth: i32,
        ply: i32,
        window: Window,
    ) -> Result<Score, Stopped>;
}

/// A move at the root, with the game as the referee would have it afterwards.
pub(super) struct Branch<R: Searchable> {
    pub legal: R::Move,
    pub position: R::Position,
    steps: Vec<Step<R::Position>>,
    /// The score, if the move ends the game.
    pub ending: Option<Score>,
    /// A huff is followed by a move of the same player.
    pub keeps_turn: bool,
    /// The level's misjudgement of this move.
    pub bias: Score,
}

impl<R: Searchable> Branch<R> {
    pub fn new(game: &R, legal: R::Move, bias: Score) -> Self {
        let mut next = game.clone();
        next.play(legal);
        let ending = next.outcome().map(|outcome| match outcome.winner {
            None => 0,
            Some(winner) if winner == game.turn() => WIN - 1,
            Some(_) => 1 - WIN,
        });
        Self {
            legal,
            position: next.root(),
            steps: next.steps(),
            ending,
            keeps_turn: next.turn() == game.turn(),
            bias,
        }
    }

    /// The score without the bias.
    pub fn score(
        &self,
        search: &mut impl Searcher<R::Position>,
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        let (steps, position) = (&self.steps, &self.position);
        match self.ending {
            Some(score) => Ok(score),
            None if self.keeps_turn => search.score_after(steps, position, depth, 2, window),
            None => {
                Ok(-search.score_after(steps, position, depth - 1, 1, window.for_opponent())?)
            }
        }
    }

    /// Forgets the earlier positions that can come again without ending the game. A bot shuns
    /// them, but a player who repeats once has lost nothing.
    pub fn free_to_repeat(mut self) -> Self {
        let mut hashes: Vec<_> = self.steps.iter().map(|step| step.0).collect();
        hashes.sort_unstable();
        for (hash, _) in &mut self.steps {
            let first = hashes.partition_point(|other| other < hash);
            if hashes.get(first + R::REPETITIONS - 2) != Some(hash) {
                *hash = 0;
            }
        }
        self
    }

    /// The entries of the history until the game is won, or minus those until it is lost.
    pub fn wins_in(&self, score: Score) -> Option<i32> {
        // The search counts a huff as two plies, which keeps each side on its own parity.
        let skipped = i32::from(self.keeps_turn && self.ending.is_none());
        (score.abs() > PROVEN).then(|| score.signum() * (WIN - score.abs() - skipped))
    }
}

/// A bias never hides a forced win or loss.
pub(super) fn biased(score: Score, bias: Score) -> Score {
    if score.abs() > PROVEN {
        score
    } else {
        score + bias
    }
}
