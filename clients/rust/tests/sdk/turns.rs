//! When a bot's function is called, what it is given, and what becomes of its answer.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use boardhall_sdk::engine::{Variant, Viewer};
use boardhall_sdk::protocol::request::OfferKind;
use boardhall_sdk::protocol::{Request, Seat, TimeControl, build};
use boardhall_sdk::{Bot, Decision, Turn};
use tokio::sync::mpsc;

use crate::support::*;

/// A puppet that has the first move of a morris match, and its opponent.
async fn duel(venue: &Venue) -> (Running, Calls, Person) {
    let (bot, calls) = puppet();
    let running = Running::start(bot.matches(1), venue.connect("Bot").await);
    let person = venue.bystander().await;
    person
        .ask(Request::Create(challenge("morris", "Bot")))
        .await;
    (running, calls, person)
}

fn check_view(turn: &Turn) {
    let (state, board) = (turn.state(), turn.board().unwrap());
    assert_eq!(turn.history().len() as u64, state.ply);
    let last = turn.history().last().map(|ply| &ply.position);
    assert_eq!(last.unwrap_or(&state.start).as_ref(), Some(&state.position));
    let is_own = |name: &str| {
        board
            .piece(name)
            .is_some_and(|piece| piece.seat == turn.seat())
    };
    for text in turn.legal().iter().filter(|text| text.contains('-')) {
        assert!(
            is_own(text.split(['-', 'x']).next().unwrap()),
            "{text} in {}",
            state.position
        );
    }
    if state.game == "xiangqi" {
        assert!(turn.legal().iter().all(|text| is_own(&text[..2])));
    }
    match turn.game() {
        Ok(game) => {
            assert_eq!(game.position(Viewer::Referee), state.position);
            assert_eq!(game.legal(), turn.legal());
        }
        Err(cause) => {
            assert_eq!(
                cause.to_string(),
                "junqi has hidden pieces, so it cannot be replayed"
            );
            assert!(
                board
                    .points
                    .iter()
                    .filter_map(|point| point.piece)
                    .any(|piece| piece.kind == 'X')
            );
        }
    }
}

#[tokio::test]
async fn every_variant_is_played_with_one_call_for_each_step() {
    let venue = Venue::open(&[]).await;
    let asked = Arc::new(Mutex::new(HashSet::new()));
    let noted = Arc::clone(&asked);
    let mut bot = Bot::new(move |turn| {
        assert!(
            noted
                .lock()
                .unwrap()
                .insert((turn.state().match_id.clone(), turn.state().step))
        );
        check_view(turn);
        briefly(turn, 12)
    });
    for variant in Variant::all() {
        let mut create = against_house(variant.game().name, 1);
        create.variant = Some(variant.name().into());
        bot = bot.create(create);
    }
    let (finished, failures) = Running::start(bot, venue.connect("Bot").await).end().await;
    assert_eq!(failures, [""; 0]);
    assert_eq!(finished.len(), Variant::all().count());
    let answers = venue.relay.sent("move").len() + venue.relay.sent("resign").len();
    assert_eq!(asked.lock().unwrap().len(), answers);
    assert!(answers > 6 * finished.len());
}

#[tokio::test]
async fn several_matches_are_thought_about_at_once_up_to_the_limit() {
    let venue = Venue::open(&[]).await;
    let (bot, mut calls) = puppet();
    let bot = GAMES.into_iter().fold(bot.at_once(3), |bot, game| {
        bot.create(against_house(game, 1))
    });
    let running = Running::start(bot, venue.connect("Bot").await);
    let blocked = [calls.next().await, calls.next().await, calls.next().await];
    assert_eq!(venue.relay.sent("create").len(), 3);
    blocked
        .into_iter()
        .for_each(|call| call.decide(Decision::resign()));
    let last = calls.next().await;
    assert_eq!(last.state.game, "junqi");
    last.decide(Decision::resign());
    assert_eq!(running.end().await.0.len(), 4);
}

