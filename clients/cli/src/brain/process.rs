//! Another program, spoken to in lines, that may crash or hang at any time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use boardhall_sdk::Turn;

use super::family::{Family, GLANCE, GRACE};
use super::spec::Kind;
use super::{Spec, lock};
use crate::printable;

/// A longer line of output is read as several.
const LINE_BYTES: u64 = 64 << 10;
const UNREAD_LINES: usize = 256;
/// How much of its standard error a report quotes.
const QUOTED_LINES: usize = 5;
const QUOTED_CHARS: usize = 200;

pub struct Process {
    name: String,
    timeout: Duration,
    family: Arc<Family>,
    input: mpsc::Sender<String>,
    output: mpsc::Receiver<String>,
    last_errors: Arc<Mutex<VecDeque<String>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    pub fn start(spec: &Spec, shows_errors: bool) -> Result<Self> {
        let (program, arguments) = spec.command.split_first().context("there is no command")?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            // Otherwise an SDK bot would connect by itself, as the same player.
            .env("BOARDHALL_STDIO", "1");
        let (family, (mut stdin, stdout, stderr)) =
            Family::start(&mut command).with_context(|| format!("cannot start {program}"))?;

        // Each pipe has a thread, so that a program that neither reads nor writes blocks nobody.
        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (was_read, output) = mpsc::sync_channel(UNREAD_LINES);
        // A DamExchange engine answers on a socket, and must not block on what it prints.
        let is_heard = spec.kind != Kind::Dxp;
        thread::spawn(move || {
            lines(stdout)
                .filter(|_| is_heard)
                .try_for_each(|line| was_read.send(line))
        });
        let last_errors: Arc<Mutex<VecDeque<String>>> = Arc::default();
        let (name, kept) = (spec.name.clone(), Arc::clone(&last_errors));
        let error_reader = thread::spawn(move || {
            for line in lines(stderr) {
                if shows_errors {
                    let _ = writeln!(std::io::stderr(), "[{name}] {}", printable(&line));
                }
                let mut kept = lock(&kept);
                if kept.len() == QUOTED_LINES {
                    kept.pop_front();
                }
                kept.push_back(excerpt(line.trim()));
            }
        });
        let (name, timeout) = (spec.name.clone(), spec.timeout());
        Ok(Self {
            name,
            timeout,
            family,
            input,
            output,
            last_errors,
            error_reader,
        })
    }

    /// If the program has gone, the next read says so.
    pub fn write(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Reads until `pick` takes a line. `gives_up` is asked every few milliseconds.
    pub fn read<T>(
        &self,
        awaited: &str,
        mut gives_up: impl FnMut() -> bool,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<T> {
        let deadline = Instant::now() + self.timeout;
        while !gives_up() {
            match self.output.recv_timeout(GLANCE) {
                Ok(line) if let Some(picked) = pick(line.trim()) => return Ok(picked),
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crashed(awaited)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= deadline {
                // A child of its own may have kept the pipe open.
                if self.has_ended() {
                    return Err(self.crashed(awaited));
                }
                let limit = humantime::format_duration(self.timeout);
                return Err(self.stop_for(&format!(
                    "gave no {awaited} in {limit} and was stopped (it must flush its output; timeout= allows more time)"
                )));
            }
        }
        bail!("{} was no longer needed", self.name)
    }

    /// For `read` during a search: says `stop` when the time is up, and gives up with the turn.
    pub fn stopping_after(&self, time: Option<Duration>, turn: &Turn) -> impl FnMut() -> bool {
        let mut stop_at = time.map(|time| Instant::now() + time);
        move || {
            if stop_at.take_if(|at| *at <= Instant::now()).is_some() {
                self.write("stop");
            }
            turn.is_over()
        }
    }

    pub fn has_ended(&self) -> bool {
        self.family.exit_by(Instant::now()).is_some()
    }

    pub fn kill(&self) {
        self.family.end_by(Instant::now());
    }

    pub fn crashed(&self, awaited: &str) -> anyhow::Error {
        let fate = match self.family.exit_by(Instant::now() + GRACE) {
            Some(status) => format!("ended ({status})"),
            None => "closed its output".to_owned(),
        };
        self.stop_for(&format!("{fate} before it gave its {awaited}"))
    }

    /// Kills the program, and gives the fault with its last words.
    pub fn stop_for(&self, fault: &str) -> anyhow::Error {
        self.kill();
        let deadline = Instant::now() + GRACE;
        while !self.error_reader.is_finished() && Instant::now() < deadline {
            thread::sleep(GLANCE);
        }
        let errors = Vec::from(lock(&self.last_errors).clone()).join(" | ");
        match errors.is_empty() {
            true => anyhow!("{} {fault}", self.name),
            false => anyhow!("{} {fault}; its last words: {errors}", self.name),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let family = Arc::clone(&self.family);
        thread::spawn(move || family.end_by(Instant::now() + GRACE));
    }
}

pub fn excerpt(text: &str) -> String {
    printable(text).chars().take(QUOTED_CHARS).collect()
}

/// The lines that are not blank, in whatever encoding and with whatever ends.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    let next = move || {
        let mut bytes = Vec::new();
        let count = reader
            .by_ref()
            .take(LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .ok()?;
        let line = String::from_utf8_lossy(&bytes);
        (count > 0).then(|| line.trim_start_matches('\u{feff}').trim_end().to_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}
