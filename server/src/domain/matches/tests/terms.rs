use super::*;
use crate::domain::pushes::News;

fn on_terms(game: &str, pace: Pace, terms: Terms, opening: [&str; 2]) -> Table {
    let mut header = header(game, pace);
    header.options.terms = terms;
    let mut table = Table::seated(header);
    table.play(&opening);
    table
}

fn limited(limit: u64) -> Terms {
    Terms {
        move_limit: Some(limit),
        ..Terms::default()
    }
}

fn give(time: u64) -> Command {
    Command::GiveTime { ms: Some(time) }
}

#[test]
fn each_seat_has_its_own_time_and_increment() {
    let own = Pace::Increment {
        initial: MINUTE,
        increment: 0,
    };
    let terms = Terms {
        creators_pace: Some((Seat::Second, own)),
        ..Terms::default()
    };
    let mut table = on_terms("morris", LIVE, terms, ["a1", "b2"]);
    for text in ["d1", "d2"] {
        table.wait(1000);
        table.play(&[text]);
    }
    assert_eq!(table.left(), [10 * MINUTE + 1000, MINUTE - 1000]);
}

#[test]
fn a_lapse_before_the_clocks_run_is_demanded_back_with_its_own_time() {
    let terms = Terms {
        creators_pace: Some((Seat::First, Pace::PerMove(MINUTE))),
        ..Terms::default()
    };
    let mut header = header("draughts", Pace::PerMove(5 * MINUTE));
    (header.options.terms, header.options.position) = (terms, Some("W:Wc3,a1:Be5,h8".into()));
    let mut table = Table::seated(header);
    table.play(&["c3-d4", "h8-g7", "demand"]);
    assert_eq!(table.left(), [MINUTE, 5 * MINUTE]);
}

#[test]
fn the_clock_shows_whichever_limit_is_nearer() {
    let pace = Pace::Increment {
        initial: 50_000,
        increment: 0,
    };
    let mut table = on_terms("morris", pace, limited(30_000), ["a1", "b2"]);
    table.wait(29_000);
    assert_eq!(table.left(), [1000, 30_000]);
    assert_eq!(
        table.shown("game_clock"),
        json!({"first": 21_000, "second": 50_000})
    );
    table.play(&["d1"]);
    assert_eq!(table.left(), [21_000, 30_000]);
    table.wait(30_001);
    assert_eq!(table.play_over_lag("d2", 0).unwrap_err().reason, "time_up");
    table.wait(299);
    assert_eq!(table.shown("result"), won("first", "timeout"));
    assert_eq!(table.left(), [21_000, 0]);
}

#[test]
fn a_huff_and_its_move_share_one_limit() {
    let mut table = on_terms("draughts", LIVE, limited(MINUTE), ["c3-d4", "f6-e5"]);
    table.play(&["a3-b4"]);
    table.wait(40_000);
    table.play(&["huff:d4"]);
    assert_eq!(table.left(), [MINUTE, 20_000]);
}

#[test]
fn given_time_lengthens_the_clock_and_one_move() {
    let mut table = on_terms("morris", LIVE, limited(MINUTE), ["a1", "b2"]);
    table.wait(MINUTE);
    table.act(1, Command::GiveTime { ms: None }).unwrap();
    assert_eq!(table.left(), [15_000, MINUTE]);
    table.wait(10_000);
    table.play(&["d1"]);
    assert_eq!(table.left(), [MINUTE; 2]);
    assert_eq!(table.shown("game_clock")["first"], 9 * MINUTE + 7000);
}

#[test]
fn given_time_outlasts_a_demand() {
    let mut table = on_terms("draughts", LIVE, Terms::default(), ["c3-d4", "f6-e5"]);
    table.play(&["a3-b4"]);
    table.act(1, give(MINUTE)).unwrap();
    table.play(&["demand"]);
    assert_eq!(table.left(), [11 * MINUTE, 10 * MINUTE]);
}

#[test]
fn time_is_given_only_in_play_under_a_clock_and_within_bounds() {
    assert_eq!(
        Table::under_way(Pace::Untimed).refusal(0, give(1000)),
        "no_clock"
    );
    assert_eq!(
        Table::new("junqi", LIVE).refusal(0, give(1000)),
        "not_started"
    );
    let mut table = Table::under_way(Pace::PerMove(DAY));
    for time in [0, 999, DAY + 1, u64::MAX] {
        assert_eq!(table.refusal(0, give(time)), "bad_field");
    }
    table.act(0, give(DAY)).unwrap();
    table.play(&["d1"]);
    assert_eq!(table.left(), [DAY, 2 * DAY]);
    table.play(&["d2"]);
    assert_eq!(table.left(), [DAY; 2]);
    table.act(0, Command::Resign).unwrap();
    assert_eq!(table.refusal(0, give(1000)), "match_over");
}

#[test]
fn time_gets_low_once_at_a_fifth() {
    assert_eq!(Table::under_way(Pace::Untimed).game.time_is_low_at(), None);
    assert_eq!(
        Table::under_way(Pace::PerMove(5 * DAY))
            .game
            .time_is_low_at(),
        Some(4 * DAY)
    );
    let mut table = Table::under_way(LIVE);
    assert_eq!(table.game.time_is_low_at(), Some(8 * MINUTE));
    table.wait(9 * MINUTE);
    table.play(&["d1", "d2"]);
    assert_eq!(table.game.time_is_low_at(), None);
}

#[test]
fn a_huff_is_no_news_and_the_move_after_it_is() {
    let mut table = on_terms("draughts", LIVE, Terms::default(), ["c3-d4", "f6-e5"]);
    table.play(&["a3-b4"]);
    let news = |text: &str| {
        let events = [Event::Moved {
            spent: 0,
            text: text.into(),
        }];
        Seat::BOTH.map(|seat| table.game.news_for(seat, &events))
    };
    assert_eq!(news("huff:d4"), [None, None]);
    assert_eq!(news("demand"), [Some(News::Turn), None]);
    assert_eq!(news("e5xc3xa5"), [Some(News::Turn), None]);
}

#[test]
fn the_times_of_a_record_follow_the_standing_moves() {
    let mut table = Table::new("morris", LIVE);
    for (text, time) in [("a1", 100), ("b2", 200), ("d1", 3000)] {
        table.wait(time);
        table.play(&[text]);
    }
    table.take_back(0).unwrap();
    table.wait(500);
    table.play(&["g7"]);
    let (mut again, mut times) = (Match::new(table.game.header.clone()), Vec::new());
    for (at, line) in &table.stored {
        again.apply_timed(*at, Event::from_stored(line).unwrap(), &mut times);
    }
    let expected = [(100, 600_000), (200, 600_000), (500, 600_500)];
    assert_eq!(
        json!(times),
        json!(expected.map(|(spent, left)| json!({"spent_ms": spent, "clock_ms": left})))
    );
}
