//! What the formats of xiangqi's own programs share: a board given point by point, moves given as
//! two points, and a tree stored depth first.

use crate::record::raw::{MAIN, RawGame};
use crate::xiangqi::Board;

/// The order in which XQF and DhtmlXQ list the pieces' places.
pub(super) const PIECES: &[u8; 32] = b"RNBAKABNRCCPPPPPrnbakabnrccppppp";

/// A file from Red's left and a rank from Red's side. It may be off the board.
pub(super) type Place = (usize, usize);

/// A move between places that are off the board is no move in any notation.
pub(super) fn move_text(from: Place, to: Place) -> String {
    let name = |(file, rank): Place| match (b"abcdefghi".get(file), rank) {
        (Some(&file), 0..=9) => format!("{}{rank}", char::from(file)),
        _ => format!("z{file}/{rank}"),
    };
    name(from) + &name(to)
}

/// The score that XQF and CCBridge store as a number.
pub(super) fn set_result(game: &mut RawGame, number: usize) {
    let scores = ["", "1-0", "0-1", "1/2-1/2", "1/2-1/2"];
    game.set_field("Result", scores.get(number).unwrap_or(&""));
}

/// Says that the moves are xiangqi's, in coordinates.
pub(super) fn declare(game: &mut RawGame) {
    game.set_tag("Game", "Chinese Chess");
    game.set_tag("Format", "ICCS");
}

/// The letters of FEN, by rank and file.
#[derive(Default)]
pub(super) struct Diagram([[Option<u8>; 9]; 10]);

impl Diagram {
    /// A piece whose place is off the board has been taken.
    pub fn put(&mut self, (file, rank): Place, letter: u8) {
        if let Some(point) = self.0.get_mut(rank).and_then(|row| row.get_mut(file)) {
            *point = Some(letter);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().all(Option::is_none)
    }

    fn placement(&self) -> String {
        let row = |row: &[Option<u8>; 9]| {
            let runs = row.chunk_by(|one, next| one.is_none() && next.is_none());
            let symbols = runs.map(|run| char::from(run[0].unwrap_or(b'0' + run.len() as u8)));
            String::from_iter(symbols)
        };
        Vec::from_iter(self.0.iter().rev().map(row)).join("/")
    }

    /// Makes this the start of a game that has its moves. Programs do not keep the side to move
    /// well, so the first move's piece overrules `black_moves`.
    pub fn set_as_start(&self, game: &mut RawGame, black_moves: bool) {
        let placement = self.placement();
        let fen = |black: bool| format!("{placement} {}", if black { 'b' } else { 'w' });
        let mover = game.main_line().first().and_then(|first| {
            let [file @ b'a'..=b'i', rank @ b'0'..=b'9', ..] = *first.text.as_bytes() else {
                return None;
            };
            self.0[usize::from(rank - b'0')][usize::from(file - b'a')]
        });
        let possible = [black_moves, !black_moves].into_iter();
        let mut possible = possible.filter(|&black| fen(black).parse::<Board>().is_ok());
        let black = mover.map(|letter| letter.is_ascii_lowercase());
        let fen = fen(black.or_else(|| possible.next()).unwrap_or(black_moves));
        if fen != Board::default().to_string() {
            game.set_tag("FEN", &fen);
        }
    }
}

/// Builds lines from moves that each say whether a reply follows, and whether an alternative
/// follows once all after them is done.
pub(super) struct DepthFirst {
    /// The line that the next move goes on, or `None` once the tree is whole.
    line: Option<usize>,
    /// The moves, as line and index, whose alternatives are still to come.
    forks: Vec<(usize, usize)>,
}

impl DepthFirst {
    pub fn new(has_moves: bool) -> Self {
        Self {
            line: has_moves.then_some(MAIN),
            forks: Vec::new(),
        }
    }

    pub fn wants_more(&self, game: &RawGame) -> bool {
        self.line.is_some() && game.fault.is_none()
    }

    pub fn add(&mut self, game: &mut RawGame, node: Node) {
        let Some(line) = self.line else { return };
        let index = game.lines[line].moves.len();
        game.push_move(line, node.text, node.at, None);
        game.comment(line, &node.comment);
        self.forks
            .extend(node.has_alternative.then_some((line, index)));
        if !node.has_reply {
            let fork = self.forks.pop();
            self.line = fork.map(|(line, index)| game.branch(line, index, node.at));
        }
    }
}

pub(super) struct Node {
    pub text: String,
    pub at: usize,
    pub comment: String,
    pub has_reply: bool,
    pub has_alternative: bool,
}
