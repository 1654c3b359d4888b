//! Says why a move is not legal.

use super::huffing::Table;
use super::move_text::Typed;
use super::square::{Direction, Square};
use super::{Board, Move};
use crate::Refusal;

impl Table {
    /// Refuses a huff or a demand unless the opponent has just lapsed.
    pub fn check_answerable(&self) -> Result<(), Refusal> {
        if !self.board.rules.huffing {
            Err(Refusal::new("no_huffing", "this variant has no huffing"))
        } else if self.huffable() == 0 {
            Err(Refusal::new(
                "no_lapse",
                "there is no missed capture to answer",
            ))
        } else {
            Ok(())
        }
    }

    pub fn cannot_huff(&self, square: Square) -> Refusal {
        let point = self.board.rules.name(square);
        let points = self.board.rules.names(self.huffable());
        let choices = points.join(" or ");
        let message = format!("nothing on {point} can be huffed; you may huff {choices}");
        Refusal::new("cannot_huff", message)
            .with("point", point)
            .with("points", points)
    }

    /// The cause, for a typed move that fits no legal one.
    pub fn explain(&self, typed: &Typed) -> Refusal {
        let (board, rules) = (&self.board, self.board.rules);
        match board.piece(typed.from) {
            None => return Refusal::no_piece(rules.name(typed.from)),
            Some(piece) if piece.color != board.mover => {
                return Refusal::not_your_piece(rules.name(typed.from));
            }
            Some(_) if board.enemy == 0 => return Refusal::game_over("no_pieces"),
            Some(_) => {}
        }
        if board.must_capture() && !self.may_lapse() {
            return board.explain_duty(typed);
        }
        let mut landings = typed.squares[1..].iter();
        if let Some(&taken) = landings.find(|&&at| at != typed.from && board.piece(at).is_some()) {
            return Refusal::occupied(rules.name(taken));
        }
        match typed.squares.len() {
            2 => board.explain_line(typed.from, typed.to),
            _ => Refusal::new("no_such_capture", "no capture follows that route"),
        }
    }
}

impl Board {
    fn explain_duty(&self, typed: &Typed) -> Refusal {
        let mut due: Vec<Move> = Vec::new();
        self.for_each_move(|legal| due.push(legal));
        let (mut begun, mut complete) = (false, false);
        self.for_each_route(typed.from, self.enemy, |route| {
            if typed.fits(route.squares) {
                begun = true;
                complete |= route.complete;
            }
        });
        let most = due.first().map_or(0, |legal| legal.captured().len());
        let (reason, duty) = match (begun, complete) {
            (_, true) => (
                "must_take_most",
                format!("you must take the most pieces, {most}"),
            ),
            (true, _) => (
                "must_continue",
                "a capture must go on while it can".to_owned(),
            ),
            _ => ("must_capture", "a capture is compulsory".to_owned()),
        };
        const MOST_NAMED: usize = 6;
        let moves = self.write_moves(due);
        let named = moves[..moves.len().min(MOST_NAMED)].join(", ");
        let more = if moves.len() > MOST_NAMED {
            ", …"
        } else {
            ""
        };
        let refusal = Refusal::new(reason, format!("{duty}: {named}{more}")).with("moves", moves);
        match complete {
            true => refusal.with("count", most as u64),
            false => refusal,
        }
    }

    /// Why the mover's piece cannot go straight to an empty square.
    fn explain_line(&self, from: Square, to: Square) -> Refusal {
        let ray = |direction: Direction, start: Square| {
            direction.slide(start.bit(), self.rules.grid.squares)
        };
        let mut directions = Direction::ALL.into_iter();
        let Some(direction) = directions.find(|&way| ray(way, from) & to.bit() != 0) else {
            return Refusal::new("not_diagonal", "pieces move along the diagonals");
        };
        let between = ray(direction, from) & !ray(direction, to) & !to.bit();
        let king = self.kings & from.bit() != 0;
        if between == 0 {
            Refusal::new("backward_move", "a man cannot step backwards")
        } else if let Some(point) = self.rules.names(between & self.own).pop() {
            let message = format!("your own piece on {point} is in the way");
            Refusal::new("own_piece_in_way", message).with("point", point)
        } else if king && self.rules.kings_fly {
            Refusal::new("no_such_capture", "no capture follows that route")
        } else if between.count_ones() == 1 && between & self.enemy != 0 {
            Refusal::new("backward_capture", "a man cannot capture backwards")
        } else {
            Refusal::new(
                "too_far",
                "this piece moves one square, or jumps a neighbour",
            )
        }
    }
}
