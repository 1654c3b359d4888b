//! Draughts: `classic`, `brazilian`, `russian`, `pool`, `english` and `international`.
//!
//! [`Board`] is a position to search on. [`Draughts`] is a whole game, with draws and huffing.
//!
//! ```
//! use boardhall_engine::draughts::{Choice, Draughts};
//! use boardhall_engine::Rules;
//!
//! let mut game = Draughts::new("classic", None)?;
//! for text in ["c3-d4", "f6-e5", "a3-b4"] {
//!     game.play(game.read_move(text)?);
//! }
//! // White could have taken e5, so Black may huff the man on d4.
//! let huff = game.read_move("huff:d4")?;
//! assert!(matches!(huff, Choice::Huff(_)));
//! assert_eq!(game.play(huff).captured, ["d4"]);
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

mod board;
mod effort;
mod endings;
mod explain;
mod generate;
mod huffing;
mod move_text;
mod pdn_text;
mod perft;
mod position_text;
mod route;
mod ruleset;
mod square;

pub use board::{Board, Color, Move, Piece};
pub use huffing::Choice;
pub(crate) use move_text::lower_latin;
pub use square::{Square, Squares};

use crate::catalog::{PositionFormat, VariantInfo, grid};
use crate::{Action, Effects, Game, GameInfo, Hints, Outcome, Refusal, Rules, Seat, Viewer};
use endings::Past;
use huffing::{Pending, Table};

pub(crate) static INFO: GameInfo = GameInfo {
    name: "draughts",
    variants: ruleset::NAMES,
    hidden_pieces: false,
    setup: None,
    file_format: Some(crate::record::Format::Pdn),
    handicaps: &[],
    describe,
    start: Game::start::<Draughts>,
    bot: crate::bot::alphabeta::choose::<Draughts>,
    analyst: Some(crate::bot::alphabeta::examine::<Draughts>),
};

fn describe(variant: crate::Variant) -> VariantInfo {
    let rules = ruleset::Ruleset::find(variant.name()).expect("the catalog lists the rulesets");
    let squares = grid(rules.grid.size, rules.grid.size, 1);
    let mut points: Vec<_> = squares
        .filter(|at| Square::new(at.file, at.rank).is_some())
        .collect();
    if rules.numbered {
        for (number, point) in (1_u8..).zip(&mut points) {
            point.name = number.to_string();
        }
    }
    VariantInfo {
        sides: match rules.moves_first {
            Color::White => ["white", "black"],
            Color::Black => ["black", "white"],
        },
        points,
        position_format: PositionFormat::PieceLists,
        notations: &[],
    }
}

/// A game of draughts in progress.
#[derive(Clone, Debug)]
pub struct Draughts {
    table: Table,
    past: Past,
    /// What a demand would restore.
    past_before_lapse: Option<Past>,
    draw: Option<&'static str>,
}

impl Draughts {
    /// The present position.
    pub fn board(&self) -> Board {
        self.table.board
    }

    /// The positions that can still be repeated, oldest first and the present one last.
    pub fn recent_boards(&self) -> &[Board] {
        self.past.boards()
    }

    /// The pieces that the player to move may huff.
    pub(crate) fn huffable(&self) -> Squares {
        Squares(self.table.huffable())
    }

    /// Whether the mover's lapse was taken back, so that they have to capture.
    pub(crate) fn is_under_demand(&self) -> bool {
        matches!(self.table.pending, Pending::Demand)
    }

    /// How many more plies draw the game, if none of them restarts a count.
    pub(crate) fn plies_until_draw(&self) -> u32 {
        self.past.plies_until_draw()
    }

    pub(crate) fn forget_past(&mut self) {
        self.past = Past::new(self.table.board);
        (self.past_before_lapse, self.draw) = (None, None);
    }
}

impl Rules for Draughts {
    type Move = Choice;

    fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal> {
        let board = Board::new(variant, position)?;
        let pending = Pending::Nothing;
        Ok(Self {
            table: Table { board, pending },
            past: Past::new(board),
            past_before_lapse: None,
            draw: None,
        })
    }

    fn turn(&self) -> Seat {
        self.table.board.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        let (board, mover) = (&self.table.board, self.turn());
        if board.enemy == 0 {
            Some(Outcome::win(mover, "no_pieces"))
        } else if board.own == 0 {
            Some(Outcome::win(mover.other(), "no_pieces"))
        } else if self.table.huffable() == 0 && !board.must_capture() && board.count_moves() == 0 {
            Some(Outcome::win(mover.other(), "no_moves"))
        } else {
            self.draw.map(Outcome::draw)
        }
    }

    fn is_intricate(&self) -> bool {
        self.table.board.has_many_routes()
    }

    fn for_each_move(&self, visit: impl FnMut(Choice)) {
        self.table.for_each_choice(visit);
    }

    fn read_move(&self, text: &str) -> Result<Choice, Refusal> {
        self.table.read(text)
    }

    fn write_move(&self, legal: Choice) -> String {
        self.table.write(legal)
    }

    fn play(&mut self, legal: Choice) -> Effects {
        let answers_lapse = self.table.huffable() != 0;
        let before_lapse = self.past_before_lapse.take();
        self.table.play(legal);
        let (action, captured) = match legal {
            Choice::Move(made) => (Action::Move, made.captured),
            Choice::Lapse(made) => {
                self.past_before_lapse = Some(self.past.clone());
                (Action::Move, made.captured)
            }
            Choice::Huff(square) => (Action::Interlude, square.bit()),
            Choice::Demand => (Action::Recall, 0),
        };
        match (legal, before_lapse) {
            (Choice::Demand, Some(past)) => self.past = past,
            _ => self.past.push(self.table.board),
        }
        // Nobody escapes a huff by lapsing into a draw, but lapses cannot put it off for ever.
        self.draw = match legal {
            Choice::Demand => None,
            Choice::Lapse(_) if !answers_lapse => None,
            _ => self.past.draw(),
        };
        Effects {
            action,
            captured: self.table.board.rules.names(captured),
            ..Effects::default()
        }
    }

    fn position(&self, _: Viewer) -> String {
        self.table.board.to_string()
    }

    fn hints(&self, viewer: Viewer) -> Hints {
        let board = &self.table.board;
        let on_move = viewer == Viewer::Referee || viewer == Viewer::Player(self.turn());
        let for_all = Hints::counting_down(self.past.plies_until_draw(), self);
        if !on_move || !board.must_capture() || self.outcome().is_some() {
            return for_all;
        }
        let (mut origins, mut lapses) = (0, Vec::new());
        board.for_each_move(|capture| origins |= capture.from.bit());
        self.table.for_each_lapse(|lapse| lapses.push(lapse));
        Hints {
            must_capture: board.rules.names(origins),
            lapses: board.write_moves(lapses),
            routes: self.table.other_routes(),
            ..for_all
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        self.table.perft(depth)
    }
}
