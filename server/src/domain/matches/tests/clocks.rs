use super::*;

fn sudden_death(initial: u64) -> Pace {
    Pace::Increment {
        initial,
        increment: 0,
    }
}

#[test]
fn clocks_run_once_both_have_moved_and_gain_the_increment() {
    let mut table = Table::new("morris", LIVE);
    for text in ["a1", "b2"] {
        assert_eq!(table.shown("clock")["running"], Value::Null);
        table.wait(5000);
        table.play(&[text]);
    }
    assert_eq!(table.shown("deadline"), Value::Null);
    table.wait(500);
    assert_eq!(table.left(), [599_500, 600_000]);
    table.play(&["d1"]);
    assert_eq!(
        table.shown("clock"),
        json!({"first": 601_500, "second": 600_000, "running": "second"})
    );
}

#[test]
fn a_clock_by_the_move_is_full_again_each_turn() {
    let mut table = Table::under_way(Pace::PerMove(MINUTE));
    table.wait(400);
    assert_eq!(table.left(), [MINUTE - 400, MINUTE]);
    table.play(&["d1"]);
    assert_eq!(table.left(), [MINUTE; 2]);
}

#[test]
fn the_flag_falls_once_no_move_can_be_on_its_way() {
    for pace in [sudden_death(400), Pace::PerMove(400)] {
        let mut table = Table::under_way(pace);
        table.wait(699);
        assert_eq!(table.shown("result"), Value::Null);
        assert_eq!(
            table.play_over_lag("d1", 298).unwrap_err().reason,
            "time_up"
        );
        table.wait(1);
        assert_eq!(table.shown("result"), won("second", "timeout"));
        assert_eq!(table.left(), [0, 400]);
    }
}

#[test]
fn a_flag_against_a_side_that_cannot_cross_the_river_is_a_draw() {
    for (reds_piece, result) in [("A", no_winner("timeout")), ("N", won("first", "timeout"))] {
        let position = format!("3k5/9/r8/9/9/9/9/9/9/4K{reds_piece}3 w - - 0 1");
        let mut table = Table::from_position("xiangqi", sudden_death(400), Some(&position));
        table.play(&["e0e1", "a7a6", "e1e0"]);
        table.wait(700);
        assert_eq!(table.shown("result"), result);
        let record = table.game.record(None, &Cards::default());
        crate::domain::files::verify(&record).unwrap();
    }
}

#[test]
fn lag_is_excused_from_a_reserve_that_each_move_refills_a_little() {
    let mut table = Table::under_way(sudden_death(MINUTE));
    let mut charge = |thought, lag| {
        let before = table.left()[0];
        table.wait(thought);
        table.play_over_lag(&table.legal()[0], lag).unwrap();
        table.play(&[&table.legal()[0]]);
        before - table.left()[0]
    };
    assert_eq!(charge(600, 1500), 300);
    let feigned = [(); 7].map(|()| charge(250, 1500));
    assert_eq!(feigned, [0, 0, 0, 0, 50, 150, 150]);
    assert_eq!([charge(250, 80), charge(250, 80)], [170, 170]);
}

#[test]
fn huff_and_demand_earn_no_increment() {
    for (answer, offenders_time) in [("huff:d4", 601_700), ("demand", 599_700)] {
        let mut table = Table::new("draughts", LIVE);
        table.play(&["c3-d4", "f6-e5"]);
        table.wait(300);
        table.play(&["a3-b4"]);
        table.wait(100);
        table.play(&[answer]);
        assert_eq!(table.left(), [offenders_time, 599_900]);
    }
}

#[test]
fn a_takeback_refunds_no_time_and_brings_no_abort_back() {
    let mut table = Table::new("morris", sudden_death(MINUTE));
    table.play(&["a1"]);
    assert_eq!(table.shown("abortable"), true);
    table.play(&["b2"]);
    table.wait(400);
    table.take_back(0).unwrap();
    assert_eq!(
        table.shown("clock"),
        json!({"first": 59_600, "second": MINUTE, "running": "first"})
    );
    assert_eq!(
        (table.shown("ply"), table.shown("abortable")),
        (json!(0), Value::Null)
    );
    assert_eq!(table.refusal(0, Command::Abort), "both_have_moved");
}

