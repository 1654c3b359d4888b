//! What is particular to PDN.

use super::{Candidates, Labels, Names, Reading, TURNS, plain_tag};
use crate::draughts::{Board, Color, Draughts, lower_latin};
use crate::record::raw::RawGame;
use crate::record::score;
use crate::record::writer::{Style, Writer};
use crate::typed_text::excerpt;
use crate::{Refusal, Seat, Variant};

pub(super) const GAME: &str = "draughts";

const GAME_TYPES: [(&str, &str); 5] = [
    ("20", "international"),
    ("21", "english"),
    ("23", "pool"),
    ("25", "russian"),
    ("26", "brazilian"),
];
const BLACK_FIRST: [&str; 2] = ["english", "pool"];
const CAPTURE_MARKS: [char; 5] = ['x', 'X', ':', 'х', 'Х'];
/// On the 10x10 board, so many pieces are hardly ever all on the first 32 squares.
const TOO_MANY_FOR_CHANCE: usize = 8;

/// The readings that a game's tags allow, if they name a variant.
pub(super) fn declared(raw: &RawGame) -> Result<Option<Vec<Reading>>, Refusal> {
    let Some(game_type) = raw.tag("gametype") else {
        return Ok(named_variant(raw)?.map(|name| readings(raw, name)));
    };
    let fields: Vec<&str> = game_type.split(',').map(str::trim).take(6).collect();
    let known = GAME_TYPES.iter().find(|(number, _)| *number == fields[0]);
    // The sixth field mirrors the board.
    let Some((_, name)) = known.filter(|_| fields.get(5) != Some(&"1")) else {
        let game_type = excerpt(game_type);
        let known = GAME_TYPES
            .map(|(number, name)| format!("{number} ({name})"))
            .join(", ");
        let message = format!("GameType \"{game_type}\" is not played here, only {known}");
        return Err(Refusal::new("unknown_game_type", message).with("game_type", game_type));
    };
    let mut readings = readings(raw, name);
    if fields.get(1) == Some(&"W") {
        readings.sort_by_key(|reading| reading.board != Labels::Turned);
    }
    Ok(Some(readings))
}

/// The `Variant` tag, in the words of any site.
fn named_variant(raw: &RawGame) -> Result<Option<&'static str>, Refusal> {
    let plain = plain_tag(raw, "variant");
    let kind = plain.replace("draughts", "").replace("checkers", "");
    let name = match kind.as_str() {
        "" if plain == "checkers" => "english",
        "" | "standard" | "fromposition" => return Ok(None),
        "american" | "americanenglish" | "englishamerican" | "british" => "english",
        "americanpool" => "pool",
        "polish" | "10x10" => "international",
        other => other,
    };
    let as_written = || Variant::find(GAME, raw.tag("variant").unwrap_or_default());
    Ok(Some(
        Variant::find(GAME, name).or_else(|_| as_written())?.name(),
    ))
}

/// The readings of a known variant, the likelier first.
pub(super) fn readings(raw: &RawGame, name: &str) -> Vec<Reading> {
    let mut boards = vec![Labels::Ours];
    boards.extend(BLACK_FIRST.contains(&name).then_some(Labels::Turned));
    // PlayStrategy names its players so, and lets White begin every variant.
    if raw.place_of_tag("p1").is_some() {
        boards.reverse();
    }
    let reading = |board| Reading::new(GAME, name, board);
    boards.into_iter().map(reading).collect()
}

/// Any variant can be written with either names of squares, but each has its habit.
pub(super) fn guesses(raw: &RawGame) -> Candidates {
    let sample = raw.main_line().first().map(|first| first.text.as_str());
    let squares = raw
        .tag("fen")
        .map(|fen| fen.replace(['W', 'B', 'K', 'H', 'F'], ""));
    let sample = sample.or(squares.as_deref()).unwrap_or_default();
    let is_lettered = sample.contains(|symbol| ('a'..='h').contains(&lower_latin(symbol)));
    let is_black_first = names_black_first(raw);
    let names = match is_lettered {
        true => ["russian", "brazilian", "pool", "english", "international"],
        false if leans_to_english(raw) => {
            ["english", "international", "pool", "russian", "brazilian"]
        }
        false => ["international", "english", "pool", "russian", "brazilian"],
    };
    let huffs =
        (raw.main_line().iter()).any(|one| one.text.starts_with("huff") || one.text == "demand");
    let mut all = Vec::new();
    for (place, name) in names
        .into_iter()
        .chain(huffs.then_some("classic"))
        .enumerate()
    {
        let usual = |reading: Reading| reading.usual_if(place < 2 && reading.board == Labels::Ours);
        all.extend(readings(raw, name).into_iter().map(usual));
    }
    all.sort_by_key(|reading| !reading.is_usual);
    let is_hinted = is_black_first && !is_lettered && leans_to_english(raw);
    Candidates {
        readings: all,
        hint: Names::of(BLACK_FIRST.into_iter().filter(|_| is_hinted)),
    }
}

