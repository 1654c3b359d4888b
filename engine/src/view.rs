//! What one receiver may know of a game.

use crate::{Rules, Seat};

/// Who looks at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// Knows their own pieces and the public facts.
    Player(Seat),
    /// Knows only what both players know.
    Spectator,
    /// Knows everything. Never use it for a running match with hidden pieces.
    Referee,
}

impl Viewer {
    /// Whether this viewer knows a seat's hidden pieces.
    pub(crate) fn knows_pieces_of(self, seat: Seat) -> bool {
        self == Self::Referee || self == Self::Player(seat)
    }
}

/// A game as one [`Viewer`] sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The position, with `X` and `x` for unknown pieces.
    pub position: String,
    /// The viewer's moves, sorted as bytes. Empty unless the viewer is to move or the referee.
    pub legal: Vec<String>,
    /// Facts that spare a client the rules.
    pub hints: Hints,
}

/// Facts worked out from a viewer's own knowledge. Each is empty where it does not apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// Draughts, for the player to move: the points of the pieces that have a capture due.
    pub must_capture: Vec<String>,
    /// Draughts, for the player to move: the legal moves that skip or cut short a capture.
    pub lapses: Vec<String>,
    /// Draughts, for the player to move: up to 200 other routes of the legal captures, each with
    /// its move's canonical spelling.
    pub routes: Vec<(String, String)>,
    /// Morris: the three points of each closed mill.
    pub mills: Vec<[String; 3]>,
    /// Xiangqi: the point of the general in check.
    pub check: Option<String>,
    /// Xiangqi, at a third occurrence: the seats that lose if the position comes again.
    pub must_vary: Vec<Seat>,
    /// Junqi: for the point of each unknown piece, the upper-case ranks it can still have.
    pub possible_ranks: Vec<(String, String)>,
    /// Junqi: the upper-case ranks that the viewer has lost, in the order they fell.
    pub losses: String,
    /// The plies until a limit of moves draws the game, once there are 20 or fewer.
    pub draw_in: Option<u32>,
}

impl Hints {
    const DRAW_WARNING_PLIES: u32 = 20;

    /// No hints but `draw_in`, for a game whose nearest limit is `plies` away.
    pub(crate) fn counting_down(plies: u32, rules: &impl Rules) -> Self {
        let near = plies <= Self::DRAW_WARNING_PLIES && rules.outcome().is_none();
        Self {
            // A draw that is overdue comes with the next move.
            draw_in: near.then_some(plies.max(1)),
            ..Self::default()
        }
    }
}
