//! Xiangqi engines that speak UCI or UCCI.

use anyhow::{Context, Result};
use boardhall_sdk::{Decision, Turn};

use super::Spec;
use super::process::{Process, excerpt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Uci,
    Ucci,
}

pub struct Engine {
    process: Process,
    dialect: Dialect,
    /// 0 as in Boardhall, but 1 for engines of many variants, which count as in chess.
    lowest_rank: u8,
}

impl Engine {
    pub fn start(spec: &Spec, dialect: Dialect, shows_errors: bool) -> Result<Self> {
        let process = Process::start(spec, shows_errors)?;
        let (greeting, done) = match dialect {
            Dialect::Uci => ("uci", "uciok"),
            Dialect::Ucci => ("ucci", "ucciok"),
        };
        process.write(greeting);
        let mut offered = Vec::new();
        process.read(
            &format!("`{done}`"),
            || false,
            |line| {
                offered.extend(option_name(line).filter(|_| offered.len() < 1000));
                (line == done).then_some(())
            },
        )?;
        let offers = |name: &str| offered.iter().any(|known| known.eq_ignore_ascii_case(name));

        let mut engine = Self {
            process,
            dialect,
            lowest_rank: 0,
        };
        if dialect == Dialect::Uci && offers("UCI_Variant") {
            engine.set("UCI_Variant", "xiangqi");
            engine.lowest_rank = 1;
        }
        if offers("usemillisec") {
            engine.set("usemillisec", "true");
        }
        for (name, value) in &spec.options {
            engine.set(spec.offered_option(name, &offered)?, value);
        }
        engine.wait_until_ready(|| false)?;
        Ok(engine)
    }

    /// Passes over all that it says until then, such as a `nobestmove` for a `stop` that came late.
    fn wait_until_ready(&self, gives_up: impl FnMut() -> bool) -> Result<()> {
        self.process.write("isready");
        self.process.read("`readyok`", gives_up, |line| {
            (line == "readyok").then_some(())
        })
    }

    fn set(&self, name: &str, value: &str) {
        self.process.write(&match self.dialect {
            Dialect::Uci => format!("setoption name {name} value {value}"),
            Dialect::Ucci => format!("setoption {name} {value}"),
        });
    }

    pub fn choose(&self, spec: &Spec, turn: &Turn) -> Result<Decision> {
        let mut position = format!(
            "position fen {}",
            turn.state().start.as_deref().unwrap_or_default()
        );
        for (index, ply) in turn.history().iter().enumerate() {
            position += if index == 0 { " moves " } else { " " };
            position +=
                &renumber(&ply.text, 0, self.lowest_rank).context("this is no xiangqi match")?;
        }
        let mut line = self.search(&position, spec, turn)?;
        // An engine's own rules may have drawn the game by its history, where the server's have not.
        if line.starts_with("nobestmove") && !turn.history().is_empty() {
            line = self.search(
                &format!("position fen {}", turn.state().position),
                spec,
                turn,
            )?;
        }
        let text = line
            .split_whitespace()
            .nth(1)
            .and_then(|text| renumber(text, self.lowest_rank, 0));
        let text = text.with_context(|| {
            format!(
                "{} answered `{}`, which is no move",
                spec.name,
                excerpt(&line)
            )
        })?;
        Ok(Decision::play(text))
    }

    /// Gives the line with its answer.
    fn search(&self, position: &str, spec: &Spec, turn: &Turn) -> Result<String> {
        self.wait_until_ready(|| turn.is_over())?;
        self.process.write(position);

        let time = spec.time_for(turn);
        let millis = time.unwrap_or_default().as_millis().max(1);
        self.process.write(&match (spec.depth, self.dialect) {
            (Some(depth), _) => format!("go depth {depth}"),
            (None, Dialect::Uci) => format!("go movetime {millis}"),
            (None, Dialect::Ucci) => format!("go time {millis} movestogo 1"),
        });
        let gives_up = self.process.stopping_after(time, turn);
        let is_answer = |line: &str| line.starts_with("bestmove") || line.starts_with("nobestmove");
        self.process.read("`bestmove`", gives_up, |line| {
            is_answer(line).then(|| line.to_owned())
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.write("quit");
    }
}

fn option_name(line: &str) -> Option<String> {
    let rest = line.strip_prefix("option ")?;
    let (name, _) = rest
        .strip_prefix("name ")
        .unwrap_or(rest)
        .split_once(" type ")?;
    Some(excerpt(name))
}

/// Rewrites a move such as `h2e2` from one numbering of the ranks to another.
fn renumber(text: &str, from: u8, to: u8) -> Option<String> {
    let second_file = text
        .get(1..)?
        .find(|letter: char| letter.is_ascii_alphabetic())?
        + 1;
    let point = |name: &str| {
        let (file, rank) = name.split_at_checked(1)?;
        let rank = rank.parse::<u8>().ok()?.checked_sub(from)?;
        Some(format!("{file}{}", rank.checked_add(to)?))
    };
    Some(point(&text[..second_file])? + &point(&text[second_file..])?)
}
