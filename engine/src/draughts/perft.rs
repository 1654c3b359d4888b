//! Counts move sequences.

use super::generate::{Each, Sink};
use super::square::Direction;
use super::{Board, Color, Move};

struct Counter(u64);

impl Sink for Counter {
    #[inline(always)]
    fn steps(&mut self, origins: u64, _: Direction) {
        self.0 += u64::from(origins.count_ones());
    }

    #[inline(always)]
    fn jumps(&mut self, origins: [u64; 4]) {
        self.0 += u64::from(origins.into_iter().map(u64::count_ones).sum::<u32>());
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
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has just reported all three features.
            return unsafe { self.perft_with_bit_instructions(depth) };
        }
        self.perft_by(depth, Self::perft)
    }

    /// The same code, compiled for processors that count and scan bits in one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    fn perft_with_bit_instructions(&self, depth: u32) -> u64 {
        self.perft_by(depth, |next, depth| next.perft_with_bit_instructions(depth))
    }

    #[inline(always)]
    fn perft_by(&self, depth: u32, recurse: impl Fn(&Self, u32) -> u64) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves(),
            // The generator is compiled again for the commonest cases, with these as constants.
            2 => match (self.mover, self.kings) {
                (Color::White, 0) => self.count_replies(Color::White, 0),
                (Color::Black, 0) => self.count_replies(Color::Black, 0),
                (mover, kings) => self.count_replies(mover, kings),
            },
            _ => self.sum_over_moves(|next| recurse(next, depth - 1)),
        }
    }

    /// The sequences of two moves. `mover` and `kings` are the board's own.
    #[inline(always)]
    fn count_replies(&self, mover: Color, kings: u64) -> u64 {
        let mut board = *self;
        (board.mover, board.kings) = (mover, kings);
        board.sum_over_moves(
            #[inline(always)]
            |next| {
                // A reply depends only on its own side's kings, and the move has added none.
                let kings = kings & next.own;
                Self { kings, ..*next }.count_moves()
            },
        )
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
}
