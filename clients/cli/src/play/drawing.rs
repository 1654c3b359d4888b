//! A board drawn in characters. Any game gets its points and pieces, and some their lines too.

use boardhall_protocol::{Seat, State, Status};
use boardhall_sdk::{Board, Point, variant_of};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use super::commands::is_arranging;
use super::picking::points_of;
use super::session::Session;
use super::words::side;

/// The columns to the left of the first file.
const MARGIN: i32 = 6;
/// Files are named by letters.
const MOST_LINES: i32 = 26;
const TEXT_COLUMNS: usize = 40;
const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
const DARK: Color = Color::Indexed(101);
const LIGHT: Color = Color::Indexed(187);
const DARK_SQUARE: Style = Style::new().bg(DARK).fg(Color::Indexed(236));

/// What stands out on the board.
#[derive(Default)]
pub struct Marks {
    pub picked: Vec<String>,
    pub targets: Vec<String>,
}

/// A cell covered by the wide character before it has no text.
type Cell = (String, Style);

pub struct Drawing {
    cells: Vec<Vec<Cell>>,
    /// Each point's column and row.
    places: Vec<(String, (i32, i32))>,
}

impl Drawing {
    /// Leaves out the lines between ranks if the board would be higher than the screen's `rows`.
    /// Without a screen there are no colours either.
    pub fn of(session: &Session, marks: &Marks, rows: Option<usize>) -> Option<Self> {
        let state = session.state()?;
        let state = if is_arranging(&state) {
            session.army.placed(&state).into()
        } else {
            state
        };
        Self::of_board(session, &state, marks, rows)
            .or_else(|| Some(Self::of_text(&state.position)))
    }

    /// For a board that this release cannot read.
    fn of_text(position: &str) -> Self {
        let letters: Vec<Cell> = crate::printable(position)
            .chars()
            .map(|letter| (letter.into(), Style::new()))
            .collect();
        Self {
            cells: letters.chunks(TEXT_COLUMNS).map(Vec::from).collect(),
            places: Vec::new(),
        }
    }

    fn of_board(
        session: &Session,
        state: &State,
        marks: &Marks,
        rows: Option<usize>,
    ) -> Option<Self> {
        let board = Board::of(state)?;
        let files = board
            .points
            .iter()
            .map(|point| i32::from(point.file))
            .max()?
            + 1;
        let ranks = board
            .points
            .iter()
            .map(|point| i32::from(point.rank))
            .max()?
            + 1;
        if files > MOST_LINES || !(2..=MOST_LINES).contains(&ranks) {
            return None;
        }
        let is_chequered = is_written_as(state, "piece_lists");
        let step_x = if state.game == "junqi" { 6 } else { 4 };
        let is_tall = is_chequered && rows.is_some_and(|rows| rows >= 2 * ranks as usize + 2);
        let lacking = rows.map_or(0, |rows| (2 * ranks as usize).saturating_sub(rows));
        let row_of = |from_top: i32| match lacking {
            _ if is_tall => 2 * from_top + 1,
            0 if !is_chequered => 2 * from_top,
            // The outermost lines say least, and without them Junqi fits 24 rows.
            1 | 2 if !is_chequered => (2 * from_top - 1).clamp(0, 2 * ranks - 4),
            _ => from_top,
        };
        // White begins on the low ranks even where it moves second. Otherwise the first seat does.
        let first_is_high = side(state, Seat::Second) == "White";
        let is_high = (state.you == Some(Seat::Second)) != first_is_high;
        let turned = is_high != session.flipped;
        let place = |file: i32, rank: i32| match turned {
            false => (MARGIN + step_x * file, row_of(ranks - 1 - rank)),
            true => (MARGIN + step_x * (files - 1 - file), row_of(rank)),
        };
        let place_of = |point: &Point| place(point.file.into(), point.rank.into());

        let (width, bottom) = (
            MARGIN + step_x * (files - 1) + 4,
            row_of(ranks - 1) + 1 + i32::from(is_tall),
        );
        let mut drawing = Self {
            cells: vec![vec![(" ".to_owned(), Style::new()); width as usize]; bottom as usize + 1],
            places: board
                .points
                .iter()
                .map(|point| (point.name.clone(), place_of(point)))
                .collect(),
        };
        let is_numbered = board.points[0].name.parse::<u8>().is_ok();
        for point in board.points.iter().filter(|_| !is_numbered) {
            let number: String = point.name.chars().filter(char::is_ascii_digit).collect();
            drawing.put((0, place_of(point).1), &format!("{number:>2}"), FAINT);
        }
        for file in (0..files).filter(|_| !is_numbered) {
            drawing.put(
                (place(file, 0).0, bottom),
                &char::from(b'a' + file as u8).to_string(),
                FAINT,
            );
        }
        if is_chequered {
            drawing.chequer(ranks, row_of, is_tall);
        }
        for (index, one) in board.points.iter().enumerate() {
            for other in &board.points[index + 1..] {
                if let Some(is_rail) = line_between(state, one, other) {
                    drawing.line(place_of(one), place_of(other), is_rail);
                }
            }
        }
        for point in &board.points {
            let (text, style) = face(state, point, session.chinese);
            let (x, y) = place_of(point);
            let indent = (Span::raw(&text).width() as i32 - 1) / 2;
            drawing.put(
                (x - indent, y),
                &text,
                style.patch(emphasis(state, marks, &point.name)),
            );
        }
        Some(drawing)
    }

