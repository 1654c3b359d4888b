//! XQF, the format of XQStudio: a header of 1,024 bytes, then one game's moves depth first.
//!
//! From version 1.1 on, the places and the moves are scrambled with keys from the header.

use super::decode::{guess_chinese, with_line_feeds};
use super::xiangqi_board::{self as board, DepthFirst, Diagram, Node, PIECES};
use super::{Reader, number_at};
use crate::record::raw::{MAIN, MOST_BYTES, MOST_MOVES, RawGame, damaged};
use crate::record::unpack::Stream;

const HEADER_BYTES: usize = 1024;
/// Versions are stored in tenths.
const LAST_PLAIN_VERSION: u8 = 10;
const FIRST_ROTATING_VERSION: u8 = 12;
const MASK: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

/// Each is a length and then text, within the given room.
const FIELDS: [(&str, usize, usize); 11] = [
    ("Title", 0x50, 64),
    ("Event", 0xd0, 64),
    ("Date", 0x110, 16),
    ("Site", 0x120, 16),
    ("Red", 0x130, 16),
    ("Black", 0x140, 16),
    ("TimeRule", 0x150, 64),
    ("RedTime", 0x190, 16),
    ("BlackTime", 0x1a0, 16),
    ("Annotator", 0x1d0, 16),
    ("Author", 0x1e0, 16),
];

pub(super) fn open(head: &[u8], stream: &Stream) -> Option<Reader> {
    // Some versions are also line ends, which a text could have behind these two letters.
    let is_text = |version: u8| version.is_ascii_whitespace() && !stream.peek(256).contains(&0);
    let is_xqf = matches!(*head, [b'X', b'Q', version @ 1..32, ..] if !is_text(version));
    is_xqf.then(|| {
        // With this much, a game is sure to have met one of its limits.
        let bytes = stream.next_bytes(2 * MOST_BYTES + 8 * MOST_MOVES);
        Box::new(std::iter::once(read(bytes))) as Reader
    })
}

#[derive(Default)]
struct Keys {
    is_scrambled: bool,
    places: u8,
    from: u8,
    to: u8,
    comment_length: usize,
    bytes: [u8; 4],
}

impl Keys {
    fn new(header: &[u8]) -> Self {
        if header[2] <= LAST_PLAIN_VERSION {
            return Self::default();
        }
        let mix = |seed: u8, factor: u8| {
            let square = seed.wrapping_mul(seed);
            square
                .wrapping_mul(54)
                .wrapping_add(221)
                .wrapping_mul(factor)
        };
        let places = mix(header[13], header[13]);
        let from = mix(header[14], places);
        Self {
            is_scrambled: true,
            places,
            from,
            to: mix(header[15], from),
            comment_length: (usize::from(header[12]) << 8 | usize::from(header[13])) % 32000 + 767,
            bytes: std::array::from_fn(|at| header[12 + at] & header[3] | header[8 + at]),
        }
    }
}

fn place(byte: u8) -> board::Place {
    (usize::from(byte / 10), usize::from(byte % 10))
}

fn read(mut bytes: Vec<u8>) -> RawGame {
    if bytes.len() < HEADER_BYTES {
        return RawGame::failed(damaged("the XQF header is cut short"), bytes.len());
    }
    let (mut game, keys) = (RawGame::at_byte(0), Keys::new(&bytes));
    for (at, byte) in bytes.iter_mut().enumerate().skip(HEADER_BYTES) {
        *byte = byte.wrapping_sub(MASK[at % 32] & keys.bytes[at % 4]);
    }
    let field = |offset: usize, room: usize| {
        &bytes[offset + 1..][..usize::from(bytes[offset]).min(room - 1)]
    };
    let mut sample = FIELDS.map(|(_, offset, room)| field(offset, room)).to_vec();
    sample.extend(steps(&bytes, &keys).take(200).map(|step| step.comment));
    let encoding = guess_chinese(&sample.join(&b'\n'));
    // A name that filled its room may end in half a character.
    let text = |bytes: &[u8]| {
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        with_line_feeds(text.trim_end_matches(['\u{fffd}', '\0']))
    };
    board::declare(&mut game);
    for (name, offset, room) in FIELDS {
        game.set_field(name, &text(field(offset, room)));
    }
    board::set_result(&mut game, bytes[0x33].into());

    // The first step is no move, and holds the comment on the start.
    let mut steps = steps(&bytes, &keys);
    let first = steps.next();
    let mut tree = DepthFirst::new(first.as_ref().is_none_or(|first| first.has_reply));
    game.comment(
        MAIN,
        &first.map(|first| text(first.comment)).unwrap_or_default(),
    );
    while tree.wants_more(&game) {
        let Some(step) = steps.next() else {
            game.fail(damaged("the XQF moves are cut short"), bytes.len());
            break;
        };
        let node = Node {
            text: board::move_text(place(step.from), place(step.to)),
            at: step.at,
            comment: text(step.comment),
            has_reply: step.has_reply,
            has_alternative: step.has_alternative,
        };
        tree.add(&mut game, node);
    }
    start(&bytes, &keys).set_as_start(&mut game, bytes[0x32] == 1);
    game
}

fn start(header: &[u8], keys: &Keys) -> Diagram {
    let mut diagram = Diagram::default();
    let rotation = match header[2] >= FIRST_ROTATING_VERSION {
        true => usize::from(keys.places) + 1,
        false => 0,
    };
    for (index, byte) in header[0x10..0x30].iter().enumerate() {
        let at = place(byte.wrapping_sub(keys.places));
        diagram.put(at, PIECES[(index + rotation) % 32]);
    }
    diagram
}

struct Step<'a> {
    at: usize,
    from: u8,
    to: u8,
    comment: &'a [u8],
    has_reply: bool,
    has_alternative: bool,
}

/// They end where the bytes do not hold another whole one.
fn steps<'a>(bytes: &'a [u8], keys: &'a Keys) -> impl Iterator<Item = Step<'a>> {
    let mut rest = &bytes[HEADER_BYTES..];
    std::iter::from_fn(move || {
        let at = bytes.len() - rest.len();
        let [from, to, flags, _] = *rest.split_off(..4)?.first_chunk()?;
        let (reply, alternative) = if keys.is_scrambled {
            (0x80, 0x40)
        } else {
            (0xf0, 0x0f)
        };
        let mut comment = &[][..];
        if !keys.is_scrambled || flags & 0x20 != 0 {
            let length = number_at(rest.split_off(..4)?, 0, 4);
            comment = rest.split_off(..length.checked_sub(keys.comment_length)?)?;
        }
        Some(Step {
            at,
            from: from.wrapping_sub(24).wrapping_sub(keys.from),
            to: to.wrapping_sub(32).wrapping_sub(keys.to),
            comment,
            has_reply: flags & reply != 0,
            has_alternative: flags & alternative != 0,
        })
    })
}
