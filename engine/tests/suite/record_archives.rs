//! Packed files, and files too large to hold.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use boardhall_engine::record::{self, Options};
use encoding_rs::GBK;
use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};

use crate::record::{only, read};
use crate::record_formats::xqf;

const GAME: &[u8] = b"[Event \"a\"]\n1. 32-28 19-23 *\n\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Flag 8 puts the checksum and sizes behind each file. Method 8 deflates, and 0 stores.
fn zip(flags: u8, method: u8, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = Vec::new();
    for (name, bytes) in files {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        let packed = if method == 8 {
            encoder.finish().unwrap()
        } else {
            bytes.to_vec()
        };
        let mut sum = Crc::new();
        sum.update(bytes);
        let sizes = [sum.sum(), packed.len() as u32, bytes.len() as u32]
            .map(u32::to_le_bytes)
            .concat();
        archive.extend([b'P', b'K', 3, 4, 20, 0, flags, 0, method, 0, 0, 0, 0, 0]);
        archive.extend(if flags & 8 == 0 { &sizes[..] } else { &[0; 12] });
        archive.extend([name.len() as u8, 0, 0, 0]);
        archive.extend([name.as_bytes(), &packed].concat());
        if flags & 8 != 0 {
            archive.extend([b"PK\x07\x08", &sizes[..]].concat());
        }
    }
    [&archive[..], b"PK\x05\x06", &[0; 18]].concat()
}

fn tar(files: &[&[u8]]) -> Vec<u8> {
    let mut archive = Vec::new();
    for bytes in files {
        let mut header = [0; 512];
        header[124..135].copy_from_slice(format!("{:011o}", bytes.len()).as_bytes());
        header[257..262].copy_from_slice(b"ustar");
        archive.extend([&header, *bytes].concat());
        archive.resize(archive.len().next_multiple_of(512), 0);
    }
    [archive, vec![0; 1024]].concat()
}

/// Each game's first move, or the file and reason of its error.
fn outcomes(file: &[u8]) -> Vec<String> {
    let outcome = |game: Result<record::Record, Box<record::BadGame>>| match game {
        Ok(game) => game.moves[0].clone(),
        Err(fault) => format!("{} {}", fault.file.unwrap_or_default(), fault.cause.reason),
    };
    read(file).into_iter().map(outcome).collect()
}

#[test]
fn games_are_found_however_they_are_packed() {
    let files = [
        ("a/", &b""[..]),
        ("a/1.txt", GAME),
        ("readme", b"Enjoy"),
        ("._b", &[0, 5, 22, 7, 0, 2, 0, 0]),
        ("b", &xqf(18)),
    ];
    let plain = tar(&files.map(|(_, bytes)| bytes));
    for archive in [
        zip(0, 8, &files),
        zip(8, 8, &files),
        zip(0, 0, &files),
        zip(8, 0, &files),
        gzip(&zip(0, 8, &files)),
        zip(
            0,
            0,
            &[
                ("inner.zip", &zip(0, 8, &files[..2])),
                ("b.gz", &gzip(&xqf(18))),
            ],
        ),
        gzip(&plain),
        plain,
    ] {
        assert_eq!(outcomes(&archive), ["32-28", "h2e2"]);
    }
    assert_eq!(outcomes(&[gzip(GAME), gzip(GAME)].concat()), ["32-28"; 2]);
    for empty in [zip(0, 8, &[]), zip(0, 8, &files[2..4])] {
        assert_eq!(
            record::read(&empty, None, None).err().unwrap().reason,
            "no_games"
        );
    }
}

#[test]
fn each_packed_file_is_its_own_evidence() {
    let problem = "[FEN \"W:W29,22,18:B14,10,6\"] *\n";
    let [large, small] = ["46", "5"].map(|square| format!("{problem}[FEN \"W:W{square}:B1\"] *"));
    let files = [
        ("1", large.as_bytes()),
        ("2", b"[GameType \"25\"] *"),
        ("3", small.as_bytes()),
    ];
    let games = read(zip(0, 8, &files))
        .into_iter()
        .map(|game| game.unwrap().variant.name());
    assert_eq!(
        Vec::from_iter(games),
        [
            "international",
            "international",
            "russian",
            "english",
            "english"
        ]
    );
}