    /// A tall square has half a row above and below its piece, and so is about as high as wide.
    fn chequer(&mut self, size: i32, row_of: impl Fn(i32) -> i32, is_tall: bool) {
        let shade = |column: i32, row: i32| [LIGHT, DARK][(column + row) as usize % 2];
        for (column, row) in (0..size).flat_map(|column| (0..size).map(move |row| (column, row))) {
            let (x, y, own) = (MARGIN - 1 + 4 * column, row_of(row), shade(column, row));
            self.put((x, y), "    ", Style::new().bg(own));
            if is_tall {
                let below = if row + 1 < size {
                    shade(column, row + 1)
                } else {
                    Color::Reset
                };
                self.put((x, y + 1), "▀▀▀▀", Style::new().fg(own).bg(below));
                if row == 0 {
                    self.put((x, 0), "▄▄▄▄", Style::new().fg(own));
                }
            }
        }
    }

    fn put(&mut self, (mut x, y): (i32, i32), text: &str, style: Style) {
        for character in text.chars().map(String::from) {
            let covered = (Span::raw(&character).width() > 1).then(String::new);
            for text in [character].into_iter().chain(covered) {
                if let Some(cell) = self
                    .cells
                    .get_mut(y as usize)
                    .and_then(|row| row.get_mut(x as usize))
                {
                    *cell = (text, style);
                }
                x += 1;
            }
        }
    }

    fn line(&mut self, (x0, y0): (i32, i32), (x1, y1): (i32, i32), is_rail: bool) {
        let (across, down) = (x1 - x0, y1 - y0);
        let stroke = match (across, down, is_rail) {
            (_, 0, false) => "─",
            (_, 0, true) => "═",
            (0, _, false) => "│",
            (0, _, true) => "║",
            _ if (across > 0) == (down > 0) => "╲",
            _ => "╱",
        };
        let steps = if down == 0 { across.abs() } else { down.abs() };
        for step in 1..steps {
            self.put(
                (x0 + across * step / steps, y0 + down * step / steps),
                stroke,
                FAINT,
            );
        }
    }

    pub fn width(&self) -> u16 {
        self.cells.first().map_or(0, Vec::len) as u16
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let span = |(text, style): &Cell| Span::styled(text.clone(), *style);
        self.cells
            .iter()
            .map(|row| row.iter().map(span).collect())
            .collect()
    }

    pub fn point_at(&self, column: u16, row: u16) -> Option<String> {
        let is_near =
            |(x, y): (i32, i32)| y == i32::from(row) && (x - 1..=x + 2).contains(&column.into());
        self.places
            .iter()
            .find(|(_, place)| is_near(*place))
            .map(|(name, _)| name.clone())
    }
}

fn is_written_as(state: &State, format: &str) -> bool {
    variant_of(state).is_some_and(|variant| variant.position_format.as_deref() == Some(format))
}

/// Junqi's halves mirror each other.
fn junqi_row(point: &Point) -> u8 {
    point.rank.min(11_u8.saturating_sub(point.rank))
}

fn is_camp(point: &Point) -> bool {
    matches!((point.file, junqi_row(point)), (1 | 3, 2 | 4) | (2, 3))
}

