//! DhtmlXQ, the forum code of dpxq.com: fields such as `[DhtmlXQ_red]…[/DhtmlXQ_red]`.
//!
//! A point is two digits, its file and its row from the top. `move_P_S_N` is line N, which replaces
//! ply S of line P, and `commentN_S` follows ply S of line N. The main line is 0.

use std::collections::BTreeMap;

use super::xiangqi_board::{self as board, Diagram, PIECES};
use super::{Passage, after, is_tag_name_symbol};
use crate::record::raw::{MAIN, RawGame, damaged, unclosed};
use crate::typed_text::{excerpt, tidy};

pub(super) const MARK: &str = "[DhtmlXQ";

/// Where two fill one tag, the later is the better.
const FIELDS: [(&str, &str); 24] = [
    ("title", "Title"),
    ("event", "Event"),
    ("place", "Site"),
    ("date", "Date"),
    ("round", "Round"),
    ("group", "Group"),
    ("table", "Board"),
    ("red", "Red"),
    ("redname", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackname", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("result", "Result"),
    ("open", "Opening"),
    ("timerule", "TimeRule"),
    ("endtype", "Termination"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("fen", "FEN"),
];

/// Each field that is not empty, by its lower-case name, with its line.
type Fields<'a> = BTreeMap<String, (&'a str, usize)>;

pub(super) fn read(text: &str, line: usize) -> Option<Passage> {
    let behind = after(text, MARK)?.trim_start_matches(is_tag_name_symbol);
    if !behind.is_empty() && !behind.starts_with(']') {
        return None;
    }
    let (mut game, mut fields) = (RawGame::at_line(line), Fields::new());
    let length = read_fields(text, &mut fields, &mut game);
    let is_game = ["movelist", "binit", "fen"]
        .iter()
        .any(|name| fields.contains_key(*name));
    board::declare(&mut game);
    for (field, tag) in FIELDS {
        game.set_field(tag, fields.get(field).map_or("", |(value, _)| value));
    }
    read_lines(&fields, &mut game);
    if let Some(&(places, line)) = fields.get("binit").filter(|_| game.tag("fen").is_none()) {
        match points(places).filter(|points| points.len() == PIECES.len()) {
            Some(points) => {
                let mut diagram = Diagram::default();
                (points.iter().zip(PIECES)).for_each(|(&at, &letter)| diagram.put(at, letter));
                diagram.set_as_start(&mut game, false);
            }
            None => game.fail(damaged("DhtmlXQ_binit must have 64 digits"), line),
        }
    }
    let game = (is_game || game.fault.is_some()).then_some(game);
    Some(Passage { length, game })
}

/// Gives the length of the passage.
fn read_fields<'a>(text: &'a str, fields: &mut Fields<'a>, game: &mut RawGame) -> usize {
    let (mut end, mut counted, mut line, mut is_closed) = (0, 0, game.at, false);
    while let Some((start, is_closing, rest)) = next_mark(text, end) {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let length = rest.bytes().take(40).position(|byte| byte == b']');
        let Some(name) = length.map(|length| rest[..length].to_ascii_lowercase()) else {
            game.fail(unclosed("field", "]"), line);
            return text.len() - rest.len();
        };
        let inside = text.len() - rest.len() + name.len() + 1;
        // A saved page has the moves in a script, behind the rest.
        let is_late = name == "_movelist" && !fields.contains_key("movelist");
        match name.strip_prefix('_') {
            _ if is_closed && !is_late => break,
            None if !is_closing && start > 0 => break,
            None => (end, is_closed) = (inside, is_closing),
            Some(_) if is_closing => end = inside,
            // The closing mark may have another name, as CCBridge writes it.
            Some(name) => {
                let Some((value_end, ..)) = next_mark(text, inside) else {
                    game.fail(
                        unclosed("field", &format!("[/DhtmlXQ_{}]", excerpt(name))),
                        line,
                    );
                    return inside;
                };
                let value = text[inside..value_end].trim();
                if !value.is_empty()
                    && fields.insert(name.to_owned(), (value, line)).is_some()
                    && name == "movelist"
                {
                    game.fail(damaged("a game has two DhtmlXQ_movelist"), line);
                }
                end = value_end;
            }
        }
    }
    end
}

