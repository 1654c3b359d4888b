//! Reads and writes positions such as `.../.../.../....../.../.../... w 9 9`.

use super::board::{Board, Kind};
use super::geometry::reading_order;
use crate::typed_text::excerpt;
use crate::{Refusal, Seat};

/// From rank 7 down to rank 1.
const RANK_WIDTHS: [usize; 7] = [3, 3, 3, 6, 3, 3, 3];
const EXAMPLE: &str = ".../.../.../....../.../.../... w 9 9";
const COLOURS: [&str; 2] = ["White", "Black"];

pub(super) fn write(board: &Board) -> String {
    let mut text = String::with_capacity(38);
    for (index, point) in reading_order().enumerate() {
        if index % 3 == 0 && index != 0 && index != 12 {
            text.push('/');
        }
        text.push(match board.men.map(|men| men & point.bit() != 0) {
            [true, _] => 'W',
            [_, true] => 'B',
            _ => '.',
        });
    }
    text.push_str([" w", " b"][board.turn.index()]);
    for hand in board.hands {
        text.push_str(if hand < 10 { " " } else { " 1" });
        text.push(char::from(b'0' + hand % 10));
    }
    text
}

pub(super) fn read(kind: Kind, text: &str) -> Result<Board, Refusal> {
    let mut fields = text.split_whitespace();
    let (Some(black_hand), Some(white_hand), Some(turn)) =
        (fields.next_back(), fields.next_back(), fields.next_back())
    else {
        let defect = "give the points, w or b to move, and both counts of men in hand";
        return Err(Refusal::wrong_shape(defect, EXAMPLE));
    };
    let board = Board {
        turn: match turn {
            "w" | "W" => Seat::First,
            "b" | "B" => Seat::Second,
            other => return Err(is_not(other, "w or b to move")),
        },
        men: parse_men(&fields.collect::<String>())?,
        hands: [parse_hand(white_hand)?, parse_hand(black_hand)?],
        kind,
    };
    let most = kind.men_per_side();
    for (seat, colour) in Seat::BOTH.into_iter().zip(COLOURS) {
        let total = board.total(seat);
        if total > most.into() {
            let defect = format!("{colour} has {total} men, but starts with {most}");
            return Err(Refusal::too_many_pieces(colour, most.into(), defect));
        }
    }
    if Seat::BOTH.iter().all(|&seat| board.total(seat) < 3) {
        let defect = "both players have fewer than 3 men";
        return Err(Refusal::bad_position("too_few_men", defect));
    }
    Ok(board)
}

fn parse_men(ranks: &str) -> Result<[u32; 2], Refusal> {
    let count = ranks.split('/').count();
    if count != RANK_WIDTHS.len() {
        let defect = format!("there must be 7 ranks, not {count}");
        return Err(Refusal::row_count(RANK_WIDTHS.len(), count, defect));
    }
    let mut men = [0; 2];
    let mut points = reading_order();
    for ((rank, width), number) in ranks.split('/').zip(RANK_WIDTHS).zip((1..=7).rev()) {
        let found = rank.chars().count();
        if found != width {
            let defect = format!("rank {number} has {width} points, not {found}");
            return Err(Refusal::row_width(number, width, defect));
        }
        for (symbol, point) in rank.chars().zip(&mut points) {
            match symbol {
                'W' | 'w' => men[0] |= point.bit(),
                'B' | 'b' => men[1] |= point.bit(),
                '.' => {}
                other => {
                    let defect = format!("{other:?} on {point} is not W, B or a dot");
                    return Err(Refusal::stray_text(other, defect));
                }
            }
        }
    }
    Ok(men)
}

fn parse_hand(text: &str) -> Result<u8, Refusal> {
    text.parse()
        .map_err(|_| is_not(text, "a count of men in hand"))
}

fn is_not(field: &str, wanted: &str) -> Refusal {
    let field = excerpt(field);
    Refusal::stray_text(&field, format!("\"{field}\" is not {wanted}"))
}
