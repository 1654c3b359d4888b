//! Turns a file's bytes into text. No format declares its encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251,
    WINDOWS_1252,
};

use crate::Refusal;

/// The encoding is judged by this many bytes, from the line of the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// The text, with every line ended by `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    // A byte-order mark overrides the guess.
    let (text, _, _) = guess(bytes).decode(bytes);
    // Old programs pad the end with NUL or Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    // Text may have a stray NUL. Packed data has one in every few hundred bytes.
    if text.matches('\0').count() > 1 + text.len() / 4096 {
        let message = "the file is not text: unpack it, or save it as PDN or PGN";
        return Err(Refusal::new("not_text", message));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    Ok(text.replace(['\r', '\u{2028}', '\u{2029}'], "\n"))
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
