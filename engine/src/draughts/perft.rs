//! Counts move sequences.

use super::generate::{Each, Sink};
use super::square::Direction;
use super::{Board, Move};

struct Counter(u64);

impl Sink for Counter {
    #[inline(always)]
    fn steps(&mut self, origins: u64, _: Direction) {
        self.0 += u64::from(origins.count_ones());
    }

    #[inline(always)]
    fn jumps(&mut self, origins: u64, direction: Direction) {
        self.steps(origins, direction);
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }
}

impl Board {
    /// The number of legal moves.
    #[inline(always)]
    pub fn count_moves(&self) -> u64 {
        let mut counter = Counter(0);
        self.generate(&mut counter);
        counter.0
    }

    /// The number of move sequences of this length.
    ///
    /// ```
    /// let board = boardhall_engine::draughts::Board::new("international", None)?;
    /// assert_eq!(board.perft(6), 167_140);
    /// # Ok::<(), boardhall_engine::Refusal>(())
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves(),
            2 => self.count_two_plies_fastest(),
            _ => self.sum_over_moves(|next| next.perft(depth - 1)),
        }
    }

    #[inline(always)]
    fn sum_over_moves(&self, count: impl Fn(&Self) -> u64) -> u64 {
        let mut total = 0;
        self.generate(&mut Each::new(
            self,
            #[inline(always)]
            |legal| {
                let mut next = *self;
                next.play(legal);
                total += count(&next);
            },
        ));
        total
    }

    #[inline(always)]
    fn count_two_plies(&self) -> u64 {
        self.sum_over_moves(
            #[inline(always)]
            |next| next.count_moves(),
        )
    }

    /// Runs a copy of the same code that is compiled for this processor's bit instructions.
    fn count_two_plies_fastest(&self) -> u64 {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn with_bit_instructions(board: &Board) -> u64 {
                board.count_two_plies()
            }
            if is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
            {
                // SAFETY: the processor has just reported all three features.
                return unsafe { with_bit_instructions(self) };
            }
        }
        self.count_two_plies()
    }
}
