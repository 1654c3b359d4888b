//! Junqi, in which each player knows only their own ranks.
//!
//! [`Junqi`] is a whole game, as the referee knows it. [`Board`] is one position, made for search.
//!
//! ```
//! use boardhall_engine::{Game, Seat, Variant, Viewer};
//!
//! let variant = Variant::find("junqi", "classic")?;
//! let setup = variant.game().setup.expect("Junqi has a set-up");
//! let layout = Some("DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL");
//! let start = setup.position([layout, layout], Viewer::Referee)?;
//! let mut game = Game::new(variant, Some(&start))?;
//!
//! assert_eq!(game.play("a6-a7")?.effects.fight, Some("both"));
//! assert_eq!(
//!     game.position(Viewer::Player(Seat::First)),
//!     "xxxxx/xxxxx/x1x1x/xx1xx/x1x1x/1xxxx/1LEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL b"
//! );
//! # Ok::<(), boardhall_engine::Refusal>(())
//! ```

pub(crate) mod army;
mod board;
pub(crate) mod geometry;
pub(crate) mod knowledge;
pub(crate) mod layout;
pub(crate) mod matching;
pub(crate) mod move_text;
pub(crate) mod random_layout;
pub(crate) mod sight;

use std::fmt;

pub use army::{Fight, Rank};
pub use board::{Board, Move};
pub use geometry::Point;

use crate::catalog::unknown_variant;
use crate::catalog::{PositionFormat, VariantInfo, grid};
use crate::{Effects, Game, GameInfo, Hints, Outcome, Refusal, Rules, Seat, Setup, Viewer};
use knowledge::Knowledge;
use sight::Sight;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "junqi",
    variants: &["classic", "chinese"],
    hidden_pieces: true,
    setup: Some(&Setup {
        check: layout::check,
        random: random_layout::draw,
        position: layout::position,
    }),
    file_format: None,
    handicaps: &[],
    describe: |_| VariantInfo {
        sides: ["red", "blue"],
        points: grid(5, 12, 1).collect(),
        position_format: PositionFormat::PieceRows,
        notations: &[],
    },
    start: Game::start::<Junqi>,
    bot: crate::bot::junqi::choose,
    analyst: None,
};

/// This many moves in a row without an attack are a draw.
pub(crate) const QUIET_MOVE_LIMIT: u32 = 70;

/// The viewers from whom something is hidden.
const OUTSIDERS: [Viewer; 3] = [
    Viewer::Player(Seat::First),
    Viewer::Player(Seat::Second),
    Viewer::Spectator,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Classic,
    /// Mines survive, headquarters hold their pieces, and a fallen marshal shows the flag.
    Chinese,
}

impl Kind {
    pub(crate) fn named(variant: &str) -> Result<Self, Refusal> {
        match variant {
            "classic" => Ok(Self::Classic),
            "chinese" => Ok(Self::Chinese),
            other => Err(unknown_variant(other, INFO.variants)),
        }
    }
}

/// A game of Junqi. Its `Debug` output shows only what a spectator sees.
#[derive(Clone)]
pub struct Junqi {
    board: Board,
    quiet_moves: u32,
    /// What each of [`OUTSIDERS`] has worked out.
    knowledge: [Knowledge; 3],
    /// The letters of each seat's fallen pieces.
    losses: [String; 2],
}

impl Junqi {
    /// The position now, with every rank.
    pub fn board(&self) -> Board {
        self.board
    }

    /// What a player sees.
    pub(crate) fn sight_of(&self, seat: Seat) -> Sight {
        self.board.sight(Viewer::Player(seat))
    }

    /// What a player has worked out.
    pub(crate) fn knowledge_of(&self, seat: Seat) -> &Knowledge {
        &self.knowledge[seat.index()]
    }

    /// The moves since the last attack.
    pub(crate) fn quiet_moves(&self) -> u32 {
        self.quiet_moves
    }

    fn flags_shown(&self) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.board.shows_flag(seat))
    }
}

impl Rules for Junqi {
    type Move = Move;

    fn new(variant: &str, position: Option<&str>) -> Result<Self, Refusal> {
        let kind = Kind::named(variant)?;
        let Some(text) = position else {
            let message = "Junqi has no fixed start: give a position made from both layouts";
            return Err(Refusal::new("position_needed", message));
        };
        let whole = Sight::read(text)?;
        let board = Board::new(kind, &whole)?;
        let (opening, flag_fell) = (layout::is_opening(&whole), board.flag_loser().is_some());
        Ok(Self {
            board,
            quiet_moves: 0,
            knowledge: OUTSIDERS
                .map(|viewer| Knowledge::new(kind, &board.sight(viewer), opening, flag_fell)),
            losses: Default::default(),
        })
    }

    fn turn(&self) -> Seat {
        self.board.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        let stalled = self.quiet_moves >= QUIET_MOVE_LIMIT;
        self.board
            .outcome()
            .or(stalled.then_some(Outcome::draw("no_progress")))
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.board.for_each_move(visit);
    }

    fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        move_text::read(&self.board, text)
    }

    fn write_move(&self, legal: Move) -> String {
        legal.to_string()
    }

    fn play(&mut self, legal: Move) -> Effects {
        let (before, shown_before) = (self.board, self.flags_shown());
        let fight = self.board.play(legal);
        self.quiet_moves = match fight {
            Fight::Moved => self.quiet_moves.saturating_add(1),
            _ => 0,
        };
        for (point, fell) in [legal.from, legal.to].into_iter().zip(fight.fallen()) {
            if let (Some((seat, rank)), true) = (before.piece(point), fell) {
                self.losses[seat.index()].push(rank.letter());
            }
        }
        let flag_fell = self.board.flag_loser().is_some();
        for (knowledge, viewer) in self.knowledge.iter_mut().zip(OUTSIDERS) {
            knowledge.observe(legal, fight, &self.board.sight(viewer), flag_fell);
        }

        let mut effects = Effects {
            fight: Some(fight.name()),
            ..Effects::default()
        };
        if matches!(fight, Fight::Won | Fight::Both) {
            effects.captured.push(legal.to.to_string());
        }
        for (was_shown, is_shown) in shown_before.into_iter().zip(self.flags_shown()) {
            if is_shown && !was_shown {
                effects.announces.push("flag_revealed");
            }
        }
        effects
    }

    fn position(&self, viewer: Viewer) -> String {
        self.board.sight(viewer).to_string()
    }

    fn hints(&self, viewer: Viewer) -> Hints {
        let plies = QUIET_MOVE_LIMIT.saturating_sub(self.quiet_moves);
        let mut hints = Hints::counting_down(plies, self);
        if let Viewer::Player(seat) = viewer {
            hints.losses.clone_from(&self.losses[seat.index()]);
        }
        if let Some(index) = OUTSIDERS.iter().position(|&outsider| outsider == viewer) {
            hints.possible_ranks = self.knowledge[index].hints(&self.board.sight(viewer));
        }
        hints
    }

    fn perft(&self, depth: u32) -> u64 {
        self.board.perft(depth)
    }
}

impl fmt::Debug for Junqi {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(formatter)
    }
}
