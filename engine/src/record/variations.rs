//! Gives a record the notes and side lines of its written game.
//!
//! Annotators are less careful than scorers, and brackets also hold plain words. So what is no
//! legal move in a side line never spoils the game: it is kept as a comment.

use std::collections::BTreeMap;

use super::Record;
use super::dialects;
use super::line::{self, Branch, Effort, Player, Step};
use super::notes::{self, Note, Variation};
use super::raw::{MAIN, RawGame};
use crate::{Game, Refusal};

pub(super) fn annotate(
    record: &mut Record,
    raw: &RawGame,
    player: Player<'_>,
) -> Result<(), Refusal> {
    let steps = line::steps(raw.main_line(), player.reading);
    let game = Game::new(record.variant, record.start.as_deref())?;
    let mut tree = Tree {
        raw,
        player,
        variations: Vec::new(),
    };
    record.notes = tree.grow(MAIN, None, game, &steps, &record.moves)?;
    record.variations = tree.variations;
    Ok(())
}

struct Tree<'a> {
    raw: &'a RawGame,
    player: Player<'a>,
    variations: Vec<Variation>,
}

impl Tree<'_> {
    /// Adds the variations of a line whose legal `moves` start at `game`, and gives its notes.
    fn grow(
        &mut self,
        line: usize,
        parent: Option<usize>,
        mut game: Game,
        steps: &[Step],
        moves: &[String],
    ) -> Result<BTreeMap<usize, Note>, Refusal> {
        let (raw, written) = (self.raw, &self.raw.lines[line]);
        let opening = Note {
            comment: written.comment.clone(),
            ..Note::default()
        };
        let of_moves = steps[..moves.len()].iter();
        let of_moves = of_moves.map(|step| step.note(&written.moves));
        let mut notes: Vec<Note> = [opening].into_iter().chain(of_moves).collect();
        let mut keep_as_text = |played: usize, side_line: usize| {
            let text = raw.spell(side_line, 0, str::to_owned);
            if !text.is_empty() {
                notes::append(&mut notes[played].comment, &format!("({text})"));
            }
        };

        let mut branches = written.branches.clone();
        branches.sort_unstable();
        let mut branches = branches.into_iter().peekable();
        // Some write a line that goes on from a move where one that replaces it should stand.
        let mut put_off: Vec<usize> = Vec::new();
        for (index, (step, text)) in steps.iter().zip(moves).enumerate() {
            if put_off.is_empty() && branches.peek().is_none() {
                break;
            }
            for side_line in std::mem::take(&mut put_off) {
                if !self.try_line(side_line, parent, index, &game, text)? {
                    keep_as_text(index, side_line);
                }
            }
            while let Some((_, side_line)) = branches.next_if(|(at, _)| *at < step.written.end) {
                let can_replace = index > 0 || parent.is_none();
                if !(can_replace && self.try_line(side_line, parent, index, &game, text)?) {
                    put_off.push(side_line);
                }
            }
            game.play_on(text)?;
        }
        let illegal = steps.get(moves.len());
        let beyond = branches.map(|(_, side_line)| side_line);
        let beyond = beyond.filter(|_| illegal.is_none());
        for side_line in put_off.into_iter().chain(beyond) {
            keep_as_text(moves.len(), side_line);
        }
        if let Some(step) = illegal {
            let rest = raw.spell(line, step.written.start, str::to_owned);
            notes::append(&mut notes[moves.len()].comment, &rest);
        }
        let notes = notes.into_iter().enumerate();
        Ok(notes.filter(|(_, note)| *note != Note::default()).collect())
    }

    /// Adds a written line in place of the move `replaced`, if it starts with a legal move.
    fn try_line(
        &mut self,
        line: usize,
        parent: Option<usize>,
        index: usize,
        game: &Game,
        replaced: &str,
    ) -> Result<bool, Refusal> {
        let reading = self.player.reading;
        let mut steps = line::steps(&self.raw.lines[line].moves, reading);
        if let Some(first) = steps.first_mut() {
            dialects::complete_from(reading, replaced, &mut first.text);
        }
        let mut branches = vec![Branch::new(game.clone())];
        if self.player.follow(&mut branches, &steps).is_err() && self.player.effort.is_spent() {
            return Err(Effort::refusal());
        }
        let moves = branches.into_iter().next().map(|branch| branch.moves);
        let Some(moves) = moves.filter(|moves| !moves.is_empty()) else {
            return Ok(false);
        };
        let place = self.variations.len();
        self.variations.push(Variation::default());
        let notes = self.grow(line, Some(place), game.clone(), &steps, &moves)?;
        self.variations[place] = Variation {
            parent,
            index,
            moves,
            notes,
        };
        Ok(true)
    }
}
