//! The time that each seat has left, not counting the running turn.

use boardhall_engine::{Action, Seat};

use super::Pace;

pub struct Clocks {
    pace: Pace,
    left: [u64; 2],
    /// What the last mover had before their increment, for a `demand`.
    left_at_move: u64,
}

impl Clocks {
    pub fn new(pace: Pace) -> Self {
        let start = match pace {
            Pace::Untimed => 0,
            Pace::Increment { initial, .. } => initial,
            Pace::PerMove(time) => time,
        };
        Self {
            pace,
            left: [start; 2],
            left_at_move: start,
        }
    }

    pub fn left(&self, seat: Seat) -> u64 {
        self.left[seat.index()]
    }

    pub fn charge(&mut self, seat: Seat, spent: u64) {
        self.left[seat.index()] = self.left(seat).saturating_sub(spent);
    }

    pub fn after_action(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Interlude => return,
            Action::Recall => self.left[seat.other().index()] = self.left_at_move,
            _ => {
                self.left_at_move = self.left(seat);
                if let Pace::Increment { increment, .. } = self.pace {
                    self.left[seat.index()] += increment;
                }
            }
        }
        self.end_turn(seat);
    }

    /// A clock by the move is full again for the seat's next turn.
    pub fn end_turn(&mut self, seat: Seat) {
        if let Pace::PerMove(time) = self.pace {
            self.left[seat.index()] = time;
        }
    }
}
