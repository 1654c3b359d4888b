//! Makes and measures what reviews and puzzles rest on. See `docs/review-method.md`.

mod fit;
mod judge;
mod measure;
mod mine;
mod self_play;

use std::error::Error;
use std::process::ExitCode;

use boardhall_engine::Variant;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --release -p boardhall-engine --example coach -- COMMAND

  fit GAMES SEED [GAME[/VARIANT]]     fit the chance of winning to the house bots' games
  mine COUNT SEED [GAME[/VARIANT]]    print puzzles from the house bots' games, as JSON lines
  time SEED                           time the review of 120 plies, and the wait for a stop
  agree CACHE PGN FIRST LAST          compare reviews of these xiangqi games with Fairy-Stockfish
  confirm CACHE PUZZLES               have Fairy-Stockfish solve the xiangqi puzzles of a file

CACHE is a file that keeps Fairy-Stockfish's answers.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Outcome {
    match *arguments {
        ["fit", games, seed, ref only @ ..] => {
            fit::run(&variants(only)?, games.parse()?, seed.parse()?)
        }
        ["mine", count, seed, ref only @ ..] => {
            mine::run(&variants(only)?, count.parse()?, seed.parse()?)
        }
        ["time", seed] => measure::time(&variants(&[])?, seed.parse()?),
        ["agree", cache, file, first, last] => {
            measure::agree(cache, file, first.parse()?..=last.parse()?)
        }
        ["confirm", cache, file] => measure::confirm(cache, file),
        _ => Err(USAGE.into()),
    }
}

/// Those that are named, or else all that can be analysed.
fn variants(names: &[&str]) -> Outcome<Vec<Variant>> {
    let is_named = |variant: &Variant| {
        let game = variant.game().name;
        let in_full = format!("{game}/{}", variant.name());
        names.is_empty() || names.contains(&game) || names.contains(&&*in_full)
    };
    let open = Variant::all().filter(|variant| variant.game().can_be_analysed());
    match open.filter(is_named).collect::<Vec<_>>() {
        none if none.is_empty() => Err(format!("no variant to analyse in {names:?}").into()),
        some => Ok(some),
    }
}
