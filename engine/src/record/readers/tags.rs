//! The tags of PDN and PGN.

/// Reads `[Name "value"]`, and gives its length. At the start of a line the quotes may be missing.
pub(super) fn tag(text: &str, at_line_start: bool) -> Option<(usize, (String, String))> {
    const SPACE: [char; 3] = [' ', '\t', '\u{a0}'];
    let inside = text.strip_prefix('[')?.trim_start_matches(SPACE);
    let rest = inside.trim_start_matches(is_tag_name_symbol);
    let name = &inside[..inside.len() - rest.len()];
    if !name.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) {
        return None;
    }
    let value = rest.trim_start_matches(SPACE);
    let (value, after) = match value.strip_prefix(['"', '“', '”', '„']) {
        Some(quoted) if value.starts_with('"') => quoted_value(quoted, "\""),
        Some(quoted) => quoted_value(quoted, "\"“”"),
        None if at_line_start && value.len() < rest.len() => {
            let (value, after) = value.split_at(value.find([']', '\n'])?);
            (
                value.trim().trim_matches('\'').to_owned(),
                after.strip_prefix(']')?,
            )
        }
        None => return None,
    };
    Some((text.len() - after.len(), (name.to_owned(), value)))
}

pub(in crate::record) fn is_tag_name_symbol(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

/// Reads up to the quote that `]` follows, since files often leave inner quotes unescaped.
fn quoted_value<'a>(text: &'a str, closing: &str) -> (String, &'a str) {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        let rest = symbols.as_str();
        match symbols.next() {
            None | Some('\n') => {
                let end = value.trim_end_matches(['"', ']', ' ']).len();
                value.truncate(end);
                return (value, rest);
            }
            Some('\\') if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            Some(symbol) => {
                if closing.contains(symbol)
                    && let Some(after) = symbols.as_str().trim_start_matches(' ').strip_prefix(']')
                {
                    return (value, after);
                }
                value.push(symbol);
            }
        }
    }
}
