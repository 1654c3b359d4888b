//! Playing on the whole screen, by keyboard and mouse.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use boardhall_protocol::Status;
use ratatui::Frame;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::execute;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use tokio::sync::mpsc;

use super::commands::{self, Flow};
use super::drawing::{Drawing, Marks};
use super::picking::{self, Picking};
use super::session::Session;
use super::words::{self, SEATS};

const INPUT_CHARS: usize = 1000;
const MOVE_ROWS: usize = 5;
/// The least room for the panel: beside the board, or else below it.
const PANEL_COLUMNS: u16 = 24;
const PANEL_ROWS: u16 = 9;
const CLOCK_TICK: Duration = Duration::from_millis(100);

/// Gives the terminal back, however the program ends.
struct Takeover;

impl Drop for Takeover {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        ratatui::restore();
    }
}

struct Screen {
    session: Session,
    input: String,
    picking: Picking,
    /// The match and step that the clicks belong to.
    picked_at: Option<(String, u64)>,
    drawing: Option<Drawing>,
}

pub async fn run(session: Session) -> Result<()> {
    let mut terminal = ratatui::try_init()?;
    let takeover = Takeover;
    let (happened, mut events) = mpsc::channel(64);
    std::thread::spawn(move || {
        std::iter::from_fn(|| event::read().ok())
            .try_for_each(|event| happened.blocking_send(event))
    });

    let mut screen = Screen {
        session,
        input: String::new(),
        picking: Picking::default(),
        picked_at: None,
        drawing: None,
    };
    screen
        .session
        .note("Type or click a move. Type help for more.");
    let mut has_mouse = false;
    loop {
        let state = screen.session.state();
        // A captured mouse cannot select the invite link.
        let wants_mouse = state
            .as_ref()
            .is_some_and(|state| matches!(state.status, Status::Setup | Status::Playing));
        match (std::mem::replace(&mut has_mouse, wants_mouse), wants_mouse) {
            (false, true) => execute!(io::stdout(), event::EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), event::DisableMouseCapture)?,
            _ => {}
        }
        let now_at = state
            .as_ref()
            .map(|state| (state.match_id.clone(), state.step));
        if screen.picked_at != now_at {
            (screen.picked_at, screen.picking) = (now_at, Picking::default());
        }
        terminal.draw(|frame| screen.draw(frame))?;
        let is_ticking = state.is_some_and(|state| {
            state
                .clock
                .as_ref()
                .is_some_and(|clock| clock.running.is_some())
        });
        tokio::select! {
            advanced = screen.session.advance() => advanced?,
            event = events.recv() => if event.is_none_or(|event| screen.on_event(event) == Flow::Quit) {
                break;
            },
            () = tokio::time::sleep(CLOCK_TICK), if is_ticking => {}
        }
    }
    drop(takeover);
    if let Some(state) = screen.session.state() {
        let standing = match state.status {
            Status::Playing | Status::Setup => {
                "The match goes on. To return, run play without --game.".to_owned()
            }
            _ => screen.session.prompt(),
        };
        writeln!(
            io::stdout(),
            "{standing}\nThe match is at {}/m/{}",
            screen.session.address,
            crate::printable(&state.match_id)
        )?;
    }
    Ok(())
}

impl Screen {
    fn legal(&self) -> Vec<String> {
        self.session
            .state()
            .map(|state| state.legal.clone())
            .unwrap_or_default()
    }

    fn on_event(&mut self, event: Event) -> Flow {
        match event {
            Event::Key(key) if !key.is_release() => return self.on_key(key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let point = self
                    .drawing
                    .as_ref()
                    .and_then(|drawing| drawing.point_at(mouse.column, mouse.row));
                let legal = self.legal();
                if let Some(text) = point.and_then(|point| self.picking.click(point, &legal)) {
                    commands::obey(&mut self.session, &text);
                }
                self.input = self.picking.spelled(&legal).unwrap_or_default();
            }
            _ => {}
        }
        Flow::Continue
    }

