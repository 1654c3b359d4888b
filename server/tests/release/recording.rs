//! The hall in `format-1`, as the released binary wrote it and answered for it.
//!
//! The files are kept, so that they need no build of the release. To make them again, which takes
//! `pg_dump`: `cargo test --workspace --test release -- --ignored record`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::*;
use crate::history::{Cast, FLAGS, History};
use crate::services::{Service, database_url, nats_url, program};
use crate::survey::{Answers, assert_same, survey};

const SQLITE_FILE: &str = "boardhall.db";

fn file(name: &str) -> PathBuf {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/format-1");
    Path::new(folder).join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(file(name)).unwrap()
}

pub fn cast() -> Cast {
    serde_json::from_str(&read("cast.json")).unwrap()
}

/// The clock of the match `live`, when the hall was stopped.
pub fn clock() -> Value {
    read("clock.json").parse().unwrap()
}

/// Each line has an answer, and all the questions that get it.
pub fn answers() -> Answers {
    let mut answers = Answers::new();
    for line in json_lines(&read("answers.jsonl")) {
        for question in line["questions"].as_array().unwrap() {
            answers.insert(text(question), line["answer"].clone());
        }
    }
    answers
}

/// A server that is yet to start, and its copy of the hall's file.
pub fn in_sqlite() -> (Server, PathBuf) {
    let server = Server::unstarted(FLAGS);
    let copy = server.data().join(SQLITE_FILE);
    std::fs::create_dir(server.data()).unwrap();
    std::fs::write(&copy, std::fs::read(file(SQLITE_FILE)).unwrap()).unwrap();
    (server, copy)
}

/// The same hall after the release had moved it, and a cluster of the release had died on it.
pub fn in_postgres() -> Option<(Server, Service)> {
    let postgres = Service::postgres(None)?;
    let url = database_url(postgres.port);
    let mut psql = Command::new(program("psql")?);
    psql.args(["-Xq1", "-v", "ON_ERROR_STOP=1", "-f"]);
    succeed(psql.arg(file("postgres.sql")).arg(&url));
    let flags = [FLAGS, &["--database-url", &url]].concat();
    Some((Server::unstarted(&flags), postgres))
}

/// The server's own program does it, and will serve from there.
pub fn move_to_postgres(server: &mut Server, postgres: &Service) {
    let flags = ["--database-url".into(), database_url(postgres.port)];
    let mut command = without_settings(&server.program);
    command.args(["move-to-postgres", "--data"]);
    succeed(command.arg(server.data()).args(&flags));
    server.flags.extend(flags);
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "rewrites the test data"]
fn record() {
    let write = |name, text: String| std::fs::write(file(name), text + "\n").unwrap();
    let mut server = Server::unstarted(FLAGS);
    server.program = released::server().unwrap();
    server.restart();
    let cast = History::unfold(&server).cast;
    let (live, token) = (&cast.matches["live"], &cast.tokens["Ola"]);
    let state = server.hello(json!({"token": token})).sync(live);
    assert!(server.terminate().success());
    std::fs::copy(server.data().join(SQLITE_FILE), file(SQLITE_FILE)).unwrap();
    write("clock.json", state["clock"].to_string());
    write("cast.json", serde_json::to_string_pretty(&cast).unwrap());

    let (mut copy, _) = in_sqlite();
    copy.program = server.program.clone();
    copy.restart();
    let answers = survey(&copy, &cast);
    let mut grouped = BTreeMap::<_, Vec<_>>::new();
    for (question, answer) in &answers {
        grouped
            .entry(answer.to_string())
            .or_default()
            .push(question);
    }
    let lines = grouped.values().map(|questions| {
        json!({"questions": questions, "answer": answers[questions[0]]}).to_string()
    });
    write("answers.jsonl", lines.collect::<Vec<_>>().join("\n"));

    // Only a takeover writes `excused`, and only a cluster has `nodes` and `owners`.
    let (postgres, nats) = (
        Service::postgres(None).unwrap(),
        Service::nats(None).unwrap(),
    );
    move_to_postgres(&mut server, &postgres);
    server
        .flags
        .extend(["--nats-url".into(), nats_url(nats.port)]);
    server.restart();
    server.hello(json!({"token": token})).sync(live);
    server.restart();
    eventually("the takeover", || {
        let excused = "SELECT 1 FROM events WHERE event LIKE 'excused %' LIMIT 1";
        (postgres.sql(excused) == "1").then_some(())
    });
    assert_same(&answers, &survey(&server, &cast));
    server.kill();
    let mut pg_dump = Command::new(program("pg_dump").unwrap());
    let dump = succeed(pg_dump.args(["--no-owner", &database_url(postgres.port)]));
    // Comments and settings would tie the dump to one version of PostgreSQL.
    let is_noise = |line: &str| {
        let marks = ["--", "SET ", "\\restrict", "\\unrestrict"];
        line.is_empty() || marks.iter().any(|mark| line.starts_with(mark))
    };
    let lines: Vec<_> = dump.lines().filter(|line| !is_noise(line)).collect();
    write(
        "postgres.sql",
        format!("SET client_encoding = 'UTF8';\n{}", lines.join("\n")),
    );
}

#[test]
fn the_recorded_hall_has_every_kind_of_row_and_event() {
    let dump = read("postgres.sql");
    let tables: Vec<_> = dump.split("\nCOPY public.").skip(1).collect();
    assert_eq!(tables.len(), dump.matches("CREATE TABLE").count());
    for table in tables {
        assert_ne!(table.lines().nth(1), Some("\\."), "{table:.20} is empty");
    }
    let events = "joined set_up moved offered declined took_back ended rematched excused";
    for event in events.split(' ') {
        assert!(dump.contains(&format!("\t{event} ")), "nothing was {event}");
    }
}
