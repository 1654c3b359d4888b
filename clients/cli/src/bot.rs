//! The `bot` command.

use std::io::Write;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use boardhall_engine::Variant;
use boardhall_protocol::request::WatchTournament;
use boardhall_protocol::{Request, build};
use boardhall_sdk::{Connection, Report};
use clap::{Args, value_parser};

use crate::brain::{self, Brain, Spec};
use crate::flags::{self, Link, Server, Wanted};
use crate::printable;

#[derive(Args)]
#[command(after_help = brain::HELP)]
pub struct Arguments {
    /// What plays, such as house:3 or "exec:python3 bot.py"
    #[arg(value_name = "BOT")]
    spec: Spec,
    /// Stop after this many matches [default: 1 with --house, --challenge, --invite or --join]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    matches: Option<u32>,
    /// Ask for no further match while this many are running
    #[arg(long, value_name = "N", default_value = "4")]
    at_once: NonZero<usize>,
    /// Enter the tournament of this link, play it, and print the placing; with --game, only if it is in that game
    #[arg(long, value_name = "LINK", value_parser = Link::of_tournament, allow_hyphen_values = true, conflicts_with_all = ["matches", "opponent", "join", "variant", "clock", "handicap", "seat", "position", "rated", "lobby"])]
    tournament: Option<Link>,
    #[command(flatten)]
    wanted: Wanted,
    #[command(flatten)]
    server: Server,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        spec,
        matches,
        at_once,
        tournament,
        wanted,
        server,
    } = arguments;
    let variant = wanted.variant()?;
    spec.check(variant)?;
    let only_game = variant
        .map(|variant| variant.game().name)
        .or(spec.only_game());
    let link = wanted.link().or(tournament.as_ref());
    let (hall, address) = (
        server.hall(Some(&spec.name), link).bot(),
        server.address(link),
    );

    let failures = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&failures);
    let brain = Brain::new(spec.clone()).showing_errors();
    let mut bot = brain.into_bot(move |report| {
        counted.fetch_add(matches!(report, Report::Failed { .. }).into(), Relaxed);
        let line = printable(&report.to_string());
        let _ = match &report {
            Report::Finished(_) | Report::Placed(_) => writeln!(std::io::stdout(), "{line}"),
            Report::Waiting(state) if let Some(code) = &state.code => {
                writeln!(std::io::stderr(), "{line}: {address}/j/{}", printable(code))
            }
            _ => writeln!(std::io::stderr(), "{line}"),
        };
    });
    // An engine that is running already has one board.
    bot = bot.at_once(if spec.address.is_some() {
        1
    } else {
        at_once.get()
    });
    let challenged = spec.clone();
    // The SDK puts seeks and tables into the hall's lobby.
    bot = match (variant, &wanted.join) {
        _ if tournament.is_some() => bot,
        (_, Some(link)) => bot.join(&link.key),
        (Some(variant), None) if wanted.needs_table() => (0..matches.unwrap_or(1))
            .fold(bot, |bot, _| bot.create(wanted.to_create(variant, None))),
        (Some(variant), None) => bot.seek(wanted.to_seek(variant, None)),
        (None, None) => bot.accept_challenges(move |challenge| {
            let options = &challenge.options;
            Variant::find(&options.game, &options.variant).is_ok()
                && challenged
                    .require_variant(&options.game, &options.variant)
                    .is_ok()
        }),
    };
    if let Some(matches) = matches {
        bot = bot.matches(matches as usize);
    }

    let play = async {
        let connection = flags::connect(hall, wanted.join.as_ref()).await?;
        match &tournament {
            Some(link) => {
                require_tournaments_variant(&spec, &connection, link).await?;
                bot.run_tournament(connection, &link.key, only_game).await?;
            }
            None => bot.run(connection).await?,
        }
        anyhow::Ok(())
    };
    tokio::select! {
        outcome = play => outcome?,
        () = crate::interrupted() => return Ok(()),
    }
    let failures = failures.load(Relaxed);
    ensure!(failures == 0, "the bot failed in {failures} of its matches");
    Ok(())
}

/// The SDK checks only the game, and an engine may play just one of its variants.
async fn require_tournaments_variant(
    spec: &Spec,
    connection: &Connection,
    link: &Link,
) -> Result<()> {
    let Some(game) = spec.only_game() else {
        return Ok(());
    };
    let watch = build!(WatchTournament {
        tournament: link.key.clone(),
        own_only: Some(true)
    });
    match connection
        .request(Request::WatchTournament(watch))
        .await?
        .about
    {
        Some(about) if about.options.game == game => {
            spec.require_variant(game, &about.options.variant)
        }
        _ => Ok(()),
    }
}
