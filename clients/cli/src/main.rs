//! `boardhall-client`: Boardhall in the terminal.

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
    /// List the games and their variants
    Games,
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome: anyhow::Result<()> = match Arguments::parse().command {
        Command::Games => list_games(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause:#}");
            ExitCode::FAILURE
        }
    }
}

fn list_games() -> anyhow::Result<()> {
    use std::io::Write;

    let mut output = std::io::stdout().lock();
    for game in boardhall_engine::games() {
        writeln!(output, "{:9} {}", game.name, game.variants.join(" "))?;
    }
    Ok(())
}
