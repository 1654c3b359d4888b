//! The formats of CCBridge: CBR is one game's record, and CBL a library of such records.

use std::collections::BTreeSet;

use encoding_rs::UTF_16LE;

use super::decode::with_line_feeds;
use super::xiangqi_board::{self as board, DepthFirst, Diagram, Node};
use super::{Reader, number_at};
use crate::record::raw::{MAIN, MOST_BYTES, MOST_MOVES, RawGame, damaged};
use crate::record::unpack::Stream;

const RECORD: &[u8] = b"CCBridge Record\0";
const LIBRARY: &[u8] = b"CCBridgeLibrary\0";
/// A library's index starts here, and its records follow in blocks.
const INDEX: usize = 66_624;
const ENTRY_BYTES: usize = 276;
const BLOCK_BYTES: usize = 4096;
/// With this much, a game is sure to have met one of its limits.
const LONGEST_RECORD: usize = 2 * MOST_BYTES + 8 * MOST_MOVES + BLOCK_BYTES;

/// Each is UTF-16 up to a NUL: its room, and its offset in versions 1 and 2.
const FIELDS: [(&str, usize, [usize; 2]); 18] = [
    ("Title", 128, [52, 180]),
    ("Event", 64, [564, 692]),
    ("Round", 64, [628, 756]),
    ("Group", 32, [692, 820]),
    ("Board", 32, [724, 852]),
    ("Date", 64, [756, 884]),
    ("Site", 64, [820, 948]),
    ("TimeRule", 64, [884, 1012]),
    ("Red", 64, [948, 1076]),
    ("RedTeam", 64, [1012, 1140]),
    ("RedTime", 64, [1076, 1204]),
    ("RedElo", 32, [1140, 1268]),
    ("Black", 64, [1172, 1300]),
    ("BlackTeam", 64, [1236, 1364]),
    ("BlackTime", 64, [1300, 1428]),
    ("BlackElo", 32, [1364, 1492]),
    ("Annotator", 64, [1396, 1652]),
    ("Author", 64, [1524, 1780]),
];
const RESULT: [usize; 2] = [1820, 2076];
/// The side to move, 8 bytes on the 90 points, and 102 bytes on the moves.
const POSITION: [usize; 2] = [1856, 2112];

pub(super) fn open(head: &[u8], stream: &Stream) -> Option<Reader> {
    let mut listed = match head {
        RECORD => BTreeSet::new(),
        LIBRARY => listed_records(stream),
        _ => return None,
    };
    let stream = stream.clone();
    // Records are found by their mark, so that a damaged one, or a damaged index, hides no other.
    Some(Box::new(std::iter::from_fn(move || {
        loop {
            stream.skip_to(&[RECORD]);
            let at = stream.position();
            if let Some(&missing) = listed.first().filter(|&&offset| offset < at) {
                listed.pop_first();
                return Some(RawGame::failed(
                    damaged("a game of the library is lost"),
                    missing,
                ));
            }
            let mut bytes = stream.next_bytes(RECORD.len());
            if bytes.is_empty() {
                let is_whole = std::mem::take(&mut listed).is_empty();
                return (!is_whole)
                    .then(|| RawGame::failed(damaged("the library is cut short"), at));
            }
            listed.remove(&at);
            while bytes.len() < LONGEST_RECORD {
                let more = stream.before(&[RECORD], usize::MAX);
                if more.is_empty() {
                    break;
                }
                bytes.extend(more);
            }
            if let Some(game) = read(&bytes, at) {
                return Some(game);
            }
        }
    })))
}