/// Whether a line joins two points with none between them, and if so whether it is a railway.
fn line_between(state: &State, one: &Point, other: &Point) -> Option<bool> {
    let (across, down) = (one.file.abs_diff(other.file), one.rank.abs_diff(other.rank));
    let (is_step, is_slant) = (across + down == 1, (across, down) == (1, 1));
    let either = |holds: fn(&Point) -> bool| holds(one) || holds(other);
    match state.game.as_str() {
        "morris" => {
            let square = |point: &Point| point.file.abs_diff(3).max(point.rank.abs_diff(3));
            let is_corner = |point: &Point| point.file != 3 && point.rank != 3;
            let along = square(one) == square(other)
                && across.min(down) == 0
                && across + down == square(one);
            let slants =
                state.variant == "twelve" && is_slant && is_corner(one) && is_corner(other);
            (along || is_step || slants).then_some(false)
        }
        "xiangqi" => {
            let in_river = down == 1 && one.rank + other.rank == 9 && !one.file.is_multiple_of(8);
            let in_palace =
                is_slant && either(|point| matches!((point.file, point.rank), (4, 1 | 8)));
            (is_step && !in_river || in_palace).then_some(false)
        }
        "junqi" => {
            let at_front = down == 1 && one.rank + other.rank == 11;
            let is_rail = match down {
                0 => matches!(junqi_row(one), 1 | 5),
                _ => {
                    at_front
                        || across == 0
                            && one.file.is_multiple_of(4)
                            && !either(|point| junqi_row(point) == 0)
                }
            };
            (is_step && !(at_front && one.file % 2 == 1) || is_slant && either(is_camp))
                .then_some(is_rail)
        }
        _ => None,
    }
}

fn face(state: &State, point: &Point, chinese: bool) -> (String, Style) {
    let (game, name) = (state.game.as_str(), &point.name);
    let is_chequered = is_written_as(state, "piece_lists");
    let (open, close) = match game {
        "junqi" if is_camp(point) => ("(", ")"),
        "junqi" if junqi_row(point) == 0 && point.file % 2 == 1 => ("[", "]"),
        "xiangqi" if chinese => ("", ""),
        _ => (" ", " "),
    };
    let Some(piece) = point.piece else {
        return match () {
            () if is_chequered && name.parse::<u8>().is_ok() => {
                (format!(" {name:>2} "), DARK_SQUARE)
            }
            () if is_chequered => (" .  ".into(), DARK_SQUARE),
            () if open.trim().is_empty() => ("+".into(), FAINT),
            () => (format!("{open} {close}"), FAINT),
        };
    };
    let colour = side(state, piece.seat);
    let letter: String = colour.chars().take(1).collect();
    if is_chequered {
        let ink = if colour == "White" { 231 } else { 16 };
        let sign = match piece.kind {
            'K' => format!("({letter}K)"),
            _ => format!("({}) ", letter.to_lowercase()),
        };
        return (
            sign,
            DARK_SQUARE
                .fg(Color::Indexed(ink))
                .add_modifier(Modifier::BOLD),
        );
    }
    let (paper, ink) = match colour.as_str() {
        "White" => (231, 16),
        "Red" => (124, 231),
        "Blue" => (25, 231),
        _ => (237, 231),
    };
    let style = Style::new()
        .bg(Color::Indexed(paper))
        .fg(Color::Indexed(ink))
        .add_modifier(Modifier::BOLD);
    let sign = match () {
        () if is_written_as(state, "colour_rows") => letter,
        () if chinese && let Some(sign) = chinese_sign(game, piece.seat, piece.kind) => {
            sign.to_owned()
        }
        () if piece.seat == Seat::First => piece.kind.to_string(),
        () => piece.kind.to_ascii_lowercase().to_string(),
    };
    let is_wide = Span::raw(&sign).width() > 2 && open == " ";
    (
        if is_wide {
            sign
        } else {
            format!("{open}{sign}{close}")
        },
        style,
    )
}

pub fn chinese_sign(game: &str, seat: Seat, kind: char) -> Option<&'static str> {
    let (letters, signs) = match (game, seat) {
        ("xiangqi", Seat::First) => ("KABNRCP", "帥 仕 相 傌 俥 炮 兵"),
        ("xiangqi", Seat::Second) => ("KABNRCP", "將 士 象 馬 車 砲 卒"),
        ("junqi", _) => (
            "MGDRCJPLEBNF",
            "司令 军长 师长 旅长 团长 营长 连长 排长 工兵 炸弹 地雷 军旗",
        ),
        _ => return None,
    };
    signs.split(' ').nth(letters.find(kind)?)
}

fn emphasis(state: &State, marks: &Marks, name: &String) -> Style {
    let lit = |paper| {
        Style::new()
            .bg(Color::Indexed(paper))
            .fg(Color::Indexed(16))
            .remove_modifier(Modifier::DIM)
    };
    let hints = state.hints.as_ref();
    let is_urgent = hints.is_some_and(|hints| {
        hints.must_capture.contains(name) || hints.check.as_ref() == Some(name)
    });
    let moved = state
        .last
        .as_ref()
        .is_some_and(|last| points_of(&last.text).contains(name));
    match () {
        () if marks.picked.contains(name) => lit(220),
        () if marks.targets.contains(name) => lit(114),
        () if is_urgent && state.status == Status::Playing => lit(209),
        () if moved => Style::new()
            .add_modifier(Modifier::UNDERLINED)
            .remove_modifier(Modifier::DIM),
        () => Style::new(),
    }
}
