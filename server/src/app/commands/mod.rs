//! The command line.

mod backup;
mod files;
mod health;
mod referee;
mod relocate;
pub mod serve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::settings::{Settings, Storage};

/// Plays draughts, nine men's morris, xiangqi and Junqi online. With no command it serves.
#[derive(Parser)]
#[command(name = "boardhall", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Run the hall
    Serve(Box<Settings>),
    /// Answer questions about the rules: JSON Lines in, JSON Lines out
    Referee,
    /// Count the move sequences from a position
    Perft(referee::Perft),
    /// Read a game file, and print one JSON record per game, or convert it to PDN or PGN
    Import(files::Import),
    /// Replay JSON records, and check their results and commitments
    Verify {
        /// Each holds a record, or JSON Lines of them; - reads standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Copy the hall's data to one SQLite file, also while the server runs
    Backup {
        /// The file to write, which must not exist yet; - writes to standard output
        file: PathBuf,
        #[command(flatten)]
        storage: Storage,
    },
    /// Replace the hall's data by a backup, while the server is stopped
    Restore {
        /// A file that `backup` wrote; - reads standard input
        file: PathBuf,
        #[command(flatten)]
        storage: Storage,
    },
    /// Copy a stopped hall from --data to an empty PostgreSQL database at --database-url
    MoveToPostgres(Storage),
    /// Print a new one-time link that makes an admin
    HostLink(Box<Settings>),
    /// Exit with 0 if the server at --listen is ready
    Health(Box<Settings>),
}

/// An empty variable counts as unset, since compose files pass an unset one on as empty.
fn parse_arguments() -> Arguments {
    let unset_if_empty = |flag: Arg| match flag.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => flag.env(None),
        _ => flag,
    };
    let command = Arguments::command().mut_args(unset_if_empty);
    let matches = command
        .mut_subcommands(|command| command.mut_args(unset_if_empty))
        .try_get_matches()
        .unwrap_or_else(|cause| with_advice(cause).exit());
    Arguments::from_arg_matches(&matches).unwrap_or_else(|cause| cause.exit())
}

/// For the mistakes that clap's own advice would lead astray.
fn with_advice(mut cause: clap::Error) -> clap::Error {
    let is_port = matches!(cause.get(ContextKind::InvalidArg), Some(ContextValue::String(flag)) if flag == "--port");
    let is_late_command = cause.kind() == ErrorKind::ArgumentConflict
        && cause.get(ContextKind::InvalidSubcommand).is_some();
    let advice = match () {
        () if is_port => "the port is part of --listen, as in --listen 127.0.0.1:9000",
        () if is_late_command => "put the command first, and its flags after it",
        () => return cause,
    };
    cause.remove(ContextKind::SuggestedArg);
    cause.insert(
        ContextKind::Suggested,
        ContextValue::StyledStrs(vec![advice.into()]),
    );
    cause
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(command)
}

pub fn main() -> ExitCode {
    let Arguments { command, settings } = parse_arguments();
    let outcome = match command.unwrap_or(Command::Serve(Box::new(settings))) {
        Command::Serve(settings) => serve::run(*settings),
        Command::Referee => referee::answer_lines(),
        Command::Perft(arguments) => referee::perft(arguments),
        Command::Import(arguments) => files::import(arguments),
        Command::Verify { files } => files::verify(&files),
        Command::Backup { file, storage } => {
            storage.folder().and_then(|data| backup::run(data, &file))
        }
        Command::Restore { file, storage } => storage
            .folder()
            .and_then(|data| backup::restore(data, &file)),
        Command::MoveToPostgres(storage) => block_on(relocate::run(&storage)),
        Command::HostLink(settings) => block_on(serve::print_new_host_link(&settings)),
        Command::Health(settings) => health::run(settings.listen),
    };
    let is_closed_pipe = |cause: &anyhow::Error| {
        cause
            .downcast_ref::<std::io::Error>()
            .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(cause) if !is_closed_pipe(&cause) => {
            eprintln!("error: {cause:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
