//! Set-up, what each receiver is shown, and commitments.

use sha2::{Digest, Sha256};

use crate::common::*;

fn setting_up(server: &Server) -> Duel {
    Duel::seated(
        [server.guest("Ola"), server.guest("Wei")],
        json!({"game": "junqi"}),
    )
}

fn setup(layout: &str) -> Value {
    json!({"type": "setup", "layout": layout})
}

/// How many pieces of each seat a position names.
fn known(position: &Value) -> [usize; 2] {
    let points = junqi_points(&text(position));
    let named = || {
        points
            .iter()
            .map(|point| point.1)
            .filter(|piece| !"Xx".contains(*piece))
    };
    [char::is_ascii_uppercase, char::is_ascii_lowercase]
        .map(|of_seat| named().filter(of_seat).count())
}

#[test]
fn a_layout_is_read_as_its_owner_sees_it() {
    let server = Server::start(&[]);
    let mut duel = setting_up(&server);
    duel.set_up([LAYOUT; 2]);
    let hidden = "xxxxx/xxxxx/x1x1x/xx1xx/x1x1x/xxxxx";
    assert_eq!(duel.state(0)["position"], format!("{hidden}/{LAYOUT} r"));
    let turned: String = LAYOUT.to_lowercase().chars().rev().collect();
    let hidden: String = hidden.to_uppercase().chars().rev().collect();
    assert_eq!(duel.state(1)["position"], format!("{turned}/{hidden} r"));
}

#[test]
fn a_layout_keeps_the_rules_and_is_final() {
    let server = Server::start(&[]);
    let mut duel = setting_up(&server);
    assert_eq!(
        duel.state(0)["ready"],
        json!({"first": false, "second": false})
    );
    for bad in [
        "",
        "BLEPD/C1E1C/RD1BR/J1P1J/LNGMP/NFNEL",
        "DLEPD/C1E1C/RB1BR/N1P1J/LJGMP/NFNEL",
        "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/FNNEL",
        "MLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL",
        "DLEPD/1CE1C/RB1BR/J1P1J/LNGMP/NFNEL",
    ] {
        duel.refused(1, setup(bad), "bad_setup");
    }
    duel.act(1, setup(LAYOUT));
    let rev = duel.state(0)["rev"].clone();
    assert_eq!(
        duel.state(0)["ready"],
        json!({"first": false, "second": true})
    );
    assert_eq!(known(&duel.state(0)["position"]), [0, 0]);
    assert_eq!(known(&duel.state(1)["position"]), [0, 25]);
    duel.act(1, setup(LAYOUT));
    duel.refused(1, setup("random"), "wrong_status/layout_final");
    duel.refused(
        0,
        json!({"type": "move", "move": "a6-a7"}),
        "wrong_status/not_started",
    );
    let state = duel.seats[0].sync(&duel.id);
    assert_eq!((&state["rev"], state.get("commitments")), (&rev, None));
}

#[test]
fn two_layouts_sent_at_once_both_succeed_and_random_ones_differ() {
    let server = Server::start(&[]);
    let mut seen = std::collections::HashSet::new();
    for round in 0..6 {
        let Duel { id, seats, .. } = &mut setting_up(&server);
        seats.rotate_left(round % 2);
        let request = merged(setup("random"), json!({"match": id}));
        let requests = seats.each_mut().map(|seat| seat.begin(request.clone()));
        for (seat, request) in seats.iter_mut().zip(requests) {
            assert_eq!(seat.answer(request)["type"], "ok");
            let state = seat.wait_state(id, |state| state["status"] == "playing");
            assert!(seen.insert(text(&state["position"])));
        }
    }
}

#[test]
fn a_player_who_comes_back_as_a_spectator_knows_no_piece() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "junqi"}));
    duel.play_random(&mut Rng::with_seed(1), 10);
    let mut admin = server.admin();
    admin.ok(on("watch", &duel.id));
    for view in [
        spectator(&server, &duel.id).sync(&duel.id),
        admin.sync(&duel.id),
        record(&server, &duel.id, None).ok(),
        record(&server, &duel.id, Some(admin.token())).ok(),
    ] {
        assert_eq!(known(&view["start"]), [0, 0]);
        let history = view["history"].as_array().unwrap();
        assert!(history.iter().all(|ply| known(&ply["position"]) == [0, 0]));
        assert_eq!((view.get("layouts"), view.get("salts")), (None, None));
    }
    let own = record(&server, &duel.id, Some(duel.seats[1].token())).ok();
    assert_eq!(known(&own["start"]), [0, 25]);
}

#[test]
fn moving_any_enemy_piece_gives_one_and_the_same_error() {
    let server = Server::start(&[]);
    let mut duel = setting_up(&server);
    duel.set_up([LAYOUT; 2]);
    let mut errors = Vec::new();
    // A mine, the flag, an engineer and the field marshal.
    for from in ["d11", "d12", "c8", "b11"] {
        let request = json!({"type": "move", "move": format!("{from}-c9")});
        let mut error = duel.refused(0, request, "illegal_move");
        error["re"] = Value::Null;
        errors.push(error.to_string().replace(&duel.id, "").replace(from, ""));
    }
    errors.dedup();
    assert_eq!(errors.len(), 1, "{errors:?}");
    duel.seats[1].settle();
    assert!(duel.seats[1].received("error").is_empty());
}

#[test]
fn a_finished_match_shows_all_and_keeps_its_commitments() {
    let server = Server::start(&[]);
    let mut duel = setting_up(&server);
    duel.set_up([LAYOUT; 2]);
    let commitments = duel.state(0)["commitments"].clone();
    assert_ne!(commitments["first"], commitments["second"]);
    duel.play(&["a6-a7", "e7-e6"]);
    assert_eq!(duel.state(0)["last"]["outcome"], "both");
    duel.act(0, json!({"type": "resign"}));
    for view in [
        duel.state(0),
        duel.state(1),
        &record(&server, &duel.id, None).ok(),
    ] {
        assert_eq!(
            (known(&view["start"]), &view["commitments"]),
            ([25, 25], &commitments)
        );
        for seat in SEATS {
            let salt = text(&view["salts"][seat]);
            assert!(salt.len() >= 32 && view["layouts"][seat] == LAYOUT);
            let digest = Sha256::digest(format!("{salt}:{LAYOUT}"));
            assert_eq!(commitments[seat], format!("{digest:x}"));
        }
    }
}

#[test]
fn an_aborted_match_shows_nothing() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "junqi"}));
    duel.act(0, json!({"type": "resign"}));
    assert_eq!(known(&duel.state(0)["position"]), [25, 0]);
    for view in [duel.state(0), &record(&server, &duel.id, None).ok()] {
        assert_eq!(known(&view["start"])[1], 0);
        assert_eq!((view.get("layouts"), view.get("salts")), (None, None));
    }
}
