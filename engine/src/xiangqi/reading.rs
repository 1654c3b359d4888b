//! Finds the move that a text means: coordinates, WXF, Chinese, or XBoard's algebraic form.

use super::board::{Board, Move};
use super::legality::wrong_movement;
use super::notation::{CHINESE_NUMERALS, Direction, Standing, file_number};
use super::piece::{Kind, Piece};
use super::point::Point;
use super::tables::has_shape;
use crate::Refusal;
use crate::typed_text::{excerpt, tidy};

/// More symbols than any notation uses.
const TOO_LONG: usize = 8;

type Verdict = Result<Move, Refusal>;

pub(super) fn read_move(board: &Board, text: &str) -> Verdict {
    let text = tidy(text);
    // Every move ends in a number, so these can only be remarks on it.
    let bare = text.trim_end_matches(['!', '?', '+', '#', ' ']);
    let symbols = bare.chars().filter(|&symbol| symbol != ' ');
    let symbols: Vec<char> = symbols.take(TOO_LONG).collect();

    let verdicts = if let Some((from, to)) = coordinates(&symbols) {
        let verdict = board.legal_move(from, to);
        // `H2e3` is a capitalised h2e3, unless that is illegal and a horse on rank 2 can go to e3.
        let mixed_case = symbols[0].is_uppercase() && symbols.iter().any(char::is_ascii_lowercase);
        match algebraic(board, &symbols).as_deref() {
            Some([Ok(legal)]) if verdict.is_err() && mixed_case => return Ok(*legal),
            _ => return verdict,
        }
    } else {
        relative(board, &symbols)
            .or_else(|| algebraic(board, &symbols))
            .ok_or_else(|| Refusal::unreadable_move(&text, "h2e2"))?
    };
    let legal: Vec<&Move> = verdicts.iter().flatten().collect();
    match legal[..] {
        [only] => Ok(*only),
        [] => Err(most_telling(verdicts, &text)),
        _ => Err(Refusal::ambiguous_move(
            legal.iter().map(ToString::to_string).collect(),
        )),
    }
}

/// Of the pieces that the text may mean, speaks of one whose movement fits.
fn most_telling(verdicts: Vec<Verdict>, text: &str) -> Refusal {
    let refusals = verdicts.into_iter().filter_map(Result::err);
    refusals
        .min_by_key(|refusal| matches!(refusal.reason, "wrong_movement" | "off_board"))
        .unwrap_or_else(|| {
            let text = excerpt(text);
            let message = format!("you have no piece that \"{text}\" can mean");
            Refusal::new("no_such_piece", message).with("text", text)
        })
}

fn coordinates(symbols: &[char]) -> Option<(Point, Point)> {
    match *symbols {
        [a, b, c, d] | [a, b, '-' | 'x' | 'X' | ':', c, d] => {
            Point::read(a, b).zip(Point::read(c, d))
        }
        _ => None,
    }
}

/// Judges `Che2`, `Hxg7` or `c4` for each piece that it may mean.
fn algebraic(board: &Board, symbols: &[char]) -> Option<Vec<Verdict>> {
    let [start @ .., file, rank] = symbols else {
        return None;
    };
    let to = Point::read(*file, *rank).filter(|_| file.is_lowercase())?;
    let start = start
        .strip_suffix(&['x'])
        .or(start.strip_suffix(&['-']))
        .unwrap_or(start);
    let (kind, origin) = match start {
        [letter @ 'A'..='Z', origin @ ..] => (Kind::from_letter(*letter)?, origin),
        origin => (Kind::Soldier, origin),
    };
    let origin = match origin {
        [] | ['a'..='i'] | ['0'..='9'] | ['a'..='i', '0'..='9'] => String::from_iter(origin),
        _ => return None,
    };
    let meant = |from: &Point| from.to_string().contains(&origin);
    let movers = board.pieces(board.turn(), kind).filter(meant);
    Some(movers.map(|from| board.legal_move(from, to)).collect())
}

/// Judges a move in WXF or Chinese for each piece that it may mean.
fn relative(board: &Board, symbols: &[char]) -> Option<Vec<Verdict>> {
    let [name @ .., direction, number] = symbols else {
        return None;
    };
    let direction = match direction {
        '+' | '进' | '進' | '上' => Direction::Forward,
        '-' | '退' | '下' => Direction::Back,
        '=' | '.' | '平' => Direction::Sideways,
        _ => return None,
    };
    let number = read_number(*number)?;
    let name = Name::read(name)?;
    let (mut verdicts, mut strict) = (Vec::new(), None);
    for from in board.pieces(board.turn(), name.kind) {
        let standing = Standing::of(board, from)?;
        if name.fits(&standing) {
            let verdict = destination(standing.piece, from, direction, number)
                .and_then(|to| board.legal_move(from, to));
            if verdict.is_ok() && name.is_middle_soldier(&standing) {
                strict = Some(vec![verdict.clone()]);
            }
            verdicts.push(verdict);
        }
    }
    Some(strict.unwrap_or(verdicts))
}

