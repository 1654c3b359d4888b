//! Flags, their variables, and the guide's table of them.

use std::collections::BTreeSet;

use clap::{Arg, CommandFactory};

use crate::process::{assert_mentions, failure, on_data, printed, success};
use crate::support::{Server, boardhall, json};

pub const GUIDE: &str = include_str!("../../../docs/hosting.md");

fn flags() -> Vec<Arg> {
    let command = boardhall::Settings::command();
    command.get_arguments().cloned().collect()
}

fn variable(flag: &str) -> String {
    format!("BOARDHALL_{}", flag.to_uppercase().replace('-', "_"))
}

fn with_variables<'a>(settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Server {
    let mut server = Server::unstarted(&[]);
    for (flag, value) in settings {
        server.variables.push((variable(flag), value.into()));
    }
    server.restart();
    server
}

#[test]
fn every_flag_is_also_a_variable() {
    let help = printed(&success(boardhall().args(["serve", "--help"])));
    assert!(flags().len() > 20);
    for flag in flags() {
        let name = flag.get_long().expect("a flag");
        assert_eq!(flag.get_env(), Some(variable(name).as_ref()), "--{name}");
        assert_mentions(&help, &[&format!("--{name}"), &variable(name)]);
    }
}

#[test]
fn the_guides_table_has_every_flag_with_its_default() {
    let rows = GUIDE.lines().filter_map(|line| line.strip_prefix("| `--"));
    let rows: Vec<Vec<_>> = rows.map(|row| row.split(" | ").collect()).collect();
    let name = |row: &[&str]| row[0].trim_end_matches('`').to_owned();
    let flags = flags();
    let shown = flags.iter().filter(|flag| !flag.is_hide_set());
    let real = shown.map(|flag| flag.get_long().unwrap().to_owned());
    let listed: BTreeSet<_> = rows.iter().map(|row| name(row)).collect();
    assert_eq!(listed, real.collect());
    for row in rows {
        let is_its_flag = |flag: &&Arg| flag.get_long() == Some(&name(&row));
        let flag = flags.iter().find(is_its_flag).unwrap();
        if let [default] = flag.get_default_values() {
            assert_eq!(row[1], format!("`{}`", default.display()), "{row:?}");
        }
    }
}

#[test]
fn variables_take_effect_and_are_published() {
    let limits = [
        ("sockets-per-player", "11", 11),
        ("guests-per-hour", "12", 12),
        ("matches-per-player", "13", 13),
        ("matches-per-minute", "14", 14),
        ("chat-per-minute", "15", 15),
        ("requests-per-second", "16", 16),
        ("guesses-per-minute", "17", 17),
        ("setup-timeout", "90s", 90_000),
        ("first-move-timeout", "1m 30s", 90_000),
        ("claim-after", "3 min", 180_000),
        ("idle-timeout", "2days", 172_800_000),
        ("join-timeout", "1h", 3_600_000),
    ];
    let settings = limits.iter().map(|&(flag, value, _)| (flag, value));
    let server = with_variables(settings.chain([("password", "открой 芝麻")]));
    assert_eq!(server.connect().hello(json!({}))["reason"], "hall_closed");
    let welcome = server.hello(json!({"password": "открой 芝麻"})).welcome;
    for (flag, value, published) in limits {
        let unit = value.parse::<u32>().map_or("_ms", |_| "");
        let name = flag.replace('-', "_") + unit;
        assert_eq!(welcome["limits"][&name], published, "{name}");
    }
}

#[test]
fn a_flag_wins_over_its_variable() {
    let mut server = with_variables([("chat-per-minute", "5")]);
    server.flags.push("--chat-per-minute=6".into());
    server.restart();
    assert_eq!(server.guest("Ola").welcome["limits"]["chat_per_minute"], 6);
}

#[test]
fn a_switch_reads_as_people_write_it() {
    let words = [("1", 401), ("True", 401), ("yes", 401), ("false", 200)];
    for (value, status) in words {
        let server = with_variables([("private", value)]);
        assert_eq!(server.get("/api/games", None).status, status, "{value}");
    }
}

/// As a line `BOARDHALL_PASSWORD=` in a .env file leaves it.
#[test]
fn an_empty_variable_is_an_unset_one() {
    let flags = flags();
    let names = flags.iter().map(|flag| flag.get_long().unwrap());
    let server = with_variables(names.map(|name| (name, "")));
    assert_eq!(server.guest("Ola").welcome["limits"]["chat_per_minute"], 30);
}

#[test]
fn a_bad_setting_is_named_with_what_to_write() {
    let server = Server::unstarted(&[]);
    for (flag, value, remedy) in [
        ("listen", "8080", "such as 0.0.0.0:8080"),
        ("public-url", "example.org", "such as https://"),
        (
            "public-url",
            "https://example.org/?hall",
            "such as https://",
        ),
        ("trusted-proxies", "10.0.0.0/33", "such as 10.0.0.0/8"),
        ("allowed-origins", "*", "such as https://"),
        ("log-format", "xml", "text, json"),
        ("max-sockets", "0", "1.."),
        ("chat-per-minute", "many", "invalid digit"),
        ("claim-after", "120", "such as 90s"),
        ("idle-timeout", "100years", "up to ten years"),
    ] {
        let long = format!("--{flag}");
        let by_flag = on_data(&server, &[&long, value]);
        let mut by_variable = on_data(&server, &[]);
        by_variable.env(variable(flag), value);
        for mut command in [by_flag, by_variable] {
            assert_mentions(&failure(&mut command), &[&long, value, remedy]);
        }
    }
    assert!(!server.data().exists());
}

#[test]
fn a_misspelt_switch_opens_no_hall() {
    let server = Server::unstarted(&[]);
    let message = failure(&mut on_data(&server, &["--privat"]));
    assert_mentions(&message, &["'--private'"]);
    let message = failure(on_data(&server, &[]).env("BOARDHALL_PRIVATE", "ture"));
    assert_mentions(&message, &["--private", "ture"]);
}

#[test]
fn the_help_shows_no_password() {
    let mut help = boardhall();
    for flag in ["password", "database-url", "nats-url"] {
        help.env(variable(flag), "sesame");
    }
    let help = printed(&success(help.arg("--help")));
    assert_mentions(&help, &["BOARDHALL_PASSWORD"]);
    assert!(!help.contains("sesame"), "{help}");
}
