//! The draws, and the part of a game's past that they need.

use super::Board;
use super::square::LONG_DIAGONAL;

/// An endgame that is drawn unless it is won within a number of plies.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    KingAgainstTwo,
    KingOnLongDiagonal,
    KingAgainstThree,
    KingAgainstThreeKings,
    FourOrFivePieces,
    SixOrSevenPieces,
}

impl Limit {
    fn plies(self) -> u16 {
        match self {
            Self::KingAgainstTwo | Self::KingOnLongDiagonal => 10,
            Self::KingAgainstThreeKings => 26,
            Self::KingAgainstThree => 32,
            Self::FourOrFivePieces => 60,
            Self::SixOrSevenPieces => 120,
        }
    }

    fn restarts_when_material_changes(self) -> bool {
        matches!(self, Self::FourOrFivePieces | Self::SixOrSevenPieces)
    }

    fn applies(self, board: &Board) -> bool {
        if board.own & board.kings == 0 || board.enemy & board.kings == 0 {
            return false;
        }
        let (weak, strong) = match board.own.count_ones() <= board.enemy.count_ones() {
            true => (board.own, board.enemy),
            false => (board.enemy, board.own),
        };
        let lone = weak.count_ones() == 1;
        let (attackers, all) = (strong.count_ones(), (weak | strong).count_ones());
        match self {
            Self::KingAgainstTwo => lone && attackers <= 2,
            Self::KingOnLongDiagonal => {
                lone && attackers == 3 && (weak | strong) & LONG_DIAGONAL == weak
            }
            Self::KingAgainstThree => lone && attackers <= 3,
            Self::KingAgainstThreeKings => lone && attackers == 3 && strong & !board.kings == 0,
            Self::FourOrFivePieces => matches!(all, 4 | 5),
            Self::SixOrSevenPieces => matches!(all, 6 | 7),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Past {
    /// The boards since the last capture, huff or move of a man, the present one last.
    /// One more than the `no_progress` limit is kept, since older ones cannot matter.
    boards: Vec<Board>,
    /// The plies spent under each of the variant's limits, where it applies.
    clocks: [Option<u16>; 4],
}

impl Past {
    pub fn new(start: Board) -> Self {
        let mut past = Self {
            boards: Vec::new(),
            clocks: [None; 4],
        };
        past.push(start);
        past
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// Records the board after a move or a huff.
    pub fn push(&mut self, board: Board) {
        let men = |board: &Board| (board.own | board.enemy) & !board.kings;
        let material = |board: &Board| (men(board).count_ones(), board.kings.count_ones());
        let last = self.boards.last().unwrap_or(&board);
        let material_changed = material(last) != material(&board);
        if material_changed || men(last) != men(&board) {
            self.boards.clear();
        } else if self.boards.len() > usize::from(board.rules.no_progress) {
            self.boards.remove(0);
        }
        self.boards.push(board);

        for (limit, clock) in board.rules.limits.iter().zip(&mut self.clocks) {
            let restarts = material_changed && limit.restarts_when_material_changes();
            let running = clock.filter(|_| !restarts);
            let plies = running.map_or(0, |plies| plies.saturating_add(1));
            *clock = limit.applies(&board).then_some(plies);
        }
    }

    /// How many more plies draw the game, if none of them restarts a count.
    pub fn plies_until_draw(&self) -> u32 {
        let Some(board) = self.boards.last() else {
            return u32::MAX;
        };
        let stalling =
            (u32::from(board.rules.no_progress) + 1).saturating_sub(self.boards.len() as u32);
        let clocks = board.rules.limits.iter().zip(self.clocks);
        clocks
            .filter_map(|(limit, clock)| Some(u32::from(limit.plies().saturating_sub(clock?))))
            .fold(stalling, u32::min)
    }

    /// The reason why the game is drawn, if it is.
    pub fn draw(&self) -> Option<&'static str> {
        let board = self.boards.last()?;
        let mut clocks = board.rules.limits.iter().zip(self.clocks);
        if self.boards.iter().filter(|seen| *seen == board).count() >= 3 {
            Some("repetition")
        } else if clocks.any(|(limit, clock)| clock >= Some(limit.plies())) {
            Some("endgame_limit")
        } else if self.boards.len() > usize::from(board.rules.no_progress) {
            Some("no_progress")
        } else {
            None
        }
    }
}
