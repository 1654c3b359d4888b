//! `boardhall import`, which holds one game at a time.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use boardhall_engine::record::{Options, Record};
use boardhall_protocol::Message;
use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{FILE_MIB, decode, records_in};
use crate::base::errors::Outcome;
use crate::base::spool::{Rereadable, Spool};
use crate::base::text;
use crate::domain::files::{self, FileGame};

/// Where no bar can be drawn, as in a log, a line is written this often.
const PROGRESS_LINE_EVERY: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Import {
    /// PDN, PGN, XQF, CBR, CBL, DhtmlXQ or WXF, also in zip or gzip; - reads standard input
    file: PathBuf,
    /// draughts, morris or xiangqi, for games whose tags do not say
    #[arg(long)]
    game: Option<String>,
    /// For games whose tags do not say
    #[arg(long)]
    variant: Option<String>,
    /// Chooses where a game can be read in several ways; a record's other_readings has the values
    #[arg(long)]
    reading: Option<String>,
    /// pdn (draughts) and pgn (morris, xiangqi) write a game file
    #[arg(long, default_value = "json", value_parser = ["json", "pdn", "pgn"], ignore_case = true)]
    format: String,
    /// Leave out comments, marks, times and variations, which some programs cannot read
    #[arg(long)]
    no_notes: bool,
}

/// The file, and its length. What can be read only once, as a pipe, is kept for a second pass.
fn rereadable(path: &Path) -> io::Result<(Rereadable, u64)> {
    let source: Box<dyn Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => {
            let file = File::open(path)?;
            match file.metadata()? {
                plain if plain.is_file() => return Ok((Rereadable::new(file), plain.len())),
                _ => Box::new(file),
            }
        }
    };
    let mut spool = Spool::new(None);
    let length = io::copy(&mut source.take((FILE_MIB << 20) + 1), &mut spool)?;
    Ok((spool.into_reader(), length))
}

pub fn import(arguments: Import) -> anyhow::Result<()> {
    let path = arguments.file.display();
    let (file, length) =
        rereadable(&arguments.file).with_context(|| format!("cannot read {path}"))?;
    ensure!(
        length <= FILE_MIB << 20,
        "{path} is over {FILE_MIB} MiB; split it"
    );
    let mut options = Options::default();
    options.game.clone_from(&arguments.game);
    options.variant.clone_from(&arguments.variant);
    options.reading.clone_from(&arguments.reading);
    options.most_unpacked_bytes = FILE_MIB << 20;

    let format = arguments.format.to_lowercase();
    if format != "json" && is_json(file.clone())? {
        return convert_records(file, &arguments);
    }

    let mut report = Report::new(length)?;
    // Only the first pass counts as progress.
    let mut bar = Some(report.bar.clone());
    let source = move || {
        bar.take()
            .unwrap_or_else(ProgressBar::hidden)
            .wrap_read(file.clone())
    };
    let mut output = BufWriter::new(io::stdout().lock());
    let mut refused = 0;
    for game in files::open(source, &options)? {
        report.count_game();
        match game.and_then(|game| convert(&game, &arguments, &format, &mut report)) {
            Ok(text) => writeln!(output, "{text}")?,
            Err(error) => {
                refused += 1;
                report.say(&text::one_line(&error.message));
                if format == "json" {
                    writeln!(output, "{}", serde_json::to_string(&Message::Error(error))?)?;
                }
            }
        }
    }
    output.flush()?;
    report.bar.finish_and_clear();
    let total = report.games;
    ensure!(refused == 0, "{refused} of {total} games could not be read");
    Ok(())
}

/// PDN may start with a brace or a bracket too, but then has no quote behind it.
fn is_json(file: Rereadable) -> io::Result<bool> {
    let mut head = Vec::new();
    file.take(64).read_to_end(&mut head)?;
    let head = decode(&head).replace(char::is_whitespace, "");
    let key = head.trim_start_matches('[').strip_prefix("{\"");
    Ok(key.is_some_and(|rest| rest.contains("\":")))
}

