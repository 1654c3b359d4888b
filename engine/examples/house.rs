//! A house bot as a program for `exec:`, so that two builds of the engine can meet in an arena:
//! `house LEVEL MILLISECONDS`. It uses only what every release has. See `docs/house-bots.md`.

use std::error::Error;
use std::time::{Duration, Instant};

use boardhall_engine::Variant;
use boardhall_engine::bot::{Level, Seen, choose};
use cpu_time::ThreadTime;
use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [level, milliseconds] = &arguments[..] else {
        return Err("usage: house LEVEL MILLISECONDS".into());
    };
    let level = Level::new(level.parse()?)?;
    let thinking = Duration::from_millis(milliseconds.parse()?);
    for (seed, line) in (0..).zip(std::io::stdin().lines()) {
        let state: Value = serde_json::from_str(&line?)?;
        let variant = Variant::find(text(&state["game"]), text(&state["variant"]))?;
        let plies = state["history"].as_array().into_iter().flatten();
        let history: Vec<Seen> = plies.map(seen).collect();

        // The thread's own time is what counts, but the wall clock is cheaper to read.
        let (began, worked) = (Instant::now(), ThreadTime::now());
        let mut stop = || began.elapsed() >= thinking && worked.elapsed() >= thinking;
        let start = text(&state["start"]);
        let choice = choose(variant, start, &history, level, seed, &mut stop)?;
        println!("{}", choice.text);
    }
    Ok(())
}

fn seen(ply: &Value) -> Seen {
    let fight = ply["outcome"].as_str();
    Seen::new(text(&ply["move"]), fight, text(&ply["position"]))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
