//! Turns a file's bytes into text. No format declares its encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, Decoder, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
    WINDOWS_1251, WINDOWS_1252,
};

use crate::Refusal;
use crate::record::raw::MOST_BYTES;
use crate::record::unpack::Stream;

/// The encoding is judged by this many bytes, from the line of the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

const BLOCK: usize = 1 << 18;

/// A window on a file's text, in which every line ends with `\n`.
pub(super) struct Text {
    /// `None` once all of it is in the window.
    stream: Option<Stream>,
    /// `None` for as long as all is ASCII.
    decoder: Option<Decoder>,
    window: String,
    offset: usize,
    /// Carriage returns at the end of the last block, whose line feed may follow.
    returns: usize,
}

impl Text {
    pub fn open(stream: Stream) -> Result<Self, Refusal> {
        let mut text = Self::of(String::new());
        text.stream = Some(stream);
        text.read_block();
        // Old programs pad the end with NUL or Ctrl-Z.
        let start = text.window.trim_end_matches(['\0', '\u{1a}']);
        // Text may have a stray NUL. Packed data has one in every few hundred bytes.
        if start.matches('\0').count() > 1 + start.len() / 4096 {
            let message = "the file is neither text nor in a binary format that is read here";
            return Err(Refusal::new("not_text", message));
        }
        text.pass(0);
        Ok(text)
    }

    pub fn of(window: String) -> Self {
        Self {
            stream: None,
            decoder: None,
            window,
            offset: 0,
            returns: 0,
        }
    }

    /// All that is left, or else more than any one game may have.
    pub fn rest(&self) -> &str {
        &self.window[self.offset..]
    }

    pub fn pass(&mut self, length: usize) {
        self.offset += length;
        if self.stream.is_some() && self.rest().len() <= MOST_BYTES {
            self.window.drain(..std::mem::take(&mut self.offset));
            while self.stream.is_some() && self.window.len() <= MOST_BYTES + BLOCK {
                self.read_block();
            }
        }
    }

    fn read_block(&mut self) {
        let Some(stream) = &self.stream else { return };
        let mut bytes = stream.next_bytes(BLOCK);
        let is_utf16 = self.window.is_empty() && bytes.iter().take(4).any(|&byte| byte == 0);
        if self.decoder.is_none() && (is_utf16 || !bytes.is_ascii()) {
            bytes.extend(stream.next_bytes(MOST_BYTES));
            // A byte-order mark overrides the guess.
            self.decoder = Some(guess(&bytes).new_decoder());
        }
        let is_last = bytes.len() < BLOCK;
        let mut text = "\r".repeat(self.returns);
        match &mut self.decoder {
            Some(decoder) => {
                text.reserve(bytes.len() * 3 + 16);
                let _ = decoder.decode_to_string(&bytes, &mut text, is_last);
            }
            None => text += &String::from_utf8_lossy(&bytes),
        }
        self.returns = (text.len() - text.trim_end_matches('\r').len()).min(2);
        text.truncate(text.len() - self.returns);
        self.window += &with_line_feeds(&text);
        self.stream.take_if(|_| is_last);
    }
}

pub(super) fn with_line_feeds(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

/// A name in a binary header, up to its NUL.
pub(in crate::record) fn short_text(bytes: &[u8]) -> String {
    let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    guess(bytes).decode(bytes).0.into_owned()
}

/// For a format that only Chinese programs write. A few names are too little to tell by, so GBK
/// is left only for a clear sign: everyday GBK has no ASCII byte inside a character, and Big5 many.
pub(super) fn guess_chinese(bytes: &[u8]) -> &'static Encoding {
    let (mut rest, mut characters, mut with_ascii) = (bytes, 0, 0);
    while let [lead, trail, after @ ..] = &rest[Encoding::ascii_valid_up_to(rest)..] {
        characters += 1;
        with_ascii += usize::from(trail.is_ascii() && *lead >= 0xa1);
        rest = after;
    }
    match guess(bytes) {
        found if found == UTF_8 && characters > 2 => UTF_8,
        found if found == BIG5 && with_ascii * 8 > characters => BIG5,
        _ => GBK,
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => return UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => return UTF_16BE,
        _ if is_mostly_utf8(bytes) => return UTF_8,
        _ => {}
    }
    let ascii = &bytes[..Encoding::ascii_valid_up_to(bytes)];
    let sample = &bytes[ascii.len().saturating_sub(80)..];
    let sample = &sample[..sample.len().min(SAMPLE)];

    // Each of these decodes the other's bytes, but only the right one gives moves.
    let [gbk, big5] = [GBK, BIG5].map(|encoding| chinese_moves(&encoding.decode(sample).0));
    if gbk != big5 {
        return if gbk > big5 { GBK } else { BIG5 };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    match detector.guess(None, Utf8Detection::Deny) {
        likely if [GBK, BIG5, WINDOWS_1251].contains(&likely) => likely,
        likely if [EUC_JP, EUC_KR, SHIFT_JIS].contains(&likely) => GBK,
        _ => WINDOWS_1252,
    }
}

/// A file that was cut short, or has a stray byte, is still UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk
            .valid()
            .chars()
            .filter(|symbol| !symbol.is_ascii())
            .count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    sound >= 8 * broken
}

/// Counts a direction followed by a number, the end of every move in Chinese notation.
fn chinese_moves(text: &str) -> usize {
    let pairs = text.chars().zip(text.chars().skip(1));
    let ends_move = |&(way, number): &(char, char)| {
        "进進退平".contains(way) && (number.is_numeric() || "一二三四五六七八九".contains(number))
    };
    pairs.filter(ends_move).count()
}