#[tokio::test]
async fn offers_never_make_a_bot_move_twice() {
    let venue = Venue::open(&[]).await;
    let (running, mut calls, mut person) = duel(&venue).await;
    calls.next().await.play();
    let state = person.play_at(1).await;
    let thinking = calls.next().await;
    person
        .ask(Request::Offer(offer(&state, OfferKind::Draw)))
        .await;
    thinking.play();

    // Off its turn the bot declines by itself.
    let state = person.until(|state| state.ply == 3).await;
    person
        .ask(Request::Offer(offer(&state, OfferKind::Takeback)))
        .await;
    person.until(|state| state.offers.takeback.is_some()).await;
    let state = person.until(|state| state.offers.takeback.is_none()).await;
    assert_eq!(state.ply, 3);
    person.resign(&state).await;
    running.end().await;
    assert!(calls.0.try_recv().is_err());
    let steps: Vec<_> = venue
        .relay
        .sent("move")
        .iter()
        .map(|sent| sent["step"].as_u64().unwrap())
        .collect();
    assert_eq!(steps, [0, 2]);
}

#[tokio::test]
async fn a_draw_is_accepted_only_when_the_function_said_so() {
    let venue = Venue::open(&[]).await;
    let (running, mut calls, mut person) = duel(&venue).await;
    calls.next().await.play();
    person.play_at(1).await;
    calls.next().await.play();
    let state = person.until(|state| state.ply == 3).await;
    person
        .ask(Request::Offer(offer(&state, OfferKind::Draw)))
        .await;
    person.until(|state| state.offers.draw.is_some()).await;
    person.play_at(3).await;

    let call = calls.next().await;
    let decision = Decision::play(&call.state.legal[0]).accepting_draw(true);
    call.decide(decision);
    let state = person.until(|state| state.ply == 5).await;
    person
        .ask(Request::Offer(offer(&state, OfferKind::Draw)))
        .await;
    assert_eq!(reason(&running.end().await.0[0]), "agreement");
}

#[tokio::test]
async fn a_failing_function_loses_only_its_own_match() {
    let venue = Venue::open(&[]).await;
    let mut bot = Bot::new(
        |turn| match (turn.state().variant.as_str(), turn.state().ply) {
            ("english", 2) => panic!("out of ideas"),
            ("russian", 2) => Err("no book".into()),
            ("brazilian", 2) => Ok("a1-h8".into()),
            ("international", 2) => Ok("x".repeat(1 << 20).into()),
            _ => briefly(turn, 20),
        },
    );
    for variant in ["english", "russian", "brazilian", "international"] {
        let mut create = against_house("draughts", 1);
        create.variant = Some(variant.into());
        bot = bot.create(create);
    }
    let bot = bot.create(against_house("junqi", 1)).at_once(5);
    let (finished, failures) = Running::start(bot, venue.connect("Bot").await).end().await;
    assert_eq!((finished.len(), failures.len()), (5, 4));
    for cause in [
        "panicked: out of ideas",
        "no book",
        "the server refused the answer",
        "1048576 bytes",
    ] {
        assert!(
            failures.iter().any(|said| said.contains(cause)),
            "{cause}: {failures:?}"
        );
    }
    for state in finished {
        assert_eq!(
            (reason(&state), state.ply),
            ("resigned", if state.game == "junqi" { 20 } else { 2 })
        );
    }
}

#[tokio::test]
async fn heartbeats_go_on_while_the_function_blocks() {
    let venue = Venue::open(&[]).await;
    let connection = venue
        .hall("Bot")
        .heartbeat(Duration::from_millis(100))
        .connect()
        .await
        .unwrap();
    let (bot, mut calls) = puppet();
    let running = Running::start(bot.create(against_house("morris", 1)), connection);
    let blocked = calls.next().await;
    venue
        .relay
        .until_sent("ping", venue.relay.sent("ping").len() + 5)
        .await;
    blocked.play();
    calls.next().await.decide(Decision::resign());
    assert_eq!(running.end().await.0[0].ply, 2);
}

