//! Reads and writes moves such as `d2`, `d2-d3` and `d2-d3xg7`.

use super::board::{Board, Move};
use super::geometry::{Point, mill_points, neighbours, points};
use crate::Refusal;

pub(super) fn write(legal: Move) -> String {
    let mut text = String::with_capacity(8);
    if let Some(from) = legal.from {
        text.push_str(from.name());
        text.push('-');
    }
    text.push_str(legal.to.name());
    if let Some(removed) = legal.removes {
        text.push('x');
        text.push_str(removed.name());
    }
    text
}

pub(super) fn read(board: &Board, text: &str) -> Result<Move, Refusal> {
    let asked = parse(board, text)?;
    if board.short_of_men().is_some() {
        return Err(Refusal::game_over("too_few_pieces"));
    }
    match asked.from {
        Some(from) => check_step(board, from, asked.to)?,
        None if board.in_hand(board.turn) == 0 => {
            let message = "you have no men left to place; move one, like d2-d3";
            return Err(Refusal::new("hand_empty", message));
        }
        None => check_empty(board, asked.to)?,
    }
    check_removal(board, asked)?;
    Ok(asked)
}

/// What stands before a point in a move's text.
#[derive(Clone, Copy)]
enum Mark {
    Nothing,
    Step,
    Removal,
}

fn parse(board: &Board, text: &str) -> Result<Move, Refusal> {
    use Mark::{Nothing, Removal, Step};
    let unreadable = || Refusal::unreadable_move(text, "d2, d2-d3 or d2-d3xg7");
    let mut named = [None; 3];
    let mut slots = named.iter_mut();
    let mut mark = Nothing;
    let mut symbols = text.char_indices();
    while let Some((start, symbol)) = symbols.next() {
        match symbol {
            ' ' | ',' => {}
            '-' | '>' | '→' => mark = Step,
            'x' | 'X' | ':' | '*' => mark = Removal,
            file if file.is_ascii_alphabetic() => {
                let rank = symbols.next().filter(|(_, rank)| rank.is_ascii_digit());
                let (end, _) = rank.ok_or_else(unreadable)?;
                let name = &text[start..=end];
                let point = Point::named(name).ok_or_else(|| Refusal::no_such_point(name))?;
                *slots.next().ok_or_else(unreadable)? = Some((mark, point));
                mark = Nothing;
            }
            _ => return Err(unreadable()),
        }
    }
    let (from, to, removes) = match (named, mark) {
        ([Some((Nothing, to)), None, None], Nothing) => (None, to, None),
        ([Some((Nothing, first)), Some((between, second)), None], Nothing) => {
            let is_enemy = board.men(board.turn.other()) & second.bit() != 0;
            match between {
                Removal => (None, first, Some(second)),
                Nothing if is_enemy && board.empty() & first.bit() != 0 => {
                    (None, first, Some(second))
                }
                Nothing | Step => (Some(first), second, None),
            }
        }
        (
            [
                Some((Nothing, from)),
                Some((Nothing | Step, to)),
                Some((Nothing | Removal, removed)),
            ],
            Nothing,
        ) => (Some(from), to, Some(removed)),
        _ => return Err(unreadable()),
    };
    Ok(Move { from, to, removes })
}

fn check_empty(board: &Board, point: Point) -> Result<(), Refusal> {
    match board.empty() & point.bit() {
        0 => Err(Refusal::occupied(point)),
        _ => Ok(()),
    }
}

fn check_step(board: &Board, from: Point, to: Point) -> Result<(), Refusal> {
    if board.must_place(board.turn) {
        let in_hand = u64::from(board.in_hand(board.turn));
        let message = format!("place all your men before you move one ({in_hand} in hand)");
        return Err(Refusal::new("must_place", message).with("in_hand", in_hand));
    }
    if board.empty() & from.bit() != 0 {
        return Err(Refusal::no_piece(from));
    }
    if board.men(board.turn) & from.bit() == 0 {
        return Err(Refusal::not_your_piece(from));
    }
    check_empty(board, to)?;
    if !board.flies(board.turn) && neighbours(from.bit(), board.has_diagonals()) & to.bit() == 0 {
        let message = format!("{to} is not next to {from}, and only your last three men may fly");
        return Err(Refusal::new("not_adjacent", message)
            .with("from", from.name())
            .with("to", to.name()));
    }
    Ok(())
}

fn check_removal(board: &Board, asked: Move) -> Result<(), Refusal> {
    let others = board.men(board.turn) & !asked.from.map_or(0, Point::bit);
    let closes_mill = mill_points(others, board.has_diagonals()) & asked.to.bit() != 0;
    let removable = board.removable();
    let refuse = |reason, cause: String, point: Point| {
        let mut choices: Vec<String> = points(removable).map(String::from).collect();
        choices.sort_unstable();
        let message = format!("{cause}; remove one of {}", choices.join(", "));
        Err(Refusal::new(reason, message)
            .with("point", point.name())
            .with("points", choices))
    };
    match asked.removes {
        None if closes_mill && removable != 0 => {
            let cause = format!("{} closes a mill", asked.to);
            refuse("must_remove", cause, asked.to)
        }
        None => Ok(()),
        Some(_) if !closes_mill => {
            let message = format!("{} closes no mill, so no man is removed", asked.to);
            Err(Refusal::new("no_mill", message).with("point", asked.to.name()))
        }
        Some(point) if removable & point.bit() != 0 => Ok(()),
        Some(point) if board.men(board.turn.other()) & point.bit() != 0 => {
            let cause = format!("the man on {point} is safe in its mill");
            refuse("protected_by_mill", cause, point)
        }
        Some(point) => {
            let message = format!("there is no enemy man on {point} to remove");
            Err(Refusal::new("no_enemy_man", message).with("point", point.name()))
        }
    }
}
