//! International draughts as engines see it: squares 1 to 50, and a capture by its ends and victims.

use anyhow::{Result, anyhow, bail};
use boardhall_engine::Rules;
use boardhall_engine::draughts::{Board, Choice, Color, Draughts, Move, Square};
use boardhall_sdk::Turn;

#[derive(Clone, Debug, PartialEq)]
pub struct Numbered {
    pub from: u8,
    pub to: u8,
    /// In rising order.
    pub captured: Vec<u8>,
}

impl Numbered {
    pub fn new(from: u8, to: u8, captured: impl IntoIterator<Item = u8>) -> Self {
        let mut captured = Vec::from_iter(captured);
        captured.sort_unstable();
        Self { from, to, captured }
    }

    fn of(legal: Move) -> Self {
        let number = |square: Square| (9 - square.rank()) * 5 + square.file() / 2 + 1;
        Self::new(
            number(legal.from()),
            number(legal.to()),
            legal.captured().map(number),
        )
    }
}

/// A match up to the engine's turn.
pub struct Replay {
    game: Draughts,
    pub moves: Vec<Numbered>,
    /// The board after the last capture or move of a man, and the number of moves until then.
    pub settled: (Board, usize),
}

impl Replay {
    pub fn of(turn: &Turn) -> Result<Self> {
        let state = turn.state();
        let mut game = Draughts::new(&state.variant, state.start.as_deref())?;
        let (mut moves, mut settled) = (Vec::new(), (game.board(), 0));
        for ply in turn.history() {
            let choice @ Choice::Move(legal) = game.read_move(&ply.text)? else {
                bail!("engines know no move like {}", ply.text);
            };
            let is_king = game
                .board()
                .piece(legal.from())
                .is_some_and(|piece| piece.king);
            game.play(choice);
            moves.push(Numbered::of(legal));
            if legal.is_capture() || !is_king {
                settled = (game.board(), moves.len());
            }
        }
        Ok(Self {
            game,
            moves,
            settled,
        })
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    /// The legal move that the engine means, and its text. Victims may be left out while only one fits.
    pub fn find(&self, said: &Numbered) -> Result<(Numbered, String)> {
        let mut fitting = Vec::new();
        self.game.for_each_move(|choice| {
            if let Choice::Move(legal) = choice {
                let known = Numbered::of(legal);
                let shares_ends = (known.from, known.to) == (said.from, said.to);
                if known == *said || shares_ends && said.captured.is_empty() {
                    fitting.push((known, self.game.write_move(choice)));
                }
            }
        });
        match fitting.len() {
            0 | 1 => fitting.pop().ok_or(anyhow!("it is not legal")),
            count => bail!("it fits {count} captures"),
        }
    }
}

/// The side to move and then the squares. Both protocols write White and an empty square alike,
/// but each has its own letter for Black.
pub fn board_text(board: Board, black: char) -> String {
    let letter = |color, is_capital| {
        let letter = if color == Color::White { 'w' } else { black };
        if is_capital {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    };
    let squares = (0..10)
        .rev()
        .flat_map(|rank| (0..10).filter_map(move |file| Square::new(file, rank)));
    let pieces = squares.map(|square| {
        board
            .piece(square)
            .map_or('e', |piece| letter(piece.color, piece.king))
    });
    std::iter::once(letter(board.mover(), true))
        .chain(pieces)
        .collect()
}