/// Where the next mark starts, whether it is a closing one, and what follows its `DhtmlXQ`.
fn next_mark(text: &str, from: usize) -> Option<(usize, bool, &str)> {
    text[from..].match_indices('[').find_map(|(offset, _)| {
        let rest = &text[from + offset + 1..];
        let name = rest.strip_prefix('/').unwrap_or(rest);
        Some((
            from + offset,
            name.len() < rest.len(),
            after(name, &MARK[1..])?,
        ))
    })
}

fn points(digits: &str) -> Option<Vec<board::Place>> {
    let digits = tidy(digits).replace(' ', "");
    let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(10)).collect();
    let digits = digits.filter(|digits| digits.len() % 2 == 0)?;
    let place = |pair: &[u32]| (pair[0] as usize, 9 - pair[1] as usize);
    Some(digits.chunks(2).map(place).collect())
}

/// A line as the file has it, with the ply at which it starts.
struct Line<'a> {
    id: usize,
    first_ply: usize,
    digits: &'a str,
    at: usize,
}

fn read_lines(fields: &Fields<'_>, game: &mut RawGame) {
    let (main, at) = fields.get("movelist").copied().unwrap_or(("", game.at));
    let named = fields
        .iter()
        .filter_map(|(name, &value)| Some((name.strip_prefix("move_")?, value)));
    // The site's own pages put all lines into one field, as `[0_1_0]…[/0_1_0]`.
    let inline = main.split('[').filter_map(|part| part.split_once(']'));
    let mut main = Line {
        id: 0,
        first_ply: 1,
        digits: main,
        at,
    };
    let mut by_parent = BTreeMap::<usize, Vec<Line<'_>>>::new();
    for (name, (digits, at)) in named.chain(inline.map(|(name, digits)| (name, (digits, at)))) {
        let numbers: Vec<usize> = name
            .split('_')
            .map_while(|part| part.parse().ok())
            .collect();
        match numbers[..] {
            [0, 1, 0] => main.digits = digits,
            [parent, first_ply, id] => by_parent.entry(parent).or_default().push(Line {
                id,
                first_ply,
                digits,
                at,
            }),
            _ => {}
        }
    }
    let mut waiting = vec![(main, MAIN)];
    while let Some((written, line)) = waiting.pop() {
        fill(game, line, &written, fields);
        let mut children = by_parent.remove(&written.id).unwrap_or_default();
        children.sort_by_key(|child| child.id);
        for child in children {
            let index = child.first_ply.checked_sub(written.first_ply);
            let side_line = game.branch(line, index.unwrap_or(usize::MAX), child.at);
            waiting.push((child, side_line));
        }
    }
    // A line whose parent is missing replaces no move, and so is kept as text.
    for orphan in by_parent.into_values().flatten() {
        let side_line = game.branch(MAIN, usize::MAX, orphan.at);
        fill(game, side_line, &orphan, fields);
    }
}

fn fill(game: &mut RawGame, line: usize, written: &Line<'_>, fields: &Fields<'_>) {
    let comment = |game: &mut RawGame, ply: usize| {
        let short = fields
            .get(&format!("comment{ply}"))
            .filter(|_| written.id == 0);
        if let Some((text, _)) = short.or(fields.get(&format!("comment{}_{ply}", written.id))) {
            game.comment(line, &text.replace("||", "\n"));
        }
    };
    if line == MAIN {
        comment(game, 0);
    }
    let Some(points) = points(written.digits).filter(|points| points.len() % 2 == 0) else {
        return game.fail(damaged("a DhtmlXQ move has four digits"), written.at);
    };
    for (index, pair) in points.chunks(2).enumerate() {
        game.push_move(line, board::move_text(pair[0], pair[1]), written.at, None);
        comment(game, written.first_ply.saturating_add(index));
    }
}
