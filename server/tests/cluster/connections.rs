//! Getting at PostgreSQL and NATS: alone, with TLS, and with a hall from SQLite.

use std::process::Command;

use fastrand::Rng;

use crate::services::{Service, database_url, nats_url, program};
use crate::support::{Duel, Server, json, run};

/// What a command that must fail says, which never holds the password.
#[track_caller]
pub fn failure(arguments: &[&str]) -> String {
    let output = run(arguments, b"");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(
        !output.status.success() && !said.contains("hunter2"),
        "{said}"
    );
    said
}

#[track_caller]
pub fn failure_to_serve(flags: &[&str]) -> String {
    failure(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat())
}

#[test]
fn postgres_without_a_bus_serves_one_node() {
    let Some(mut database) = Service::postgres(None) else {
        return;
    };
    let flags = ["--database-url", &database_url(database.port)];
    let mut server = Server::start(&flags);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    duel.play(&["a1", "d2"]);
    assert!(!server.data().exists());
    database.restart();
    crate::insist(
        &mut duel.seats[0],
        json!({"type": "move", "match": duel.id, "move": "a4", "step": 2}),
    );
    assert!(failure_to_serve(&flags).contains("another server is using this database"));
    assert!(failure(&["backup", "-", flags[0], flags[1]]).contains("pg_dump"));
    assert!(
        String::from_utf8_lossy(&run(&["host-link", flags[0], flags[1]], b"").stdout)
            .contains("/host#")
    );

    server.restart();
    duel.reconnect(&server);
    assert_eq!(duel.state(1)["ply"], 3);
    server.kill();
    database.sql("INSERT INTO storage_format VALUES (99)");
    assert!(failure_to_serve(&flags).contains("newer Boardhall"));
    assert!(
        failure_to_serve(&["--nats-url", &nats_url(database.port)])
            .contains("needs --database-url")
    );
}

#[test]
fn a_database_that_would_fail_later_is_refused_at_the_start() {
    let Some(database) = Service::postgres(None) else {
        return;
    };
    database.sql("CREATE DATABASE western ENCODING LATIN1 TEMPLATE template0");
    let url = database_url(database.port);
    for (url, cause) in [
        (format!("{url}?dbname=western"), "encoding is LATIN1"),
        (format!("{url}?sslmode=require"), "sslmode=disable"),
        (
            format!("{url}?options=-cdefault_transaction_read_only=on"),
            "read-only",
        ),
    ] {
        let said = failure_to_serve(&["--database-url", &url]);
        assert!(said.contains(cause), "{said}");
    }
    database.sql("CREATE DATABASE settled ENCODING LATIN1 TEMPLATE template0");
    database.sql_in(
        "settled",
        "CREATE TABLE storage_format (version BIGINT PRIMARY KEY)",
    );
    let settled = Server::start(&["--database-url", &format!("{url}?dbname=settled")]);
    Duel::start(&settled, json!({"game": "morris"})).play(&["a1", "d2"]);
    drop(settled);
    let Some((lending, lasting)) = database
        .pooler("transaction")
        .zip(database.pooler("session"))
    else {
        return;
    };
    let said = failure_to_serve(&["--database-url", &database_url(lending.port)]);
    assert!(said.contains("pooler in transaction mode"), "{said}");
    let server = Server::start(&["--database-url", &database_url(lasting.port)]);
    Duel::start(&server, json!({"game": "morris"})).play(&["a1", "d2"]);
}

