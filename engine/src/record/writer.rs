//! Writes a game as a file.

use std::collections::BTreeMap;

use super::raw::{DEEPEST, check_size, too_long};
use super::readers::is_tag_name_symbol;
use super::score::RECORDED;
use super::{Note, Record, dialects, format_of, notes};
use crate::typed_text::tidy;
use crate::{Game, Refusal, Rules, Seat, Viewer};

const LINE_WIDTH: usize = 79;

/// The tags that open every game, in their customary order, and how each says "unknown".
const OPENING_TAGS: [(&str, &str); 4] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
];

/// The tags that follow from a record's fields, so that an imported copy would be stale.
const DERIVED_TAGS: [&str; 13] = [
    "White", "Black", "Red", "P1", "P2", "Result", "Ending", "Game", "GameType", "Variant",
    "Format", "FEN", "SetUp",
];

/// Writes a game in its own format, with its notes. Several can be joined with a blank line.
///
/// It is refused if the game has no such format, if its start or a move is not legal, or if it is
/// too large to be read again.
pub fn write(record: &Record) -> Result<String, Refusal> {
    format_of(record.variant)?;
    dialects::write(record)
}

/// The parts of a game that differ between the formats.
pub(super) struct Style<'a, R: Rules> {
    pub leading_tag: Option<(&'a str, &'a str)>,
    /// The tags of the players' names, by seat.
    pub sides: [&'a str; 2],
    pub result: &'a str,
    /// The tags that say how to read the moves, and from where.
    pub dialect: Vec<(&'a str, &'a str)>,
    /// Whose moves get a new number.
    pub leader: Seat,
    /// Whether the other side's move has its number again after a note.
    pub repeats_numbers: bool,
    pub spell: fn(&R, R::Move) -> String,
    pub terminator: &'a str,
}

pub(super) struct Writer<'a> {
    pub record: &'a Record,
    /// The first position in its canonical text, unless it is the normal start.
    pub start: Option<String>,
    /// The indexes of the variations, by their parent and the move that they replace.
    forks: BTreeMap<(Option<usize>, usize), Vec<usize>>,
}

/// How far the numbering has come.
#[derive(Clone, Copy, Default)]
struct Count {
    number: usize,
    last_seat: Option<Seat>,
    depth: usize,
}

#[derive(Default)]
struct Movetext {
    words: Vec<String>,
    moves: usize,
    /// Of the moves and comments, which is what a reader counts.
    bytes: usize,
}

impl Movetext {
    fn add_comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            let braced = notes::braced(comment);
            self.bytes += braced.len();
            self.words.push(braced);
        }
    }
}

impl<'a> Writer<'a> {
    pub fn new(record: &'a Record) -> Result<Self, Refusal> {
        let [start, normal] = [record.start.as_deref(), None]
            .map(|start| Game::new(record.variant, start).map(|at| at.position(Viewer::Referee)));
        let (start, normal) = (start?, normal?);
        let mut forks = BTreeMap::<_, Vec<usize>>::new();
        for (place, variation) in record.variations.iter().enumerate() {
            let line = match variation.parent {
                None => Some(&record.moves),
                Some(parent) => record.variations[..place].get(parent).map(|one| &one.moves),
            };
            if line.is_none_or(|moves| variation.index >= moves.len()) {
                let message = format!("variation {place} replaces no move of an earlier line");
                return Err(Refusal::new("bad_variation", message));
            }
            let fork = (variation.parent, variation.index);
            forks.entry(fork).or_default().push(place);
        }
        Ok(Self {
            record,
            start: (start != normal).then_some(start),
            forks,
        })
    }

    pub fn write<R: Rules>(&self, style: &Style<'_, R>) -> Result<String, Refusal> {
        let game = R::new(self.record.variant.name(), self.start.as_deref())?;
        let (tags, mut out) = (self.tags(style), Movetext::default());
        self.write_line(style, None, game, Count::default(), &mut out)?;
        check_size(out.moves, out.bytes + tags.len(), tags.lines().count())?;
        out.words.push(style.terminator.to_owned());
        Ok(format!("{tags}\n{}\n", wrapped(out.words)))
    }