    fn on_key(&mut self, key: KeyEvent) -> Flow {
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd') if is_control => return Flow::Quit,
            KeyCode::Char('u') if is_control => self.input.clear(),
            KeyCode::Char(letter) if !is_control && self.input.chars().count() < INPUT_CHARS => {
                self.input.push(letter)
            }
            KeyCode::Backspace => self.input.truncate(
                self.input
                    .char_indices()
                    .last()
                    .map_or(0, |(index, _)| index),
            ),
            KeyCode::Tab => self.input = picking::complete(&self.input, &self.legal()),
            KeyCode::Esc => (self.input, self.picking) = Default::default(),
            KeyCode::Enter => {
                self.picking = Picking::default();
                return commands::obey(&mut self.session, &std::mem::take(&mut self.input));
            }
            _ => {}
        }
        Flow::Continue
    }

    fn draw(&mut self, frame: &mut Frame) {
        let prompt = Paragraph::new(self.session.prompt().bold()).wrap(Wrap { trim: false });
        let prompt_rows = prompt.line_count(frame.area().width) as u16;
        let [top, prompt_area, input_area] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(prompt_rows),
            Constraint::Length(1),
        ])
        .areas(frame.area());
        frame.render_widget(prompt, prompt_area);

        let input = Line::from(format!("> {}", self.input));
        let hidden = (input.width() as u16 + 1).saturating_sub(input_area.width);
        frame.set_cursor_position((
            input.width() as u16 - hidden.min(input.width() as u16),
            input_area.y,
        ));
        frame.render_widget(Paragraph::new(input).scroll((0, hidden)), input_area);

        let typed = Picking(picking::points_of(&self.input));
        let picking = if self.picking.0.is_empty() && !self.input.starts_with("say") {
            &typed
        } else {
            &self.picking
        };
        let marks = Marks {
            picked: picking.0.clone(),
            targets: picking.targets(&self.legal()),
        };
        self.drawing = Drawing::of(&self.session, &marks, Some(top.height.into()));
        let board_width = self
            .drawing
            .as_ref()
            .map_or(0, |drawing| drawing.width() + 1);
        let is_narrow = top.width < board_width + PANEL_COLUMNS;
        if is_narrow {
            let rows = top.height.saturating_sub(PANEL_ROWS);
            self.drawing = Drawing::of(&self.session, &marks, Some(rows.into()));
        }
        let board: Vec<Line> = self.drawing.iter().flat_map(Drawing::lines).collect();
        let [board_area, panel_area] = match is_narrow {
            true => Layout::vertical([Constraint::Length(board.len() as u16), Constraint::Fill(1)]),
            false => Layout::horizontal([Constraint::Length(board_width), Constraint::Fill(1)]),
        }
        .areas(top);
        frame.render_widget(Paragraph::new(board), board_area);
        self.draw_panel(frame, panel_area);
    }

    fn draw_panel(&self, frame: &mut Frame, mut area: Rect) {
        // Wrapping can leave a wide character hanging over the edge.
        area.width = area.width.saturating_sub(1);
        let mut lines = Vec::new();
        if let Some(open) = self.session.current() {
            let state = &open.state;
            lines.push(
                Line::from(crate::printable(&format!(
                    "{} ({})",
                    state.game, state.variant
                )))
                .bold(),
            );
            for seat in SEATS {
                let line = Line::from(words::player(state, seat, open.received.elapsed()));
                lines.push(if state.turn == Some(seat) {
                    line.reversed()
                } else {
                    line
                });
            }
            if let Some(hints) = state
                .hints
                .as_ref()
                .filter(|hints| !hints.losses.is_empty())
            {
                let losses = words::ranks(&hints.losses, self.session.chinese);
                lines.push(format!("Your losses: {losses}").into());
            }
            lines.push(Line::default());
            let history = state.history.as_deref().unwrap_or_default();
            let rows = (usize::from(area.height) / 4).clamp(1, MOVE_ROWS);
            let latest = history
                .iter()
                .enumerate()
                .skip(history.len().saturating_sub(rows));
            lines.extend(latest.map(|(index, ply)| {
                let side = words::side(state, ply.seat.unwrap_or_default());
                Line::from(format!("{:3}. {side:5} {}", index + 1, words::ply(ply)))
            }));
            lines.push(Line::default());
        }
        let head = Paragraph::new(lines).wrap(Wrap { trim: false });
        let head_rows = head.line_count(area.width) as u16;
        let [head_area, notes_area] =
            Layout::vertical([Constraint::Length(head_rows), Constraint::Fill(1)]).areas(area);
        frame.render_widget(head, head_area);

        let mut notes: Vec<Line> = self
            .session
            .notes
            .iter()
            .map(|note| note.as_str().into())
            .collect();
        for old in notes.iter_mut().rev().skip(self.session.fresh_notes) {
            old.style = old.style.dim();
        }
        let notes = Paragraph::new(notes).wrap(Wrap { trim: false });
        let hidden = notes
            .line_count(notes_area.width)
            .saturating_sub(notes_area.height.into());
        frame.render_widget(
            notes.scroll((hidden.try_into().unwrap_or(u16::MAX), 0)),
            notes_area,
        );
    }
}