/// Programs name first the side that moves first, and only checkers has Red against White.
fn names_black_first(raw: &RawGame) -> bool {
    let [white, black, red] = ["white", "black", "red"].map(|name| raw.place_of_tag(name));
    let is_sorted = raw.tags.len() > 4 && raw.tags.is_sorted();
    red.is_some()
        || white
            .zip(black)
            .is_some_and(|(white, black)| black < white && !is_sorted)
}

/// Which is likelier, should a game be legal on both boards.
fn leans_to_english(raw: &RawGame) -> bool {
    let score = raw.tag("result").or(raw.closing.as_deref());
    if matches!(score.map(str::trim), Some("2-0" | "0-2" | "1-1")) {
        return false;
    }
    let fen = raw.tag("fen").unwrap_or_default();
    let numbers = fen.split(|symbol: char| !symbol.is_ascii_digit());
    let squares: Vec<u32> = numbers.filter_map(|number| number.parse().ok()).collect();
    let fits = squares.iter().all(|&square| square <= 32);
    let is_telling = match raw.place_of_tag("white") {
        Some(_) => squares.len() >= TOO_MANY_FOR_CHANCE,
        None => !squares.is_empty(),
    };
    names_black_first(raw) || fits && is_telling
}

pub(super) fn positions(
    reading: Reading,
    written: &str,
) -> Result<Vec<(String, Option<&'static str>)>, Refusal> {
    let latin = |symbol| match symbol {
        'В' => 'B',
        'К' => 'K',
        'а' | 'с' | 'е' => lower_latin(symbol),
        other => other,
    };
    let written: String = written.chars().map(latin).collect();
    let mut positions = match written.strip_prefix('?') {
        Some(rest) => Vec::from_iter(
            (["W", "B"].iter().zip(TURNS))
                .map(|(side, turn)| (format!("{side}{rest}"), Some(turn))),
        ),
        None => vec![(written, None)],
    };
    if reading.board == Labels::Turned {
        for (position, _) in &mut positions {
            *position = Board::new(reading.variant.name(), Some(position))?
                .turned()
                .to_string();
        }
    }
    Ok(positions)
}

/// What a move's text becomes on the 8x8 board turned round.
pub(super) fn turned_move(text: &str) -> String {
    let text: String = text.chars().map(lower_latin).collect();
    let (mut turned, mut rest, mut after_file) = (String::new(), text.as_str(), false);
    while let Some(symbol) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (part, after) = rest.split_at(digits.max(symbol.len_utf8()));
        let last = if after_file { 8 } else { 32 };
        after_file = ('a'..='h').contains(&symbol);
        match part.parse::<u8>() {
            Ok(number) if (1..=last).contains(&number) => {
                turned += &(last + 1 - number).to_string()
            }
            _ if after_file => turned.push(char::from(b'h' - (symbol as u8 - b'a'))),
            _ => turned += part,
        }
        rest = after;
    }
    turned
}

/// A capture that starts where the one before it ended is that capture going on, since the
/// opponent cannot move the piece that stands there.
pub(super) fn further_jumps<'a>(last: &str, next: &'a str) -> Option<&'a str> {
    const LONGEST: usize = 128;
    let (_, landing) = last.rsplit_once(CAPTURE_MARKS)?;
    let (origin, rest) = next.split_at(next.find(CAPTURE_MARKS)?);
    let is_square = landing.ends_with(|symbol: char| symbol.is_ascii_digit());
    (origin == landing && is_square && last.len() < LONGEST).then_some(rest)
}

pub(super) fn players(raw: &RawGame, reading: Reading) -> [Option<&str>; 2] {
    let [white, black] = match ["white", "black", "red"].map(|name| raw.tag(name)) {
        [None, Some(black), red] => [red, Some(black)],
        [white, black, red] => [white, black.or(red)],
    };
    match BLACK_FIRST.contains(&reading.variant.name()) && reading.board == Labels::Ours {
        true => [black, white],
        false => [white, black],
    }
}

pub(super) fn write(writer: &Writer<'_>) -> Result<String, Refusal> {
    let name = writer.record.variant.name();
    let game_type = GAME_TYPES.iter().find(|(_, known)| *known == name);
    let start = Board::new(name, writer.start.as_deref())?;
    let white = match start.mover() {
        Color::White => start.turn(),
        Color::Black => start.turn().other(),
    };
    let dialect = game_type.map_or(("Variant", name), |(number, _)| ("GameType", number));
    let position = writer.start.as_ref().map(|_| start.pdn_position());
    writer.write(&Style {
        leading_tag: None,
        sides: match white {
            Seat::First => ["White", "Black"],
            Seat::Second => ["Black", "White"],
        },
        result: score::write(writer.record.ending.as_ref(), start.size() == 10),
        dialect: [dialect]
            .into_iter()
            .chain(position.as_deref().map(|fen| ("FEN", fen)))
            .collect(),
        // Problem books and pydraughts count from White's move, whoever begins a whole game.
        leader: if position.is_some() {
            white
        } else {
            Seat::First
        },
        // pydraughts takes a repeated number for another move's.
        repeats_numbers: false,
        spell: Draughts::pdn_move,
        terminator: "*",
    })
}
