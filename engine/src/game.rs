//! Any game, played through text.

use std::any::Any;
use std::fmt;

use crate::typed_text::tidy;
use crate::{Effects, Hints, Outcome, Refusal, Rules, Seat, Variant, View, Viewer};

/// A game of any variant, with positions and moves as text.
pub struct Game {
    variant: Variant,
    rules: Box<dyn TextRules>,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The canonical spelling.
    pub text: String,
    /// Who played it.
    pub seat: Seat,
    /// What it did.
    pub effects: Effects,
}

impl Game {
    /// Starts from the variant's normal start, or from a position with no history.
    pub fn new(variant: Variant, position: Option<&str>) -> Result<Self, Refusal> {
        (variant.game().start)(variant, position.map(tidy).as_deref())
    }

    pub(crate) fn start<R: Rules>(
        variant: Variant,
        position: Option<&str>,
    ) -> Result<Self, Refusal> {
        let rules = Box::new(R::new(variant.name(), position)?);
        Ok(Self { variant, rules })
    }

    /// The game in its own type.
    pub(crate) fn rules<R: Rules>(&self) -> Option<&R> {
        (&*self.rules as &dyn Any).downcast_ref()
    }

    pub(crate) fn is_won(&self) -> bool {
        self.outcome().is_some_and(|end| end.winner.is_some())
    }

    /// The variant being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The seat that acts next.
    pub fn turn(&self) -> Seat {
        self.rules.turn()
    }

    /// The ending, once the rules have ended the game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome()
    }

    /// Whether the seat has what it would take to win, should the other run out of time.
    pub fn can_win(&self, seat: Seat) -> bool {
        self.rules.can_win(seat)
    }

    /// Whether listing or reading the moves may take milliseconds, as in some composed draughts
    /// positions. Asking is always quick.
    pub fn is_intricate(&self) -> bool {
        self.rules.is_intricate()
    }

    /// All that the seat to move may do, sorted as bytes. Empty once the game has ended.
    pub fn legal(&self) -> Vec<String> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        self.legal_on()
    }

    /// Like [`Game::legal`], but also after a draw was due: what [`Game::play_on`] may be given.
    pub fn legal_on(&self) -> Vec<String> {
        if self.is_won() {
            return Vec::new();
        }
        let mut legal = self.rules.legal();
        legal.sort_unstable();
        legal
    }

    /// The canonical spelling of the legal move that `text` spells.
    pub fn canonical(&self, text: &str) -> Result<String, Refusal> {
        self.rules.canonical(&tidy(text))
    }

    /// The legal move that `text` spells, in the game's other notations by system.
    pub fn notation(&self, text: &str) -> Result<Vec<(&'static str, String)>, Refusal> {
        self.rules.notation(&tidy(text))
    }

    /// Plays a move in any unambiguous spelling. A refusal changes nothing.
    pub fn play(&mut self, text: &str) -> Result<Played, Refusal> {
        if let Some(outcome) = self.outcome() {
            return Err(Refusal::game_over(outcome.reason));
        }
        self.play_on(text)
    }

    /// Like [`Game::play`], but also after a draw was due, as in games played over the board.
    pub fn play_on(&mut self, text: &str) -> Result<Played, Refusal> {
        self.rules.play(&tidy(text))
    }

    /// The position text as `viewer` may know it.
    pub fn position(&self, viewer: Viewer) -> String {
        self.rules.position(viewer)
    }

    /// The position, moves and hints as `viewer` may know them.
    pub fn view(&self, viewer: Viewer) -> View {
        let on_move = viewer == Viewer::Referee || viewer == Viewer::Player(self.turn());
        View {
            position: self.position(viewer),
            legal: if on_move { self.legal() } else { Vec::new() },
            hints: self.rules.hints(viewer),
        }
    }

    /// The number of move sequences of this length, with draws ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        self.rules.perft(depth)
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            variant: self.variant,
            rules: self.rules.boxed_clone(),
        }
    }
}

/// Shows what a spectator sees, so that a log line cannot leak a hidden piece.
impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position(Viewer::Spectator);
        write!(formatter, "{:?}: {position}", self.variant)
    }
}

/// [`Rules`] with the move type erased.
trait TextRules: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn TextRules>;
    fn turn(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn can_win(&self, seat: Seat) -> bool;
    fn is_intricate(&self) -> bool;
    fn legal(&self) -> Vec<String>;
    fn canonical(&self, text: &str) -> Result<String, Refusal>;
    fn notation(&self, text: &str) -> Result<Vec<(&'static str, String)>, Refusal>;
    fn play(&mut self, text: &str) -> Result<Played, Refusal>;
    fn position(&self, viewer: Viewer) -> String;
    fn hints(&self, viewer: Viewer) -> Hints;
    fn perft(&self, depth: u32) -> u64;
}

impl<R: Rules> TextRules for R {
    fn boxed_clone(&self) -> Box<dyn TextRules> {
        Box::new(self.clone())
    }

    fn turn(&self) -> Seat {
        Rules::turn(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        Rules::outcome(self)
    }

    fn can_win(&self, seat: Seat) -> bool {
        Rules::can_win(self, seat)
    }

    fn is_intricate(&self) -> bool {
        Rules::is_intricate(self)
    }

    fn legal(&self) -> Vec<String> {
        let mut texts = Vec::new();
        self.for_each_move(|legal| texts.push(self.write_move(legal)));
        texts
    }

    fn canonical(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.write_move(self.read_move(text)?))
    }

    fn notation(&self, text: &str) -> Result<Vec<(&'static str, String)>, Refusal> {
        Ok(Rules::notation(self, self.read_move(text)?))
    }

    fn play(&mut self, text: &str) -> Result<Played, Refusal> {
        let legal = self.read_move(text)?;
        Ok(Played {
            text: self.write_move(legal),
            seat: Rules::turn(self),
            effects: Rules::play(self, legal),
        })
    }

    fn position(&self, viewer: Viewer) -> String {
        Rules::position(self, viewer)
    }

    fn hints(&self, viewer: Viewer) -> Hints {
        Rules::hints(self, viewer)
    }

    fn perft(&self, depth: u32) -> u64 {
        Rules::perft(self, depth)
    }
}