#[tokio::test]
async fn a_search_learns_of_its_clock_and_that_the_match_is_over() {
    let venue = Venue::open(&[]).await;
    let (told, mut news) = mpsc::unbounded_channel();
    let bot = Bot::new(move |turn| {
        told.send((turn.time_left(), turn.time_budget()))?;
        while !turn.is_over() {
            std::thread::sleep(Duration::from_millis(5));
        }
        told.send((None, None))?;
        briefly(turn, 1)
    });
    let running = Running::start(bot.matches(1), venue.connect("Bot").await);
    let (mut person, mut create) = (venue.bystander().await, challenge("morris", "Bot"));
    create.clock = Some(build!(TimeControl {
        initial_ms: Some(400_000),
        increment_ms: Some(2_000)
    }));
    person.ask(Request::Create(create)).await;
    let [left, budget] = [400, 11].map(|seconds| Some(Duration::from_secs(seconds)));
    assert_eq!(soon(news.recv()).await, Some((left, budget)));
    let state = person.until(|state| state.turn.is_some()).await;
    person.resign(&state).await;
    assert_eq!(soon(news.recv()).await, Some((None, None)));
    running.end().await;
    assert!(venue.relay.sent("move").is_empty());
}

#[tokio::test]
async fn the_time_budget_goes_by_the_bots_own_clock_and_the_limit_for_a_move() {
    let venue = Venue::open(&[]).await;
    let clock = |initial_ms, increment_ms| {
        Some(build!(TimeControl {
            initial_ms: Some(initial_ms),
            increment_ms: Some(increment_ms)
        }))
    };
    for (limit, left, budget) in [(None, 400, 11), (Some(100), 100, 11), (Some(20), 20, 5)] {
        let (told, mut news) = mpsc::unbounded_channel();
        let bot = Bot::new(move |turn| {
            told.send([turn.time_left(), turn.time_budget()])?;
            briefly(turn, 0)
        });
        let mut create = against_house("morris", 1);
        (create.creator_clock, create.clock) = (clock(400_000, 2_000), clock(900_000, 60_000));
        create.move_limit_ms = limit.map(|seconds| seconds * 1000);
        Running::start(bot.create(create), venue.connect("Bot").await)
            .end()
            .await;
        let expected = [left, budget].map(|seconds| Some(Duration::from_secs(seconds)));
        assert_eq!(news.recv().await, Some(expected));
    }
}

#[tokio::test]
async fn a_layout_is_used_or_its_fault_is_named() {
    const ARMY: &str = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL";
    let venue = Venue::open(&[]).await;
    for (layout, is_sound) in [(ARMY.to_owned(), true), (ARMY.replace("NFN", "FNN"), false)] {
        let bot = Bot::new(|turn| briefly(turn, 2)).layout(move |_| Ok(layout.clone()));
        let bot = bot.create(against_house("junqi", 1));
        let (finished, failures) = Running::start(bot, venue.connect("Bot").await).end().await;
        if is_sound {
            assert_eq!(finished[0].layouts.as_ref().unwrap().first, ARMY);
        } else {
            assert_eq!(reason(&finished[0]), "aborted");
            assert!(failures[0].contains("headquarters"), "{failures:?}");
        }
    }
}

#[tokio::test]
async fn the_searching_example_beats_a_bot_that_does_not_look() {
    let venue = Venue::open(&[]).await;
    let searcher = Running::start(
        Bot::new(crate::search::choose).matches(1),
        venue.connect("Miller").await,
    );
    let blind = Bot::new(|turn| briefly(turn, 1000)).create(challenge("morris", "Miller"));
    Running::start(blind, venue.connect("Dice").await)
        .end()
        .await;
    let state = &searcher.end().await.0[0];
    assert_eq!(state.result.as_ref().unwrap().winner, Some(Seat::First));
    assert!(state.ply < 100, "{}", state.ply);
}
