//! Playing in printed lines, for pipes, scripts and screen readers.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use boardhall_protocol::Status;
use tokio::sync::mpsc;

use super::commands::{self, Flow};
use super::drawing::{Drawing, Marks};
use super::session::Session;
use super::words::{self, SEATS};

pub async fn run(mut session: Session) -> Result<()> {
    let is_script = !io::stdin().is_terminal();
    let (typed, mut lines) = mpsc::channel(1);
    // Not the runtime's own reader, which would keep the program alive until the next line.
    std::thread::spawn(move || {
        let mut lines = io::BufRead::split(io::stdin().lock(), b'\n').map_while(Result::ok);
        lines.try_for_each(|line| typed.blocking_send(String::from_utf8_lossy(&line).into_owned()))
    });
    let (mut printed, mut held, mut has_ended) = (Printed::default(), None::<String>, false);
    loop {
        printed.update(&mut session)?;
        if let Some(line) = held.take_if(|line| !(is_script && commands::must_wait(&session, line)))
        {
            if commands::obey(&mut session, &line) == Flow::Quit {
                return Ok(());
            }
            continue;
        }
        // Someone who only watches needs no input, and stays to the end.
        let state = session.state();
        let is_watching = state.as_ref().is_some_and(|state| state.you.is_none());
        let is_over = state.is_some_and(|state| state.status == Status::Finished);
        if !session.is_busy() && (is_script && is_over || has_ended && !is_watching) {
            return Ok(());
        }
        tokio::select! {
            advanced = session.advance() => advanced?,
            line = lines.recv(), if held.is_none() && !has_ended => (has_ended, held) = (line.is_none(), line),
        }
    }
}

#[derive(Default)]
struct Printed {
    board: String,
    prompt: String,
}

impl Printed {
    fn update(&mut self, session: &mut Session) -> io::Result<()> {
        let mut output = io::stdout().lock();
        let drawing = Drawing::of(session, &Marks::default(), None);
        let line = |line: ratatui::text::Line| line.to_string().trim_end().to_owned() + "\n";
        let board: String = drawing.iter().flat_map(Drawing::lines).map(line).collect();
        if let Some(open) = session.current() {
            let state = &open.state;
            let shown = format!("{board}{} {}", state.match_id, state.step);
            if self.board != shown {
                (self.board, self.prompt) = (shown, String::new());
                writeln!(output, "\n{board}")?;
                for seat in SEATS {
                    writeln!(
                        output,
                        "{}",
                        words::player(state, seat, open.received.elapsed())
                    )?;
                }
                if let Some(last) = &state.last {
                    writeln!(output, "Last move: {}", words::ply(last))?;
                }
            }
        }
        for note in session.notes.drain(..) {
            writeln!(output, "{note}")?;
        }
        if self.prompt != session.prompt() {
            self.prompt = session.prompt();
            writeln!(output, "{}", self.prompt)?;
        }
        Ok(())
    }
}
