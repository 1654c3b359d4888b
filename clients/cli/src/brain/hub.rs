//! Draughts engines that speak Hub, version 2, as Scan does.

use anyhow::{Context, Result, anyhow, ensure};
use boardhall_sdk::{Decision, Turn};

use super::Spec;
use super::draughts::{Numbered, Replay, board_text};
use super::process::{Process, excerpt};

const MOST_PARAMETERS: usize = 1000;

pub struct Engine {
    process: Process,
}

impl Engine {
    pub fn start(spec: &Spec, shows_errors: bool) -> Result<Self> {
        let process = Process::start(spec, shows_errors)?;
        process.write("hub");
        let mut offered = Vec::new();
        process.read(
            "`wait`",
            || false,
            |line| {
                if command(line) == "param" && offered.len() < MOST_PARAMETERS {
                    offered.extend(argument(line, "name").map(excerpt));
                }
                (command(line) == "wait").then_some(())
            },
        )?;

        let engine = Self { process };
        // Its own settings may name a variant that Boardhall does not have.
        if offered.iter().any(|name| name == "variant") {
            engine.set("variant", "normal");
        }
        for (name, value) in &spec.options {
            engine.set(spec.offered_option(name, &offered)?, value);
        }
        engine.process.write("init");
        engine.wait_for("ready", spec, || false)?;
        engine.process.write("new-game");
        Ok(engine)
    }

    fn set(&self, name: &str, value: &str) {
        self.process.write(&format!(
            "set-param name={} value={}",
            quoted(name),
            quoted(value)
        ));
    }

    /// Gives the line with that command, unless an `error` comes first.
    fn wait_for(
        &self,
        awaited: &str,
        spec: &Spec,
        gives_up: impl FnMut() -> bool,
    ) -> Result<String> {
        let line = self
            .process
            .read(&format!("`{awaited}`"), gives_up, |line| {
                [awaited, "error"]
                    .contains(&command(line))
                    .then(|| line.to_owned())
            })?;
        let message = excerpt(argument(&line, "message").unwrap_or(&line));
        ensure!(
            command(&line) == awaited,
            "{} reported an error: {message}",
            spec.name
        );
        Ok(line)
    }

    pub fn choose(&self, spec: &Spec, turn: &Turn) -> Result<Decision> {
        // Whatever it says to a `stop` that came after its last move is passed over here.
        self.process.write("ping");
        self.process.read(
            "`pong`",
            || turn.is_over(),
            |line| (command(line) == "pong").then_some(()),
        )?;

        let replay = Replay::of(turn)?;
        let (board, count) = replay.settled;
        let mut position = format!("pos pos={}", board_text(board, 'b'));
        let king_moves = replay.moves[count..]
            .iter()
            .map(|step| format!("{}-{}", step.from, step.to));
        if count < replay.moves.len() {
            position += &format!(" moves=\"{}\"", Vec::from_iter(king_moves).join(" "));
        }
        self.process.write(&position);

        let time = spec.time_for(turn);
        self.process.write(&match spec.depth {
            Some(depth) => format!("level depth={depth}"),
            None => format!(
                "level move-time={:.3}",
                time.unwrap_or_default().as_secs_f64().max(0.001)
            ),
        });
        self.process.write("go think");
        let line = self.wait_for("done", spec, self.process.stopping_after(time, turn))?;
        let said = argument(&line, "move")
            .and_then(read_move)
            .ok_or(anyhow!("it is no move"));
        let found = said.and_then(|said| replay.find(&said));
        let (_, text) =
            found.with_context(|| format!("{} answered `{}`", spec.name, excerpt(&line)))?;
        Ok(Decision::play(text))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.write("quit");
    }
}

fn command(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// The value of one of a line's `name=value` pairs, without its quotes.
fn argument<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let mut is_quoted = false;
    let is_separator = |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && character.is_whitespace()
    };
    let mut pairs = line
        .split(is_separator)
        .filter_map(|word| word.split_once('='));
    Some(pairs.find(|(key, _)| *key == name)?.1.trim_matches('"'))
}

fn quoted(value: &str) -> String {
    match value.is_empty() || value.contains([' ', '=']) {
        true => format!("\"{value}\""),
        false => value.to_owned(),
    }
}

/// `32-28`, or a capture's origin, its end, and then its victims, as in `28x19x23`.
fn read_move(text: &str) -> Option<Numbered> {
    let numbers = text.split(['-', 'x']).map(|number| number.parse().ok());
    match numbers.collect::<Option<Vec<u8>>>()?[..] {
        [from, to, ref captured @ ..] => Some(Numbered::new(from, to, captured.iter().copied())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_is_not_sought_within_quotes() {
        let line = r#"done  note="a move=1-2 b" flag move="28x19x23" ponder=14x23x19"#;
        assert_eq!(argument(line, "note"), Some("a move=1-2 b"));
        assert_eq!(
            argument(line, "move").and_then(read_move),
            Some(Numbered::new(28, 19, [23]))
        );
        for text in ["", "32", "32-", "32-280", "e2-e4"] {
            assert_eq!(read_move(text), None, "{text}");
        }
    }
}
