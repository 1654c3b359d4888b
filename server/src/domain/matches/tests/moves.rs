use fastrand::Rng;

use super::*;

fn prepared_history(table: &mut Table, you: Option<Seat>) -> Value {
    let mut state = br#"{"type":"state"}"#.to_vec();
    table.game.prepare(&[you]);
    table.game.add_history(you, &mut state);
    serde_json::from_slice::<Value>(&state).unwrap()["history"].clone()
}

#[test]
fn checkpoints_and_kept_histories_agree_with_a_plain_replay() {
    let (mut longest, mut takebacks) = (0, 0);
    for (seed, game) in (0..).zip(["xiangqi", "morris", "draughts", "draughts international"]) {
        let (mut table, mut random) = (Table::new(game, Pace::Untimed), Rng::with_seed(seed));
        for _ in 0..400 {
            let legal = table.legal();
            match random.u8(..20) {
                _ if legal.is_empty() => break,
                0..2 => takebacks += table.take_back(random.usize(..2)).unwrap_or(0),
                2 => {
                    let record = table.game.record(None, &Cards::default());
                    assert_eq!(prepared_history(&mut table, None), json!(record.history));
                    let mut plain = Game::new(table.game.header.options.variant, None).unwrap();
                    for ply in &record.history {
                        plain.play(&ply.text).unwrap();
                    }
                    assert_eq!(
                        table.state_for(None).position,
                        plain.position(Viewer::Referee)
                    );
                    assert_eq!(legal, plain.legal());
                    longest = longest.max(record.history.len());
                }
                _ => table.play(&[random.choice(&legal).unwrap()]),
            }
        }
    }
    assert!(longest > 200 && takebacks > 50, "{longest}, {takebacks}");
}

#[test]
fn a_resend_in_another_spelling_is_known_at_any_step_also_after_a_takeback() {
    let (mut table, mut random) = (Table::new("xiangqi", Pace::Untimed), Rng::with_seed(5));
    let mut played = Vec::new();
    while played.len() < 150 {
        let text = random.choice(table.legal()).unwrap();
        played.push((
            table.game.turn().unwrap().index(),
            text.clone(),
            table.game.step,
        ));
        table.play(&[&text]);
        if played.len() % 33 == 0 {
            table.take_back(0).unwrap();
        }
    }
    for (seat, text, step) in played {
        let resend = |text: &str| Command::Move {
            text: text.to_uppercase(),
            step: Some(step),
            lag: 0,
        };
        assert_eq!(table.act(seat, resend(&text)), Ok(0));
        assert_eq!(table.refusal(1 - seat, resend(&text)), "stale");
        assert_eq!(table.refusal(seat, resend("a0i9")), "stale");
    }
}

#[test]
fn only_long_histories_and_intricate_positions_count_as_slow() {
    let wrong = Command::Move {
        text: "f8-e7".into(),
        step: None,
        lag: 0,
    };
    let mut table = Table::from_position("draughts international", LIVE, Some(MANY_ROUTES));
    assert!(table.game.is_slow_to_decide(PLAYERS[0], &wrong));
    assert!(!table.game.is_slow_to_decide(PLAYERS[1], &wrong));
    assert!(table.game.is_slow_to_prepare(&[]));
    let unprepared = table.legal();
    table.game.prepare(&[]);
    assert!(!table.game.is_slow_to_prepare(&[]));
    assert_eq!(table.legal(), unprepared);

    let (mut table, mut random) = (
        Table::new("draughts international", LIVE),
        Rng::with_seed(1),
    );
    for _ in 0..65 {
        assert!(!table.game.is_slow_to_prepare(&[None]));
        assert!(!table.game.is_slow_to_decide(PLAYERS[0], &wrong));
        table.play(&[&random.choice(table.legal()).unwrap()]);
    }
    assert!(table.game.is_slow_to_prepare(&[None]));
    table.game.prepare(&[None]);
    assert!(!table.game.is_slow_to_prepare(&[None, Some(Seat::First)]));
}

#[test]
fn a_stored_move_that_the_rules_refuse_aborts_the_match_and_stays_in_its_record() {
    let mut table = Table::under_way(Pace::Untimed);
    for text in ["z9", "d2"] {
        table.commit(Event::Moved {
            spent: 0,
            text: text.into(),
        });
    }
    table.wait(0);
    assert_eq!(table.shown("result"), no_winner("aborted"));
    let history = prepared_history(&mut table, None);
    assert!(history[1]["position"].is_string());
    assert_eq!(history[3], json!({"move": "d2", "seat": "second"}));
}
