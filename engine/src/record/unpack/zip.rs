//! The files of a zip archive, from front to back.
//!
//! The directory at its end is not used. So an archive is read as it arrives, also from inside
//! another, and one that was cut short gives the files that it still has.

use std::io::{self, BufReader, Read};

use flate2::Crc;
use flate2::bufread::DeflateDecoder;

use super::Stream;
use crate::Refusal;
use crate::record::raw::damaged;
use crate::record::readers::{number_at, short_text};

pub const FILE: &[u8] = b"PK\x03\x04";
pub const DIRECTORY_END: &[u8] = b"PK\x05\x06";
const DIRECTORY: &[u8] = b"PK\x01\x02";
/// Leads the checksum and sizes of a file whose header was written before they were known.
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const HEADER_BYTES: usize = 30;
const LONGEST_NAME: usize = 100;

pub enum Next {
    File(String, Result<Box<Packed>, Refusal>),
    End,
    CutShort,
}

/// Goes on to the next file. Searching for it passes over whatever a damaged one left.
pub fn next(archive: &Stream) -> Next {
    archive.skip_to(&[FILE, DIRECTORY, DIRECTORY_END]);
    let header = archive.next_bytes(HEADER_BYTES);
    if header.starts_with(DIRECTORY) || header.starts_with(DIRECTORY_END) {
        return Next::End;
    } else if header.len() < HEADER_BYTES {
        return Next::CutShort;
    }
    let field = |offset, length| number_at(&header, offset, length);
    let (flags, method) = (field(6, 2), field(8, 2));
    let name = printable(&short_text(&archive.next_bytes(field(26, 2))));
    let extra = archive.next_bytes(field(28, 2));
    let size = match field(18, 4) {
        0xffff_ffff => long_size(&extra),
        size => size,
    };
    let has_descriptor = flags & 8 != 0;
    let body = match method {
        _ if flags & 1 != 0 => None,
        0 if has_descriptor && size == 0 => Some(Body::Unmeasured),
        0 => Some(Body::Stored(archive.clone().take(size as u64))),
        8 => {
            let bytes = BufReader::new(archive.clone());
            Some(Body::Deflated(DeflateDecoder::new(bytes)))
        }
        _ => None,
    };
    let packed = body.map(|body| Packed {
        body,
        archive: archive.clone(),
        found: Crc::new(),
        expected: (!has_descriptor).then(|| field(14, 4)),
    });
    let message = "it is packed with a password or an unusual method; unpack it first";
    let unknown = || Refusal::new("unknown_packing", message);
    Next::File(name, packed.map(Box::new).ok_or_else(unknown))
}

pub fn cut_short() -> Refusal {
    damaged("the archive is cut short")
}

/// The end of a name, which says most.
fn printable(name: &str) -> String {
    let symbols: Vec<char> = name.chars().filter(|one| !one.is_control()).collect();
    String::from_iter(&symbols[symbols.len().saturating_sub(LONGEST_NAME)..])
}

/// The size in the extra field of a 64-bit archive.
fn long_size(mut extra: &[u8]) -> usize {
    while !extra.is_empty() && number_at(extra, 0, 2) != 1 {
        extra = extra.get(4 + number_at(extra, 2, 2)..).unwrap_or_default();
    }
    number_at(extra, 4, 4)
}

/// Reads as what one file unpacks to.
pub struct Packed {
    body: Body,
    archive: Stream,
    found: Crc,
    expected: Option<usize>,
}

enum Body {
    Stored(io::Take<Stream>),
    /// Stored, and only its descriptor shows where it ends.
    Unmeasured,
    Deflated(DeflateDecoder<BufReader<Stream>>),
}

impl Read for Packed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match &mut self.body {
            Body::Stored(bytes) => bytes.read(buffer),
            Body::Unmeasured => {
                (&self.archive.before(&[DESCRIPTOR], buffer.len())[..]).read(buffer)
            }
            Body::Deflated(decoder) => {
                let read = decoder.read(buffer);
                if !matches!(read, Ok(1..)) {
                    self.archive.put_back(decoder.get_ref().buffer());
                }
                read
            }
        }?;
        self.found.update(&buffer[..read]);
        if read == 0 && self.expected_sum() != self.found.sum() as usize {
            return Err(io::Error::other("its checksum does not match"));
        }
        Ok(read)
    }
}

impl Packed {
    fn expected_sum(&self) -> usize {
        self.expected.unwrap_or_else(|| {
            let descriptor = self.archive.peek(8);
            let unmarked = descriptor.strip_prefix(DESCRIPTOR);
            number_at(unmarked.unwrap_or(&descriptor), 0, 4)
        })
    }
}
