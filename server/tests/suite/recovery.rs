//! Nothing that anyone saw is lost.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::common::*;

/// Plays until the server is gone, and gives the request that was under way.
fn play_until_cut(
    duel: &mut Duel,
    random: &mut Rng,
    played: &AtomicUsize,
) -> Option<(usize, Value)> {
    loop {
        let seat = duel.turn()?;
        let state = duel.state(seat);
        let (chosen, step) = (
            random.choice(state["legal"].as_array()?),
            number(&state["step"]),
        );
        let request = json!({"type": "move", "match": duel.id, "move": chosen, "step": step});
        let is_shown = |state: &Value| state["step"] == step + 1;
        let answer = duel.seats[seat].try_request(request.clone());
        if answer.is_none() || duel.seats[1 - seat].try_wait(is_shown).is_none() {
            return Some((seat, request));
        }
        assert_eq!(answer?["type"], "ok");
        played.fetch_add(1, Relaxed);
    }
}

#[test]
fn every_shown_move_survives_kill_9_in_mid_play() {
    let mut server = Server::start(&[]);
    let (mut random, mut checked, mut resent) = (Rng::with_seed(9), 0, 0);
    let start = |game| Duel::start(&server, json!({"game": game}));
    let mut duels: Vec<_> = GAMES.iter().chain(&GAMES).map(start).collect();
    for _crash in 0..4 {
        let mut watcher =
            server.hello(json!({"matches": Vec::from_iter(duels.iter().map(|duel| &duel.id))}));
        let (played, enough) = (&AtomicUsize::new(0), random.usize(20..50));
        let in_flight: Vec<_> = std::thread::scope(|scope| {
            let mut tables = Vec::new();
            for duel in &mut duels {
                let mut random = random.fork();
                tables.push(scope.spawn(move || play_until_cut(duel, &mut random, played)));
            }
            while played.load(Relaxed) < enough && !tables.iter().all(|table| table.is_finished()) {
                std::thread::sleep(Duration::from_micros(200));
            }
            server.kill();
            tables
                .into_iter()
                .map(|table| table.join().unwrap())
                .collect()
        });
        watcher.wait_closed();
        server.restart();
        for (duel, in_flight) in duels.iter_mut().zip(in_flight) {
            duel.seats.iter_mut().for_each(Client::wait_closed);
            let kept = column(&record(&server, &duel.id, None).ok()["history"], "/move");
            let shown = duel
                .seats
                .iter()
                .chain([&watcher])
                .flat_map(|client| client.received("state"));
            for state in shown.filter(|state| state["match"] == duel.id && state["ply"] != 0) {
                let index = number(&state["ply"]) as usize - 1;
                assert_eq!(kept.get(index), Some(&text(&state["last"]["move"])));
                checked += 1;
            }
            duel.reconnect(&server);
            if let Some((seat, request)) = in_flight {
                duel.act(seat, request.clone());
                assert_eq!(duel.state(seat)["step"], number(&request["step"]) + 1);
                resent += 1;
            }
        }
    }
    assert!(
        checked > 100 && resent > 8,
        "{checked} moves, {resent} resent"
    );
}

#[test]
fn a_move_is_not_shown_while_it_cannot_be_stored() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let mut watcher = spectator(&server, &duel.id);
    let database = server.database();
    database
        .execute_batch("BEGIN IMMEDIATE; UPDATE hall SET clock = clock")
        .unwrap();
    let played = json!({"type": "move", "match": duel.id, "move": "d1", "step": 2});
    let request = duel.seats[0].begin(played.clone());
    std::thread::sleep(Duration::from_millis(500));
    for client in duel.seats.iter_mut().chain([&mut watcher]) {
        client.settle();
        assert_eq!(client.state(&duel.id)["ply"], 2);
    }
    assert!(
        !duel.seats[0]
            .received("ok")
            .iter()
            .any(|ok| ok["re"] == request)
    );
    drop(database);
    duel.act(0, played);
    watcher.wait_state(&duel.id, |state| state["ply"] == 3);
}

