//! The rules of xiangqi.
//!
//! [`Xiangqi`] referees a game, repetitions included. [`Board`] is the bare position, for search.
//!
//! ```
//! use boardhall_engine::Rules;
//! use boardhall_engine::xiangqi::Xiangqi;
//!
//! let mut game = Xiangqi::new("classic", None)?;
//! let opening = game.read_move("炮二平五")?;
//! assert_eq!(game.write_move(opening), "h2e2");
//! assert_eq!(game.notation(opening)[0], ("wxf", "C2=5".to_owned()));
//! game.play(opening);
//! assert_eq!(game.board().count_moves(), 45);
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

mod board;
mod fen;
mod generator;
mod legality;
mod notation;
mod piece;
pub(crate) mod point;
mod reading;
pub(crate) mod repetition;
pub(crate) mod tables;

pub use board::{Board, Move};
pub use piece::{Kind, Piece};
pub use point::Point;

use crate::catalog::unknown_variant;
use crate::catalog::{PositionFormat, VariantInfo, grid};
use crate::{Effects, Game, GameInfo, Hints, Outcome, Refusal, Rules, Seat, Viewer};
use point::Points;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "xiangqi",
    variants: &["classic"],
    hidden_pieces: false,
    setup: None,
    file_format: Some(crate::record::Format::Pgn),
    handicaps: HANDICAPS,
    describe: |_| VariantInfo {
        sides: ["red", "black"],
        points: grid(point::FILES, point::RANKS, 0).collect(),
        position_format: PositionFormat::PieceRows,
        notations: &["wxf", "chinese"],
    },
    start: Game::start::<Xiangqi>,
    bot: crate::bot::alphabeta::choose::<Xiangqi>,
    analyst: Some(crate::bot::alphabeta::examine::<Xiangqi>),
};

/// Red gives the left piece of a pair, and still moves first.
const HANDICAPS: &[(&str, &str)] = &[
    (
        "horse",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w",
    ),
    (
        "cannon",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/RNBAKABNR w",
    ),
    (
        "two_horses",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKAB1R w",
    ),
    (
        "chariot",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w",
    ),
    (
        "nine_pieces",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/RN2K2NR w",
    ),
];

/// Plies without a capture that draw the game.
pub(crate) const PLIES_WITHOUT_PROGRESS: u32 = 100;
/// Each check by one side beyond these puts that draw off by a move.
const CHECKS_THAT_COUNT: u32 = 10;
/// How far back repetitions are sought. Only hundreds of checks keep a game going for so long.
const REMEMBERED_PLIES: usize = 1024;

/// A game of xiangqi in progress.
#[derive(Clone, Debug)]
pub struct Xiangqi {
    board: Board,
    /// The moves since the last capture or step forward by a soldier, which no position outlives.
    reversible: Vec<Move>,
    plies_since_capture: u32,
    checks_since_capture: [u32; 2],
    move_number: u32,
    repeated: Repeated,
    /// A position that was only set up is no draw by count or material.
    has_moved: bool,
}

/// How often the present position has occurred, with the ruling on the moves in between.
#[derive(Clone, Copy, Debug)]
enum Repeated {
    Seldom,
    ThirdTime(Outcome),
    FourthTime(Outcome),
}

impl Xiangqi {
    /// The present position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves after which a position can still come back, the latest first, each with the
    /// position in which it was played.
    pub(crate) fn past(&self) -> impl Iterator<Item = (Board, Move)> {
        self.reversible
            .iter()
            .rev()
            .scan(self.board, |board, &last| {
                *board = board.before(last);
                Some((*board, last))
            })
    }

    /// For each earlier time that the present position stood, the latest first, the moves since.
    pub(crate) fn cycles(&self) -> impl Iterator<Item = &[Move]> {
        // Boards are taken back only as far as the same points were filled, which is seldom.
        let (mut changed, mut farthest) = (Points::NONE, 0);
        for (plies, last) in (1..).zip(self.reversible.iter().rev()) {
            changed ^= Points::only(last.from) | Points::only(last.to);
            if changed.is_empty() {
                farthest = plies;
            }
        }
        let starts = (self.reversible.len() - farthest..self.reversible.len()).rev();
        (starts.zip(self.past()))
            .filter(|(_, (earlier, _))| *earlier == self.board)
            .map(|(since, _)| &self.reversible[since..])
    }

    /// How many more plies without a capture or a check draw the game.
    pub(crate) fn plies_until_draw(&self) -> u32 {
        let [red, black] = self.checks_since_capture;
        let extension = red.max(black).saturating_sub(CHECKS_THAT_COUNT);
        let limit = PLIES_WITHOUT_PROGRESS.saturating_add(extension.saturating_mul(2));
        limit.saturating_sub(self.plies_since_capture)
    }

