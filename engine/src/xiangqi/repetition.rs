//! Who is at fault when a position keeps coming back.

use super::board::{Board, Move};
use super::piece::{Kind, Piece};
use super::point::{Point, Points};
use super::tables::path;
use crate::{Outcome, Seat};

/// What one side did with all its moves of a cycle, from the mildest to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Allowed,
    Chase,
    Check,
}

/// Rules on `cycle`, a series of moves that leads from `start` back to it.
pub(crate) fn ruling(start: &Board, cycle: &[Move]) -> Outcome {
    let [red, black] = Seat::BOTH.map(|seat| conduct(start, cycle, seat));
    let winner = if red < black {
        Seat::First
    } else {
        Seat::Second
    };
    match red.max(black) {
        _ if red == black => Outcome::draw("repetition"),
        Conduct::Check => Outcome::win(winner, "perpetual_check"),
        _ => Outcome::win(winner, "perpetual_chase"),
    }
}

fn conduct(start: &Board, cycle: &[Move], seat: Seat) -> Conduct {
    let mut board = *start;
    let mut always_checks = true;
    // The enemies that every move so far has chased, where they stand now.
    let mut victims = board.side(seat.other());
    for (index, &played) in cycle.iter().enumerate() {
        let next = board.after(played);
        if board.turn() != seat {
            victims = victims.moved(played.from, played.to);
        } else if next.in_check() {
            victims = Points::NONE;
        } else {
            always_checks = false;
            let reply = cycle[(index + 1) % cycle.len()];
            victims = chased(&board, played, reply, victims);
        }
        board = next;
    }
    if always_checks {
        Conduct::Check
    } else if victims.is_empty() {
        Conduct::Allowed
    } else {
        Conduct::Chase
    }
}

/// Those of `candidates` on which `played` makes a new threat that `reply` lifts.
fn chased(before: &Board, played: Move, reply: Move, candidates: Points) -> Points {
    let after = before.after(played);
    let answered = after.after(reply);
    let mut victims = Points::NONE;
    for attacker in after.side(before.turn()) {
        let origin = if attacker == played.to {
            played.from
        } else {
            attacker
        };
        for victim in reach(&after, attacker) & candidates {
            let refuge = if victim == reply.from {
                reply.to
            } else {
                victim
            };
            if threatens(&after, attacker, victim, Points::NONE)
                && !threatens(
                    before,
                    origin,
                    victim,
                    runners_behind(before, origin, victim),
                )
                && !threatens(&answered, attacker, refuge, Points::NONE)
            {
                victims |= Points::only(victim);
            }
        }
    }
    victims
}

/// The chariots and cannons that have `attacker` between themselves and `victim`.
fn runners_behind(board: &Board, attacker: Point, victim: Point) -> Points {
    (board.all(Kind::Chariot) | board.all(Kind::Cannon))
        .filter(|runner| runner.file() == victim.file() || runner.rank() == victim.rank())
        .filter(|&runner| path(runner, victim).has(attacker))
        .collect()
}

/// Whether the capture would gain something, if the pieces on `disregarded` protected nothing.
fn threatens(board: &Board, attacker: Point, victim: Point, disregarded: Points) -> bool {
    use Kind::{Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
    let (Some(Piece { seat, kind }), Some(prey)) =
        (board.piece_at(attacker), board.kind_at(victim))
    else {
        return false;
    };
    match (kind, prey) {
        (General | Soldier, _) | (_, General) => false,
        (_, Soldier) if !victim.across_river(seat.other()) => false,
        _ if !can_take(board, seat, attacker, victim) => false,
        _ if kind == prey && can_take(board, seat.other(), victim, attacker) => false,
        (Horse | Cannon, Chariot) | (Advisor | Elephant, Chariot | Horse | Cannon) => true,
        _ => {
            let taken = carried(board, seat, attacker, victim);
            let defender = seat.other();
            !(taken.side(defender) & !disregarded).any(|protector| {
                reach(&taken, protector).has(victim)
                    && carried(&taken, defender, protector, victim)
                        .checkers(defender)
                        .is_empty()
            })
        }
    }
}

/// Whether the capture fits the piece and opens its general to no new attack, whoever is to move.
fn can_take(board: &Board, seat: Seat, from: Point, to: Point) -> bool {
    reach(board, from).has(to)
        && (carried(board, seat, from, to).checkers(seat) & !board.checkers(seat)).is_empty()
}

fn reach(board: &Board, from: Point) -> Points {
    board.piece_at(from).map_or(Points::NONE, |piece| {
        board.reach(piece.seat, piece.kind, from)
    })
}

fn carried(board: &Board, seat: Seat, from: Point, to: Point) -> Board {
    let mut next = *board;
    next.carry(seat, Move { from, to });
    next
}