/// Where a library's index has its games. It is believed only if they start right behind it.
fn listed_records(stream: &Stream) -> BTreeSet<usize> {
    const MOST_ENTRIES: usize = 1 << 17;
    const IN_USE: usize = 7;
    let entries = number_at(&stream.peek(64), 60, 4).min(MOST_ENTRIES);
    let (first, mut listed) = (INDEX + entries * ENTRY_BYTES, BTreeSet::new());
    let mut entry = Vec::new();
    while stream.position() < first {
        let next = match stream.position().checked_sub(INDEX) {
            Some(within) => ENTRY_BYTES - within % ENTRY_BYTES,
            None => INDEX - stream.position(),
        };
        let bytes = stream.before(&[RECORD], next);
        if bytes.is_empty() {
            let is_cut_short = stream.peek(1).is_empty();
            return BTreeSet::from_iter(is_cut_short.then_some(first));
        } else if stream.position() > INDEX {
            entry.extend(bytes);
        }
        if entry.len() == ENTRY_BYTES {
            let offset = number_at(&entry, 4, 4).saturating_mul(BLOCK_BYTES);
            listed
                .extend((number_at(&entry, 0, 4) == IN_USE).then(|| first.saturating_add(offset)));
            entry.clear();
        }
    }
    listed
}

fn text(bytes: &[u8]) -> String {
    let (text, _) = UTF_16LE.decode_without_bom_handling(bytes);
    with_line_feeds(text.split('\0').next().unwrap_or_default())
}

/// `None` for an empty board, which libraries use as a heading.
fn read(bytes: &[u8], at: usize) -> Option<RawGame> {
    let version = number_at(bytes, 19, 1).wrapping_sub(1);
    let position = POSITION
        .get(version)
        .map(|&offset| bytes.get(offset..offset + 102));
    let position = match position {
        Some(Some(position)) => position,
        None if bytes.len() > 19 => {
            return Some(RawGame::failed(
                damaged("its CBR version is unknown"),
                at + 19,
            ));
        }
        _ => {
            return Some(RawGame::failed(
                damaged("the CBR header is cut short"),
                at + bytes.len(),
            ));
        }
    };
    let mut diagram = Diagram::default();
    for (point, &piece) in position[8..98].iter().enumerate() {
        let letters = [b"RNBAKCP", b"rnbakcp"]
            .get(usize::from(piece >> 4).wrapping_sub(1))
            .copied();
        let letter = letters.and_then(|side| side.get(usize::from(piece & 15).wrapping_sub(1)));
        if let Some(&letter) = letter {
            diagram.put(from_top(point), letter);
        }
    }
    if diagram.is_empty() {
        return None;
    }
    let mut game = RawGame::at_byte(at);
    board::declare(&mut game);
    for (name, room, offsets) in FIELDS {
        game.set_field(name, &text(&bytes[offsets[version]..][..room]));
    }
    board::set_result(&mut game, bytes[RESULT[version]].into());
    let (moves, end) = (&bytes[POSITION[version] + 102..], at + bytes.len());
    if read_moves(&mut game, moves, version, end).is_none() {
        game.fail(damaged("the CBR moves are cut short"), end);
    }
    diagram.set_as_start(&mut game, position[0] == 2);
    Some(game)
}

fn from_top(point: usize) -> board::Place {
    (point % 9, 9_usize.wrapping_sub(point / 9).min(99))
}

/// The first step is no move, and holds the comment on the start.
fn read_moves(game: &mut RawGame, mut rest: &[u8], version: usize, end: usize) -> Option<()> {
    let place = |byte: u8| match version {
        // Version 1 counts the files from Red's right.
        0 => (
            8_usize.wrapping_sub(usize::from(byte >> 4)).min(99),
            usize::from(byte & 15),
        ),
        _ => from_top(byte.into()),
    };
    let mut step = || {
        let at = end - rest.len();
        let [flags, _, from, to] = *rest.split_off(..4)?.first_chunk()?;
        let length = match flags & 4 {
            0 => 0,
            _ => number_at(rest.split_off(..4)?, 0, 4),
        };
        Some(Node {
            text: board::move_text(place(from), place(to)),
            at,
            comment: text(rest.split_off(..length)?),
            has_reply: flags & 1 == 0,
            has_alternative: flags & 2 != 0,
        })
    };
    let first = step()?;
    game.comment(MAIN, &first.comment);
    let mut tree = DepthFirst::new(first.has_reply);
    while tree.wants_more(game) {
        tree.add(game, step()?);
    }
    Some(())
}
