//! Names and chat as people type them.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

use super::errors::{self, Outcome};
use super::limits::{CHAT_CHARS, NAME_CHARS};

/// No name is typed in more, and normalising takes time.
pub const TYPED_NAME_BYTES: usize = 2048;
pub const DELETED_PLAYER: &str = "Deleted player";
/// What the hall itself shows as a name, in the languages of the browser client.
const RESERVED_NAMES: [&str; 10] = [
    DELETED_PLAYER,
    "Usunięty gracz",
    "Удалённый игрок",
    "Удаленный игрок",
    "已注销的玩家",
    "Main",
    "Main hall",
    "Sala główna",
    "Главный зал",
    "主大厅",
];

/// A name of a player or lobby, fit to show.
pub fn name(typed: &str) -> Outcome<String> {
    if typed.len() > TYPED_NAME_BYTES {
        return Err(errors::too_long("name", NAME_CHARS, "characters"));
    }
    let name = one_line(typed);
    if !name_key(&name).chars().any(stands_alone) {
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

/// The same for a name that must not pass for one of the hall's own.
pub fn own_name(typed: &str) -> Outcome<String> {
    let name = name(typed)?;
    match is_reserved(&name) {
        true => Err(errors::name_reserved()),
        false => Ok(name),
    }
}

pub fn is_reserved(name: &str) -> bool {
    RESERVED_NAMES.map(name_key).contains(&name_key(name))
}

/// Equal for names that differ only in case, Unicode form or invisible marks.
pub fn name_key(name: &str) -> String {
    // Some scripts need the invisible characters, so the name itself keeps them.
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let spaced = name.replace(BLANK_SYMBOLS, " ");
    key_without(&spaced, |symbol| invisible.contains(symbol))
}

/// The key that format 1 stored, which kept a few of the invisible characters.
pub fn first_name_key(name: &str) -> String {
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let was_kept = |symbol| matches!(symbol, '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1d17a}');
    key_without(name, |symbol| {
        invisible.contains(symbol) && !was_kept(symbol)
    })
}

fn key_without(name: &str, is_dropped: impl Fn(char) -> bool) -> String {
    let visible: String = name.nfkd().filter(|&symbol| !is_dropped(symbol)).collect();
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

/// Unicode counts these as symbols, though they are drawn as an empty space.
const BLANK_SYMBOLS: [char; 3] = ['\u{2800}', '\u{fffc}', '\u{1d159}'];

/// Whether it shows something with nothing before it.
fn stands_alone(symbol: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(symbol);
    let needs_a_base = GeneralCategoryGroup::Mark.union(GeneralCategoryGroup::Format);
    !symbol.is_whitespace() && !needs_a_base.contains(category)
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
            ("Alice", "Ali\u{1d173}ce\u{fff3}\u{1bca0}"),
            ("Alice", "Alice\u{2800}"),
            ("a b", " a\u{200b}\u{a0} b"),
        ] {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }

    #[test]
    fn the_halls_own_names_are_reserved() {
        for taken in ["deleted  PLAYER", "Main\u{200b} hall", "главный зал"] {
            assert_eq!(own_name(taken).unwrap_err().reason, "name_reserved");
        }
        assert!(own_name("Main street").is_ok());
    }

    #[test]
    fn the_keys_of_format_1_can_still_be_made() {
        assert_eq!(
            first_name_key("A\u{200b}l\u{1d173}\u{2800}"),
            "al\u{1d173}\u{2800}"
        );
    }

    #[test]
    fn a_name_must_show_something() {
        for blank in [
            "\u{200b}\u{3164} ",
            "\u{2800}",
            "\u{1d173}",
            "\u{301}",
            "\u{fff9}",
        ] {
            assert!(name(blank).is_err(), "{blank:?}");
        }
        assert_eq!(name(" 小\u{202e}明\u{1b}\n").unwrap(), "小明");
        assert_eq!(numbered(&"界".repeat(40), 12).chars().count(), 40);
    }
}
