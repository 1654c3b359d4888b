//! The spellings of PDN files, where they differ from ours.

use super::ruleset::Ruleset;
use super::square::{Square, Squares};
use super::{Board, Choice, Color, Draughts, Move};
use crate::Rules;

impl Board {
    /// PDN numbers the squares of every variant in which Black moves first.
    fn pdn_names(&self) -> &'static Ruleset {
        match self.rules.moves_first {
            Color::White => self.rules,
            Color::Black => self.rules.with_numbers(),
        }
    }

    pub(crate) fn pdn_position(&self) -> String {
        let rules = self.pdn_names();
        Self { rules, ..*self }.to_string()
    }

    /// The same position with the board turned round and the colours exchanged.
    pub(crate) fn turned(&self) -> Self {
        let turn = |set| Squares(set).fold(0, |all, at| all | self.opposite(at).bit());
        Self {
            own: turn(self.own),
            enemy: turn(self.enemy),
            kings: turn(self.kings),
            mover: self.mover.other(),
            rules: self.rules,
        }
    }

    fn opposite(&self, square: Square) -> Square {
        let last = self.size() - 1;
        Square::new(last - square.file(), last - square.rank()).unwrap_or(square)
    }

    /// The ends of a capture, or its route if another move has the same ends.
    fn pdn_route(&self, capture: Move) -> Vec<Square> {
        let mut alike = 0;
        self.for_each_move(|other| {
            alike += usize::from((other.from, other.to) == (capture.from, capture.to));
        });
        if alike == 1 {
            return vec![capture.from, capture.to];
        }
        // Where a route runs straight on, PDN wants the square right behind the victim. The
        // route with the least distance from its victims to its landings is such a one.
        let mut best: Option<(u32, Vec<Square>)> = None;
        self.for_each_route(capture.from, capture.captured, |route| {
            if route.complete && route.made == capture {
                let legs = route.squares.windows(2);
                let overshoot = legs
                    .map(|leg| overshoot(leg[0], leg[1], capture.captured))
                    .sum();
                if best.as_ref().is_none_or(|best| overshoot < best.0) {
                    best = Some((overshoot, route.squares.to_vec()));
                }
            }
        });
        best.map(|best| best.1).unwrap_or_default()
    }
}

/// How far behind its victim a jump lands.
fn overshoot(from: Square, to: Square, victims: u64) -> u32 {
    let distance =
        |a: Square, b: Square| a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()));
    let on_the_way = |at: &Square| distance(from, *at) + distance(*at, to) == distance(from, to);
    let victim = Squares(victims).find(on_the_way);
    victim.map_or(0, |victim| distance(victim, to).into())
}

impl Draughts {
    /// A legal choice as a PDN file has it. With huffing, which PDN lacks, it is our own spelling.
    pub(crate) fn pdn_move(&self, choice: Choice) -> String {
        let board = self.board();
        match choice {
            Choice::Move(made) if !board.rules.huffing => match made.is_capture() {
                true => board.pdn_names().join(&board.pdn_route(made), "x"),
                false => board.pdn_names().join(&[made.from, made.to], "-"),
            },
            _ => self.write_move(choice),
        }
    }
}
