//! Nine men's morris, Lasker morris and twelve men's morris.
//!
//! [`Morris`] is a whole game. [`Board`] is one position, made for search.
//!
//! ```
//! use boardhall_engine::morris::Morris;
//! use boardhall_engine::{Rules, Viewer};
//!
//! let mut game = Morris::new("classic", None)?;
//! for text in ["a1", "b2", "d1", "d2", "g1xb2"] {
//!     game.play(game.read_move(text)?);
//! }
//! assert_eq!(game.position(Viewer::Spectator), ".../.../.../....../.../.B./WWW b 6 7");
//! assert_eq!(game.read_move("d2-d3").unwrap_err().reason, "must_place");
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

mod board;
pub(crate) mod geometry;
mod move_text;
mod position_text;

pub use board::{Board, Move};
pub use geometry::Point;

use crate::catalog::unknown_variant;
use crate::catalog::{PositionFormat, VariantInfo, grid};
use crate::{Effects, Game, GameInfo, Hints, Outcome, Refusal, Rules, Seat, Viewer};
use board::Kind;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "morris",
    variants: &["classic", "lasker", "twelve"],
    hidden_pieces: false,
    setup: None,
    file_format: Some(crate::record::Format::Pgn),
    handicaps: &[],
    describe: |_| VariantInfo {
        sides: ["white", "black"],
        points: grid(7, 7, 1)
            .filter(|at| Point::named(&at.name).is_some())
            .collect(),
        position_format: PositionFormat::ColourRows,
        notations: &[],
    },
    start: Game::start::<Morris>,
    bot: crate::bot::alphabeta::choose::<Morris>,
    analyst: Some(crate::bot::alphabeta::examine::<Morris>),
};

/// This many moves in a row without a placement or removal are a draw.
pub(crate) const QUIET_MOVE_LIMIT: usize = 100;

/// A game of morris.
#[derive(Clone, Debug)]
pub struct Morris {
    board: Board,
    /// The hashes of the earlier positions since the last placement or removal, oldest first.
    earlier: Vec<u64>,
    outcome: Option<Outcome>,
}

impl Morris {
    /// The position now.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The [`Board::hash`] of each earlier position that can come again, oldest first.
    /// There are as many as moves since the last placement or removal, and at most 100.
    pub fn earlier_hashes(&self) -> &[u64] {
        &self.earlier
    }

    pub(crate) fn forget_past(&mut self) {
        self.earlier.clear();
        self.outcome = self.board.outcome();
    }

    /// Plays a legal move, and announces nothing.
    pub(crate) fn advance(&mut self, legal: Move) {
        let before = self.board;
        self.board.play(legal);
        if legal.from.is_none() || legal.removes.is_some() {
            self.earlier.clear();
        } else {
            if self.earlier.len() == QUIET_MOVE_LIMIT {
                self.earlier.remove(0);
            }
            self.earlier.push(before.hash());
        }
        self.outcome = self.board.outcome().or_else(|| self.draw_by_history());
    }

    /// How often the present position has stood before.
    pub(crate) fn repetitions(&self) -> usize {
        let now = self.board.hash();
        let same_mover = self.earlier.rchunks_exact(2).map(|turns| turns[0]);
        same_mover.filter(|&hash| hash == now).count()
    }

    fn draw_by_history(&self) -> Option<Outcome> {
        if self.repetitions() >= 2 {
            return Some(Outcome::draw("repetition"));
        }
        (self.earlier.len() == QUIET_MOVE_LIMIT).then_some(Outcome::draw("no_progress"))
    }
}

impl Rules for Morris {
    type Move = Move;

    fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal> {
        let kind = match variant {
            "classic" => Kind::Classic,
            "lasker" => Kind::Lasker,
            "twelve" => Kind::Twelve,
            other => return Err(unknown_variant(other, INFO.variants)),
        };
        let board = match position {
            Some(text) => position_text::read(kind, text)?,
            None => Board::start(kind),
        };
        Ok(Self {
            board,
            earlier: Vec::new(),
            outcome: board.outcome(),
        })
    }

    fn turn(&self) -> Seat {
        self.board.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.board.for_each_move(visit);
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        move_text::read(&self.board, text)
    }

    fn write_move(&self, legal: Move) -> String {
        move_text::write(legal)
    }

    fn play(&mut self, legal: Move) -> Effects {
        let before = self.board;
        self.advance(legal);

        let mut effects = Effects::default();
        effects.captured.extend(legal.removes.map(String::from));
        for seat in Seat::BOTH {
            if self.outcome.is_none() && self.board.couplings(seat) & !before.couplings(seat) != 0 {
                effects.announces.push("coupled_mills");
            }
        }
        effects
    }

    fn position(&self, _viewer: Viewer) -> String {
        position_text::write(&self.board)
    }

    fn hints(&self, _viewer: Viewer) -> Hints {
        let plies = QUIET_MOVE_LIMIT.saturating_sub(self.earlier.len());
        let mut hints = Hints::counting_down(plies as u32, self);
        for seat in Seat::BOTH {
            let milled = self.board.in_mills(seat);
            let closed = geometry::lines(self.board.has_diagonals())
                .filter(|line| line.iter().all(|point| milled & point.bit() != 0));
            hints
                .mills
                .extend(closed.map(|line| line.map(String::from)));
        }
        hints
    }

    fn perft(&self, depth: u32) -> u64 {
        self.board.perft(depth)
    }
}
