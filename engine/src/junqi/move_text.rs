//! Reads and writes moves such as `a6-a7`.
//!
//! A refusal depends only on where pieces stand and on the mover's own ranks.

use std::fmt;

use super::geometry::{CAMPS, Point, reach};
use super::{Board, Move, Rank};
use crate::Refusal;

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.from, self.to)
    }
}

/// Reads the two points of a move, which may not be legal.
pub(crate) fn parse(text: &str) -> Result<Move, Refusal> {
    const SEPARATORS: [char; 9] = [' ', '-', '>', '→', 'x', 'X', ':', '*', ','];
    let unreadable = || Refusal::unreadable_move(text, "a6-a7");
    let (from, rest) = split_name(text).ok_or_else(unreadable)?;
    let Some((to, "")) = split_name(rest.trim_start_matches(SEPARATORS)) else {
        return Err(unreadable());
    };
    let point = |name| Point::named(name).ok_or_else(|| Refusal::no_such_point(name));
    Ok(Move {
        from: point(from)?,
        to: point(to)?,
    })
}

/// Splits a leading letter and its digits from the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix(|file: char| file.is_ascii_alphabetic())?;
    let count = digits.bytes().take_while(u8::is_ascii_digit).count();
    (count > 0).then(|| text.split_at(1 + count))
}

pub(super) fn read(board: &Board, text: &str) -> Result<Move, Refusal> {
    let asked = parse(text)?;
    if board.flag_loser().is_some() {
        return Err(Refusal::game_over("flag_taken"));
    }
    let rank = check_mover(board, asked.from)?;
    check_target(board, asked.to)?;
    check_route(board, asked, rank == Rank::Engineer)?;
    Ok(asked)
}

fn refuse_at(reason: &'static str, message: String, point: Point) -> Refusal {
    Refusal::new(reason, message).with("point", point.to_string())
}

fn check_mover(board: &Board, from: Point) -> Result<Rank, Refusal> {
    match board.piece(from) {
        None => Err(Refusal::no_piece(from)),
        Some((owner, _)) if owner != board.turn() => Err(Refusal::not_your_piece(from)),
        Some(_) if board.kind().holding_points() & from.bit() != 0 => {
            let message = format!("a piece never leaves a headquarters, such as {from}");
            Err(refuse_at("held_in_headquarters", message, from))
        }
        Some((_, rank)) if !rank.moves() => {
            let message = format!("the piece on {from} stays: mines and the flag never move");
            Err(refuse_at("immobile_piece", message, from))
        }
        Some((_, rank)) => Ok(rank),
    }
}

fn check_target(board: &Board, to: Point) -> Result<(), Refusal> {
    if board.pieces(board.turn()) & to.bit() != 0 {
        return Err(Refusal::occupied(to));
    }
    if board.occupied() & CAMPS & to.bit() != 0 {
        let message = format!("the piece on {to} is in a camp, where it cannot be attacked");
        return Err(refuse_at("safe_in_camp", message, to));
    }
    Ok(())
}

fn check_route(board: &Board, Move { from, to }: Move, is_engineer: bool) -> Result<(), Refusal> {
    let arrives = |occupied, turns_corners| reach(from, occupied, turns_corners) & to.bit() != 0;
    let (reason, message) = if arrives(board.occupied(), is_engineer) {
        return Ok(());
    } else if arrives(0, is_engineer) {
        let message = format!("the railway from {from} to {to} is blocked");
        ("railway_blocked", message)
    } else if arrives(0, true) {
        let message = format!("the railway from {from} to {to} turns, and only engineers may turn");
        ("only_engineers_turn", message)
    } else {
        let message = format!("no single road or railway leads from {from} to {to}");
        ("not_connected", message)
    };
    Err(Refusal::new(reason, message)
        .with("from", from.to_string())
        .with("to", to.to_string()))
}
