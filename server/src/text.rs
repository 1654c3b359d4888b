//! Names and chat as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::settings::{CHAT_CHARS, NAME_CHARS};
use crate::{Outcome, errors};

/// A name of a player or lobby, fit to show.
pub fn name(typed: &str) -> Outcome<String> {
    let name = one_line(typed);
    if name_key(&name).is_empty() {
        return Err(errors::bad_field("name", "is empty"));
    }
    if name.chars().count() > NAME_CHARS {
        return Err(errors::too_long("name", NAME_CHARS, "characters"));
    }
    // Requests take a name or an id in one field, and a URL cannot hold "." or "..".
    if name_key(&name).parse::<uuid::Uuid>().is_ok() || name.chars().all(|symbol| symbol == '.') {
        return Err(errors::bad_field("name", "must not be an id or only dots"));
    }
    Ok(name)
}

/// Equal for names that differ only in case, Unicode form or invisible marks.
pub fn name_key(name: &str) -> String {
    let visible: String = name
        .nfkd()
        .filter(|&symbol| !is_invisible(symbol))
        .collect();
    let folded: String = caseless::default_case_fold_str(&visible).nfkc().collect();
    one_line(&folded)
}

/// `name` with a number after it, still within the limit.
pub fn numbered(name: &str, number: u64) -> String {
    let suffix = format!("-{number}");
    let stem: String = name.chars().take(NAME_CHARS - suffix.len()).collect();
    stem + &suffix
}

pub fn chat(typed: &str) -> Outcome<String> {
    let line = one_line(typed);
    match line.chars().count() {
        0 => Err(errors::bad_field("text", "is empty")),
        1..=CHAT_CHARS => Ok(line),
        _ => Err(errors::too_long("text", CHAT_CHARS, "characters")),
    }
}

/// Drops what could steer a terminal or reorder the text around it, and evens out spaces.
pub fn one_line(typed: &str) -> String {
    let steers = |symbol: char| {
        (symbol.is_control() && !symbol.is_whitespace())
            || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let kept: String = typed
        .chars()
        .filter(|&symbol| !steers(symbol))
        .nfc()
        .collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A part of a URL as it was meant.
pub fn percent_decoded(part: &str) -> String {
    percent_encoding::percent_decode_str(part)
        .decode_utf8_lossy()
        .into_owned()
}

/// Unicode's default-ignorable characters. Some scripts need them, so names keep them.
fn is_invisible(symbol: char) -> bool {
    matches!(symbol,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_share_a_key() {
        for (one, other) in [
            ("Zoë", "ZOE\u{308}"),
            ("Ｗｅｉ", "wei"),
            ("Straße", "STRASSE"),
            ("Оля", "ОЛЯ"),
            ("a b", " a\u{200b}\u{a0} b"),
        ] {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }

    #[test]
    fn a_name_must_show_something() {
        assert!(name("\u{200b}\u{3164} ").is_err());
        assert_eq!(name(" 小\u{202e}明\u{1b}\n").unwrap(), "小明");
        assert_eq!(numbered(&"界".repeat(40), 12).chars().count(), 40);
    }
}
