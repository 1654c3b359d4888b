//! Draws, takebacks and rematches.

use crate::common::*;

#[test]
fn a_draw_needs_the_opponents_consent() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.refused(1, about("accept", "draw"), "wrong_status/no_offer");
    duel.act(0, about("offer", "draw"));
    assert_eq!(duel.state(1)["offers"], json!({"draw": "first"}));
    assert_eq!(duel.state(1)["step"], 2);
    duel.refused(0, about("accept", "draw"), "wrong_status/no_offer");
    duel.refused(
        1,
        merged(about("accept", "draw"), json!({"step": 1})),
        "stale",
    );
    duel.act(1, about("accept", "draw"));
    duel.act(1, about("accept", "draw"));
    assert_eq!(duel.state(0)["result"], no_winner("agreement"));
    assert_eq!(duel.state(0)["offers"], json!({}));
}

#[test]
fn offers_that_cross_are_an_agreement() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, about("offer", "draw"));
    duel.act(1, about("offer", "draw"));
    assert_eq!(duel.state(0)["result"], no_winner("agreement"));
}

#[test]
fn an_offer_lapses_when_its_receiver_moves() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, about("offer", "draw"));
    duel.play(&["d1"]);
    duel.act(0, about("offer", "takeback"));
    assert_eq!(
        duel.state(1)["offers"],
        json!({"draw": "first", "takeback": "first"})
    );
    duel.play(&["d2"]);
    assert_eq!(duel.state(1)["offers"], json!({}));
    duel.refused(1, about("accept", "draw"), "wrong_status/no_offer");
}

#[test]
fn a_declined_offer_cannot_be_repeated_at_the_same_step() {
    let server = Server::start(&[]);
    for what in ["draw", "takeback"] {
        let mut duel = under_way(&server, json!({}));
        duel.act(0, about("offer", what));
        duel.act(1, about("decline", what));
        assert_eq!(duel.state(0)["offers"], json!({}));
        duel.refused(0, about("offer", what), "forbidden/offer_declined");
        duel.play(&["d1"]);
        duel.act(0, about("offer", what));
    }
}

#[test]
fn a_takeback_returns_to_the_start_of_the_askers_last_turn() {
    let server = Server::start(&[]);
    let huffed = ["c3-d4", "f6-e5", "a3-b4", "huff:d4", "h6-g5"];
    for (moves, asker, plies_left) in [(&huffed[..3], 0, 2), (&huffed[..3], 1, 1), (&huffed, 1, 3)]
    {
        let mut duel = Duel::start(&server, json!({"game": "draughts"}));
        duel.play(&moves[..plies_left]);
        let earlier = duel.state(asker).clone();
        duel.play(&moves[plies_left..]);
        duel.act(asker, about("offer", "takeback"));
        duel.act(1 - asker, about("accept", "takeback"));
        duel.act(1 - asker, about("accept", "takeback"));
        for field in ["position", "legal", "turn", "last", "ply"] {
            assert_eq!(duel.state(asker)[field], earlier[field], "{field}");
        }
        assert_eq!(duel.state(asker)["step"], moves.len() + 1);
        let resent = json!({"type": "move", "move": moves[plies_left], "step": plies_left});
        duel.act(asker, resent);
        assert_eq!(duel.state(asker)["ply"], plies_left);
    }
}

#[test]
fn there_is_no_takeback_in_junqi_in_rated_play_or_before_a_move() {
    let server = Server::start(&[]);
    for options in [json!({"game": "junqi"}), morris(json!({"rated": true}))] {
        let mut duel = Duel::start(&server, options);
        duel.play_random(&mut Rng::with_seed(1), 2);
        duel.refused(0, about("offer", "takeback"), "forbidden/no_takebacks");
    }
    let mut duel = Duel::start(&server, morris(json!({})));
    duel.refused(
        0,
        about("offer", "takeback"),
        "wrong_status/nothing_to_take_back",
    );
}

#[test]
fn a_rematch_keeps_the_options_and_swaps_the_seats() {
    let server = Server::start(&[]);
    let options = json!({"variant": "twelve", "clock": {"per_move_ms": 60_000}, "rated": true});
    let mut duel = under_way(&server, options);
    let mut watcher = spectator(&server, &duel.id);
    duel.refused(0, about("offer", "rematch"), "wrong_status/not_over");
    duel.act(0, json!({"type": "resign"}));
    let options = duel.state(0)["options"].clone();
    duel.act(0, about("offer", "rematch"));
    let next = text(&duel.act(1, about("accept", "rematch"))["match"]);
    assert_eq!(duel.act(1, about("accept", "rematch"))["match"], next);
    assert_eq!(duel.state(0)["rematch"], next);
    watcher.wait_state(&duel.id, |state| state["rematch"] == next);
    for (player, seat) in duel.seats.iter_mut().zip(["second", "first"]) {
        let state = player.wait_state(&next, |state| state["status"] == "playing");
        assert_eq!((&state["you"], &state["options"]), (&json!(seat), &options));
    }
    assert_eq!(listed(&server, "Ola", Some(duel.seats[0].token())).len(), 2);
}
