//! Tells whether a position has one clearly winning line, and finds it.

use crate::analysis::{Line, analyst};
use crate::bot::alphabeta::{Analyst, Findings, Inquiry, Table};
use crate::{Game, Variant, Viewer};

/// The nodes for each position of the line: to find it, and then to check it.
const EFFORTS: [u64; 2] = [15_000, 200_000];
/// The most equally good moves at a step. The first has none.
const MOST_ALSO: usize = 10;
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
        decisive: decisive(variant),
        examine,
        table: Table::small(),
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

/// The lead that a solution has to keep: a clear man, or about a horse.
fn decisive(variant: Variant) -> i32 {
    match variant.game().name {
        "xiangqi" => 300,
        // The mill that takes a man costs some freedom.
        "morris" => 75,
        _ => 100,
    }
}

struct Solver<'a> {
    decisive: i32,
    examine: Analyst,
    table: Table,
    stop: &'a mut dyn FnMut() -> bool,
}

impl Solver<'_> {
    /// The line up to the capture or the win that makes its gain plain, and its rating.
    fn solve(&mut self, start: &Game, nodes: u64) -> Option<(Vec<Step>, u32)> {
        let (mut game, mut steps, mut rating) = (start.clone(), Vec::<Step>::new(), 0);
        let mut up_to_last_capture = None;
        while steps.len() < MOST_STEPS {
            let first = steps.is_empty();
            let most_also = if first { 0 } else { MOST_ALSO };
            let found = self.winning_lines(&game, most_also + 2, nodes)?;
            let (best, also) = (&found.lines[0], self.equals(&found.lines, most_also));
            let plies_left = 2 * (MOST_STEPS - steps.len()) as i32;
            let can_finish = also.is_some() && best.wins_in.is_some_and(|plies| plies < plies_left);
            if self.wins(found.standing) && found.choices > 1 && !can_finish {
                let (length, rating) = up_to_last_capture?;
                steps.truncate(length);
                steps.last_mut()?.reply = None;
                return Some((steps, rating));
            }

            let played = game.play(&best.moves[0]).ok()?;
            let captures = !played.effects.captured.is_empty();
            let is_plain_capture = captures && self.wins(*found.scores.first()?) && !can_finish;
            if first && (found.choices == 1 || is_plain_capture) {
                return None;
            }
            rating += self.difficulty(&found, first, captures);
            if captures {
                up_to_last_capture = Some((steps.len() + 1, rating));
            }
            let reply = match game.outcome() {
                Some(_) => None,
                None => Some(game.play(best.moves.get(1)?).ok()?.text),
            };
            let is_last = reply.is_none();
            steps.push(Step {
                play: played.text,
                also: also?,
                reply,
            });
            if let Some(outcome) = game.outcome() {
                return (is_last && outcome.winner == Some(start.turn()))
                    .then_some((steps, rating));
            }
        }
        None
    }

    /// The best line if it wins, and those that are not clearly worse, up to `lines` in all.
    fn winning_lines(&mut self, game: &Game, lines: usize, nodes: u64) -> Option<Findings> {
        let decisive = self.decisive;
        // A wrong move keeps no more than half of the lead, and never a decisive one.
        let floor = |best: i32| match best {
            _ if best < decisive => best,
            _ => (best / 2).min(decisive),
        };
        let inquiry = Inquiry {
            lines,
            floor: &floor,
            ..Inquiry::within(nodes)
        };
        let found = (self.examine)(game, &inquiry, &mut self.table, self.stop);
        (!found.interrupted && self.wins(found.lines.first()?.score)).then_some(found)
    }

    fn wins(&self, score: i32) -> bool {
        score >= self.decisive
    }

    /// The other lines' moves, if they are few and all as good as the best.
    fn equals(&self, lines: &[Line], most: usize) -> Option<Vec<String>> {
        let (best, others) = lines.split_first()?;
        // Once the idea is found, any move that keeps most of the lead or a decisive one will do.
        let enough = (best.score * 2 / 3).min(self.decisive);
        let equal = |line: &Line| (line.score >= enough).then(|| line.moves[0].clone());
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
