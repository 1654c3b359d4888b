//! Chooses among the moves that are really on offer, searching deeper round by round.

use std::cmp::Reverse;

use fastrand::Rng;

use super::levels::Skill;
use super::position::{PROVEN, Position, Score, Searchable, Step, WIN};
use super::search::{Search, Stopped, Window};
use super::table::Table;

pub(super) const UNBOUNDED: Score = WIN + 1;

/// A move at the root, with the game as the referee would have it afterwards.
pub(super) struct Branch<R: Searchable> {
    pub legal: R::Move,
    position: R::Position,
    steps: Vec<Step<R::Position>>,
    /// The score, if the move ends the game.
    ending: Option<Score>,
    /// A huff is followed by a move of the same player.
    keeps_turn: bool,
    /// The level's misjudgement of this move. It never hides a forced win or loss.
    bias: Score,
    /// From the last round in which the move led.
    score: Option<Score>,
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
            score: None,
        }
    }

    pub fn score(
        &self,
        search: &mut Search<R::Position>,
        depth: i32,
        window: Window,
    ) -> Result<Score, Stopped> {
        if let Some(score) = self.ending {
            return Ok(score);
        }
        search.line.clone_from(&self.steps);
        if self.keeps_turn {
            search.score(&self.position, depth, 2, window)
        } else {
            Ok(-search.score(&self.position, depth - 1, 1, window.for_opponent())?)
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

    /// The score with no search at all.
    pub fn glance(&self) -> Score {
        let sign = if self.keeps_turn { 1 } else { -1 };
        (self.ending).unwrap_or_else(|| sign * self.position.appraise())
    }

    /// This move and the play that follows, just after [`Branch::score`] gave an exact score.
    pub fn best_play(&self, search: &Search<R::Position>) -> Vec<R::Move> {
        let rest = match self.ending {
            Some(_) => &[],
            None => search.best_play(1 + i32::from(self.keeps_turn)),
        };
        let rest = rest.iter().map(|&legal| R::entry(legal));
        std::iter::once(self.legal).chain(rest).collect()
    }

    /// The entries of the history until the game is won, or minus those until it is lost.
    pub fn wins_in(&self, score: Score) -> Option<i32> {
        // The search counts a huff as two plies, which keeps each side on its own parity.
        let skipped = i32::from(self.keeps_turn && self.ending.is_none());
        (score.abs() > PROVEN).then(|| score.signum() * (WIN - score.abs() - skipped))
    }

    /// The score, if with the bias it exceeds `rival`.
    fn score_above(
        &self,
        search: &mut Search<R::Position>,
        depth: i32,
        rival: Score,
    ) -> Result<Option<Score>, Stopped> {
        let alpha = biased(rival, -self.bias);
        if rival > -UNBOUNDED && self.score(search, depth, Window::above(alpha))? <= alpha {
            return Ok(None);
        }
        let beta = UNBOUNDED;
        let score = self.score(search, depth, Window { alpha, beta })?;
        Ok((score > alpha).then_some(score))
    }
}

fn biased(score: Score, bias: Score) -> Score {
    if score.abs() > PROVEN {
        score
    } else {
        score + bias
    }
}

/// The move that `skill` finds best by the time it is done or `stop` says so, with its score
/// if the search got far enough to have one.
pub(super) fn best_move<R: Searchable>(
    game: &R,
    skill: Skill,
    random: &mut Rng,
    stop: &mut dyn FnMut() -> bool,
) -> Option<(R::Move, Option<Score>)> {
    let mut moves = Vec::new();
    game.for_each_move(|legal| moves.push(legal));
    random.shuffle(&mut moves);
    if random.u8(..100) < skill.lapses_percent
        && let Some(&lapse) = moves.iter().find(|&&legal| R::is_lapse(legal))
    {
        return Some((lapse, None));
    }
    moves.retain(|&legal| !R::is_lapse(legal));
    let deepest = match moves.len() {
        0 => return None,
        // With no choice, a glance is enough to answer a draw offer.
        1 => skill.depth.min(4),
        _ => skill.depth,
    };

    let branch = |legal| Branch::new(game, legal, random.i32(0..=skill.noise));
    let mut branches: Vec<Branch<R>> = moves.into_iter().map(branch).collect();
    // Even a search that is stopped at once then avoids a move that loses on the spot.
    branches.sort_by_key(|branch| Reverse(branch.ending.unwrap_or(0)));
    let mut table = Table::for_nodes(skill.nodes);
    let mut search = Search::new(skill.nodes, skill.settles_exchanges, &mut table, stop);
    for depth in 1..=deepest {
        let finished = search_round(&mut search, &mut branches, depth).is_ok();
        // Reductions can hide a quicker win, so the search goes some way past the one in hand.
        let plies_to_end = WIN - branches[0].score.unwrap_or(0).abs();
        if !finished || depth >= 2 * plies_to_end.max(1) - 1 {
            break;
        }
    }
    Some((branches[0].legal, branches[0].score))
}

/// Keeps the best branch so far in front, so that a round cut short is still of use.
fn search_round<R: Searchable>(
    search: &mut Search<R::Position>,
    branches: &mut [Branch<R>],
    depth: i32,
) -> Result<(), Stopped> {
    let mut best = -UNBOUNDED;
    for index in 0..branches.len() {
        let branch = &mut branches[index];
        if let Some(score) = branch.score_above(search, depth, best)? {
            best = biased(score, branch.bias);
            branch.score = Some(score);
            branches[..=index].rotate_right(1);
        }
    }
    Ok(())
}
