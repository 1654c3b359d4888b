//! Puzzles, and what a try at one comes to.

pub mod starter;

use boardhall_engine::{Game, Variant, coach};
use boardhall_protocol::{PuzzleAnswer, PuzzleTry, PuzzleVerdict, build};
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

use super::analysis::history;
use super::ratings::Rating;
use super::{referee, wire};
use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;

/// The engine's guess at a rating is worth more than a newcomer's 350.
const FIRST_DEVIATION: f64 = 200.0;
const ID_CHARS: usize = 12;

/// A move of the solver's. Its JSON is part of the storage format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    play: String,
    /// Moves that are as good. Each ends the puzzle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    also: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reply: Option<String>,
}

#[derive(Clone)]
pub struct Puzzle {
    pub id: String,
    pub variant: Variant,
    pub position: String,
    pub steps: Vec<Step>,
    pub rating: Rating,
    /// The match whose review found it. A starter has none.
    pub source: Option<MatchId>,
}

pub fn is_id(text: &str) -> bool {
    text.len() == ID_CHARS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl Puzzle {
    /// The id follows from the position, so that a hall has each only once.
    fn new(variant: Variant, position: String, rating: u32, steps: Vec<Step>) -> Self {
        let name = format!("{} {} {position}", variant.game().name, variant.name());
        let glicko = Glicko2Rating {
            rating: rating.into(),
            deviation: FIRST_DEVIATION,
            ..Default::default()
        };
        Self {
            id: digest(&name)[..ID_CHARS].to_owned(),
            variant,
            position,
            steps,
            rating: Rating { glicko, matches: 0 },
            source: None,
        }
    }

    pub fn mine(game: &Game, source: MatchId, stop: &mut dyn FnMut() -> bool) -> Option<Self> {
        let found = coach::puzzle(game, stop)?;
        let step = |step: coach::Step| Step {
            play: step.play,
            also: step.also,
            reply: step.reply,
        };
        let steps = found.steps.into_iter().map(step).collect();
        Some(Self {
            source: Some(source),
            ..Self::new(game.variant(), found.position, found.rating, steps)
        })
    }

    pub fn start(&self) -> Outcome<Game> {
        referee::start(self.variant, Some(&self.position))
    }

    /// An answer that lacks its ratings. An illegal move is refused, and is no miss.
    pub fn judge(&self, tried: &PuzzleTry) -> Outcome<PuzzleAnswer> {
        let (start, mut line) = (self.start()?, Vec::new());
        let (verdict, reply) = match tried.give_up {
            true => (PuzzleVerdict::Failed, None),
            false => self.follow(start.clone(), &tried.moves, &mut line)?,
        };
        line.extend(reply.clone());
        let solution = (verdict == PuzzleVerdict::Failed).then(|| self.solution());
        Ok(build!(PuzzleAnswer {
            verdict,
            reply,
            history: history(&start, solution.as_ref().unwrap_or(&line), usize::MAX),
            solution,
        }))
    }

    fn solution(&self) -> Vec<String> {
        let moves = |step: &Step| [Some(step.play.clone()), step.reply.clone()];
        self.steps.iter().flat_map(moves).flatten().collect()
    }

    /// Adds the canonical moves to `line`. Any beyond the verdict are left unread.
    fn follow(
        &self,
        mut game: Game,
        moves: &[String],
        line: &mut Vec<String>,
    ) -> Outcome<(PuzzleVerdict, Option<String>)> {
        let mut moves = moves.iter().enumerate().peekable();
        let mut play = |next: Option<(usize, &String)>| {
            let (index, text) =
                next.ok_or_else(|| errors::bad_field("moves", "must end with the solver's move"))?;
            let played = game
                .play_on(text)
                .map_err(|cause| wire::illegal(cause, index))?;
            line.push(played.text.clone());
            Outcome::Ok(played.text)
        };
        for (number, step) in (1..).zip(&self.steps) {
            let played = play(moves.next())?;
            if played != step.play && !step.also.contains(&played) {
                return Ok((PuzzleVerdict::Failed, None));
            } else if played != step.play || number == self.steps.len() {
                break;
            } else if moves.peek().is_none() {
                return Ok((PuzzleVerdict::GoOn, step.reply.clone()));
            }
            if let Some(reply) = &step.reply
                && play(moves.next())? != *reply
            {
                let defect = format!("must have the puzzle's reply, {reply}");
                return Err(errors::bad_field("moves", &defect));
            }
        }
        Ok((PuzzleVerdict::Solved, None))
    }
}

#[cfg(test)]
mod tests {
    use boardhall_protocol::ErrorCode;

    use super::*;

    fn judge(moves: &str) -> Outcome<PuzzleAnswer> {
        let steps = r#"[{"play":"a1","also":["g7"],"reply":"b2"},{"play":"d1","also":["a4"]}]"#;
        let variant = Variant::find("morris", "classic").unwrap();
        let start = Game::new(variant, None).unwrap();
        let position = start.position(boardhall_engine::Viewer::Referee);
        let puzzle = Puzzle::new(
            variant,
            position,
            1500,
            serde_json::from_str(steps).unwrap(),
        );
        let moves = moves.split_whitespace().map(str::to_owned).collect();
        puzzle.judge(&build!(PuzzleTry { moves }))
    }

    #[test]
    fn a_try_goes_on_to_the_end_of_the_line_or_to_a_move_as_good() {
        let begun = judge("A1").unwrap();
        assert_eq!(begun.verdict, PuzzleVerdict::GoOn);
        assert_eq!(
            (begun.reply.unwrap(), begun.history.len()),
            ("b2".into(), 2)
        );
        for line in ["a1 b2 d1", "a1 b2 a4", "g7"] {
            let solved = judge(line).unwrap();
            assert_eq!(
                (solved.verdict, solved.solution),
                (PuzzleVerdict::Solved, None)
            );
        }
        for line in ["d1", "a1 b2 g7"] {
            assert_eq!(judge(line).unwrap().solution.unwrap(), ["a1", "b2", "d1"]);
        }
    }

    #[test]
    fn a_line_that_is_no_try_is_refused() {
        for line in ["", "a1 b2", "a1 b4 d1"] {
            assert_eq!(judge(line).unwrap_err().reason, "bad_field");
        }
        let illegal = judge("a1 b2 b2").unwrap_err();
        assert_eq!(
            (illegal.code, illegal.index),
            (ErrorCode::IllegalMove, Some(2))
        );
    }
}