#[test]
fn tls_is_verified_and_passwords_stay_out_of_logs() {
    let Some(openssl) = program("openssl") else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let leaf = "-CA ours.crt -CAkey ours.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    for (name, more) in [("ours", ""), ("theirs", ""), ("leaf", leaf)] {
        let request = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -out {name}.crt -keyout {name}.key {more}"
        );
        let made = Command::new(&openssl)
            .current_dir(&folder)
            .args(request.split_whitespace())
            .output()
            .unwrap();
        assert!(made.status.success(), "{made:?}");
    }
    let (certificate, key) = (file("leaf.crt"), file("leaf.key"));
    let tls = Some([certificate.as_ref(), key.as_ref()]);
    let Some((database, bus)) = Service::postgres(tls).zip(Service::nats(tls)) else {
        return;
    };
    let (ours, theirs) = (file("ours.crt"), file("theirs.crt"));
    let good_database = format!(
        "{}?sslmode=verify-full&sslrootcert={ours}",
        database_url(database.port)
    );
    let good_bus = nats_url(bus.port).replace("nats:", "tls:");

    let mut node = Server::unstarted(&[
        "--database-url",
        &good_database,
        "--nats-url",
        &good_bus,
        "--nats-ca",
        &ours,
    ]);
    node.variables.push(("RUST_LOG".into(), "trace".into()));
    node.restart();
    Duel::start(&node, json!({"game": "junqi"})).play_random(&mut Rng::with_seed(1), 2);
    let encrypted = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'boardhall'";
    assert_eq!(database.sql(encrypted), "t");
    assert!(!node.logs().contains("hunter2") && !node.logs().contains("set_up"));

    let misnamed = |url: &str| url.replace("127.0.0.1", "localhost");
    let mistyped = |url: &str| url.replace("hunter2", "hunter22");
    for (database, bus, authority, cause) in [
        (
            &good_database.replace(&ours, &theirs),
            &good_bus,
            &ours,
            "UnknownIssuer",
        ),
        (
            &misnamed(&good_database),
            &good_bus,
            &ours,
            "not valid for name",
        ),
        (
            &mistyped(&good_database),
            &good_bus,
            &ours,
            "password authentication failed",
        ),
        (&good_database, &good_bus, &theirs, "UnknownIssuer"),
        (
            &good_database,
            &misnamed(&good_bus),
            &ours,
            "not valid for name",
        ),
        (
            &good_database,
            &mistyped(&good_bus),
            &ours,
            "authorization violation",
        ),
    ] {
        let said = failure_to_serve(&[
            "--database-url",
            database,
            "--nats-url",
            bus,
            "--nats-ca",
            authority,
        ]);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_hall_moves_whole_from_sqlite() {
    let Some(database) = Service::postgres(None) else {
        return;
    };
    let mut server = Server::start(&[]);
    let mut admin = server.admin();
    admin.ok(json!({"type": "register", "password": "long enough"}));
    admin.ok(json!({"type": "create_invite", "label": "family"}));
    admin.ok(json!({"type": "create_lobby", "name": "Club", "password": "secret"}));
    let mut rated = Duel::start(&server, json!({"game": "morris", "rated": true}));
    rated.play(&["a1", "d2"]);
    rated.act(0, json!({"type": "resign"}));
    rated.act(1, json!({"type": "chat", "text": "好"}));
    let mut running = Duel::start(
        &server,
        json!({"game": "junqi", "clock": {"initial_ms": 600_000}}),
    );
    running.play_random(&mut Rng::with_seed(5), 9);
    let exports = |server: &Server| {
        [
            admin.token(),
            rated.seats[1].token(),
            running.seats[0].token(),
        ]
        .map(|token| server.get("/api/account/export", Some(token)).text)
    };
    let before = exports(&server);
    assert!(before[1].contains('好') && before[2].contains("commitments"));

    let (data, url) = (server.data(), database_url(database.port));
    let command = [
        "move-to-postgres",
        "--data",
        data.to_str().unwrap(),
        "--database-url",
        &url,
    ];
    assert!(failure(&command).contains("another server is using the data folder"));
    server.kill();
    let moved = run(&command, b"");
    assert!(
        moved.status.success()
            && String::from_utf8_lossy(&moved.stderr).contains("matches: 2 rows"),
        "{moved:?}"
    );
    assert!(failure(&command).contains("holds a hall already"));

    let server = Server::start(&["--database-url", &url]);
    assert_eq!(exports(&server), before);
    running.reconnect(&server);
    assert_eq!(running.play_random(&mut Rng::with_seed(6), 4).len(), 4);
    running.act(0, json!({"type": "chat", "text": "a new line"}));
    let mut admin = server.hello(json!({"login": {"name": "Host", "password": "long enough"}}));
    assert_eq!(
        admin.ok(json!({"type": "overview"}))["overview"]["invites"][0]["label"],
        "family"
    );
    admin.ok(json!({"type": "create", "game": "morris"}));
}
