//! The engine's findings as the protocol writes them.

use boardhall_engine::analysis::{self, Options};
use boardhall_engine::coach::{self, Judged, Verdict};
use boardhall_engine::{Game, Variant, Viewer};
use boardhall_protocol::{
    Analysis, AnalysisLine, AnalysisQuery, ErrorCode, MoveVerdict, Ply, Review, ReviewStatus,
    ReviewedMove, build,
};

use super::{referee, wire};
use crate::base::errors::{self, Outcome};
use crate::base::limits::{ANALYSIS_LINES, LONGEST_THOUGHT_MS};

const USUAL_THOUGHT_MS: u64 = 200;
const LINE_PLIES: usize = 16;
const BETTER_LINE_PLIES: usize = 8;
/// A review with more errors gives only the better move of each, so that it stays small.
const ERRORS_WITH_LINES: usize = 100;

pub fn require_analysable(variant: Variant) -> Outcome {
    (variant.game().can_be_analysed())
        .then_some(())
        .ok_or_else(errors::no_analysis)
}

/// Whether two texts show the same board and turn. What follows the fourth word only counts moves.
pub fn is_same_position(one: &str, other: &str) -> bool {
    one.split(' ').take(4).eq(other.split(' ').take(4))
}

/// A position to analyse.
pub struct Question {
    pub game: Game,
    pub think_ms: u64,
    options: Options,
}

impl Question {
    pub fn new(query: &AnalysisQuery) -> Outcome<Self> {
        let variant = wire::variant(&query.game, query.variant.as_deref())?;
        require_analysable(variant)?;
        let mut options = Options::default();
        options.lines = match query.lines.unwrap_or(1) {
            0 => return Err(errors::bad_field("lines", "is at least 1")),
            lines => lines.min(ANALYSIS_LINES) as _,
        };
        let start = referee::start(variant, query.position.as_deref())?;
        Ok(Self {
            game: referee::play_on(start, query.moves.as_deref().unwrap_or_default())?,
            think_ms: (query.think_ms.unwrap_or(USUAL_THOUGHT_MS)).min(LONGEST_THOUGHT_MS),
            options,
        })
    }

    pub fn answer(&self, stop: &mut dyn FnMut() -> bool) -> Outcome<Analysis> {
        let found = analysis::analyse(&self.game, &self.options, stop)
            .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
        let line = |line: analysis::Line| {
            let history = history(&self.game, &line.moves, LINE_PLIES);
            build!(AnalysisLine {
                moves: history.iter().map(|ply| ply.text.clone()).collect(),
                score: line.score,
                wins_in: line.wins_in,
                chance: rounded(coach::chance(self.game.variant(), line.score), 1000.0),
                history,
            })
        };
        Ok(build!(Analysis {
            depth: found.depth as _,
            turn: wire::seat(self.game.turn()),
            lines: found.lines.into_iter().map(line).collect(),
        }))
    }
}

/// The first plies of a line that is known to be legal.
pub fn history(from: &Game, moves: &[String], most: usize) -> Vec<Ply> {
    let mut game = from.clone();
    let ply = |text: &String| wire::play_for_history(&mut game, text, Viewer::Referee).ok();
    moves.iter().take(most).map_while(ply).collect()
}

fn rounded(figure: f32, steps: f64) -> f64 {
    (f64::from(figure) * steps).round() / steps
}

/// A review that is being made.
pub struct Reviewer {
    start: Game,
    moves: Vec<String>,
    pub end: Game,
    review: coach::Review,
}

impl Reviewer {
    pub fn new(variant: Variant, start: Option<&str>, moves: Vec<String>) -> Outcome<Self> {
        require_analysable(variant)?;
        let start = referee::start(variant, start)?;
        Ok(Self {
            end: referee::play_on(start.clone(), &moves)?,
            review: coach::Review::new(&start, &moves)
                .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?,
            start,
            moves,
        })
    }

    /// Does a short part of the work, and tells how the review stands.
    pub fn advance(&mut self, stop: &mut dyn FnMut() -> bool) -> Review {
        if self.review.advance(stop) {
            return self.finished();
        }
        let (done, total) = self.review.progress();
        build!(Review {
            status: ReviewStatus::Running,
            progress: rounded(done as f32 / total.max(1) as f32, 1000.0).min(0.999),
        })
    }

    /// Each move's judgement, with the game before it.
    fn visit<T>(&self, mut visit: impl FnMut(&Game, &str, &Judged) -> T) -> Vec<T> {
        let mut game = self.start.clone();
        let each = |(text, judged): (&String, &Judged)| {
            let found = visit(&game, text, judged);
            game.play_on(text).ok().map(|_| found)
        };
        (self.moves.iter().zip(self.review.moves()))
            .map_while(each)
            .collect()
    }

    fn finished(&self) -> Review {
        let errors = self.review.moves().iter().filter_map(|one| one.verdict);
        let plies = match errors.count() {
            0..=ERRORS_WITH_LINES => BETTER_LINE_PLIES,
            _ => 1,
        };
        let moves = self.visit(|game, played, judged| {
            build!(ReviewedMove {
                score: judged.score,
                wins_in: judged.wins_in,
                best: judged.best.first().map_or(played, |best| best).to_owned(),
                verdict: judged.verdict.map(verdict),
                chance: rounded(judged.chance, 1000.0),
                chance_after: rounded(judged.chance_after, 1000.0),
                line: (judged.verdict).map_or(Vec::new(), |_| history(game, &judged.best, plies)),
            })
        });
        build!(Review {
            status: ReviewStatus::Done,
            progress: 1.0,
            accuracy: Some((self.review.accuracy().map(|one| rounded(one, 10.0))).into()),
            moves: Some(moves),
        })
    }

    /// Where a finished review suggests a puzzle: after the blunders that gave most away.
    pub fn after_blunders(&self, most: usize) -> Vec<Game> {
        let after = self.visit(|game, played, judged| {
            let mut game = (judged.verdict == Some(Verdict::Blunder)).then(|| game.clone())?;
            game.play(played).ok()?;
            Some((
                judged.chance - judged.chance_after,
                game.position(Viewer::Referee),
            ))
        });
        let mut after = Vec::from_iter(after.into_iter().flatten());
        after.sort_by(|one, other| other.0.total_cmp(&one.0));
        let fresh =
            |(_, position): (f32, String)| Game::new(self.start.variant(), Some(&position)).ok();
        after.into_iter().take(most).filter_map(fresh).collect()
    }
}

fn verdict(verdict: Verdict) -> MoveVerdict {
    match verdict {
        Verdict::Inaccuracy => MoveVerdict::Inaccuracy,
        Verdict::Mistake => MoveVerdict::Mistake,
        Verdict::Blunder => MoveVerdict::Blunder,
    }
}