/// Boardhall's own records: one, JSON Lines of them, or an account's export.
fn convert_records(file: Rereadable, asked: &Import) -> anyhow::Result<()> {
    let (mut input, mut output) = (BufReader::new(file), BufWriter::new(io::stdout().lock()));
    if input.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        input.consume("\u{feff}".len());
    }
    let (mut total, mut refused) = (0, 0);
    for value in serde_json::Deserializer::from_reader(input).into_iter() {
        for value in records_in(value.context("the JSON is damaged")?) {
            total += 1;
            let record = serde_json::from_value(value).context("it is no record");
            let written = record.and_then(|mut record: boardhall_protocol::Record| {
                if asked.no_notes {
                    (record.notes, record.variations, record.times) = Default::default();
                }
                Ok(files::export(record)?)
            });
            match written {
                Ok(text) => writeln!(output, "{text}")?,
                Err(cause) => {
                    refused += 1;
                    eprintln!("game {total}: {}", text::one_line(&format!("{cause:#}")));
                }
            }
        }
    }
    output.flush()?;
    ensure!(refused == 0, "{refused} of {total} games could not be read");
    Ok(())
}

fn convert(game: &FileGame, asked: &Import, format: &str, report: &mut Report) -> Outcome<String> {
    let mut game = game.replay()?;
    report.guesses(&game);
    if asked.no_notes {
        game.notes.clear();
        game.variations.clear();
    }
    if format == "json" {
        let record = files::record(game)?;
        return Ok(serde_json::to_string(&record).expect("a record has string keys"));
    }
    let info = game.variant.game();
    if let Some(own) = info.file_format.filter(|own| own.name() != format) {
        let (name, own) = (info.name, own.name());
        report.note(name, format!("is {name}, which is written as {own}"));
    }
    files::write(&game)
}

/// All that goes to standard error.
struct Report {
    bar: ProgressBar,
    games: usize,
    last_line: Instant,
    noted: BTreeSet<String>,
}

impl Report {
    fn new(length: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:40} {percent}%, {msg} games, {eta} left")?;
        let bar = ProgressBar::new(length).with_style(style).with_message("0");
        // Records on the screen are progress enough, and would tear the bar.
        if io::stdout().is_terminal() {
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        Ok(Self {
            bar,
            games: 0,
            last_line: Instant::now(),
            noted: BTreeSet::new(),
        })
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }

    fn count_game(&mut self) {
        self.games += 1;
        self.bar.set_message(self.games.to_string());
        if self.last_line.elapsed() >= PROGRESS_LINE_EVERY && !io::stderr().is_terminal() {
            self.last_line = Instant::now();
            let percent = 100 * self.bar.position() / self.bar.length().unwrap_or(0).max(1);
            self.say(&format!("progress: {percent}%, {} games", self.games));
        }
    }

    /// A large file would have the same note thousands of times, so each `subject` gets one.
    fn note(&mut self, subject: &str, note: String) {
        if self.noted.insert(subject.to_owned()) {
            self.say(&format!("note: game {} {note}", self.games));
        }
    }

    fn guesses(&mut self, game: &Record) {
        if game.variant_guessed {
            let name = game.variant.name();
            let note = format!("names no variant, and was read as {name}; --variant chooses");
            self.note(name, note);
        }
        for other in &game.other_readings {
            let way = match (&other.other_move, other.about) {
                (Some((index, text)), _) => format!("with {text} as ply {}", index + 1),
                (_, "ranks") => "with its ranks counted the other way".to_owned(),
                (_, "turn") => "with the other side to move".to_owned(),
                _ => format!("as {:?}", other.variant),
            };
            let note = format!("can also be read {way}: --reading {}", other.reading);
            self.note(&way, note);
        }
    }
}
