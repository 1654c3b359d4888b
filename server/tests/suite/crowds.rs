//! Many people, or many matches of one person, at the same moment.

use crate::accounts::login;
use crate::common::*;

#[test]
fn forty_right_passwords_from_one_address_all_get_in() {
    let server = Server::start(&["--password", "open sesame", "--sockets-per-player", "50"]);
    let mut ola = server.hello(json!({"name": "Ola", "password": "open sesame"}));
    ola.ok(json!({"type": "register", "password": PASSWORD}));
    let hellos = [login("Ola", PASSWORD), json!({"password": "open sesame"})];
    let mut sockets = Vec::from_iter((0..40).map(|_| server.connect()));
    for (socket, fields) in sockets.iter_mut().zip(hellos.iter().cycle()) {
        socket.send(merged(
            json!({"type": "hello", "protocol": 1}),
            fields.clone(),
        ));
    }
    for socket in &mut sockets {
        assert_eq!(cause(&socket.wait(|_| true)), "welcome");
    }
}

#[test]
fn two_hundred_rated_results_of_one_player_at_once_all_count() {
    let server = Server::start(&["--no-rate-limits"]);
    let (mut seats, mut ids) = ([server.guest("Ola"), server.guest("Wei")], Vec::new());
    for _ in 0..200 {
        let mut duel = Duel::between(seats, morris(json!({"rated": true})));
        duel.play(&["a1", "b2"]);
        seats = duel.seats;
        seats.iter_mut().for_each(|seat| seat.unread.clear());
        ids.push(duel.id);
    }
    for request in Vec::from_iter(ids.iter().map(|id| seats[0].begin(on("resign", id)))) {
        assert_eq!(cause(&seats[0].answer(request)), "ok");
    }
    assert_eq!(
        server.get("/api/players/Ola", None).ok()["ratings"][0]["matches"],
        200
    );
}

#[test]
fn seeks_that_are_paired_later_stop_at_matches_per_player() {
    let server = Server::start(&["--matches-per-player", "2"]);
    let seek =
        |minutes: u64| morris(json!({"type": "seek", "clock": {"initial_ms": minutes * 60_000}}));
    let mut eager = server.guest("Eager");
    (1..=4).for_each(|minutes| drop(eager.ok(seek(minutes))));
    let mut others = Vec::from_iter((1..=4).map(|_| server.guest("Other")));
    let paired = (1..)
        .zip(&mut others)
        .map(|(minutes, other)| other.ok(seek(minutes))["match"].is_string());
    assert_eq!(Vec::from_iter(paired), [true, true, false, false]);
    assert_eq!(
        eager.wait_for("error")["params"]["limit"],
        "matches_per_player"
    );
    // Those who were not paired still wait.
    assert!(server.guest("Late").ok(seek(4))["match"].is_string());
}

#[test]
fn a_rematch_needs_room_on_both_sides() {
    let server = Server::start(&["--matches-per-player", "1"]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, json!({"type": "resign"}));
    duel.act(0, about("offer", "rematch"));
    create(&mut duel.seats[0], json!({}));
    duel.refused(1, about("accept", "rematch"), "forbidden/opponent_busy");
}

#[test]
fn guests_who_never_did_anything_expire_only_if_the_host_asks() {
    let mut server = Server::start(&[]);
    let idle = server.guest("Idle");
    let kept = [
        account(&server, "Member"),
        server.admin(),
        under_way(&server, json!({}))
            .seats
            .into_iter()
            .next()
            .unwrap(),
    ];
    server.restart();
    server.resume(&idle);
    // As format 1 left everyone.
    server
        .database()
        .execute("UPDATE players SET seen_at = 0", [])
        .unwrap();
    server.flags = vec!["--expire-guests=1s".into()];
    server.restart();
    let mut present = server.guest("Present");
    let later = server.guest("Later").name().to_owned();
    for name in [idle.name(), &later] {
        eventually("the guest to expire", || {
            (server.get(&format!("/api/players/{name}"), None).status == 404).then_some(())
        });
    }
    assert_eq!(
        knock(&server, json!({"token": idle.token()})),
        "unauthorized/unknown_token"
    );
    assert_eq!(server.guest("Idle").name(), "Idle");
    present.ok(json!({"type": "account"}));
    kept.iter().for_each(|player| drop(server.resume(player)));
}
