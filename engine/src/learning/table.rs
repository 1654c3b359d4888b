//! A game that is played an action at a time.

use super::encoding::{Legal, Planes, Scheme, Step};
use crate::{Game, Outcome, Rules, Seat, Variant};

/// How a game's moves split into steps, and how it is drawn. The referee alone says what is legal.
pub(super) trait Encoded: Rules {
    /// What is kept beside the game, such as the steps so far of a move that takes several.
    type Notes: Clone + Default + Send + Sync;

    fn scheme(variant: Variant) -> Scheme;

    /// Brings the notes up to date, at the start and after each move.
    fn update(&self, _notes: &mut Self::Notes) {}

    /// Adds each step that leads on to a legal move.
    fn list(&self, notes: &Self::Notes, legal: &mut Legal);

    /// Takes a step that was listed. Gives the move once it is whole.
    fn extend(&self, notes: &mut Self::Notes, step: Step) -> Option<Self::Move>;

    /// Plays a move. A game may skip the effects, which nobody reads here.
    fn carry_out(&mut self, whole: Self::Move) {
        self.play(whole);
    }

    /// The ending of a position with legal moves. A game may skip looking for them again.
    fn ending_with_moves_left(&self) -> Option<Outcome> {
        self.outcome()
    }

    /// Draws what `seat` may know. Only the seat to move has begun a move.
    fn draw(&self, notes: &Self::Notes, seat: Seat, planes: &mut Planes);
}

/// [`Encoded`] with the types erased.
pub(super) trait Table: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Table>;
    fn turn(&self) -> Seat;
    fn list(&self, legal: &mut Legal);
    fn draw(&self, seat: Seat, planes: &mut Planes);
    /// Takes a step, and gives the text of the move that it completes.
    fn spell(&mut self, step: Step) -> Option<String>;
}

#[derive(Clone)]
pub(super) struct InPlay<R: Encoded> {
    rules: R,
    notes: R::Notes,
}

impl<R: Encoded> InPlay<R> {
    pub fn new(game: &Game) -> Self {
        let rules: &R = game.rules().expect("an encoding serves its own variant");
        let (rules, mut notes) = (rules.clone(), R::Notes::default());
        rules.update(&mut notes);
        Self { rules, notes }
    }

    /// Takes a step, plays any move that it completes, and adds the next steps to `legal`.
    /// Gives the ending that this brings.
    #[inline]
    pub fn play(&mut self, step: Step, legal: &mut Legal) -> Option<Outcome> {
        if let Some(whole) = self.rules.extend(&mut self.notes, step) {
            self.rules.carry_out(whole);
            self.rules.update(&mut self.notes);
        }
        self.list(legal);
        match legal.actions.is_empty() {
            true => self.rules.outcome(),
            false => self.rules.ending_with_moves_left(),
        }
    }
}

impl<R: Encoded> Table for InPlay<R> {
    fn boxed_clone(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }

    fn turn(&self) -> Seat {
        self.rules.turn()
    }

    fn list(&self, legal: &mut Legal) {
        self.rules.list(&self.notes, legal);
    }

    fn draw(&self, seat: Seat, planes: &mut Planes) {
        self.rules.draw(&self.notes, seat, planes);
    }

    fn spell(&mut self, step: Step) -> Option<String> {
        let whole = self.rules.extend(&mut self.notes, step)?;
        Some(self.rules.write_move(whole))
    }
}

impl Clone for Box<dyn Table> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
