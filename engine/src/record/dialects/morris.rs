//! What is particular to the PGN of Sanmill, and to that of PlayOK, which Sanmill reads too.

use std::sync::LazyLock;

use super::{Labels, Reading, plain_tag};
use crate::catalog::unknown_variant;
use crate::morris::{Morris, Point};
use crate::record::raw::RawGame;
use crate::record::score;
use crate::record::writer::{Style, Writer};
use crate::typed_text::excerpt;
use crate::{Refusal, Rules, Seat, Variant};

pub(super) const GAME: &str = "morris";

/// Our names, each with Sanmill's.
const VARIANTS: [(&str, &str); 3] = [
    ("classic", "Nine Men's Morris"),
    ("lasker", "Lasker Morris"),
    ("twelve", "Twelve Men's Morris"),
];

/// The order of the points in Sanmill's positions: each ring clockwise, from the inner one out.
const RINGS: [[&str; 8]; 3] = [
    ["d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5"],
    ["d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6"],
    ["d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7"],
];
/// Each point's rank and name, in reading order.
static POINTS: LazyLock<Vec<(u8, String)>> = LazyLock::new(|| {
    let points = Variant::find(GAME, "classic").map(|variant| variant.info().points);
    let points = points.into_iter().flatten();
    points.map(|point| (point.rank, point.name)).collect()
});
const EXAMPLE: &str = "********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1";

pub(super) fn is_declared(raw: &RawGame) -> bool {
    let [variant, game, site, event] =
        ["variant", "game", "site", "event"].map(|name| plain_tag(raw, name));
    let slashes = raw.tag("fen").map(|fen| fen.matches('/').count());
    // A name alone could be that of a club, so the moves must look the part too.
    let is_named = site == "sanmill" || event == "sanmillgame" || variant == "classic";
    [&variant, &game].iter().any(|name| name.contains("morris"))
        || ["lasker", "twelve", "standard9mm"].contains(&variant.as_str())
        || matches!(slashes, Some(2 | 6))
        || numbers_points(raw)
        || is_named && starts_with_placement(raw)
}

/// PlayOK has a `GameType` for morris, and counts the points in reading order.
pub(in crate::record) fn numbers_points(raw: &RawGame) -> bool {
    let game_type = raw.tag("gametype").unwrap_or_default();
    game_type.split(',').next().map(str::trim) == Some("70")
}

pub(super) fn declared(raw: &RawGame) -> Result<Option<&'static str>, Refusal> {
    Ok(Some(match plain_tag(raw, "variant").as_str() {
        "" if numbers_points(raw) => "classic",
        "" | "custom" | "morris" => return Ok(None),
        "classic" | "standard" | "standard9mm" | "ninemensmorris" | "9mensmorris" => "classic",
        "lasker" | "laskermorris" | "tenmensmorris" => "lasker",
        "twelve" | "twelvemensmorris" | "12mensmorris" => "twelve",
        _ => {
            let asked = raw.tag("variant").unwrap_or_default();
            return Err(unknown_variant(asked, &VARIANTS.map(|(name, _)| name)));
        }
    }))
}

pub(super) fn readings(raw: &RawGame, known: Option<&str>) -> Vec<Reading> {
    let board = match numbers_points(raw) {
        true => Labels::Numbers,
        false => Labels::Ours,
    };
    let names = VARIANTS.into_iter().map(|(name, _)| name);
    let names = names.filter(|name| known.is_none_or(|known| known == *name));
    names.map(|name| Reading::new(GAME, name, board)).collect()
}

/// What a move such as `10-1x23` is with our names of the points.
pub(super) fn with_named_points(text: &str) -> String {
    const MARKS: [char; 3] = ['-', 'x', 'X'];
    let named = |part: &str| {
        let number = part.trim_end_matches(MARKS);
        let (_, name) = POINTS.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{name}{}", &part[number.len()..]))
    };
    let parts = text.split_inclusive(MARKS);
    String::from_iter(parts.map(|part| named(part).unwrap_or_else(|| part.to_owned())))
}

pub(super) fn starts_with_placement(raw: &RawGame) -> bool {
    let first = raw.main_line().first();
    first.is_some_and(|first| Point::named(&first.text).is_some())
}

/// Sanmill counts a removal as a move, so notes and variations can part it from its mill.
pub(super) fn is_removal(text: &str) -> bool {
    text.starts_with(['x', 'X'])
}

/// Our text of a position, from Sanmill's or from ours.
pub(super) fn position(written: &str) -> Result<String, Refusal> {
    if written.matches('/').count() != 2 {
        return Ok(written.to_owned());
    }
    let fields: Vec<&str> = written.split_whitespace().take(8).collect();
    let wrong_shape = || Refusal::wrong_shape("it is no position as Sanmill writes one", EXAMPLE);
    let [rings, turn, _, action, _, white_hand, _, black_hand] = fields[..] else {
        return Err(wrong_shape());
    };
    if !rings.is_ascii() || rings.split('/').map(str::len).ne([8; 3]) {
        return Err(wrong_shape());
    } else if action == "r" {
        let defect = "a man is still to be removed, and that is part of a move here";
        return Err(Refusal::stray_text(excerpt(action), defect.to_owned()));
    }
    let men = RINGS
        .as_flattened()
        .iter()
        .zip(rings.chars().filter(|&one| one != '/'));
    let (mut rows, mut last_rank) = (String::new(), None);
    for (rank, name) in POINTS.iter() {
        rows.extend(
            last_rank
                .replace(rank)
                .filter(|last| *last != rank)
                .map(|_| '/'),
        );
        rows.extend(
            men.clone()
                .find(|(point, _)| **point == name)
                .map(|(_, man)| match man {
                    'O' => 'W',
                    '@' => 'B',
                    '*' => '.',
                    other => other,
                }),
        );
    }
    Ok(format!("{rows} {turn} {white_hand} {black_hand}"))
}

fn sanmill_position(ours: &str) -> String {
    let fields: Vec<&str> = ours.split(' ').collect();
    let [rows, turn, white_hand, black_hand] = fields[..] else {
        unreachable!("the engine wrote the position");
    };
    let men = rows.replace('/', "");
    let man_on = |point: &str| match POINTS
        .iter()
        .zip(men.chars())
        .find(|((_, at), _)| at == point)
    {
        Some((_, 'W')) => 'O',
        Some((_, 'B')) => '@',
        _ => '*',
    };
    let rings = RINGS
        .map(|ring| String::from_iter(ring.map(man_on)))
        .join("/");
    let [white, black] = ['W', 'B'].map(|man| men.matches(man).count());
    let in_hand = if turn == "w" { white_hand } else { black_hand };
    let phase = if in_hand == "0" { "m s" } else { "p p" };
    format!("{rings} {turn} {phase} {white} {white_hand} {black} {black_hand} 0 0 0 0 0 0 0 0 1")
}

pub(super) fn write(writer: &Writer<'_>) -> Result<String, Refusal> {
    let result = score::write(writer.record.ending.as_ref(), false);
    let own = VARIANTS
        .iter()
        .filter(|(name, _)| *name == writer.record.variant.name());
    let mut dialect: Vec<_> = own.map(|(_, name)| ("Variant", *name)).collect();
    let position = writer.start.as_deref().map(sanmill_position);
    if let Some(position) = &position {
        dialect.extend([("FEN", position.as_str()), ("SetUp", "1")]);
    }
    writer.write(&Style {
        leading_tag: None,
        sides: ["White", "Black"],
        result,
        dialect,
        leader: Seat::First,
        repeats_numbers: true,
        spell: Morris::write_move,
        terminator: result,
    })
}
