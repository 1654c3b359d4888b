//! `boardhall-client`: Boardhall in the terminal.

mod arena;
mod bot;
mod brain;
mod flags;
mod load;
mod play;
mod tournament;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Each command is a module with `Arguments` and `run`.
#[derive(Subcommand)]
enum Command {
    /// Play or watch a match in the terminal
    Play(play::Arguments),
    /// Let a house level, a program or an engine play on a server
    Bot(bot::Arguments),
    /// Create and start a tournament, and print its standings
    Tournament(tournament::Arguments),
    /// Measure bots against each other
    Arena(arena::Arguments),
    /// Put a server under load, and check what it sends
    Load(load::Arguments),
}

#[tokio::main]
async fn main() -> ExitCode {
    let words = arena::attach_bounds(std::env::args_os());
    let outcome: anyhow::Result<()> = match Arguments::parse_from(words).command {
        Command::Play(arguments) => play::run(arguments).await,
        Command::Bot(arguments) => bot::run(arguments).await,
        Command::Tournament(arguments) => tournament::run(arguments).await,
        Command::Arena(arguments) => arena::run(arguments).await,
        Command::Load(arguments) => load::run(arguments).await,
    };
    brain::end_all_programs();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let _ = writeln!(std::io::stderr(), "error: {cause:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns on Ctrl-C, or when the system asks the program to end.
async fn interrupted() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let Ok(mut terminated) = signal(SignalKind::terminate()) {
            return tokio::select! {
                _ = terminated.recv() => {}
                _ = tokio::signal::ctrl_c() => {}
            };
        }
    }
    let _ = tokio::signal::ctrl_c().await;
}

/// Other people's text, without the characters that would command a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
