//! Clients that behave badly, beside matches that must not notice.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::load::{Load, wait_for_moves};
use crate::process::{allow_many_sockets, megabytes};
use crate::support::{Client, Duel, PATIENCE, Server, eventually, json};

const BYSTANDERS_SOCKETS: f64 = 8.0;

/// The bystanders do not reconnect: one refusal or lost socket fails the test.
/// Gives the peak of the server's memory.
fn beside_bystanders(
    flags: &[&str],
    cap_in_megabytes: f64,
    misbehave: impl FnOnce(&Server),
) -> f64 {
    let server = Server::start(flags);
    let mut load = [Load::start(
        &server,
        "--matches 3 --spectators 2 --rate 30 --plies 200",
    )];
    wait_for_moves(&server, &mut load, 3);
    misbehave(&server);
    wait_for_moves(&server, &mut load, 10);
    wait_for_metric(&server, "boardhall_sockets", BYSTANDERS_SOCKETS);
    wait_for_metric(&server, "boardhall_queued_bytes", 0.0);
    let [report] = load.map(Load::finish);
    let peak = megabytes(&server, "VmHWM");
    println!(
        "peak memory {peak:.0} MB, bystanders' latency {}",
        report["latency_ms"]
    );
    assert!(peak < cap_in_megabytes, "the server grew to {peak} MB");
    peak
}

#[track_caller]
fn wait_for_metric(server: &Server, series: &str, value: f64) {
    eventually(series, || {
        std::thread::sleep(Duration::from_millis(60));
        (server.metric(series, None) == value).then_some(())
    });
}

/// Each reader asks for 48 MB, in lobby snapshots of 100 kB, and reads none of it.
fn stall(count: usize, cap_in_megabytes: f64) {
    let peak = beside_bystanders(&[], cap_in_megabytes, |server| {
        let enter = json!({"type": "enter", "lobby": "main"});
        let mut author = server.guest("Author");
        author.ok(enter.clone());
        for _ in 0..25 {
            author.ok(json!({"type": "chat", "lobby": "main", "text": "🀄".repeat(1000)}));
        }
        let mut readers = Vec::from_iter((0..count).map(|_| server.guest("Reader")));
        for reader in &mut readers {
            (0..480).for_each(|_| reader.send(enter.clone()));
        }
        let began = Instant::now();
        while server.metric("boardhall_slow_sockets_closed_total", None) < count as f64 {
            assert!(
                began.elapsed() < PATIENCE * count as u32 / 2,
                "some stayed open"
            );
            author.settle();
            std::thread::sleep(Duration::from_millis(100));
        }
        server.resume(&readers[0]).settle();
    });
    println!(
        "figures: {count} readers asked for {} MB and read nothing: all were closed, \
         other matches met no error, and the server peaked at {peak:.0} MB.",
        48 * count
    );
}

#[test]
fn a_few_readers_that_stall_are_closed() {
    stall(2, 90.0);
}

#[test]
#[ignore = "encodes hundreds of megabytes"]
fn many_readers_that_stall_share_one_cap() {
    stall(30, 220.0);
}

#[test]
fn a_player_who_pauses_gets_every_state_whole_and_in_order() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut duel = Duel::start(&server, json!({"game": "xiangqi"}));
    let played = duel.play_random(&mut fastrand::Rng::with_seed(3), 80).len();
    let mover = duel.turn().unwrap();
    let (paused, mut asked) = (1 - mover, 0);
    let before = duel.seats[paused].received("state").len();
    // Without an `id` the match writes these itself, until the connection takes no more.
    while server.metric("boardhall_queued_bytes", None) < 100_000.0 {
        (0..20).for_each(|_| duel.seats[paused].send(json!({"type": "sync", "match": duel.id})));
        asked += 20;
        std::thread::sleep(Duration::from_millis(50));
    }
    let next = duel.state(mover)["legal"][0].clone();
    duel.seats[mover].ok(json!({"type": "move", "match": duel.id, "move": next}));
    duel.seats[paused].settle();
    let states = duel.seats[paused].received("state");
    let plies = Vec::from_iter(states[before..].iter().map(|state| state["ply"].as_u64()));
    assert_eq!(plies.len(), asked + 1);
    assert!(plies.is_sorted());
    assert_eq!(plies[asked], Some(played as u64 + 1));
}

