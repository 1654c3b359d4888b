//! Tells early whether a position's captures are too many to list quickly.

use super::Board;
use super::square::{Direction, Squares};

/// Played games stay far below this. A composed position can have a hundred thousand.
const MANY_JUMPS: u32 = 128;

impl Board {
    pub(super) fn has_many_routes(&self) -> bool {
        self.count_jumps(MANY_JUMPS) == MANY_JUMPS
    }

    /// The jumps that listing the captures has to try, counted up to `most`.
    pub(crate) fn count_jumps(&self, most: u32) -> u32 {
        let mut left = most;
        Squares(self.capturers()).any(|from| {
            let (at, is_king) = (from.bit(), self.kings & from.bit() != 0);
            self.jumps_run_out(at, is_king, self.empty() | at, self.enemy, &mut left)
        });
        most - left
    }

    /// Counts a man's backward jumps too, which only errs on the safe side.
    fn jumps_run_out(&self, at: u64, is_king: bool, open: u64, prey: u64, left: &mut u32) -> bool {
        let flies = is_king && self.rules.kings_fly;
        Direction::ALL.into_iter().any(|direction| {
            let approach = if flies { direction.slide(at, open) } else { 0 };
            let victim = direction.step(at | approach) & prey;
            let landings = match flies {
                true => direction.slide(victim, open),
                false => direction.step(victim) & open,
            };
            Squares(landings).any(|landing| {
                let is_king = is_king || landing.bit() & self.crowning_in_passing() != 0;
                *left -= 1;
                *left == 0 || self.jumps_run_out(landing.bit(), is_king, open, prey & !victim, left)
            })
        })
    }
}