    pub(crate) fn forget_past(&mut self) {
        self.reversible.clear();
        (self.plies_since_capture, self.checks_since_capture) = (0, [0; 2]);
        (self.repeated, self.has_moved) = (Repeated::Seldom, false);
    }

    /// The ending that holds now, if the side to move has a move.
    pub(crate) fn outcome_with_moves_left(&self) -> Option<Outcome> {
        if let Repeated::FourthTime(ruling) = self.repeated {
            Some(ruling)
        } else if !self.has_moved {
            None
        } else if self.board.attacking_pieces().is_empty() {
            Some(Outcome::draw("insufficient_material"))
        } else if self.plies_until_draw() == 0 {
            Some(Outcome::draw("no_progress"))
        } else {
            None
        }
    }

    fn find_repetition(&self) -> Repeated {
        let mut rulings =
            (self.cycles().skip(1)).map(|cycle| repetition::ruling(&self.board, cycle));
        match (rulings.next(), rulings.next()) {
            (None, _) => Repeated::Seldom,
            (Some(ruling), None) => Repeated::ThirdTime(ruling),
            (_, Some(ruling)) => Repeated::FourthTime(ruling),
        }
    }
}

impl Rules for Xiangqi {
    type Move = Move;

    fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal> {
        if !INFO.variants.contains(&variant) {
            return Err(unknown_variant(variant, INFO.variants));
        }
        let fen = fen::read(position.unwrap_or(fen::START))?;
        Ok(Self {
            board: fen.board,
            reversible: Vec::new(),
            plies_since_capture: fen.plies_since_capture,
            checks_since_capture: [0; 2],
            move_number: fen.move_number,
            repeated: Repeated::Seldom,
            has_moved: false,
        })
    }

    fn turn(&self) -> Seat {
        self.board.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.board.count_moves() != 0 {
            return self.outcome_with_moves_left();
        }
        let checked = self.board.in_check();
        let reason = if checked { "checkmate" } else { "stalemate" };
        Some(Outcome::win(self.turn().other(), reason))
    }

    fn can_win(&self, seat: Seat) -> bool {
        !(self.board.attacking_pieces() & self.board.side(seat)).is_empty()
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.board.for_each_move(visit);
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        reading::read_move(&self.board, text)
    }

    fn write_move(&self, legal: Move) -> String {
        legal.to_string()
    }

    fn notation(&self, legal: Move) -> Vec<(&'static str, String)> {
        notation::Description::of(&self.board, legal).map_or_else(Vec::new, |described| {
            vec![("wxf", described.wxf()), ("chinese", described.chinese())]
        })
    }

    fn play(&mut self, legal: Move) -> Effects {
        let mut effects = Effects::default();
        let mover = self.turn();
        let captures = self.board.filled().has(legal.to);
        let advances =
            self.board.all(Kind::Soldier).has(legal.from) && legal.from.rank() != legal.to.rank();
        self.board = self.board.after(legal);
        self.has_moved = true;
        let checks = self.board.in_check();

        if mover == Seat::Second {
            self.move_number = self.move_number.saturating_add(1);
        }
        if captures {
            effects.captured.push(legal.to.to_string());
            self.plies_since_capture = 0;
            self.checks_since_capture = [0; 2];
        } else {
            self.plies_since_capture = self.plies_since_capture.saturating_add(1);
            let count = &mut self.checks_since_capture[mover.index()];
            *count = count.saturating_add(checks.into());
        }
        if captures || advances {
            self.reversible.clear();
        } else {
            if self.reversible.len() == REMEMBERED_PLIES {
                self.reversible.remove(0);
            }
            self.reversible.push(legal);
        }
        self.repeated = self.find_repetition();

        if checks {
            effects.announces.push("check");
        }
        if matches!(self.repeated, Repeated::ThirdTime(_)) && self.outcome().is_none() {
            effects.announces.push("repetition_warning");
        }
        effects
    }

    fn position(&self, _viewer: Viewer) -> String {
        let (plies, number) = (self.plies_since_capture, self.move_number);
        format!("{} - - {plies} {number}", self.board)
    }

    fn hints(&self, _viewer: Viewer) -> Hints {
        let mut hints = Hints::counting_down(self.plies_until_draw(), self);
        if self.board.in_check() {
            hints.check = Some(self.board.general(self.turn()).to_string());
        }
        if let Repeated::ThirdTime(ruling) = self.repeated
            && self.outcome().is_none()
        {
            hints.must_vary.extend(ruling.winner.map(Seat::other));
        }
        hints
    }

    fn perft(&self, depth: u32) -> u64 {
        self.board.perft(depth)
    }
}