#[test]
fn each_wait_tells_its_deadline_and_ends_there() {
    for (game, pace, kind, limit) in [
        ("junqi", LIVE, "setup", 5 * MINUTE),
        ("morris", LIVE, "first_move", 2 * MINUTE),
        ("junqi", Pace::PerMove(3 * DAY), "setup", 3 * DAY),
        ("morris", Pace::PerMove(12 * HOUR), "first_move", 12 * HOUR),
        ("morris", sudden_death(3 * HOUR), "first_move", 18 * MINUTE),
        ("morris", Pace::Untimed, "idle", 30 * DAY),
    ] {
        let mut table = Table::new(game, pace);
        table.wait(limit - 1);
        assert_eq!(table.shown("deadline"), json!({"kind": kind, "in_ms": 1}));
        table.wait(1);
        assert_eq!(table.shown("result"), no_winner("aborted"));
        assert_eq!(table.shown("abort_cause"), "deadline");
    }
    let mut idle = Table::under_way(Pace::Untimed);
    idle.wait(30 * DAY);
    assert_eq!(idle.shown("result"), won("second", "abandoned"));
}

#[test]
fn a_claim_needs_a_live_clock_and_an_opponent_long_away_on_their_turn() {
    for pace in [Pace::Untimed, Pace::PerMove(12 * HOUR)] {
        assert_eq!(
            Table::under_way(pace).refusal(1, Command::Claim),
            "no_live_clock"
        );
    }
    for (pace, patience) in [(LIVE, 2 * MINUTE), (sudden_death(2 * HOUR), 12 * MINUTE)] {
        let mut table = Table::under_way(pace);
        assert_eq!(table.refusal(1, Command::Claim), "opponent_not_away");
        table.situation.away_since[1] = Some(0);
        table.wait(patience);
        assert_eq!(table.refusal(0, Command::Claim), "opponent_not_away");
        table.play(&["d1"]);
        table.wait(patience - 1);
        assert_eq!(
            table.shown("deadline"),
            json!({"kind": "claim", "in_ms": 1})
        );
        assert_eq!(table.refusal(0, Command::Claim), "claim_too_early");
        table.wait(1);
        assert_eq!(
            [(); 2].map(|()| table.act(0, Command::Claim)),
            [Ok(1), Ok(0)]
        );
        assert_eq!(table.shown("result"), won("first", "abandoned"));
    }
}

#[test]
fn the_clock_of_a_player_who_was_cut_off_is_held_until_they_are_back() {
    let mut table = Table::under_way(sudden_death(3000));
    table.wait(500);
    table.cut_off(0);
    table.wait(9000);
    assert_eq!(
        table.shown("clock"),
        json!({"first": 2500, "second": 3000, "running": null})
    );
    assert_eq!(
        table.shown("deadline"),
        json!({"kind": "resume", "in_ms": 6000})
    );
    // A second restart, during the hold.
    table.cut_off(0);
    table.wait(14_000);
    table.situation.grace[0] = None;
    table.wait(0);
    table.wait(100);
    table.play(&["d1"]);
    assert_eq!(
        table.shown("clock"),
        json!({"first": 2400, "second": 3000, "running": "second"})
    );
}

#[test]
fn a_hold_lasts_fifteen_seconds_and_covers_a_turn_that_begins_within_it() {
    let mut table = Table::under_way(sudden_death(3000));
    table.cut_off(1);
    table.wait(1000);
    table.play(&["d1"]);
    table.wait(0);
    table.wait(14_500);
    assert_eq!(
        table.shown("clock"),
        json!({"first": 2000, "second": 2500, "running": "second"})
    );
    table.wait(2800);
    assert_eq!(table.shown("result"), won("first", "timeout"));
}

#[test]
fn a_rematch_offer_under_a_live_clock_lapses_when_its_sender_leaves() {
    for (pace, stands) in [(LIVE, Value::Null), (Pace::Untimed, json!("first"))] {
        let mut table = Table::under_way(pace);
        table.act(0, Command::Resign).unwrap();
        table.act(0, Command::Offer(Offer::Rematch, None)).unwrap();
        table.situation.away_since[0] = Some(0);
        table.wait(0);
        assert_eq!(table.shown("offers")["rematch"], stands);
        table
            .act(0, Command::Withdraw(Offer::Rematch, None))
            .unwrap();
        assert_eq!(
            table.refusal(1, Command::Accept(Offer::Rematch, None)),
            "no_offer"
        );
    }
}
