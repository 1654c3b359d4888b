//! Makes what is in `engine/weights`. See `docs/engine-training.md`.

mod descent;
mod endings;
mod layer;
mod model;
mod samples;
mod self_play;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardhall_engine::bot::practice::{Pupil, SUBJECTS, Subject, Weights};
use fastrand::Rng;

use samples::Samples;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --release -p boardhall-engine --example train -- COMMAND

  network NAME SEED ROUNDS    learn engine/weights/NAME.net from its own games
  endings                     solve morris with up to four men a side

Each round's games and weights are kept in target/training, and a second run goes on from them.";

/// The positions of the first round, and the growth from each round to the next.
const FIRST_ROUND: f64 = 300_000.0;
const GROWTH: f64 = 1.3;
/// Each round learns from this share of all positions so far, the newest.
const REMEMBERED: f64 = 0.75;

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
    let engine = Path::new(env!("CARGO_MANIFEST_DIR"));
    match *arguments {
        ["network", name, seed, rounds] => {
            let names = SUBJECTS.map(|subject| subject.name).join(", ");
            let subject = SUBJECTS.into_iter().find(|subject| subject.name == name);
            let subject =
                subject.ok_or(format!("there is no network {name}; choose from {names}"))?;
            let kept = engine.join(format!("../target/training/{name}-{seed}"));
            let weights = learn(subject, seed.parse()?, rounds.parse()?, &kept)?;
            fs::write(
                engine.join(format!("weights/{name}.net")),
                weights.to_bytes(),
            )?;
        }
        ["endings"] => {
            fs::write(
                engine.join("weights/morris.endings"),
                endings::solve(false)?,
            )?;
            fs::write(engine.join("weights/twelve.endings"), endings::solve(true)?)?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// Each round plays games with the weights so far, and then fits the weights to them.
fn learn(subject: &'static Subject, seed: u64, rounds: u32, kept: &Path) -> Outcome<Weights> {
    fs::create_dir_all(kept)?;
    let (mut weights, mut samples, mut seeds) = (None, Samples::default(), Rng::with_seed(seed));
    for round in 1..=rounds {
        let [mut for_games, mut for_descent] = [seeds.fork(), seeds.fork()];
        let wanted = (FIRST_ROUND * GROWTH.powi(round as i32 - 1)) as usize;
        eprintln!("round {round} of {rounds}: {wanted} new positions");
        samples.add(&kept_or_made(kept.join(format!("{round}.games")), || {
            let pupil = Pupil::new(subject, weights.as_ref());
            self_play::play(&pupil, subject, wanted, &mut for_games)
        })?);
        let recent = samples.newest(REMEMBERED.max(wanted as f64 / samples.len() as f64));
        let bytes = kept_or_made(kept.join(format!("{round}.net")), || {
            descent::fit(subject, weights.as_ref(), &recent, &mut for_descent).to_bytes()
        })?;
        weights = Some(Weights::read(subject, &bytes).ok_or("a kept network is damaged")?);
    }
    Ok(weights.ok_or("it takes at least one round")?)
}

fn kept_or_made(path: PathBuf, make: impl FnOnce() -> Vec<u8>) -> Outcome<Vec<u8>> {
    if !path.exists() {
        // A run that is cut short leaves no half file.
        let draft = path.with_extension("draft");
        fs::write(&draft, make())?;
        fs::rename(draft, &path)?;
    }
    Ok(fs::read(path)?)
}
