//! Tells whether a position has one clearly winning line, and finds it.

use super::chance::{chance, score_for};
use crate::analysis::{Line, analyst};
use crate::bot::alphabeta::{Analyst, Findings, Inquiry, Table};
use crate::{Game, Variant, Viewer};

/// The nodes for each position of the line: to find it, and then to check it.
const EFFORTS: [u64; 2] = [30_000, 400_000];
/// The chance that a solution has to keep at every step.
const WINNING: f32 = 0.8;
/// A wrong move has to be worse by this much.
const CLEARLY_WORSE: f32 = 0.2;
/// A move that is worse by no more than this is as good.
const AS_GOOD: f32 = 0.06;
/// The most equally good moves at the first step, and at a later one.
const MOST_ALSO: [usize; 2] = [1, 4];
const MOST_STEPS: usize = 7;

/// A position in which the side to move wins, with the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// All that is needed to set it up.
    pub position: String,
    /// A first guess, from how hard the line is to find.
    pub rating: u32,
    /// At least one.
    pub steps: Vec<Step>,
}

/// A move of the solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move with which the line goes on.
    pub play: String,
    /// Equally good moves, each of which solves the puzzle at once.
    pub also: Vec<String>,
    /// The opponent's answer, unless this is the last step.
    pub reply: Option<String>,
}

/// The puzzle in this position, if there is one and `stop` lets the search finish.
pub fn puzzle(game: &Game, mut stop: impl FnMut() -> bool) -> Option<Puzzle> {
    let (variant, position) = (game.variant(), game.position(Viewer::Referee));
    let examine = analyst(variant).ok()?;
    let start = Game::new(variant, Some(&position)).ok()?;
    // The lists differ if the game is over, or if a huff is pending.
    if game.is_intricate() || start.outcome().is_some() || start.legal() != game.legal() {
        return None;
    }
    let mut solver = Solver {
        variant,
        examine,
        table: Table::for_nodes(EFFORTS[1]),
        stop: &mut stop,
    };
    let (found, _) = solver.solve(&start, EFFORTS[0])?;
    let (steps, rating) = solver.solve(&start, EFFORTS[1])?;
    (steps[0].play == found[0].play).then_some(Puzzle {
        position,
        rating,
        steps,
    })
}

struct Solver<'a> {
    variant: Variant,
    examine: Analyst,
    table: Table,
    stop: &'a mut dyn FnMut() -> bool,
}

impl Solver<'_> {
    /// The line up to where its gain is plain to see, and its rating.
    fn solve(&mut self, start: &Game, nodes: u64) -> Option<(Vec<Step>, u32)> {
        let (mut game, mut steps, mut rating) = (start.clone(), Vec::<Step>::new(), 0);
        while steps.len() < MOST_STEPS {
            let found = self.winning_lines(&game, nodes)?;
            let (best, first) = (&found.lines[0], steps.is_empty());
            let also = self.equals(&found.lines, MOST_ALSO[usize::from(!first)]);
            let plies_left = 2 * (MOST_STEPS - steps.len()) as i32;
            let can_finish = also.is_some() && best.wins_in.is_some_and(|plies| plies < plies_left);
            if let Some(last) = steps.last_mut()
                && self.wins(found.standing)
                && found.choices > 1
                && !can_finish
            {
                last.reply = None;
                return Some((steps, rating));
            }

            let played = game.play(&best.moves[0]).ok()?;
            let captures = !played.effects.captured.is_empty();
            // What wins at first sight is a plain capture, or needs no finding.
            let is_plain =
                self.wins(*found.scores.first()?) && captures || self.wins(found.standing);
            if first && (found.choices == 1 || is_plain && !can_finish) {
                return None;
            }
            rating += self.difficulty(&found, first, captures);
            let reply = match game.outcome() {
                Some(_) => None,
                None => Some(game.play(best.moves.get(1)?).ok()?.text),
            };
            let is_over = reply.is_none();
            steps.push(Step {
                play: played.text,
                also: also?,
                reply,
            });
            if let Some(outcome) = game.outcome() {
                return (is_over && outcome.winner == Some(start.turn()))
                    .then_some((steps, rating));
            }
        }
        None
    }

    /// The best line if it wins, with every line that is not clearly worse.
    fn winning_lines(&mut self, game: &Game, nodes: u64) -> Option<Findings> {
        let variant = self.variant;
        let floor = |best| score_for(variant, (chance(variant, best) - CLEARLY_WORSE).max(0.5));
        let inquiry = Inquiry {
            lines: MOST_ALSO[1] + 2,
            floor: &floor,
            ..Inquiry::within(nodes)
        };
        let found = (self.examine)(game, &inquiry, &mut self.table, self.stop);
        (!found.interrupted && self.wins(found.lines.first()?.score)).then_some(found)
    }

    fn wins(&self, score: i32) -> bool {
        chance(self.variant, score) >= WINNING
    }

    /// The other lines' moves, if they are few and all as good as the best.
    fn equals(&self, lines: &[Line], most: usize) -> Option<Vec<String>> {
        let (best, others) = lines.split_first()?;
        let enough = chance(self.variant, best.score) - AS_GOOD;
        let equal = |line: &Line| {
            (chance(self.variant, line.score) >= enough).then(|| line.moves[0].clone())
        };
        (others.len() <= most).then(|| others.iter().map(equal).collect())?
    }

    /// A step's share of the rating.
    fn difficulty(&self, found: &Findings, first: bool, captures: bool) -> u32 {
        let blind_rounds = found.scores.iter().take_while(|&&score| !self.wins(score));
        let (hidden, quiet) = (blind_rounds.count().min(8) as u32, u32::from(!captures));
        match (first, found.choices) {
            (true, choices) => 600 + 110 * hidden + 100 * quiet + 40 * choices.ilog2(),
            (false, 1) => 40,
            (false, _) => 70 + 60 * quiet,
        }
    }
}