#[test]
fn every_kind_of_event_is_recovered() {
    let mut server = Server::start(&[]);
    let junqi = || {
        Duel::seated(
            [server.guest("Ola"), server.guest("Wei")],
            json!({"game": "junqi"}),
        )
    };
    let resign = json!({"type": "resign"});
    let [mut half_set_up, mut hidden, mut revealed] = [(); 3].map(|()| junqi());
    half_set_up.act(1, json!({"type": "setup", "layout": "random"}));
    for duel in [&mut hidden, &mut revealed] {
        duel.set_up([LAYOUT, "random"]);
        duel.play_random(&mut Rng::with_seed(1), 30);
    }
    revealed.act(0, resign.clone());
    let mut lapsed = Duel::start(&server, json!({"game": "draughts"}));
    lapsed.play(&["c3-d4", "f6-e5", "a3-b4", "demand", "d4xf6", "h6-g5"]);
    let [mut offered, mut taken_back, mut drawn, mut rematched] =
        [(); 4].map(|()| under_way(&server, json!({})));
    offered.act(0, about("offer", "draw"));
    offered.act(1, about("offer", "takeback"));
    offered.act(0, about("decline", "takeback"));
    taken_back.act(0, about("offer", "takeback"));
    taken_back.act(1, about("accept", "takeback"));
    taken_back.play(&["g7"]);
    drawn.act(0, about("offer", "draw"));
    drawn.act(1, about("accept", "draw"));
    drawn.act(1, about("offer", "rematch"));
    rematched.act(0, resign.clone());
    rematched.act(0, about("offer", "rematch"));
    let next = text(&rematched.act(1, about("accept", "rematch"))["match"]);
    let mut custom = Duel::start(
        &server,
        json!({"game": "draughts", "position": "W:Wc3:Bd4"}),
    );
    custom.play(&["c3xe5"]);
    let (waiting, code) = create(&mut custom.seats[0], json!({"opponent": {"player": "Ola"}}));

    let mut duels = [
        half_set_up,
        offered,
        taken_back,
        rematched,
        hidden,
        revealed,
        lapsed,
        drawn,
        custom,
    ];
    let views = |duels: &mut [Duel]| -> Vec<Value> {
        let of_both = |Duel { id, seats, .. }: &mut Duel| {
            seats.each_mut().map(|seat| timeless(seat.sync(id)))
        };
        duels.iter_mut().flat_map(of_both).collect()
    };
    let before = views(&mut duels);
    for is_clean in [false, true] {
        assert!(!is_clean || server.terminate().success());
        server.restart();
        duels.iter_mut().for_each(|duel| duel.reconnect(&server));
        for (after, before) in views(&mut duels).iter().zip(&before) {
            assert_eq!(after, before);
        }
    }
    let [half_set_up, offered, taken_back, rematched, .., custom] = &mut duels;
    assert_eq!(custom.seats[0].state(&waiting)["code"], code);
    assert_eq!(
        half_set_up.seats[0].received("challenge")[0]["match"],
        waiting
    );
    half_set_up.set_up([LAYOUT, "random"]);
    assert_eq!(half_set_up.turn(), Some(0));
    offered.refused(1, about("offer", "takeback"), "forbidden/offer_declined");
    offered.act(1, about("accept", "draw"));
    taken_back.act(0, json!({"type": "move", "move": "a1", "step": 0}));
    taken_back.play(&["a1"]);
    rematched.act(0, resign);
    assert_eq!(rematched.seats[0].state(&next)["you"], "second");
}

#[test]
fn repetitions_before_a_restart_still_count() {
    let mut server = Server::start(&[]);
    let options =
        json!({"game": "draughts", "variant": "russian", "position": "W:WKa3,Kc1:BKh4,Kh2"});
    let mut duel = Duel::start(&server, options);
    let there_and_back = ["a3-b4", "h2-g1", "b4-a3", "g1-h2"];
    duel.play(&there_and_back);
    server.restart();
    duel.reconnect(&server);
    duel.play(&there_and_back);
    assert_eq!(duel.state(0)["result"], no_winner("repetition"));
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    let data = server.data().display().to_string();
    let second = run(&["--listen", "127.0.0.1:0", "--data", &data], b"");
    assert!(!second.status.success() && second.stdout.is_empty());
    assert!(
        String::from_utf8_lossy(&second.stderr).contains(&data),
        "{second:?}"
    );
    duel.play(&["d1"]);
}
