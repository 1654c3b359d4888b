//! Judges every move of a game.

use super::chance::{Verdict, chance};
use crate::analysis::analyst;
use crate::bot::alphabeta::{Analyst, Inquiry, Table, WIN};
use crate::{Game, Refusal, Seat};

/// The nodes for each position.
const NODES: u64 = 250_000;
/// A longer game shares out the effort of this many plies.
const PLIES_IN_FULL: u64 = 200;
/// A move that loses this much is 37% accurate.
const LOSS_SCALE: f32 = 0.2;

/// One move, as the review sees it. All is from its player's side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judged {
    /// Who played it.
    pub seat: Seat,
    /// The score before the move.
    pub score: i32,
    /// The plies to a forced result before the move, negative for a loss.
    pub wins_in: Option<i32>,
    /// The best line instead, which may begin with the move itself.
    pub best: Vec<String>,
    /// The expected points before the move.
    pub chance: f32,
    /// And after it.
    pub chance_after: f32,
    /// `None` for a good move.
    pub verdict: Option<Verdict>,
    had_choice: bool,
}

/// A review in progress. Its effort is counted in nodes, so it comes out the same under any load.
pub struct Review {
    examine: Analyst,
    /// The position before the next move to judge.
    game: Game,
    played: Vec<String>,
    judged: Vec<Judged>,
}

impl Review {
    /// Checks the moves, which may go on past an unclaimed draw.
    pub fn new(start: &Game, moves: &[String]) -> Result<Self, Refusal> {
        let examine = analyst(start.variant())?;
        let mut game = start.clone();
        let played = moves.iter().map(|text| Ok(game.play_on(text)?.text));
        Ok(Self {
            examine,
            game: start.clone(),
            played: played.collect::<Result<_, Refusal>>()?,
            judged: Vec::new(),
        })
    }

    /// Examines one position, and tells whether the review is done. If `stop` returns `true`, the
    /// next call does that position again.
    pub fn advance(&mut self, mut stop: impl FnMut() -> bool) -> bool {
        let Some(played) = self.played.get(self.judged.len()) else {
            return true;
        };
        let nodes = NODES * PLIES_IN_FULL / PLIES_IN_FULL.max(self.played.len() as u64);
        let inquiry = Inquiry {
            played: Some(played),
            ..Inquiry::within(nodes)
        };
        let table = &mut Table::for_nodes(nodes);
        let found = (self.examine)(&self.game, &inquiry, table, &mut stop);
        let mut next = self.game.clone();
        let _ = next.play_on(played);
        let after = match &found.played {
            Some(line) => line.score,
            None => {
                let answer = (self.examine)(&next, &Inquiry::within(nodes), table, &mut stop);
                if answer.interrupted {
                    return false;
                }
                answer.lines.first().map_or(WIN, |line| -line.score)
            }
        };
        if found.interrupted {
            return false;
        }
        let (variant, best) = (self.game.variant(), found.lines.first());
        let score = best.map_or(after, |line| line.score);
        let (before, after) = (chance(variant, score), chance(variant, after.min(score)));
        self.judged.push(Judged {
            seat: self.game.turn(),
            score,
            wins_in: best.and_then(|line| line.wins_in),
            best: best.map_or_else(|| vec![played.clone()], |line| line.moves.clone()),
            chance: before,
            chance_after: after,
            verdict: Verdict::of_loss(before - after),
            had_choice: found.choices > 1 || found.played.is_none(),
        });
        self.game = next;
        self.judged.len() == self.played.len()
    }

    /// The calls of [`Review::advance`] that are done, and how many it takes in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.judged.len(), self.played.len())
    }

    /// One entry for each move, once the review is done.
    pub fn moves(&self) -> &[Judged] {
        &self.judged
    }

    /// From 0 to 100 for each seat. Moves that left no choice do not count.
    pub fn accuracy(&self) -> [f32; 2] {
        Seat::BOTH.map(|seat| {
            let (mut count, mut sum, mut inverse_sum) = (0.0, 0.0, 0.0);
            for judged in self.moves() {
                if judged.seat == seat && judged.had_choice {
                    let accuracy = ((judged.chance_after - judged.chance) / LOSS_SCALE).exp();
                    count += 1.0;
                    sum += accuracy;
                    inverse_sum += 1.0 / accuracy;
                }
            }
            // The harmonic mean keeps many easy moves from hiding the one that lost the game.
            match count {
                0.0 => 100.0,
                _ => 50.0 * (sum / count + count / inverse_sum),
            }
        })
    }
}
