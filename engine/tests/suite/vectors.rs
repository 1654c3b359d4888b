//! Runs the position and script files that every game has.

use std::path::{Path, PathBuf};

use boardhall_engine::{Game, Seat, Variant, Viewer};
use serde_json::{Value, json};

pub fn lines(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let lines: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!lines.is_empty(), "{path:?} is empty");
    lines
}

pub fn own_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/vectors")
        .join(name)
}

/// Other people's game records, which are kept beside the checkout and may be absent but for CI.
pub fn outside_records(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/records")
        .join(name);
    if !path.exists() {
        let is_ci = std::env::var_os("CI").is_some();
        assert!(!is_ci, "CI needs the outside records at {path:?}");
        // Written past the harness's capture, so that the skip shows in a passing run.
        let notice = format!("SKIPPED: the outside records \"{name}\" are absent\n");
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
        if let Some(skips) = std::env::var_os("BOARDHALL_SKIPS") {
            let mut skips = std::fs::File::options()
                .create(true)
                .append(true)
                .open(skips)
                .unwrap();
            std::io::Write::write_all(
                &mut skips,
                format!("the test of ../shared/records/{name}, which is absent\n").as_bytes(),
            )
            .unwrap();
        }
        return None;
    }
    Some(path)
}

pub fn start(game: &str, line: &Value) -> Game {
    let variant = Variant::find(game, line["variant"].as_str().unwrap()).unwrap();
    Game::new(variant, line["position"].as_str()).unwrap_or_else(|error| panic!("{error}: {line}"))
}

pub fn check_positions(game: &str) {
    for line in lines(&own_file(&format!("{game}.jsonl"))) {
        let position = start(game, &line);
        assert_eq!(json!(position.legal()), line["legal"], "{line}");
        for (depth, count) in (1..).zip(line["perft"].as_array().unwrap()) {
            assert_eq!(&json!(position.perft(depth)), count, "{depth}: {line}");
        }
    }
}

pub fn check_scripts(game: &str, path: &Path) {
    for line in lines(path) {
        let name = &line["name"];
        let mut played = start(game, &line);
        let mut announces = Vec::new();
        for text in line["moves"].as_array().unwrap() {
            let last = played.play(text.as_str().unwrap());
            let last = last.unwrap_or_else(|error| panic!("{name}: {text}: {error}"));
            announces = last.effects.announces;
        }
        let outcome = played.outcome();
        for (key, expected) in line["then"].as_object().unwrap() {
            let found = match key.as_str() {
                "legal" => json!(played.legal()),
                "position" => json!(played.position(Viewer::Referee)),
                "announces" => json!(announces),
                "reason" => json!(outcome.map(|outcome| outcome.reason)),
                "winner" => match outcome.map(|outcome| outcome.winner) {
                    Some(Some(Seat::First)) => json!("first"),
                    Some(Some(Seat::Second)) => json!("second"),
                    Some(None) => Value::Null,
                    None => json!("unfinished"),
                },
                "refused" => {
                    assert_eq!(outcome, None, "{name}");
                    let attempt = played.clone().play(expected.as_str().unwrap());
                    attempt.map_or(expected.clone(), |_| json!("accepted"))
                }
                other => panic!("{name}: unknown expectation {other}"),
            };
            assert_eq!(&found, expected, "{name}: {key}");
        }
    }
}

/// `text` with a few symbols dropped, added or replaced.
pub fn mangle(text: &str, random: &mut fastrand::Rng) -> String {
    let mut symbols: Vec<char> = text.chars().collect();
    let spare: Vec<char> = text.chars().chain("0 19x-/X\0é帥😀".chars()).collect();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=symbols.len());
        let end = symbols.len().min(start + random.usize(..2));
        let added = random.choice(&spare).filter(|_| random.u8(..4) != 0);
        symbols.splice(start..end, added.copied());
    }
    symbols.into_iter().collect()
}
