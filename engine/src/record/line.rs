//! Plays one written line through. Where a move can mean several, all are followed, since the
//! moves after it mostly leave one.

use std::ops::Range;

use super::dialects::{self, Reading};
use super::notes::{self, Note};
use super::raw::RawMove;
use crate::{Game, Param, Refusal};

/// No real game has so many moves in doubt at once.
const MOST_BRANCHES: usize = 32;
const MOST_TRIES: usize = 1_000_000;
/// A move in a composed position with thousands of capture routes counts as this many.
const INTRICATE_TRIES: usize = 5000;

/// Counts the moves tried for one game, so that none takes more than a few seconds.
#[derive(Default)]
pub(super) struct Effort(usize);

impl Effort {
    pub fn is_spent(&self) -> bool {
        self.0 > MOST_TRIES
    }

    pub fn refusal() -> Refusal {
        Refusal::new("too_costly", "the game takes too long to work out")
    }

    pub fn spend(&mut self, game: &Game) -> Result<(), Refusal> {
        self.0 += if game.is_intricate() {
            INTRICATE_TRIES
        } else {
            1
        };
        (!self.is_spent()).then_some(()).ok_or_else(Self::refusal)
    }
}

/// One move, which a file may write as several.
pub(super) struct Step {
    pub text: String,
    pub written: Range<usize>,
}

pub(super) fn steps(moves: &[RawMove], reading: Reading) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::with_capacity(moves.len());
    for (index, written) in moves.iter().enumerate() {
        if let Some(last) = steps.last_mut()
            && let Some(rest) = dialects::rest_of_move(reading, &last.text, &written.text)
        {
            last.text += rest;
            last.written.end += 1;
        } else {
            let (text, written) = (written.text.clone(), index..index + 1);
            steps.push(Step { text, written });
        }
    }
    steps
}

impl Step {
    pub fn note(&self, moves: &[RawMove]) -> Note {
        let (mut comment, mut glyphs) = (String::new(), Vec::new());
        for written in &moves[self.written.clone()] {
            notes::append(&mut comment, &written.comment);
            (written.glyphs.iter()).for_each(|&glyph| notes::add_glyph(&mut glyphs, glyph));
        }
        Note::of_move(comment, &glyphs)
    }
}

/// What was settled by trying.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    /// The colour that is to move, where a position leaves it open.
    Turn(&'static str),
    /// The index of a move, and what it was taken to be.
    Move(usize, String),
}

#[derive(Clone)]
pub(super) struct Branch {
    pub start: Option<String>,
    pub game: Game,
    pub moves: Vec<String>,
    pub choices: Vec<Choice>,
}

impl Branch {
    pub fn new(game: Game) -> Self {
        Self {
            start: None,
            game,
            moves: Vec::new(),
            choices: Vec::new(),
        }
    }
}

pub(super) struct Player<'a> {
    pub reading: Reading,
    pub wished: &'a [Choice],
    pub effort: &'a mut Effort,
}

impl Player<'_> {
    /// Leaves the branches that got furthest, likeliest first. A refusal has its step's index.
    pub fn follow(
        &mut self,
        branches: &mut Vec<Branch>,
        steps: &[Step],
    ) -> Result<(), (usize, Refusal)> {
        for (index, step) in steps.iter().enumerate() {
            self.play(branches, index, &step.text)
                .map_err(|cause| (index, cause))?;
        }
        Ok(())
    }

    fn play(
        &mut self,
        branches: &mut Vec<Branch>,
        index: usize,
        text: &str,
    ) -> Result<(), Refusal> {
        let text = dialects::own_spelling(self.reading, text);
        let second = dialects::second_meaning(self.reading, &text);
        if let ([only], None) = (&mut branches[..], &second) {
            self.effort.spend(&only.game)?;
            match only.game.play_on(&text) {
                Ok(played) => only.moves.push(played.text),
                Err(cause) if cause.reason != "ambiguous_move" => return Err(cause),
                Err(_) => return self.fork(branches, index, &text, None),
            }
            return Ok(());
        }
        self.fork(branches, index, &text, second.as_deref())
    }

    fn fork(
        &mut self,
        branches: &mut Vec<Branch>,
        index: usize,
        text: &str,
        second: Option<&str>,
    ) -> Result<(), Refusal> {
        let (mut options, mut first_cause) = (Vec::new(), None);
        for (place, branch) in branches.iter().enumerate() {
            let mut meanings: Vec<String> = Vec::new();
            for spelling in [text].into_iter().chain(second) {
                self.effort.spend(&branch.game)?;
                let found = meanings_of(&branch.game, spelling).unwrap_or_else(|cause| {
                    first_cause.get_or_insert(cause);
                    Vec::new()
                });
                for meaning in found.into_iter().take(MOST_BRANCHES) {
                    meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
                }
            }
            meanings.sort_by_key(|one| !self.wished.contains(&Choice::Move(index, one.clone())));
            let is_choice = meanings.len() > 1;
            options.extend(meanings.into_iter().map(|one| (place, one, is_choice)));
        }
        options.truncate(MOST_BRANCHES);
        if let (true, Some(cause)) = (options.is_empty(), first_cause) {
            return Err(cause);
        }
        for (place, ..) in &options {
            self.effort.spend(&branches[*place].game)?;
        }
        let mut old: Vec<Option<Branch>> = branches.drain(..).map(Some).collect();
        let mut options = options.into_iter().peekable();
        while let Some((place, meaning, is_choice)) = options.next() {
            let is_shared = options.peek().is_some_and(|next| next.0 == place);
            let branch = if is_shared {
                old[place].clone()
            } else {
                old[place].take()
            };
            let mut branch = branch.expect("a branch is taken by its last option");
            self.effort.0 += usize::from(is_shared) * branch.moves.len() / 16;
            branch.moves.push(branch.game.play_on(&meaning)?.text);
            (branch.choices).extend(is_choice.then_some(Choice::Move(index, meaning)));
            branches.push(branch);
        }
        Ok(())
    }
}

fn meanings_of(game: &Game, text: &str) -> Result<Vec<String>, Refusal> {
    match game.canonical(text) {
        Ok(only) => Ok(vec![only]),
        Err(cause) => match (cause.reason, cause.params.first()) {
            ("ambiguous_move", Some((_, Param::List(moves)))) => Ok(moves.clone()),
            _ => Err(cause),
        },
    }
}
