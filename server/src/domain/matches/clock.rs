//! The players' time, and how long the present wait has lasted. All times are hall time.

use std::ops::Range;

use boardhall_engine::{Action, Seat};

use super::{Options, Pace};
use crate::base::limits::{LAG_ALLOWANCE_MS, LAG_REFILL_MS, LAG_RESERVE_MS};

/// The time that each seat has left, not counting the running turn.
pub struct Clocks {
    paces: [Pace; 2],
    /// The most that one move may take, which without a limit is all the time there is.
    move_limit: u64,
    left: [u64; 2],
    /// Of the limit for the seat's present or next move.
    left_for_move: [u64; 2],
    /// What the last mover had before their increment, for a `demand`.
    left_at_move: u64,
    lag_reserve: [u64; 2],
}

impl Clocks {
    pub fn new(options: &Options) -> Self {
        let paces = Seat::BOTH.map(|seat| options.pace_of(seat));
        let move_limit = options.terms.move_limit.unwrap_or(u64::MAX);
        Self {
            paces,
            move_limit,
            left: paces.map(Pace::starting_time),
            left_for_move: [move_limit; 2],
            left_at_move: 0,
            lag_reserve: [LAG_RESERVE_MS; 2],
        }
    }

    pub fn left(&self, seat: Seat) -> u64 {
        self.left[seat.index()]
    }

    /// How long the seat may take before its flag falls.
    pub fn allowance(&self, seat: Seat) -> u64 {
        self.left(seat).min(self.left_for_move[seat.index()])
    }

    pub fn first_allowance(&self, seat: Seat) -> u64 {
        self.paces[seat.index()]
            .starting_time()
            .min(self.move_limit)
    }

    /// A gift to the last mover outlasts a `demand`.
    pub fn give(&mut self, seat: Seat, time: u64, moved_last: bool) {
        self.left[seat.index()] += time;
        let for_move = &mut self.left_for_move[seat.index()];
        *for_move = for_move.saturating_add(time);
        if moved_last {
            self.left_at_move += time;
        }
    }

    /// A move that is made before the clocks run can be demanded back too.
    pub fn note_free_move(&mut self, seat: Seat) {
        self.left_at_move = self.left(seat);
    }

    /// What a move costs that took this long over a link with this round trip.
    pub fn cost(&self, seat: Seat, elapsed: u64, lag: u64) -> u64 {
        let reserve = self.lag_reserve[seat.index()];
        elapsed.saturating_sub(lag.min(LAG_ALLOWANCE_MS).min(reserve))
    }

    pub fn charge(&mut self, seat: Seat, spent: u64) {
        self.left[seat.index()] = self.left(seat).saturating_sub(spent);
        let for_move = &mut self.left_for_move[seat.index()];
        *for_move = for_move.saturating_sub(spent);
    }

    /// Whatever of the elapsed time was not spent was excused as lag.
    pub fn charge_move(&mut self, seat: Seat, action: Action, elapsed: u64, spent: u64) {
        let reserve = &mut self.lag_reserve[seat.index()];
        let excused = elapsed.saturating_sub(spent);
        *reserve = (reserve.saturating_sub(excused) + LAG_REFILL_MS).min(LAG_RESERVE_MS);
        self.charge(seat, spent);
        match action {
            Action::Interlude => return,
            Action::Recall => self.left[seat.other().index()] = self.left_at_move,
            _ => {
                self.left_at_move = self.left(seat);
                if let Pace::Increment { increment, .. } = self.paces[seat.index()] {
                    self.left[seat.index()] += increment;
                }
            }
        }
        self.end_turn(seat);
    }

    /// A clock or a limit by the move is full again for the seat's next turn.
    pub fn end_turn(&mut self, seat: Seat) {
        self.left_for_move[seat.index()] = self.move_limit;
        if let Pace::PerMove(time) = self.paces[seat.index()] {
            self.left[seat.index()] = time;
        }
    }
}

/// Times the present wait: for a player, for layouts or for a move.
#[derive(Default)]
pub struct Stopwatch {
    /// When it began, moved on by all the time that was excused since.
    pub since: u64,
    /// While it stands still for a player who was cut off.
    pub hold: Option<Range<u64>>,
}

impl Stopwatch {
    pub fn starting_at(since: u64) -> Self {
        Self { since, hold: None }
    }

    fn held_by(&self, now: u64) -> u64 {
        let hold = self.hold.clone().unwrap_or_default();
        now.min(hold.end).saturating_sub(hold.start.max(self.since))
    }

    pub fn elapsed(&self, now: u64) -> u64 {
        now.saturating_sub(self.since + self.held_by(now))
    }

    /// When it will show `length`, if any hold lasts to its end.
    pub fn reaches(&self, length: u64) -> u64 {
        self.since + self.held_by(u64::MAX) + length
    }

    pub fn resume(&mut self, now: u64) {
        *self = Self::starting_at(self.since + self.held_by(now));
    }

    pub fn excuse(&mut self, gap: Range<u64>) {
        self.resume(gap.start);
        self.since += gap.end.saturating_sub(gap.start.max(self.since));
    }
}