/// From another loopback address than the bystanders'. None if it is turned away.
fn silent_socket(
    runtime: &tokio::runtime::Runtime,
    server: SocketAddr,
) -> Option<WebSocket<TcpStream>> {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 2], 0).into()).unwrap();
    let stream = runtime
        .block_on(socket.connect(server))
        .unwrap()
        .into_std()
        .unwrap();
    stream.set_nonblocking(false).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    Some(
        tungstenite::client(format!("ws://{server}/ws"), stream)
            .ok()?
            .0,
    )
}

#[test]
fn sockets_that_never_say_hello_are_limited_and_closed() {
    const TOO_MANY: usize = 3000;
    allow_many_sockets();
    beside_bystanders(&[], 80.0, |server| {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_io()
            .build()
            .unwrap();
        let silent =
            Vec::from_iter((0..TOO_MANY).map_while(|_| silent_socket(&runtime, server.address)));
        assert!(
            (500..TOO_MANY).contains(&silent.len()),
            "{} were let in",
            silent.len()
        );
        Duel::start(server, json!({"game": "morris"})).play(&["a1"]);
        // The server lets them go even though they never answer.
        wait_for_metric(server, "boardhall_sockets", BYSTANDERS_SOCKETS);
        for mut socket in silent {
            let said = socket.read().unwrap().into_text().unwrap();
            assert!(said.contains("hello"), "{said}");
        }
        assert!(silent_socket(&runtime, server.address).is_some());
    });
}

/// It reads nothing until it has sent all, or can send no more.
fn flood_until_closed(mut client: Client, frame: &Message) {
    let _ = (0..20_000).find(|_| client.socket.send(frame.clone()).is_err());
    loop {
        match client.socket.read() {
            Err(tungstenite::Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {
                panic!("the whole flood was answered, and its socket is still open")
            }
            Ok(Message::Close(_)) | Err(_) => return,
            Ok(_) => {}
        }
    }
}

#[test]
fn floods_slow_or_close_only_their_sender() {
    // On a slow machine, a flood might be read no faster than the default rate allows.
    beside_bystanders(&["--requests-per-second", "20"], 80.0, |server| {
        let frames = [
            Message::text(r#"{"type":"ping"}"#),
            Message::text("{"),
            Message::text(r#"{"type":"create","game":"morris"}"#),
            Message::binary(vec![0; 100]),
            Message::text("x".repeat(1_000_000)),
        ];
        std::thread::scope(|scope| {
            for frame in &frames {
                let flooder = server.guest("Flooder");
                scope.spawn(move || flood_until_closed(flooder, frame));
            }
            // Moves are slowed down, and each is still answered.
            let mut duel = Duel::start(server, json!({"game": "morris"}));
            for _ in 0..5000 {
                duel.seats[1].send(json!({"type": "move", "match": duel.id, "move": "a1"}));
            }
            duel.refused(1, json!({"type": "move", "move": "a1"}), "not_your_turn");
            assert_eq!(duel.seats[1].received("error").len(), 5001);
            duel.play(&["d2", "a1"]);
        });
    });
}

#[test]
fn a_storm_of_reconnects_leaves_nothing_behind() {
    beside_bystanders(&[], 80.0, |server| {
        let mut duel = Duel::start(server, json!({"game": "xiangqi"}));
        let mut random = fastrand::Rng::with_seed(3);
        duel.play_random(&mut random, 20);
        let hello = json!({"type": "hello", "protocol": 1, "token": duel.seats[1].token()});
        std::thread::scope(|scope| {
            for mut random in (0..8).map(fastrand::Rng::with_seed) {
                let hello = &hello;
                // Each socket is cut before `hello`, just after it, or once it is answered.
                scope.spawn(move || {
                    for stage in (0..120).map(|_| random.u8(..3)) {
                        let mut socket = server.connect();
                        if stage > 0 {
                            socket.send(hello.clone());
                        }
                        if stage > 1 {
                            socket.try_wait(|_| true);
                        }
                    }
                });
            }
            duel.play_random(&mut random, 20);
        });
        wait_for_metric(server, "boardhall_sockets", BYSTANDERS_SOCKETS + 2.0);
        let resumed = server.resume(&duel.seats[1]);
        assert_eq!(
            resumed.state(&duel.id)["position"],
            duel.state(0)["position"]
        );
        assert_eq!(resumed.state(&duel.id)["ply"], 40);
    });
}
