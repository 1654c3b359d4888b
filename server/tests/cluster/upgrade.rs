//! From the released program to this one.

use std::path::PathBuf;

use fastrand::Rng;

use crate::connections::{failure, failure_to_serve};
use crate::services::{Service, database_url, nats_url};
use crate::support::{Duel, Server, Signal, json, released, run};

fn start(program: PathBuf, flags: &[&str]) -> Server {
    let mut server = Server::unstarted(flags);
    server.program = program;
    server.restart();
    server
}

#[track_caller]
fn assert_release_refuses(arguments: &[&str]) {
    let mut command = crate::support::without_settings(&released::server().unwrap());
    let output = command.args(arguments).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("from a newer Boardhall"),
        "{output:?}"
    );
}

#[test]
fn a_new_node_waits_for_the_released_ones_to_stop() {
    let Some(program) = released::server() else {
        return;
    };
    let Some((database, bus)) = Service::postgres(None).zip(Service::nats(None)) else {
        return;
    };
    let (url, bus) = (database_url(database.port), nats_url(bus.port));
    let flags = ["--database-url", &url, "--nats-url", &bus];
    let mut old = [(); 2].map(|()| start(program.clone(), &flags));
    let options = json!({"game": "junqi", "clock": {"initial_ms": 600_000}});
    let mut duel = Duel::between([old[0].guest("Ola"), old[1].guest("Wei")], options);
    let mut random = Rng::with_seed(3);
    duel.play_random(&mut random, 4);
    let shape = || {
        database.sql(
            "SELECT (SELECT MAX(version) FROM storage_format), (SELECT COUNT(*) FROM invites), COUNT(*)
             FROM information_schema.columns WHERE table_schema = 'public'",
        )
    };
    let before = shape();
    let is_refused =
        |said: String| assert!(said.contains("stop all the old nodes first"), "{said}");
    is_refused(failure_to_serve(&flags));
    is_refused(failure_to_serve(&flags[..2]));
    is_refused(failure(&["host-link", flags[0], flags[1]]));
    assert_eq!(duel.play_random(&mut random, 2).len(), 2);
    let position = duel.state(0)["position"].clone();

    assert!(old[0].terminate().success());
    old[1].signal(Signal::STOP);
    is_refused(failure_to_serve(&flags));
    assert_eq!(shape(), before);
    old[1].kill();

    let new = std::thread::scope(|scope| {
        let starting = [(); 2].map(|()| scope.spawn(|| Server::start(&flags)));
        starting.map(|node| node.join().unwrap())
    });
    assert_ne!(shape(), before);
    duel.reconnect(&new[0]);
    duel.seats[1] = new[1].resume(&duel.seats[1]);
    assert_eq!(duel.state(0)["position"], position);
    assert_eq!(duel.play_random(&mut random, 4).len(), 4);
    assert_release_refuses(&[&["serve", "--listen", "127.0.0.1:0"], &flags[..]].concat());
}

#[test]
fn no_command_converts_a_released_folder_under_its_server() {
    let Some((program, database)) = released::server().zip(Service::postgres(None)) else {
        return;
    };
    let mut server = start(program, &[]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    duel.play(&["a1"]);
    let (data, url) = (
        server.data().display().to_string(),
        database_url(database.port),
    );
    assert!(failure(&["host-link", "--data", &data]).contains("stop the old server first"));
    assert!(run(&["backup", "-", "--data", &data], b"").status.success());
    server.terminate();
    let moved = run(
        &["move-to-postgres", "--data", &data, "--database-url", &url],
        b"",
    );
    assert!(moved.status.success(), "{moved:?}");

    server.restart();
    duel.reconnect(&server);
    let mut command = crate::support::without_settings(&server.program);
    let backup = command
        .args(["backup", "-", "--data", &data])
        .output()
        .unwrap();
    server.terminate();
    assert!(
        run(&["restore", "-", "--data", &data], &backup.stdout)
            .status
            .success()
    );
    for hall in [Server::start(&["--database-url", &url]), {
        server.program = env!("CARGO_BIN_EXE_boardhall").into();
        server.restart();
        server
    }] {
        duel.reconnect(&hall);
        duel.play(&["d2"]);
    }
}
