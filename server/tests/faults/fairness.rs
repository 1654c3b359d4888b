//! Costly requests stay off the thread that serves moves, and hurt only their sender. No speed is
//! tested here: `server/benches/run bullies` measures what the others notice.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use boardhall_engine::{Game, Variant};

use crate::common::*;
use crate::process::{cpu_ticks, megabytes};

const MANY_ROUTES: &str =
    "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";

/// Repeats `work` until it has cost the server a second, and gives the serving threads' share.
fn serving_share(server: &Server, mut work: impl FnMut()) -> f64 {
    let before = cpu_ticks(server);
    while cpu_ticks(server).all < before.all + 100 {
        work();
    }
    let after = cpu_ticks(server);
    after.serving.saturating_sub(before.serving) as f64 / (after.all - before.all) as f64
}

fn long_match(server: &Server) -> Duel {
    let mut duel = Duel::start(server, json!({"game": "xiangqi"}));
    let mut game = Game::new(Variant::find("xiangqi", "classic").unwrap(), None).unwrap();
    let mut random = Rng::with_seed(4);
    // Captures are rare, so that the match lasts.
    for ply in 0..500 {
        let mut legal = game.legal();
        random.shuffle(&mut legal);
        legal.sort_by_key(|text| {
            let mut next = game.clone();
            let captures = !next.play(text).unwrap().effects.captured.is_empty();
            (next.outcome().is_some(), captures != (ply % 40 == 39))
        });
        duel.play(&[&game.play(&legal[0]).unwrap().text]);
    }
    duel
}

/// Stores copies of a running match, for the same two players.
fn multiply(server: &mut Server, copies: usize) {
    server.kill();
    let database = server.database();
    database
        .execute_batch("BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM matches")
        .unwrap();
    for key in 2..=copies {
        let copy = format!(
            "UPDATE copy SET key = {key}, id = printf('00000000-0000-4000-8000-%012d', {key}), code = NULL, wake = 1 << 40;
             INSERT INTO matches SELECT * FROM copy;
             INSERT INTO events SELECT {key}, rev, at, event FROM events WHERE match_key = 1;
             INSERT INTO seats (match_key, seat, player) SELECT {key}, seat, player FROM seats WHERE match_key = 1"
        );
        database.execute_batch(&copy).unwrap();
    }
    database.execute_batch("COMMIT").unwrap();
    server.restart();
}

fn begin_request(server: &Server, request: &str, token: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address).unwrap();
    let head = format!(
        "{request} HTTP/1.1\r\nhost: hall\r\nauthorization: Bearer {token}\r\ncontent-length: {}",
        body.len()
    );
    write!(stream, "{head}\r\n\r\n{body}").unwrap();
    stream
}

fn wait_until_idle(server: &Server) {
    eventually("the server to rest", || {
        let before = cpu_ticks(server).all;
        std::thread::sleep(Duration::from_millis(500));
        (cpu_ticks(server).all <= before + 1).then_some(())
    });
}

#[test]
fn an_intricate_position_is_worked_on_in_the_pool() {
    let server = Server::start(&[]);
    let options = json!({"game": "draughts", "variant": "international", "position": MANY_ROUTES});
    let mut duel = Duel::start(&server, options);
    let share = serving_share(&server, || {
        drop(duel.refused(0, json!({"type": "move", "move": "f8-e7"}), "illegal_move"))
    });
    assert!(share < 0.5, "{share}");
    let capture = text(&duel.state(0)["legal"][0]);
    duel.play(&[&capture]);
}

#[test]
fn a_long_match_is_replayed_in_the_pool_and_a_wrong_resend_replays_little() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut duel = long_match(&server);
    let share = serving_share(&server, || {
        assert_eq!(record(&server, &duel.id, None).status, 200)
    });
    assert!(share < 0.3, "{share}");
    let mut cost_at = |step: u64| {
        let before = cpu_ticks(&server).all;
        for _ in 0..1000 {
            duel.refused(
                0,
                json!({"type": "move", "move": "a0i9", "step": step}),
                "stale",
            );
        }
        cpu_ticks(&server).all - before
    };
    let (early, late) = (cost_at(50), cost_at(498));
    assert!(late < 2 * early + 10, "{early} against {late}");
}

#[test]
fn many_long_matches_are_sent_no_faster_than_they_are_read() {
    let mut server = Server::start(&[]);
    let duel = long_match(&server);
    multiply(&mut server, 200);
    let (token, before) = (duel.seats[0].token(), megabytes(&server, "VmRSS"));
    let list = "GET /api/players/Ola/matches?limit=200";
    let unread = Vec::from_iter((0..60).map(|_| begin_request(&server, list, token, "")));
    wait_until_idle(&server);
    let growth = megabytes(&server, "VmHWM") - before;
    assert!(growth < 32.0, "{growth} MB");
    assert_eq!(
        record(&server, &duel.id, Some(duel.seats[1].token())).status,
        200
    );
    drop(unread);

    let mut slow = server.connect();
    let hello = slow.begin(json!({"type": "hello", "protocol": 1, "token": token}));
    wait_until_idle(&server);
    assert!(server.metric("boardhall_queued_bytes", None) < 1e6);
    assert_eq!(cause(&slow.answer(hello)), "ok");
    assert_eq!(
        slow.unread
            .iter()
            .filter(|message| message["ply"] == 500)
            .count(),
        200
    );
    assert!(slow.frames.iter().map(String::len).sum::<usize>() > 16 << 20);
}