    fn write_line<R: Rules>(
        &self,
        style: &Style<'_, R>,
        line: Option<usize>,
        mut game: R,
        mut count: Count,
        out: &mut Movetext,
    ) -> Result<(), Refusal> {
        let variation = line.map(|place| &self.record.variations[place]);
        let main = (&self.record.moves, &self.record.notes);
        let (moves, notes) = variation.map_or(main, |side| (&side.moves, &side.notes));
        count.depth += usize::from(line.is_some());
        if count.depth > DEEPEST {
            return Err(too_long("depth", DEEPEST, "levels of variations"));
        }
        let mut opening = String::new();
        notes::append(&mut opening, notes.get(&0).map_or("", |note| &note.comment));
        out.add_comment(&opening);

        let mut needs_number = true;
        for (index, text) in moves.iter().enumerate() {
            let (legal, seat, before) = (game.read_move(&tidy(text))?, game.turn(), count);
            let note = notes.get(&(index + 1));
            let mut glyphs = Vec::new();
            let marks = note.iter().flat_map(|note| &note.marks);
            (marks.filter_map(|mark| notes::glyph(mark)))
                .for_each(|glyph| notes::add_glyph(&mut glyphs, glyph));
            let spelled = (style.spell)(&game, legal);
            (out.moves, out.bytes) = (out.moves + 1, out.bytes + spelled.len());
            let word = notes::marked(&spelled, &glyphs);

            // A huff and the move after it share a number.
            let leads = seat == style.leader;
            let is_new = count
                .last_seat
                .replace(seat)
                .is_none_or(|last| leads && last != seat);
            count.number += usize::from(is_new);
            out.words.push(match (is_new || needs_number, leads) {
                (true, true) => format!("{}. {word}", count.number),
                (true, false) => format!("{}... {word}", count.number),
                (false, _) => word,
            });
            let plain_length = out.words.len();
            out.add_comment(&note.map(Note::comment_with_times).unwrap_or_default());
            for &side_line in self.forks.get(&(line, index)).into_iter().flatten() {
                let first = out.words.len();
                self.write_line(style, Some(side_line), game.clone(), before, out)?;
                if let Some(word) = out.words.get_mut(first) {
                    word.insert(0, '(');
                    (out.words.last_mut().into_iter()).for_each(|last| last.push(')'));
                }
            }
            needs_number = style.repeats_numbers && out.words.len() > plain_length;
            game.play(legal);
        }
        Ok(())
    }

    fn tags<R: Rules>(&self, style: &Style<'_, R>) -> String {
        let record = self.record;
        let mut tags: Vec<(&str, &str)> = style.leading_tag.into_iter().collect();
        let given = || (record.tags.iter()).map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, unknown) in OPENING_TAGS {
            let found = given().find(|(other, _)| other.eq_ignore_ascii_case(name));
            tags.push((name, found.map_or(unknown, |(_, value)| value)));
        }
        let names = (record.players.iter()).map(|name| name.as_deref().unwrap_or("?"));
        tags.extend(style.sides.into_iter().zip(names));
        tags.push(("Result", style.result));
        tags.extend(&style.dialect);
        let reason = record.ending.as_ref().map(|ending| ending.reason.as_str());
        let reason = reason.filter(|reason| *reason != RECORDED);
        tags.extend(reason.map(|reason| ("Ending", reason)));
        tags.extend(given().filter(|(name, _)| is_further_tag(name)));
        tags.iter().map(|(name, value)| tag(name, value)).collect()
    }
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

/// A tag's line. Its value stays inside its quotes and on that line.
pub(super) fn tag(name: &str, value: &str) -> String {
    let breaks_line = |symbol: char| symbol.is_control() || "\u{2028}\u{2029}".contains(symbol);
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{}\"]\n", value.replace(breaks_line, " "))
}

/// A comment is never broken, since its own line breaks are part of it.
fn wrapped(words: Vec<String>) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in words {
        if width > 0 {
            let fits = width + word.len() < LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        width += word.len();
        text += &word;
    }
    text
}
