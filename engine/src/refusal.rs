//! Why a move, position or layout was not accepted.

use std::fmt;

/// A refusal in a player's words, with a stable reason for programs and translations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// A stable identifier, such as `must_capture`.
    pub reason: &'static str,
    /// The cause in English.
    pub message: String,
    /// The values that the message mentions, by name.
    pub params: Vec<(&'static str, Param)>,
}

/// A value mentioned by a [`Refusal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Param {
    /// A point, piece or move.
    Text(String),
    /// Several of them.
    List(Vec<String>),
    /// A count.
    Number(u64),
}

impl Refusal {
    pub(crate) fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self {
            reason,
            message: message.into(),
            params: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Param>) -> Self {
        self.params.push((name, value.into()));
        self
    }

    /// The text is no move in any notation of the game.
    pub(crate) fn unreadable_move(text: &str, example: &str) -> Self {
        let text = crate::typed_text::excerpt(text);
        let message = format!("\"{text}\" is not a move; write one like {example}");
        Self::new("unreadable_move", message)
            .with("text", text)
            .with("example", example)
    }

    /// The text fits several legal moves.
    pub(crate) fn ambiguous_move(mut moves: Vec<String>) -> Self {
        moves.sort_unstable();
        let message = format!("that fits more than one move: {}", moves.join(", "));
        Self::new("ambiguous_move", message).with("moves", moves)
    }

    pub(crate) fn game_over(ending: &'static str) -> Self {
        Self::new("game_over", format!("the game is over ({ending})")).with("ending", ending)
    }

    /// The text names a point that the board lacks.
    pub(crate) fn no_such_point(name: &str) -> Self {
        let point = crate::typed_text::excerpt(name).to_ascii_lowercase();
        Self::new("no_such_point", format!("the board has no point {point}")).with("point", point)
    }

    pub(crate) fn no_piece(point: impl fmt::Display) -> Self {
        Self::new("no_piece", format!("there is no piece on {point}"))
            .with("point", point.to_string())
    }

    pub(crate) fn not_your_piece(point: impl fmt::Display) -> Self {
        Self::new(
            "not_your_piece",
            format!("the piece on {point} is not yours"),
        )
        .with("point", point.to_string())
    }

    /// The destination holds a piece that cannot be displaced.
    pub(crate) fn occupied(point: impl fmt::Display) -> Self {
        Self::new("occupied", format!("{point} is occupied")).with("point", point.to_string())
    }

    /// `cause` is a stable name for the `defect`, which is in English.
    pub(crate) fn bad_position(cause: &'static str, defect: impl fmt::Display) -> Self {
        Self::new("bad_position", format!("bad position: {defect}"))
            .with("defect", defect.to_string())
            .with("cause", cause)
    }

    /// The position lacks the fields that `example` has.
    pub(crate) fn wrong_shape(defect: &str, example: &str) -> Self {
        Self::bad_position("wrong_shape", defect).with("example", example)
    }

    /// A symbol or field of a position cannot be read.
    pub(crate) fn stray_text(text: impl fmt::Display, defect: String) -> Self {
        Self::bad_position("stray_text", defect).with("text", text.to_string())
    }

    pub(crate) fn row_count(expected: usize, found: usize, defect: String) -> Self {
        Self::bad_position("row_count", defect)
            .with("expected", expected as u64)
            .with("found", found as u64)
    }

    pub(crate) fn row_width(row: u8, expected: usize, defect: String) -> Self {
        Self::bad_position("row_width", defect)
            .with("row", u64::from(row))
            .with("expected", expected as u64)
    }

    pub(crate) fn too_many_pieces(side: &str, most: u32, defect: String) -> Self {
        Self::bad_position("too_many_pieces", defect)
            .with_side(side)
            .with("max", u64::from(most))
    }

    pub(crate) fn with_side(self, colour: &str) -> Self {
        self.with("side", colour.to_ascii_lowercase())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl From<String> for Param {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Param {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Vec<String>> for Param {
    fn from(list: Vec<String>) -> Self {
        Self::List(list)
    }
}

impl From<u64> for Param {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}
