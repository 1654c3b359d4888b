//! The plain text of dpxq.com and XQStudio: lines such as `红方: name`, then lines of moves with
//! prose between them. A move marked ① has its variation further down, under `变①接…`.

use super::lexer::is_blank;
use super::move_lines::{Moves, is_mark};
use super::xiangqi_board::Diagram;
use super::{Passage, split, starts_with_tag, wxf};
use crate::record::notes;
use crate::record::raw::{RawGame, damaged};

/// Simplified and traditional keys, with their tag.
const FIELDS: [(&str, &str, &str); 23] = [
    ("标题", "標題", "Title"),
    ("赛事", "賽事", "Event"),
    ("地点", "地點", "Site"),
    ("日期", "日期", "Date"),
    ("轮次", "輪次", "Round"),
    ("组别", "組別", "Group"),
    ("台次", "臺次", "Board"),
    ("布局", "佈局", "Opening"),
    ("红方", "紅方", "Red"),
    ("红方姓名", "紅方姓名", "Red"),
    ("红方团体", "紅方團體", "RedTeam"),
    ("红方用时", "紅方用時", "RedTime"),
    ("黑方", "黑方", "Black"),
    ("黑方姓名", "黑方姓名", "Black"),
    ("黑方团体", "黑方團體", "BlackTeam"),
    ("黑方用时", "黑方用時", "BlackTime"),
    ("结果", "結果", "Result"),
    ("结束方式", "結束方式", "Termination"),
    ("记时规则", "記時規則", "TimeRule"),
    ("评论", "評論", "Annotator"),
    ("作者", "作者", "Author"),
    ("备注", "備註", "Remark"),
    ("初始局面", "初始局面", "FEN"),
];
/// Further variations are kept as text, since each is put in its place by a search.
const MOST_VARIATIONS: usize = 100;

/// A line's tag, which is empty for a key that we do not know, and its value.
fn field(line: &str) -> Option<(&'static str, &str)> {
    let (at, colon) = line
        .char_indices()
        .take(8)
        .find(|(_, one)| ":：".contains(*one))?;
    let key = line[..at].trim_matches(is_blank);
    let known = FIELDS.iter().find(|field| field.0 == key || field.1 == key);
    let is_key = !key.is_empty()
        && key
            .chars()
            .all(|one| one.is_alphabetic() && !one.is_ascii());
    is_key.then(|| {
        (
            known.map_or("", |field| field.2),
            &line[at + colon.len_utf8()..],
        )
    })
}

pub(super) fn read(text: &str, first: usize) -> Option<Passage> {
    let opens = |line: &str| field(line).is_some_and(|(tag, _)| !tag.is_empty());
    if !opens(text) && !text.starts_with("【主变") {
        return None;
    }
    let (mut game, mut rows) = (RawGame::at_line(first), Vec::new());
    // The main line and then each variation, as PGN has them.
    let mut sections = vec![(' ', String::new())];
    let (mut length, mut has_moves, mut has_position) = (0, false, false);
    let mut seen = Moves::default();
    for whole in text.split_inclusive('\n') {
        let line = whole.trim_matches(is_blank);
        let starts_another = field(line).is_some_and(|(tag, _)| match has_moves {
            true => ["Title", "Event", "Red"].contains(&tag) && !line.ends_with(['。', '.']),
            false => tag == "Title" && game.tag(tag).is_some(),
        });
        let is_other = starts_with_tag(line) || wxf::is_format_line(line);
        if length > 0
            && (starts_another || is_other || sections.len() == 1 && seen.is_over_at(line))
        {
            break;
        }
        length += whole.len();
        if line.starts_with("棋谱由") || line.starts_with("棋譜由") {
            break;
        }
        let mark = line
            .strip_prefix(['变', '變'])
            .and_then(|rest| rest.chars().next());
        let mark = mark.filter(|&mark| is_mark(mark) && sections.len() <= MOST_VARIATIONS);
        sections.extend(mark.map(|mark| (mark, String::new())));
        let is_main = sections.len() == 1;
        let (_, moves) = sections.last_mut().expect("the main line stays");
        if let Some((tag, value)) = field(line).filter(|_| !has_moves) {
            has_position |= tag == "FEN";
            if !tag.is_empty() {
                game.set_field(tag, value);
            }
        } else if !is_position(line) && seen.take(line) {
            has_moves |= !line.starts_with('{');
            *moves += line;
        } else if let Some(row) = diagram_row(line) {
            rows.extend((!has_moves && rows.len() <= 10).then_some(row));
        } else if mark.is_none() && is_prose(line) {
            *moves += &notes::braced(&line.replace(is_mark, ""));
        }
        moves.push(if is_main { '\n' } else { ' ' });
    }
    split::read_moves(&mut game, joined(sections), first);
    set_start(&mut game, &rows, has_position);
    let is_game = has_moves || game.tag("fen").is_some();
    let game = is_game.then_some(game);
    Some(Passage { length, game })
}

/// Headings, the positions at which variations start, and the lines of a board are not.
fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.starts_with(['【', '│']) && !is_position(line)
}

fn is_position(line: &str) -> bool {
    line.starts_with('{') && line.matches('/').count() > 1
}

/// Puts each variation behind the move that has its mark.
fn joined(mut sections: Vec<(char, String)>) -> String {
    while let Some((mark, moves)) = sections.pop() {
        match sections.iter().position(|(_, text)| text.contains(mark)) {
            Some(at) => sections[at].1 = sections[at].1.replacen(mark, &format!(" ({moves}) "), 1),
            None if sections.is_empty() => return moves.replace(is_mark, " "),
            None => sections[0].1 += &notes::braced(&moves.replace(['{', '}'], " ")),
        }
    }
    String::new()
}

/// A rank of a board drawn in text, with `(车)` for Red and `[车]` for Black.
fn diagram_row(line: &str) -> Option<Vec<Option<u8>>> {
    const NAMES: [(&str, u8); 7] = [
        ("车車俥", b'R'),
        ("马馬傌", b'N'),
        ("相象", b'B'),
        ("仕士", b'A'),
        ("帅帥将將", b'K'),
        ("炮砲包", b'C'),
        ("兵卒", b'P'),
    ];
    let mut row = Vec::new();
    for (before, symbol) in " ".chars().chain(line.chars()).zip(line.chars()).take(64) {
        let letter = NAMES.iter().find(|(names, _)| names.contains(symbol));
        match (before, letter) {
            ('(', Some((_, letter))) => row.push(Some(*letter)),
            ('[', Some((_, letter))) => row.push(Some(letter.to_ascii_lowercase())),
            _ if "┌┬┐├┼┤└┴┘※".contains(symbol) => row.push(None),
            _ => {}
        }
    }
    (row.len() == 9).then_some(row)
}

fn set_start(game: &mut RawGame, rows: &[Vec<Option<u8>>], has_position: bool) {
    if rows.len() == 10 {
        let mut diagram = Diagram::default();
        for (rank, row) in rows.iter().rev().enumerate() {
            for (file, letter) in row.iter().enumerate() {
                letter
                    .iter()
                    .for_each(|&letter| diagram.put((file, rank), letter));
            }
        }
        // Black's moves are written with digits, and Red's with Chinese numerals.
        let first = game.main_line().first();
        let is_black = first.is_some_and(|one| one.text.ends_with(|last: char| last.is_ascii()));
        diagram.set_as_start(game, is_black);
    } else if has_position && game.tag("fen").is_none() {
        game.fail(
            damaged("the first position is no board of ten ranks"),
            game.at,
        );
    }
}
