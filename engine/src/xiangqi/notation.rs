//! Describes a move from the mover's side, as WXF and Chinese notation do.

use super::board::{Board, Move};
use super::piece::{Kind, Piece};
use super::point::{FILES, Point};
use crate::Seat;

pub(super) const CHINESE_NUMERALS: [char; 9] =
    ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FULL_WIDTH_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

/// The number of a point's file, from 1 at the right hand of `seat`.
pub(super) fn file_number(point: Point, seat: Seat) -> u8 {
    FILES - point.seen_by(seat).file()
}

/// Where a piece stands among its like.
pub(super) struct Standing {
    pub(super) piece: Piece,
    pub(super) file: u8,
    /// How many of its like on its file are nearer the enemy, and how many further.
    pub(super) ahead: usize,
    pub(super) behind: usize,
    /// Its place, from 0, among the pieces on shared files: rightmost file first, front to back.
    pub(super) ordinal: usize,
    /// Whether another file too holds several of its like.
    two_files: bool,
}

impl Standing {
    pub(super) fn of(board: &Board, point: Point) -> Option<Self> {
        let piece = board.piece_at(point)?;
        let own = point.seen_by(piece.seat);
        let like = || (board.pieces(piece.seat, piece.kind)).map(|other| other.seen_by(piece.seat));
        let on_file = |file| like().filter(move |other| other.file() == file);
        let stacked = || like().filter(|other| on_file(other.file()).count() > 1);
        let ahead = on_file(own.file()).filter(|&other| other > own).count();
        Some(Self {
            piece,
            file: file_number(point, piece.seat),
            ahead,
            behind: on_file(own.file()).filter(|&other| other < own).count(),
            ordinal: ahead + stacked().filter(|other| other.file() > own.file()).count(),
            two_files: stacked().any(|other| other.file() != own.file()),
        })
    }

    pub(super) fn shares_file(&self) -> bool {
        self.ahead + self.behind > 0
    }

    /// Advisors and elephants on one file never go the same way, so the file names them.
    fn named_by_file(&self) -> bool {
        !self.shares_file() || matches!(self.piece.kind, Kind::Advisor | Kind::Elephant)
    }

    /// The two symbols that name the piece in WXF.
    fn wxf(&self) -> [char; 2] {
        let letter = char::from(b"KAEHRCP"[self.piece.kind as usize]);
        let file = char::from(b'0' + self.file);
        let name = if self.two_files { file } else { letter };
        match (self.ahead, self.behind) {
            _ if self.named_by_file() => [letter, file],
            (0, 3..) => ['+', '+'],
            (3.., 0) => ['-', '-'],
            (ahead, behind) if ahead < behind => [name, '+'],
            (ahead, behind) if ahead > behind => [name, '-'],
            _ => [name, file],
        }
    }

    fn chinese(&self) -> [char; 2] {
        let Piece { seat, kind } = self.piece;
        let name = [
            ['帅', '仕', '相', '马', '车', '炮', '兵'],
            ['将', '士', '象', '马', '车', '炮', '卒'],
        ][seat.index()][kind as usize];
        match (self.ahead, self.behind) {
            _ if self.named_by_file() => [name, numeral(self.file, seat)],
            (ahead, behind) if self.two_files || ahead + behind > 2 => {
                [CHINESE_NUMERALS[self.ordinal], name]
            }
            (0, _) => ['前', name],
            (_, 0) => ['后', name],
            _ => ['中', name],
        }
    }
}

fn numeral(number: u8, seat: Seat) -> char {
    [CHINESE_NUMERALS, FULL_WIDTH_DIGITS][seat.index()][usize::from(number - 1)]
}

/// The parts of a move that both notations write.
pub(super) struct Description {
    standing: Standing,
    direction: Direction,
    /// The distance of a move along a file, and otherwise the file that it ends on.
    number: u8,
}

impl Description {
    pub(super) fn of(board: &Board, Move { from, to }: Move) -> Option<Self> {
        let standing = Standing::of(board, from)?;
        let seat = standing.piece.seat;
        let (start, end) = (from.seen_by(seat).rank(), to.seen_by(seat).rank());
        let direction = match end.cmp(&start) {
            std::cmp::Ordering::Greater => Direction::Forward,
            std::cmp::Ordering::Less => Direction::Back,
            std::cmp::Ordering::Equal => Direction::Sideways,
        };
        let number = if from.file() == to.file() {
            start.abs_diff(end)
        } else {
            file_number(to, seat)
        };
        Some(Self {
            standing,
            direction,
            number,
        })
    }

    pub(super) fn wxf(&self) -> String {
        let [first, second] = self.standing.wxf();
        let direction = ['+', '-', '='][self.direction as usize];
        format!("{first}{second}{direction}{}", self.number)
    }

    pub(super) fn chinese(&self) -> String {
        let [first, second] = self.standing.chinese();
        let direction = ['进', '退', '平'][self.direction as usize];
        let number = numeral(self.number, self.standing.piece.seat);
        String::from_iter([first, second, direction, number])
    }
}
