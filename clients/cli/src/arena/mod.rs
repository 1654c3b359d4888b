//! The `arena` command: a tournament among bots, refereed by a real server.

mod game;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod venue;

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use boardhall_engine::{Game, Variant};
use boardhall_protocol::request::Create;
use boardhall_protocol::{Seat, SeatChoice, TimeControl, build};
use boardhall_sdk::Hall;
use clap::builder::ArgPredicate;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::task::JoinSet;

use crate::brain::{self, Spec};
use crate::{flags, printable};
use game::{Court, Played};
use schedule::{Pairing, Schedule};
pub use sprt::attach_bounds;
use sprt::{Bounds, Sprt};
use standings::Standings;
use venue::Venue;

const MOST_BOTS: usize = 64;
const USUAL_OPENING_PLIES: u8 = 4;
/// How often a test reports to a log, which shows no progress bar.
const GAMES_BETWEEN_REPORTS: usize = 50;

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
    /// Games for each pair; an even number gives both the same seats. With --sprt, the most to play: 20000 unless given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    #[arg(
        default_value = "100",
        default_value_if("sprt", ArgPredicate::IsPresent, "20000")
    )]
    games: u32,
    /// Stop once it is clear whether the second of two bots leads the first by LOW or by HIGH Elo [default: 0,20]
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0,20", conflicts_with = "pairing")]
    sprt: Option<Bounds>,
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
    /// Play on this server, named by its address, a lobby's, or an invite link [default: a temporary one]
    #[arg(long)]
    url: Option<String>,
    /// The password of a closed hall at --url
    #[arg(long, env = "BOARDHALL_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// The password of a locked lobby at --url
    #[arg(
        long,
        env = "BOARDHALL_LOBBY_PASSWORD",
        hide_env_values = true,
        value_name = "PASSWORD"
    )]
    lobby_password: Option<String>,
}

pub async fn run(mut arguments: Arguments) -> Result<()> {
    let variant = Variant::find(&arguments.game, &arguments.variant)?;
    let plies = opening_plies(&arguments, variant)?;
    ensure!(
        arguments.sprt.is_none() || arguments.specs.len() == 2,
        "--sprt takes two bots: the one to beat, and then the one to test"
    );
    let specs = entrants(std::mem::take(&mut arguments.specs), variant)?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let pairs = arguments.pairing.pairs(specs.len());
    let mut standings =
        Standings::new(specs.iter().map(|spec| spec.name.clone()).collect(), &pairs);
    let mut sprt =
        (arguments.sprt).map(|bounds| Sprt::new(bounds, [1, 0].map(|bot| specs[bot].name.clone())));
    let mut schedule = Schedule::new(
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
    let (template, up_to) = match sprt {
        Some(_) => ("{spinner} {pos} games in {elapsed}, {msg}", "up to "),
        None => ("{wide_bar} {pos}/{len} games, {eta} left", ""),
    };
    let style = ProgressStyle::with_template(template)?;
    let progress = ProgressBar::new(total as u64).with_style(style);
    say(
        &progress,
        &format!(
            "{variant:?}: {up_to}{total} games, seed {seed}, records in {}",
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
    let hall = arguments
        .lobby_password
        .iter()
        .fold(venue.hall.clone(), Hall::lobby_password);
    let court = |_| {
        Court::new(
            hall.clone(),
            create.clone(),
            Arc::clone(&specs),
            progress.clone(),
        )
    };
    // An engine that is running already has one board.
    let parallel = match specs.iter().any(|spec| spec.address.is_some()) {
        true => 1,
        false => arguments.parallel.map_or(processors, usize::from),
    };
    let courts = (0..parallel).map(court).collect();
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
        fs::write(&path, line).with_context(|| format!("cannot write {}", path.display()))?;
        if let Some(sprt) = &mut sprt {
            sprt.add(played.number, played.half_points(1));
            if sprt.has_decided() {
                return Ok(ControlFlow::Break(()));
            }
            progress.set_message(sprt.progress());
            if progress.is_hidden() && standings.games().is_multiple_of(GAMES_BETWEEN_REPORTS) {
                say(
                    &progress,
                    &format!("{} games, {}", standings.games(), sprt.progress()),
                );
            }
        }
        Ok(ControlFlow::Continue(()))
    };
    let outcome = tokio::select! {
        outcome = play_all(&mut schedule, courts, note) => outcome,
        () = crate::interrupted() => Err(anyhow::anyhow!("interrupted")),
    };
    progress.finish_and_clear();
    venue.close().await;
    if standings.games() == 0 {
        let _ = fs::remove_dir(&folder);
    }

    if sprt.is_some() && schedule.repeats > 0 {
        let (repeats, advice) = (schedule.repeats, "a higher --opening-plies gives more");
        say(
            &progress,
            &format!("note: {repeats} pairs repeated an opening; {advice}"),
        );
    }
    if arguments.json {
        let mut results = standings.to_json();
        (results["seed"], results["records"]) = (seed.into(), folder.to_string_lossy().into());
        if let Some(sprt) = &sprt {
            results["sprt"] = sprt.to_json();
        }
        writeln!(io::stdout(), "{results}")?;
    } else if standings.games() > 0 {
        writeln!(io::stdout(), "{}", standings.to_text())?;
        if let Some(sprt) = &sprt {
            writeln!(io::stdout(), "\n{}", sprt.to_text())?;
        }
    }
    outcome.with_context(|| format!("stopped after {} of {total} games", standings.games()))
}

async fn play_all(
    schedule: &mut Schedule,
    mut free: Vec<Court>,
    mut note: impl FnMut(Played) -> Result<ControlFlow<()>>,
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
        if note(played?)?.is_break() {
            running.shutdown().await;
            return Ok(());
        }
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
    let mut addresses = HashSet::new();
    for address in specs.iter().filter_map(|spec| spec.address.as_ref()) {
        ensure!(
            addresses.insert(address),
            "the engine at {address} cannot play itself"
        );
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
