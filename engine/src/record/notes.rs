//! What annotators add to a game: comments, marks, times and side lines.

use std::collections::BTreeMap;

/// The marks that have a symbol, from `$1` on.
const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
/// Verdicts on a position as they are typed, with their numbers.
const VERDICTS: [(&str, u8); 11] = [
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

/// What is said about one move. Before a line's first move, only the comment counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Plain text, or empty.
    pub comment: String,
    /// Each is `!`, `?`, `!!`, `??`, `!?`, `?!`, or a numbered glyph of PGN such as `$14`.
    pub marks: Vec<String>,
    /// What the mover's clock showed after the move.
    pub clock_ms: Option<u64>,
    /// How long the move took.
    pub spent_ms: Option<u64>,
}

/// A line that could have been played in place of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The index of the variation that it branches from, or `None` for the main line.
    pub parent: Option<usize>,
    /// The index, in that line, of the move that it replaces.
    pub index: usize,
    /// Its moves.
    pub moves: Vec<String>,
    /// What is said of it, by the number of its own moves played.
    pub notes: BTreeMap<usize, Note>,
}

impl Note {
    /// Takes the times out of a move's comment.
    pub(super) fn of_move(mut comment: String, glyphs: &[u8]) -> Self {
        Self {
            clock_ms: take_time(&mut comment, "[%clk")
                .or_else(|| take_time(&mut comment, "[%clock")),
            spent_ms: take_time(&mut comment, "[%emt"),
            comment,
            marks: glyphs.iter().map(|&glyph| mark(glyph)).collect(),
        }
    }

    /// The comment as a file has it, with the times first.
    pub(super) fn comment_with_times(&self) -> String {
        let mut comment = String::new();
        for (command, time) in [("clk", self.clock_ms), ("emt", self.spent_ms)] {
            if let Some(ms) = time {
                append(&mut comment, &format!("[%{command} {}]", write_time(ms)));
            }
        }
        append(&mut comment, &self.comment);
        comment
    }
}

/// Adds to a comment. Control characters are left out, since a terminal would obey them.
pub(super) fn append(comment: &mut String, more: &str) {
    let is_kept = |symbol: &char| !symbol.is_control() || "\n\t".contains(*symbol);
    let more: String = more.chars().filter(is_kept).collect();
    let more = more.trim().replace(['\u{2028}', '\u{2029}'], "\n");
    if !comment.is_empty() && !more.is_empty() {
        comment.push(' ');
    }
    comment.push_str(&more);
}

/// A comment in braces. The formats have no escape, so its own braces become full-width ones.
pub(super) fn braced(comment: &str) -> String {
    format!("{{{}}}", comment.replace('{', "｛").replace('}', "｝"))
}

/// The number of a mark such as `!?`, `$14` or `+-`.
pub(super) fn glyph(mark: &str) -> Option<u8> {
    if let Some(number) = mark.strip_prefix('$') {
        return number.parse().ok().filter(|&number| number > 0);
    }
    let mut known = SYMBOLS.into_iter().zip(1..).chain(VERDICTS);
    known.find_map(|(symbol, number)| (symbol == mark).then_some(number))
}

fn mark(glyph: u8) -> String {
    let symbol = SYMBOLS.get(usize::from(glyph).wrapping_sub(1));
    symbol.map_or_else(|| format!("${glyph}"), |symbol| (*symbol).to_owned())
}

/// Keeps glyphs in order and each once, so that equal marks are written alike.
pub(super) fn add_glyph(glyphs: &mut Vec<u8>, glyph: u8) {
    if let Err(place) = glyphs.binary_search(&glyph) {
        glyphs.insert(place, glyph);
    }
}

/// A move with its marks. Only the first can be a symbol, as two would read as one.
pub(super) fn marked(text: &str, glyphs: &[u8]) -> String {
    let mut word = text.to_owned();
    for (place, &glyph) in glyphs.iter().enumerate() {
        word += &match (place, glyph) {
            (0, 1..=6) => mark(glyph),
            _ => format!(" ${glyph}"),
        };
    }
    word
}

/// Removes a command such as `[%clk 1:02:03]`, if it holds one time and nothing else.
fn take_time(comment: &mut String, opening: &str) -> Option<u64> {
    let (before, rest) = comment.split_once(opening)?;
    let (time, after) = rest.split_once(']')?;
    let ms = read_time(time.trim())?;
    let mut remainder = before.trim_end().to_owned();
    append(&mut remainder, after);
    *comment = remainder;
    Some(ms)
}

fn read_time(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let mut seconds = 0_u64;
    for part in whole.splitn(3, ':') {
        let part: u64 = part.parse().ok().filter(|_| is_number(part))?;
        seconds = seconds.checked_mul(60)?.checked_add(part)?;
    }
    let fraction = is_number(fraction).then(|| format!("{fraction:0<3.3}"))?;
    seconds
        .checked_mul(1000)?
        .checked_add(fraction.parse().ok()?)
}

fn write_time(ms: u64) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    let time = format!("{hours}:{minutes:02}:{seconds:02}.{:03}", ms % 1000);
    time.trim_end_matches('0').trim_end_matches('.').to_owned()
}