#[test]
fn a_slow_import_keeps_nobody_waiting_and_ends_when_its_sender_hangs_up() {
    let server = Server::start(&[]);
    let (bully, other) = (server.guest("Bully"), server.guest("Ola"));
    let file = format!("[GameType \"20\"]\n[FEN \"{MANY_ROUTES}\"]\n1. f8-e7 *\n\n").repeat(2000);
    let mut imports = Vec::from_iter(
        (0..8).map(|_| begin_request(&server, "POST /api/import", bully.token(), &file)),
    );
    let mut status = [0; 12];
    imports[0].read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
    for token in [None, Some(other.token())] {
        server.post("/api/referee", token, &morris(json!({}))).ok();
        assert_eq!(server.http("POST", "/api/qr", token, b"a link").status, 200);
    }
    drop(imports);
    wait_until_idle(&server);
    // One import alone takes over ten seconds.
    assert!(cpu_ticks(&server).all < 500);
}

fn against(level: u8) -> Value {
    json!({"game": "xiangqi", "seat": "second", "opponent": {"house": level}})
}

/// It begins by giving a chariot away, which a hurried search will not do.
fn level_4_mates_in_two(player: &mut Client) {
    let mate_in_two = json!({"position": "2bak4/1R2a2N1/4b4/2C2R3/9/r8/9/9/9/4K4 w - - 0 1"});
    let (id, _) = create(player, merged(against(4), mate_in_two));
    let state = player.wait_state(&id, |state| state["ply"] == 1);
    if let Some(reply) = state["legal"].get(0) {
        player.ok(json!({"type": "move", "match": id, "move": reply}));
    }
    let end = player.wait_state(&id, |state| state["ply"] == 3 || is_finished(state));
    assert_eq!(end["result"]["winner"], "first");
}

#[test]
fn one_players_matches_against_level_5_leave_the_others_bots_their_strength() {
    let server = Server::start(&[]);
    let (mut bully, mut ola) = (server.guest("Bully"), server.guest("Ola"));
    for _ in 0..5 {
        (0..8).for_each(|_| drop(create(&mut bully, against(5))));
        level_4_mates_in_two(&mut ola);
    }
}

#[test]
fn analysis_keeps_to_its_share_spares_the_house_bots_and_ends_with_its_askers() {
    let cores = std::thread::available_parallelism().unwrap().get() as f64;
    let percent = (40.0 / cores).ceil();
    let server = Server::start(&["--engine-share", &percent.to_string()]);
    let question = json!({"game": "xiangqi", "think_ms": 5000, "lines": 3}).to_string();
    let people = [(); 20].map(|()| server.guest("Student"));
    let ask =
        |person: &Client| begin_request(&server, "POST /api/analyse", person.token(), &question);
    let requests = Vec::from_iter(people.iter().map(ask));
    std::thread::sleep(Duration::from_millis(500));
    let (began, before) = (Instant::now(), cpu_ticks(&server).all);
    std::thread::sleep(Duration::from_secs(2));
    let used = (cpu_ticks(&server).all - before) as f64 / 100.0 / began.elapsed().as_secs_f64();
    assert!(used < 1.5 * cores * percent / 100.0, "{used} cores");
    level_4_mates_in_two(&mut server.guest("Ola"));
    drop(requests);

    // A search ends by itself within seconds, but these reviews would go on for minutes.
    let record = record(&server, &long_match(&server).id, None).ok();
    let game = json!({"game": "xiangqi", "moves": column(&record["history"], "/move")});
    let begin = |person: &Client| {
        let mut review = begin_request(
            &server,
            "POST /api/review",
            person.token(),
            &game.to_string(),
        );
        let mut status = [0; 12];
        review.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
        review
    };
    drop(Vec::from_iter(people[..8].iter().map(begin)));
    wait_until_idle(&server);
}

#[test]
fn a_house_bot_that_runs_out_of_time_loses_on_time() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    let options = json!({"seat": "second", "clock": {"per_move_ms": 1000}, "opponent": {"house": 5}, "game": "xiangqi"});
    let (id, _) = create(&mut ola, options);
    let legal = ola.wait_state(&id, |state| state["ply"] == 1)["legal"].clone();
    ola.ok(json!({"type": "move", "match": id, "move": legal[0]}));
    // It wakes past its time, but before its flag falls.
    server.signal(Signal::STOP);
    std::thread::sleep(Duration::from_millis(1100));
    server.signal(Signal::CONT);
    assert_eq!(
        ola.wait_state(&id, is_finished)["result"]["reason"],
        "timeout"
    );
}

#[test]
fn signing_in_leaves_no_memory_behind() {
    let server = Server::start(&[]);
    let ola = account(&server, "Ola");
    let before = megabytes(&server, "VmRSS");
    let login = json!({"login": {"name": ola.name(), "password": PASSWORD}});
    std::thread::scope(|scope| {
        (0..20).for_each(|_| drop(scope.spawn(|| server.hello(login.clone()))))
    });
    let (growth, peak) = (
        megabytes(&server, "VmRSS") - before,
        megabytes(&server, "VmHWM") - before,
    );
    assert!(
        growth < 10.0 && peak < 30.0,
        "{growth} MB, and {peak} at the peak"
    );
}
