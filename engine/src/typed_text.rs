//! Reads text as people type it.

use unicode_normalization::UnicodeNormalization;

/// Folds full-width forms, typographic dashes, the multiplication sign and odd spaces to ASCII,
/// drops invisible marks, and trims. Case is kept, since positions depend on it.
pub(crate) fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let folded: String = text
        .nfkc()
        .filter_map(|symbol| match symbol {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
            '×' => Some('x'),
            space if space.is_whitespace() => Some(' '),
            other => Some(other),
        })
        .collect();
    folded.trim().to_owned()
}

/// A quotable piece of a user's text: short, and free of control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut printable = text.chars().filter(|symbol| !symbol.is_control());
    let mut short: String = printable.by_ref().take(LONGEST).collect();
    if printable.next().is_some() {
        short.push('…');
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typographic_forms_fold_to_ascii() {
        assert_eq!(tidy("\u{feff} ｃ３–d4\u{a0}×e5\r\n"), "c3-d4 xe5");
    }

    #[test]
    fn an_excerpt_is_short_and_printable() {
        assert_eq!(excerpt("a\nb"), "ab");
        assert_eq!(excerpt(&"x".repeat(99)), "x".repeat(40) + "…");
    }
}
