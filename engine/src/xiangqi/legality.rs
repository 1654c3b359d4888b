//! Judges one requested move, and says what is wrong with it.

use super::board::{Board, Move};
use super::piece::{Kind, Piece};
use super::point::Point;
use super::tables::{has_shape, path};
use crate::Refusal;

impl Board {
    /// The legal move between two points, or the rule that forbids it.
    ///
    /// ```
    /// use boardhall_engine::xiangqi::{Board, Point};
    ///
    /// let (b0, d1) = (Point::new(1, 0).unwrap(), Point::new(3, 1).unwrap());
    /// let refusal = Board::default().legal_move(b0, d1).unwrap_err();
    /// assert_eq!(refusal.message, "the horse's leg is blocked on c0");
    /// ```
    pub fn legal_move(&self, from: Point, to: Point) -> Result<Move, Refusal> {
        let piece = self.piece_at(from).ok_or_else(|| Refusal::no_piece(from))?;
        if piece.seat != self.turn() {
            return Err(Refusal::not_your_piece(from));
        }
        let attempt = Move { from, to };
        check_movement(piece, attempt)?;
        if self.side(piece.seat).has(to) {
            return Err(Refusal::occupied(to));
        }
        self.check_path(piece.kind, attempt)?;
        self.check_general(attempt)?;
        Ok(attempt)
    }

    fn check_path(&self, kind: Kind, Move { from, to }: Move) -> Result<(), Refusal> {
        let mut in_the_way = path(from, to) & self.filled();
        if kind == Kind::Cannon && self.filled().has(to) {
            return match in_the_way.len() {
                1 => Ok(()),
                screens => {
                    let message = "a cannon captures by jumping exactly one piece";
                    Err(Refusal::new("cannon_screen", message).with("screens", u64::from(screens)))
                }
            };
        }
        let nearest = if from < to {
            in_the_way.next()
        } else {
            in_the_way.last()
        };
        let Some(point) = nearest else {
            return Ok(());
        };
        let (reason, cause) = match kind {
            Kind::Horse => ("horse_leg_blocked", "the horse's leg is blocked"),
            Kind::Elephant => ("elephant_eye_blocked", "the elephant's eye is blocked"),
            Kind::Cannon => (
                "cannon_blocked",
                "a cannon jumps only to capture, and its way is blocked",
            ),
            _ => ("chariot_blocked", "the chariot's way is blocked"),
        };
        Err(Refusal::new(reason, format!("{cause} on {point}")).with("point", point.to_string()))
    }

    fn check_general(&self, attempt: Move) -> Result<(), Refusal> {
        let checkers = self.after(attempt).checkers(self.turn());
        let lasting = checkers & self.checkers(self.turn());
        let culprit = lasting.chain(checkers).next();
        let Some((point, kind)) = culprit.and_then(|point| Some((point, self.kind_at(point)?)))
        else {
            return Ok(());
        };
        if kind == Kind::General {
            let message = "the generals may not face each other on an open file";
            return Err(Refusal::new("generals_facing", message));
        }
        let (reason, state) = if lasting.is_empty() {
            ("into_check", "would be")
        } else {
            ("still_in_check", "would still be")
        };
        let piece = kind.name();
        let message = format!("your general {state} in check from the {piece} on {point}");
        Err(Refusal::new(reason, message)
            .with("piece", piece)
            .with("point", point.to_string()))
    }
}

fn check_movement(Piece { seat, kind }: Piece, Move { from, to }: Move) -> Result<(), Refusal> {
    if !has_shape(kind, from, to) {
        return Err(wrong_movement(kind));
    }
    let (start, end) = (from.seen_by(seat).rank(), to.seen_by(seat).rank());
    Err(match kind {
        Kind::General | Kind::Advisor if !to.in_palace(seat) => {
            let message = format!("the {} may not leave the palace", kind.name());
            Refusal::new("leaves_palace", message).with("piece", kind.name())
        }
        Kind::Elephant if to.across_river(seat) => {
            Refusal::new("elephant_river", "an elephant may not cross the river")
        }
        Kind::Soldier if end < start => {
            Refusal::new("soldier_backward", "a soldier never moves back")
        }
        Kind::Soldier if end == start && !from.across_river(seat) => Refusal::new(
            "soldier_sideways",
            "a soldier moves sideways only once it is across the river",
        ),
        _ => return Ok(()),
    })
}

pub(super) fn wrong_movement(kind: Kind) -> Refusal {
    let movement = match kind {
        Kind::General => "one point along a line",
        Kind::Advisor => "one point diagonally",
        Kind::Elephant => "exactly two points diagonally",
        Kind::Horse => "one point along a line, then one diagonally outward",
        Kind::Chariot | Kind::Cannon => "along a rank or a file",
        Kind::Soldier => "one point forward, or sideways once across the river",
    };
    let message = format!("the {} moves {movement}", kind.name());
    Refusal::new("wrong_movement", message).with("piece", kind.name())
}
