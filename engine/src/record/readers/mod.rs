//! One module for each format. A file is known by its content, and each reader gives games as
//! they are written.

mod ccbridge;
mod chinese;
mod decode;
mod dhtmlxq;
mod lexer;
mod move_lines;
mod split;
mod tags;
mod uci;
mod wxf;
mod xiangqi_board;
mod xqf;

pub(super) use decode::short_text;
pub(super) use tags::is_tag_name_symbol;

use super::raw::RawGame;
use super::unpack::Stream;
use crate::Refusal;

/// The games of one plain file. A damaged game is given too, with its fault.
pub(super) type Reader = Box<dyn Iterator<Item = RawGame> + Send + Sync>;

/// Given a file's first bytes and the file, gives a reader if the format is its own.
type BinaryFormat = fn(&[u8], &Stream) -> Option<Reader>;

/// Given the text from the start of a line on, and that line's number, reads a passage in its own
/// format if one starts there. People paste these into posts and after each other, so PDN and PGN
/// are read in between.
type TextFormat = fn(&str, usize) -> Option<Passage>;

const BINARY_FORMATS: [BinaryFormat; 2] = [xqf::open, ccbridge::open];
const TEXT_FORMATS: [TextFormat; 4] = [dhtmlxq::read, wxf::read, chinese::read, uci::read];

struct Passage {
    /// In bytes, and never 0.
    length: usize,
    game: Option<RawGame>,
}

pub(super) fn open(stream: Stream) -> Result<Reader, Refusal> {
    let head = stream.peek(16);
    if let Some(reader) = BINARY_FORMATS.iter().find_map(|open| open(&head, &stream)) {
        return Ok(reader);
    } else if head.starts_with(b"QQGame JQL") {
        let message = "the file is a Junqi army, not a game: open it in the army editor";
        return Err(Refusal::new("army_file", message));
    }
    let tokens = lexer::Lexer::of_file(decode::Text::open(stream)?);
    Ok(Box::new(split::Games::new(tokens)))
}

/// A little-endian number of up to four bytes. Bytes past the end count as 0.
pub(super) fn number_at(bytes: &[u8], offset: usize, length: usize) -> usize {
    let digits = bytes.iter().skip(offset).take(length).rev();
    digits.fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// What follows `prefix`, which is ASCII and may have any case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where `mark` first is, which starts with ASCII punctuation and may have any case.
fn find(text: &str, mark: &str) -> Option<usize> {
    let mut places = text.match_indices(mark.chars().next()?).map(|(at, _)| at);
    places.find(|&at| after(&text[at..], mark).is_some())
}

/// Whether a line starts a game in a format with tags.
fn starts_with_tag(line: &str) -> bool {
    let line = line.trim_start();
    tags::tag(line, true).is_some() || after(line, dhtmlxq::MARK).is_some()
}
