//! Learns the weights of the Junqi bot's top level from self-play. See `docs/junqi-bot.md`.

mod learner;
mod self_play;

use std::error::Error;
use std::process::ExitCode;

use boardhall_engine::bot::junqi_training::Weights;
use fastrand::Rng;
use learner::Learner;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --release -p boardhall-engine --example junqi -- COMMAND

  explore PLIES SEED FILE     learn weights from nothing, and write them to FILE
  settle PLIES SEED FILE      go on from the weights in FILE, and replace them";
const REPORTS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Learns what the best moves would bring, while playing many others. A player then counts on
    /// its opponent's slips but not on its own, so it overrates its chances and likes to wait.
    Explore,
    /// Learns what the moves played did bring, which is fair to both sides.
    Settle,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["explore", plies, seed, file] => run(Stage::Explore, plies, seed, file),
        ["settle", plies, seed, file] => run(Stage::Settle, plies, seed, file),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(stage: Stage, plies: &str, seed: &str, file: &str) -> Outcome {
    let (plies, mut random): (u32, _) = (plies.parse()?, Rng::with_seed(seed.parse()?));
    let (weights, pace) = match stage {
        Stage::Explore => (learner::first_weights(&mut random), 1.0),
        Stage::Settle => (read(file)?, 0.6),
    };
    let mut learner = Learner::new(weights);
    let mut played = 0;
    for report in 1..=REPORTS {
        let (mut games, mut draws) = (0, 0);
        while played < plies / REPORTS * report {
            let game = self_play::play(stage, &mut learner, &mut random)?;
            played += game.plies;
            games += 1;
            draws += u32::from(game.is_drawn);
            let left = (1.0 - played as f32 / plies as f32).max(0.0);
            learner.study(pace * left, &mut random);
        }
        eprintln!(
            "{played} plies: {games} more games, {draws} drawn; {}",
            learner.report()
        );
    }
    let numbers = learner.weights.parts().into_iter().flatten();
    let bytes: Vec<u8> = numbers.flat_map(|number| number.to_le_bytes()).collect();
    Ok(std::fs::write(file, bytes)?)
}

fn read(file: &str) -> Outcome<Weights> {
    let bytes = std::fs::read(file).map_err(|error| format!("cannot read {file}: {error}"))?;
    Ok(Weights::read(&bytes).ok_or(format!("{file} does not fit the features"))?)
}
