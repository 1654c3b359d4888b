//! Judges every move of a game.

use super::chance::{Verdict, chance};
use crate::analysis::analyst;
use crate::bot::alphabeta::{Analyst, Inquiry, Table, WIN};
use crate::{Game, Refusal, Seat};

/// The most nodes for each move, and for each suspect.
const FIRST_LOOK: u64 = 60_000;
const SECOND_LOOK: u64 = 350_000;
/// The loss that makes a move a suspect, and the one whose verdict is most in doubt.
const SUSPICIOUS: f32 = 0.035;
const CLOSEST_CALL: f32 = 0.08;
const PLIES_PER_SUSPECT: usize = 6;
/// A longer game shares out the effort of this many plies.
const PLIES_IN_FULL: usize = 200;
/// 1 MiB.
const TABLE_SLOTS: u64 = 1 << 17;
const STRIDE: usize = 16;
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

impl Judged {
    fn loss(&self) -> f32 {
        self.chance - self.chance_after
    }
}

/// A review in progress. Its effort is counted in nodes, so it comes out the same under any load.
///
/// It takes a first look at every move, from the last backwards so that the table carries
/// hindsight, and then a longer look at those that seem to lose something.
pub struct Review {
    examine: Analyst,
    played: Vec<String>,
    /// The game before every `STRIDE`th move.
    checkpoints: Vec<Game>,
    table: Table,
    /// Last move first, until every move has had its first look.
    judged: Vec<Judged>,
    /// The moves that still get a second look, the next one last.
    suspects: Vec<usize>,
}

impl Review {
    /// Checks the moves, which may go on past an unclaimed draw.
    pub fn new(start: &Game, moves: &[String]) -> Result<Self, Refusal> {
        let examine = analyst(start.variant())?;
        let (mut game, mut checkpoints, mut played) = (start.clone(), Vec::new(), Vec::new());
        for (index, text) in moves.iter().enumerate() {
            if index % STRIDE == 0 {
                checkpoints.push(game.clone());
            }
            played.push(game.play_on(text)?.text);
        }
        Ok(Self {
            examine,
            played,
            checkpoints,
            table: Table::for_nodes(TABLE_SLOTS),
            judged: Vec::new(),
            suspects: Vec::new(),
        })
    }

    /// Examines one position, and tells whether the review is done. If `stop` returns `true`, the
    /// next call does that position again.
    pub fn advance(&mut self, mut stop: impl FnMut() -> bool) -> bool {
        let plies = self.played.len();
        if let Some(index) = (plies - self.judged.len()).checked_sub(1) {
            let nodes = FIRST_LOOK * PLIES_IN_FULL as u64 / plies.max(PLIES_IN_FULL) as u64;
            if let Some(judged) = self.judge(index, nodes, &mut stop) {
                self.judged.push(judged);
                if index == 0 {
                    self.judged.reverse();
                    self.choose_suspects();
                }
            }
        } else if let Some(&index) = self.suspects.last()
            && let Some(judged) = self.judge(index, SECOND_LOOK, &mut stop)
        {
            self.judged[index] = judged;
            self.suspects.pop();
        }
        self.is_done()
    }

    fn is_done(&self) -> bool {
        self.judged.len() == self.played.len() && self.suspects.is_empty()
    }

    fn most_suspects(&self) -> usize {
        (self.played.len().min(PLIES_IN_FULL)).div_ceil(PLIES_PER_SUSPECT)
    }

    /// When there are too many, a gross blunder needs no second look as much as a close call.
    fn choose_suspects(&mut self) {
        let loss = |index: usize| self.judged[index].loss();
        let doubt = |index| (loss(index).ln() - CLOSEST_CALL.ln()).abs();
        let mut suspects: Vec<_> = (0..self.judged.len()).collect();
        suspects.retain(|&index| loss(index) >= SUSPICIOUS);
        suspects.sort_by(|&one, &other| doubt(one).total_cmp(&doubt(other)));
        suspects.truncate(self.most_suspects());
        suspects.sort_unstable();
        self.suspects = suspects;
    }

    fn before(&self, index: usize) -> Game {
        let mut game = self.checkpoints[index / STRIDE].clone();
        for text in &self.played[index - index % STRIDE..index] {
            game.play_on(text).expect("the moves were checked");
        }
        game
    }

    fn judge(
        &mut self,
        index: usize,
        nodes: u64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Judged> {
        let (mut game, played) = (self.before(index), &self.played[index]);
        let (variant, seat) = (game.variant(), game.turn());
        // A search that is stopped must leave no trace.
        let mut table = self.table.clone();
        let mut examine = |game: &Game, inquiry| {
            Some((self.examine)(game, &inquiry, &mut table, stop))
                .filter(|found| !found.interrupted)
        };
        let inquiry = Inquiry {
            played: Some(played),
            ..Inquiry::within(nodes)
        };
        let found = examine(&game, inquiry)?;
        let after = match &found.played {
            Some(line) => line.score,
            // The search passes over a lapse, which is worth what its best answer leaves.
            None => {
                game.play_on(played).expect("the moves were checked");
                let answer = examine(&game, Inquiry::within(nodes / 4))?;
                answer.lines.first().map_or(WIN, |line| -line.score)
            }
        };
        self.table = table;

        let best = (found.played.as_ref())
            .filter(|line| line.score >= found.lines[0].score)
            .or(found.lines.first());
        let score = best.map_or(after, |line| line.score);
        let (before, after) = (chance(variant, score), chance(variant, after.min(score)));
        Some(Judged {
            seat,
            score,
            wins_in: best.and_then(|line| line.wins_in),
            best: best.map_or_else(|| vec![played.clone()], |line| line.moves.clone()),
            chance: before,
            chance_after: after,
            verdict: Verdict::of_loss(before - after),
            had_choice: found.choices > 1 || found.played.is_none(),
        })
    }

    /// The steps that are done, and their total, which never changes.
    pub fn progress(&self) -> (usize, usize) {
        let total = self.played.len() + self.most_suspects();
        match self.judged.len() {
            done if done < self.played.len() => (done, total),
            _ => (total - self.suspects.len(), total),
        }
    }

    /// One entry for each move once the review is done, and none before.
    pub fn moves(&self) -> &[Judged] {
        if self.is_done() { &self.judged } else { &[] }
    }

    /// From 0 to 100 for each seat. Moves that left no choice do not count.
    pub fn accuracy(&self) -> [f32; 2] {
        Seat::BOTH.map(|seat| {
            let (mut count, mut sum, mut inverse_sum) = (0.0, 0.0, 0.0);
            for judged in self.moves() {
                if judged.seat == seat && judged.had_choice {
                    let accuracy = (-judged.loss() / LOSS_SCALE).exp();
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
