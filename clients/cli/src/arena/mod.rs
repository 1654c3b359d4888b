//! The `arena` command: a tournament among bots, refereed by a real server.

mod game;
mod schedule;
mod standings;
mod statistics;
mod venue;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use boardhall_engine::{Game, Variant};
use boardhall_protocol::request::Create;
use boardhall_protocol::{Seat, SeatChoice, TimeControl, build};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::task::JoinSet;

use crate::brain::{self, Spec};
use crate::{flags, printable};
use game::{Court, Played};
use schedule::{Pairing, Schedule};
use standings::Standings;
use venue::Venue;

const MOST_BOTS: usize = 64;
const USUAL_OPENING_PLIES: u8 = 4;

#[derive(Args)]
#[command(after_help = brain::HELP)]
pub struct Arguments {
    /// Two or more bots, such as house:2 "exec:python3 bot.py"; Elo counts from the first
    #[arg(value_name = "BOT", required = true, num_args = 1..)]
    specs: Vec<Spec>,
    /// draughts, morris, xiangqi or junqi
    #[arg(long)]
    game: String,
    /// One of the game's variants
    #[arg(long, default_value = "classic")]
    variant: String,
    /// Games for each pair; an even number gives both the same seats
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Who plays whom
    #[arg(long, value_enum, default_value = "all")]
    pairing: Pairing,
    /// Decides openings, armies and the built-in bots' chances [default: drawn and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    parallel: Option<u16>,
    /// Moves made for the bots at the start [default: 4, but 0 for Junqi or with --position]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=40))]
    opening_plies: Option<u8>,
    /// Start every game from this position
    #[arg(long)]
    position: Option<String>,
    /// Minutes and seconds of increment, as in 1+1, or a time for each move, as in 2s
    #[arg(long, value_parser = flags::clock)]
    clock: Option<TimeControl>,
    /// Each run saves its games in a new folder within this one
    #[arg(long, value_name = "DIR", default_value = "arena-records")]
    records: PathBuf,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Play on this server, named by its address or an invite link [default: a temporary one]
    #[arg(long)]
    url: Option<String>,
    /// The password of a closed hall at --url
    #[arg(long, env = "BOARDHALL_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

pub async fn run(mut arguments: Arguments) -> Result<()> {
    let variant = Variant::find(&arguments.game, &arguments.variant)?;
    let plies = opening_plies(&arguments, variant)?;
    let specs = entrants(std::mem::take(&mut arguments.specs), variant)?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let pairs = arguments.pairing.pairs(specs.len());
    let mut standings =
        Standings::new(specs.iter().map(|spec| spec.name.clone()).collect(), &pairs);
    let schedule = Schedule::new(
        variant,
        arguments.position.clone(),
        plies.into(),
        seed,
        pairs,
        arguments.games as usize,
    );
    let total = schedule.total;

    let venue = Venue::open(arguments.url.as_deref(), arguments.password.as_deref()).await?;
    let folder = new_folder(&arguments.records)
        .with_context(|| format!("cannot save records in {}", arguments.records.display()))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(total as u64).with_style(style);
    say(
        &progress,
        &format!(
            "{variant:?}: {total} games, seed {seed}, records in {}",
            folder.display()
        ),
    );

    let create = build!(Create {
        game: variant.game().name.into(),
        variant: Some(variant.name().into()),
        seat: Some(SeatChoice::First),
        clock: arguments.clock.clone(),
        position: arguments.position.clone(),
    });
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let court = |_| {
        Court::new(
            venue.hall.clone(),
            create.clone(),
            Arc::clone(&specs),
            progress.clone(),
        )
    };
    let courts = (0..arguments.parallel.map_or(processors, usize::from))
        .map(court)
        .collect();
    let note = |played: Played| {
        standings.add(&played);
        if let Some((seat, cause)) = &played.failure {
            let name = &specs[played.bots[usize::from(*seat == Seat::Second)]].name;
            say(
                &progress,
                &format!("game {}: {name} forfeits: {cause}", played.number),
            );
        }
        progress.inc(1);
        let path = folder.join(format!(
            "{:0width$}.json",
            played.number,
            width = total.to_string().len()
        ));
        let line = serde_json::to_string(&played.record(&specs))? + "\n";
        fs::write(&path, line).with_context(|| format!("cannot write {}", path.display()))
    };
    let outcome = tokio::select! {
        outcome = play_all(schedule, courts, note) => outcome,
        () = crate::interrupted() => Err(anyhow::anyhow!("interrupted")),
    };
    progress.finish_and_clear();
    venue.close().await;
    if standings.games() == 0 {
        let _ = fs::remove_dir(&folder);
    }

    if arguments.json {
        let mut results = standings.to_json();
        (results["seed"], results["records"]) = (seed.into(), folder.to_string_lossy().into());
        writeln!(io::stdout(), "{results}")?;
    } else if standings.games() > 0 {
        writeln!(io::stdout(), "{}", standings.to_text())?;
    }
    outcome.with_context(|| format!("stopped after {} of {total} games", standings.games()))
}

async fn play_all(
    mut schedule: Schedule,
    mut free: Vec<Court>,
    mut note: impl FnMut(Played) -> Result<()>,
) -> Result<()> {
    let mut running = JoinSet::new();
    loop {
        while let Some(mut court) = free.pop()
            && let Some(fixture) = schedule.next()?
        {
            running.spawn(async move { (court.play(fixture).await, court) });
        }
        let Some(ended) = running.join_next().await else {
            return Ok(());
        };
        let (played, court) = ended?;
        note(played?)?;
        free.push(court);
    }
}

fn opening_plies(arguments: &Arguments, variant: Variant) -> Result<u8> {
    if variant.game().hidden_pieces {
        let is_plain = arguments.position.is_none() && arguments.opening_plies.unwrap_or(0) == 0;
        ensure!(
            is_plain,
            "{} varies by its armies, and takes no position or opening",
            variant.game().name
        );
        return Ok(0);
    }
    let game = Game::new(variant, arguments.position.as_deref())?;
    ensure!(
        game.outcome().is_none(),
        "the game is already over in that position"
    );
    let usual = if arguments.position.is_some() {
        0
    } else {
        USUAL_OPENING_PLIES
    };
    Ok(arguments.opening_plies.unwrap_or(usual))
}

/// Checks each bot, and numbers those that share a name.
fn entrants(mut specs: Vec<Spec>, variant: Variant) -> Result<Arc<[Spec]>> {
    if !(2..=MOST_BOTS).contains(&specs.len()) {
        bail!("an arena takes from 2 to {MOST_BOTS} bots");
    }
    let names: Vec<String> = specs.iter().map(|spec| spec.name.clone()).collect();
    for (index, spec) in specs.iter_mut().enumerate() {
        spec.check(Some(variant))?;
        if names.iter().filter(|name| **name == spec.name).count() > 1 {
            spec.name = format!("{}#{}", spec.name, index + 1);
        }
    }
    Ok(specs.into())
}

/// `run-1`, `run-2` and so on, so that no run overwrites another.
fn new_folder(parent: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut number = 0_u64;
    loop {
        number += 1;
        let folder = parent.join(format!("run-{number}"));
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| folder),
        }
    }
}

fn say(progress: &ProgressBar, line: &str) {
    let _ = progress.suspend(|| writeln!(io::stderr(), "{}", printable(line)));
}