fn destination(
    piece: Piece,
    from: Point,
    direction: Direction,
    number: u8,
) -> Result<Point, Refusal> {
    let Piece { seat, kind } = piece;
    let own = from.seen_by(seat);
    let files = file_number(from, seat) as i8 - number as i8;
    let (files, ranks) = match (direction, kind) {
        (Direction::Sideways, _) => (files, 0),
        (_, Kind::Horse) => (files, 3 - files.abs().min(2)),
        _ if kind.moves_aslant() => (files, files.abs()),
        _ => (0, number as i8),
    };
    let ranks = if direction == Direction::Back {
        -ranks
    } else {
        ranks
    };
    match own.offset(files, ranks) {
        Some(to) if has_shape(kind, own, to) => Ok(to.seen_by(seat)),
        Some(_) => Err(wrong_movement(kind)),
        None => Err(Refusal::new("off_board", "that move would leave the board")),
    }
}

/// What a text says about the piece that moves.
struct Name {
    kind: Kind,
    file: Option<u8>,
    place: Option<Place>,
    in_wxf: bool,
}

/// A place among pieces that share a file.
#[derive(Clone, Copy)]
enum Place {
    /// 前, 中 and 后.
    Front,
    Middle,
    Rear,
    /// The `+` or `-` of WXF, which skips the outermost of four or five soldiers.
    Sign(char),
    /// 一 to 五.
    Numbered(u8),
    /// Counted on its own file, as Fairy-Stockfish does.
    FromFront(u8),
}

#[derive(Clone, Copy)]
enum Symbol {
    Kind(Kind),
    Number(u8),
    Place(Place),
}

impl Name {
    fn read(name: &[char]) -> Option<Self> {
        use Symbol::{Kind as K, Number as N, Place as P};
        let symbols: Option<Vec<Symbol>> = name.iter().copied().map(read_symbol).collect();
        let soldier = Kind::Soldier;
        let (kind, file, place) = match symbols?[..] {
            [K(kind)] => (kind, None, None),
            [K(kind), N(file)] => (kind, Some(file), None),
            [K(kind), P(place)] | [P(place), K(kind)] => (kind, None, Some(place)),
            [P(place), K(kind), N(file)] => (kind, Some(file), Some(place)),
            [N(nth), K(Kind::Soldier)] => (soldier, None, Some(Place::Numbered(nth))),
            [N(file), P(place)] | [P(place), N(file)] => (soldier, Some(file), Some(place)),
            [N(file), N(again)] if file == again => (soldier, Some(file), Some(Place::Middle)),
            [N(nth @ 1..=5), N(file)] | [N(nth @ 1..=5), K(Kind::Soldier), N(file)] => {
                (soldier, Some(file), Some(Place::FromFront(nth)))
            }
            _ if name == ['+', '+'] => (soldier, None, Some(Place::Front)),
            _ if name == ['-', '-'] => (soldier, None, Some(Place::Rear)),
            _ => return None,
        };
        Some(Self {
            kind,
            file,
            place,
            in_wxf: name.iter().all(char::is_ascii),
        })
    }

    /// A file alone fits each piece on it: records often leave out front or rear when only one
    /// of the two can make the move.
    fn fits(&self, standing: &Standing) -> bool {
        let (ahead, behind) = (standing.ahead, standing.behind);
        let in_place = |place| match place {
            Place::Front => ahead == 0,
            Place::Middle => ahead > 0 && behind > 0,
            Place::Rear => behind == 0,
            Place::Sign(sign) => {
                let outermost = usize::from(ahead + behind > 2);
                outermost == if sign == '+' { ahead } else { behind }
            }
            Place::Numbered(nth) => standing.ordinal + 1 == usize::from(nth),
            Place::FromFront(nth) => ahead + 1 == usize::from(nth),
        };
        self.file.is_none_or(|file| file == standing.file)
            && (self.place).is_none_or(|place| standing.shares_file() && in_place(place))
    }

    /// In WXF, the file alone is the proper name of the middle one of three or five soldiers.
    fn is_middle_soldier(&self, standing: &Standing) -> bool {
        self.in_wxf
            && self.file.is_some()
            && standing.shares_file()
            && standing.ahead == standing.behind
    }
}

fn read_symbol(symbol: char) -> Option<Symbol> {
    Some(match symbol {
        '帅' | '帥' | '将' | '將' => Symbol::Kind(Kind::General),
        '仕' | '士' => Symbol::Kind(Kind::Advisor),
        '相' | '象' => Symbol::Kind(Kind::Elephant),
        '马' | '馬' | '傌' | '㐷' => Symbol::Kind(Kind::Horse),
        '车' | '車' | '俥' | '伡' => Symbol::Kind(Kind::Chariot),
        '炮' | '砲' | '包' => Symbol::Kind(Kind::Cannon),
        '兵' | '卒' => Symbol::Kind(Kind::Soldier),
        '前' => Symbol::Place(Place::Front),
        '中' => Symbol::Place(Place::Middle),
        '后' | '後' => Symbol::Place(Place::Rear),
        '+' | '-' => Symbol::Place(Place::Sign(symbol)),
        _ => match Kind::from_letter(symbol) {
            Some(kind) => Symbol::Kind(kind),
            None => Symbol::Number(read_number(symbol)?),
        },
    })
}

fn read_number(symbol: char) -> Option<u8> {
    let mut numerals = (1..=9).zip(CHINESE_NUMERALS);
    numerals.find_map(|(number, numeral)| {
        (symbol == numeral || symbol == char::from(b'0' + number)).then_some(number)
    })
}
