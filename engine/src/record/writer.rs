//! Writes a game as a file.

use super::lexer::is_tag_name_symbol;
use super::score::RECORDED;
use super::{Format, Record, format_of, pdn, pgn};
use crate::{Game, Refusal, Seat, Viewer};

const LINE_WIDTH: usize = 79;

/// The tags that open every game, in their customary order, and how each says "unknown".
const OPENING_TAGS: [(&str, &str); 4] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
];

/// The tags that follow from a record's fields, so that an imported copy would be stale.
const DERIVED_TAGS: [&str; 11] = [
    "White", "Black", "Red", "Result", "Ending", "Game", "GameType", "Variant", "Format", "FEN",
    "SetUp",
];

/// The parts of a game that differ between the formats.
pub(super) struct Draft {
    pub leading_tag: Option<(&'static str, &'static str)>,
    /// The tags of the players' names, by seat.
    pub sides: [&'static str; 2],
    pub result: &'static str,
    /// The tag that says how to read the moves.
    pub dialect: (&'static str, &'static str),
    pub position: Option<String>,
    pub moves: Vec<String>,
    pub terminator: &'static str,
}

/// Writes a game in its own format. Several can be joined with a blank line.
///
/// It is refused if the game has no such format, or if its start or a move is not legal.
pub fn write(record: &Record) -> Result<String, Refusal> {
    let format = format_of(record.variant)?;
    let mut game = Game::new(record.variant, record.start.as_deref())?;
    let start = game.position(Viewer::Referee);
    let normal = Game::new(record.variant, None)?.position(Viewer::Referee);
    let (mut seats, mut moves) = (Vec::new(), Vec::new());
    for text in &record.moves {
        let played = game.play_on(text)?;
        seats.push(played.seat);
        moves.push(played.text);
    }
    let mut draft = match format {
        Format::Pdn => pdn::draft(record, &moves)?,
        Format::Pgn => pgn::draft(record, &moves),
    };
    draft.position.take_if(|_| start == normal);
    Ok(format!(
        "{}\n{}\n",
        tags(record, &draft),
        movetext(&draft, &seats)
    ))
}

fn tags(record: &Record, draft: &Draft) -> String {
    let mut tags: Vec<(&str, &str)> = draft.leading_tag.into_iter().collect();
    let given = || {
        record
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    };
    for (name, unknown) in OPENING_TAGS {
        let found = given().find(|(other, _)| other.eq_ignore_ascii_case(name));
        tags.push((name, found.map_or(unknown, |(_, value)| value)));
    }
    let names = record
        .players
        .iter()
        .map(|name| name.as_deref().unwrap_or("?"));
    tags.extend(draft.sides.into_iter().zip(names));
    tags.extend([("Result", draft.result), draft.dialect]);
    tags.extend(draft.position.as_deref().map(|position| ("FEN", position)));
    let reason = record.ending.as_ref().map(|ending| ending.reason.as_str());
    tags.extend(
        reason
            .filter(|reason| *reason != RECORDED)
            .map(|reason| ("Ending", reason)),
    );
    tags.extend(given().filter(|(name, _)| is_further_tag(name)));
    tags.into_iter()
        .map(|(name, value)| format!("[{name} \"{}\"]\n", escape(value)))
        .collect()
}

fn is_further_tag(name: &str) -> bool {
    let mut written = OPENING_TAGS
        .map(|(name, _)| name)
        .into_iter()
        .chain(DERIVED_TAGS);
    name.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
        && name.chars().all(is_tag_name_symbol)
        && !written.any(|other| other.eq_ignore_ascii_case(name))
}

/// Keeps a value inside its quotes and on its line.
fn escape(value: &str) -> String {
    let breaks_line = |symbol: char| symbol.is_control() || "\u{2028}\u{2029}".contains(symbol);
    value
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace(breaks_line, " ")
}

fn movetext(draft: &Draft, seats: &[Seat]) -> String {
    let (mut number, mut last_seat) = (0, None);
    let words = draft.moves.iter().zip(seats).map(|(text, &seat)| {
        // A huff and the move after it share a number.
        let dots = match (last_seat.replace(seat), seat) {
            (None, Seat::Second) => "...",
            (None | Some(Seat::Second), Seat::First) => ".",
            _ => return text.clone(),
        };
        number += 1;
        format!("{number}{dots} {text}")
    });
    let mut lines: Vec<String> = Vec::new();
    for word in words.chain([draft.terminator.to_owned()]) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines.join("\n")
}