#[test]
fn a_damaged_archive_gives_what_it_still_has() {
    let files = [("1", GAME), ("2", b"1. 31-27 19-23 2. 27-22"), ("3", GAME)];
    let mut changed = zip(0, 0, &files);
    let at = changed
        .windows(5)
        .position(|bytes| bytes == b"31-27")
        .unwrap();
    changed[at + 4] = b'6';
    assert_eq!(outcomes(&changed), ["32-28", "2 damaged_file", "32-28"]);
    assert_eq!(outcomes(&changed[..at + 5]), ["32-28", "2 damaged_file"]);
    assert_eq!(outcomes(&changed[..at - 10]), ["32-28", " damaged_file"]);
    assert_eq!(outcomes(&zip(1, 8, &files[..1])), ["1 unknown_packing"]);
    assert_eq!(outcomes(&zip(0, 14, &files[..1])), ["1 unknown_packing"]);
    let nested = (0..5).fold(GAME.to_vec(), |inner, _| gzip(&inner));
    assert_eq!(outcomes(&nested), [" unknown_packing"]);

    let whole = gzip(&GAME.repeat(1000));
    let found = outcomes(&whole[..whole.len() - 20]);
    assert_eq!(
        (found[0].as_str(), found[found.len() - 1].as_str()),
        ("32-28", " damaged_file")
    );

    let mut random = fastrand::Rng::with_seed(2);
    for flags in [0, 8].repeat(500) {
        let mut archive = zip(flags, 8, &[("1", GAME), ("2", &gzip(&tar(&[GAME])))]);
        let at = random.usize(..archive.len());
        archive[at] = random.u8(..);
        assert!(record::count(&archive) <= 5);
    }
}

#[test]
fn unpacking_ends_at_its_limit() {
    let mut options = Options::default();
    options.most_unpacked_bytes = 2 << 20;
    let open = |file: Vec<u8>| record::open(move || Cursor::new(file.clone()), &options);
    let spaces = vec![b' '; 3 << 20];
    for bomb in [
        gzip(&spaces),
        zip(0, 8, &[("a", &gzip(&spaces))]),
        zip(0, 0, &[("", &b""[..]); 5000]),
    ] {
        assert_eq!(open(bomb).err().unwrap().reason, "unpacks_too_big");
    }
    let games: Vec<_> = open(zip(0, 8, &[("1", GAME), ("2", &spaces), ("3", GAME)]))
        .unwrap()
        .collect();
    assert!(matches!(&games[..], [Ok(_), Err(fault)] if fault.cause.reason == "unpacks_too_big"));
}

/// The same game for ever.
struct Endless(Arc<AtomicUsize>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let at = self.0.load(Ordering::Relaxed) % GAME.len();
        let read = (&GAME[at..]).read(buffer)?;
        self.0.fetch_add(read, Ordering::Relaxed);
        Ok(read)
    }
}

#[test]
fn a_file_is_read_only_a_little_ahead_of_its_games_and_can_be_stopped() {
    let (options, mut passes) = (Options::default(), Vec::new());
    let source = || {
        passes.push(Arc::<AtomicUsize>::default());
        Endless(Arc::clone(&passes[passes.len() - 1]))
    };
    let mut games = record::open(source, &options).unwrap();
    assert!(
        games
            .by_ref()
            .take(100)
            .all(|game| game.unwrap().replay().is_ok())
    );
    options.stop.store(true, Ordering::Relaxed);
    assert!(games.last().unwrap().is_err());
    assert!(
        passes
            .iter()
            .all(|read| read.load(Ordering::Relaxed) < 2 << 20)
    );
}

#[test]
fn lines_and_encodings_hold_across_a_large_file() {
    // With an odd length, some line's end is split between two blocks.
    let padding = "% a\r\n".repeat(500_000);
    let text = format!(
        "{padding}[Red \"许银川\"]\r\n1. 炮二平五 *\r\n{padding}[Red \"a\"]\r\n1. 炮二平二"
    );
    for bytes in [text.as_bytes(), &GBK.encode(&text).0] {
        let games = read(bytes);
        assert_eq!(
            games[0].as_ref().unwrap().players[0].as_deref(),
            Some("许银川")
        );
        assert_eq!(games[1].as_ref().unwrap_err().line, 1_000_004);
    }
    assert_eq!(only(gzip(b"\xef\xbb\xbf1. 32-28")).moves, ["32-28"]);
}
