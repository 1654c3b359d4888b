//! Metrics and logs.

use std::collections::BTreeSet;

use crate::process::{assert_mentions, files_in, printed};
use crate::settings::GUIDE;
use crate::support::{Duel, Server, eventually, json, json_lines, text};

const ARMY: &str = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL";

#[test]
fn metrics_follow_the_play() {
    let server = Server::start(&["--no-rate-limits"]);
    let reaches = |series: &str, value: f64| {
        let series = format!("boardhall_{series}");
        let is_reached = || (server.metric(&series, None) == value).then_some(());
        eventually(&series, is_reached);
    };
    reaches("moves_total", 0.0);
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let mut duel = Duel::start(&server, json!({"game": "morris", "clock": clock}));
    duel.play(&["a1", "d1", "a4"]);
    duel.refused(1, json!({"type": "move", "move": "a1"}), "illegal_move");
    reaches("sockets", 2.0);
    reaches("matches_loaded", 1.0);
    reaches("live_clocks", 1.0);
    reaches("matches_finished_total", 0.0);

    duel.act(1, json!({"type": "resign"}));
    drop(duel);
    reaches("moves_total", 3.0);
    reaches("matches_finished_total", 1.0);
    reaches("live_clocks", 0.0);
    reaches("sockets", 0.0);
}

#[test]
fn every_series_is_a_typed_number_that_the_guide_explains() {
    let page = Server::start(&[]).get("/metrics", None);
    assert_mentions(page.header("content-type"), &["text/plain; version=0.0.4"]);
    assert!(!page.text.contains("# EOF"));
    let samples = page.text.lines().filter(|line| !line.starts_with('#'));
    let samples: Vec<_> = samples.map(|line| line.split_once(' ').unwrap()).collect();
    assert!(samples.len() >= 10, "{}", page.text);
    for (series, value) in samples {
        assert!(value.parse::<f64>().is_ok(), "{series} {value}");
        // In this format, unlike OpenMetrics, a counter's type is declared under its full name.
        let kind = if series.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        let (help, kind) = (
            format!("# HELP {series} "),
            format!("# TYPE {series} {kind}\n"),
        );
        assert_mentions(&page.text, &[&help, &kind]);
        let row = format!("`{series}`");
        assert!(GUIDE.contains(&row), "docs/hosting.md lacks {row}");
    }
}

#[test]
fn a_private_halls_metrics_take_a_bot_token() {
    let server = Server::start(&["--private"]);
    assert_eq!(server.get("/metrics", None).status, 401);
    let mut admin = server.admin();
    admin.ok(json!({"type": "register", "password": "correct horse"}));
    let bot = admin.ok(json!({"type": "create_bot_token", "name": "Prometheus"}));
    let token = bot["token"].as_str();
    assert_eq!(server.metric("boardhall_sockets", token), 1.0);
    for path in ["/healthz", "/readyz"] {
        assert_eq!(server.get(path, None).text, "ok\n");
    }
}

#[test]
fn json_logs_are_one_object_a_line() {
    let mut server = Server::start(&["--log-format", "json"]);
    let ola = server.guest("Ola \"\u{2028}\\");
    let mute = json!({"type": "moderate", "action": "mute", "player": ola.id()});
    server.admin().ok(mute);
    server.terminate();

    let lines = json_lines(&server.logs());
    for line in &lines {
        humantime::parse_rfc3339(&text(&line["timestamp"])).unwrap();
        assert_eq!(line["level"], "INFO", "{line}");
    }
    let messages: Vec<_> = lines.iter().map(|line| text(&line["message"])).collect();
    assert_eq!(messages, ["ready", "moderated", "stopping"]);
    assert_eq!(lines[0]["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(lines[1]["player"], ola.id());
}

#[test]
fn no_secret_is_in_the_fullest_logs_or_readable_in_the_data() {
    let mut server = Server::unstarted(&["--password", "open sesame"]);
    server.variables.push(("RUST_LOG".into(), "trace".into()));
    server.restart();
    let mut host = server.admin();
    host.ok(json!({"type": "register", "password": "correct horse"}));
    let invite = text(&host.ok(json!({"type": "create_invite"}))["invite"]["secret"]);
    let friend = server.hello(json!({"password": "open sesame"}));
    let mut duel = Duel::seated([host, friend], json!({"game": "junqi"}));
    duel.set_up([ARMY; 2]);
    duel.play_random(&mut fastrand::Rng::with_seed(1), 4);
    let [host, friend] = &duel.seats;
    server.get("/api/account/export", Some(host.token()));
    let link = server.host_secret();
    server.terminate();

    let (logs, files) = (server.logs(), files_in(&server.data()));
    assert_mentions(&logs, &["DEBUG"]);
    assert!(!logs.contains(ARMY), "an army is in the logs");
    let stored: BTreeSet<_> = files.values().map(|bytes| printed(bytes)).collect();
    let passwords = ["open sesame", "correct horse"];
    let keys = [host.token(), friend.token(), &invite, &link];
    for secret in passwords.into_iter().chain(keys) {
        assert!(!logs.contains(secret), "{secret} is in the logs");
        let is_stored = stored.iter().any(|file| file.contains(secret));
        assert!(!is_stored, "{secret} is in the data");
    }
}
