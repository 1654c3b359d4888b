//! Servers that send more than this release knows, or what it cannot read.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use boardhall_sdk::protocol::request::Empty;
use boardhall_sdk::protocol::{Request, Seat, TimeControl, build};
use boardhall_sdk::{Bot, Error, Report, variant_of};
use serde_json::json;

use crate::relay::{from_a_later_server, with_unreadable_xiangqi};
use crate::support::*;

#[tokio::test]
async fn new_fields_cases_types_and_games_are_played_through() {
    let venue = Venue::open(&["--password", "sesame"]).await;
    venue.relay.rewrite(from_a_later_server);
    let mut bot = Bot::new(|turn| {
        let board = turn.board()?;
        if turn.state().game == "merels" && turn.state().ply == 2 {
            let own = board.piece(&turn.history()[0].text).unwrap();
            assert_eq!((own.seat, own.kind), (Seat::First, 'M'));
            assert_eq!(
                (board.points.len(), board.in_hand),
                (24, Some([8, 8].into()))
            );
            let sides = variant_of(turn.state()).unwrap().sides.clone();
            assert_eq!(sides.unwrap().first, "wheat");
        }
        assert!(turn.time_budget().is_some());
        briefly(turn, 4)
    });
    for game in GAMES {
        let mut create = against_house(game, 1);
        create.clock = Some(build!(TimeControl {
            per_move_ms: Some(600_000)
        }));
        bot = bot.create(create);
    }
    let connection = soon(venue.hall("Bot").password("sesame").connect()).await;
    let (finished, failures) = Running::start(bot, connection.unwrap()).end().await;
    assert_eq!(failures, [""; 0]);
    assert_eq!(finished.len(), 4);
    assert!(finished.iter().all(|state| state.ply >= 4));
    assert!(finished.iter().any(|state| state.game == "merels"));
}

#[tokio::test]
async fn an_unreadable_state_fails_the_run_once_the_other_matches_have_ended() {
    let venue = Venue::open(&[]).await;
    venue.relay.rewrite(with_unreadable_xiangqi);
    let (bot, mut calls) = puppet();
    let bot = bot
        .create(against_house("morris", 1))
        .create(against_house("xiangqi", 1));
    let mut run = Running::start(bot, venue.connect("Bot").await);
    let mut both = [calls.next().await, calls.next().await];
    both.sort_by_key(|call| call.state.game.clone());
    let [morris, xiangqi] = both;
    xiangqi.play();
    let left = run.until(|report| match report {
        Report::Left(state) => Some(state),
        _ => None,
    });
    assert_eq!(left.await.game, "xiangqi");
    morris.play();
    calls.next().await.decide(boardhall_sdk::Decision::resign());
    let error = soon(run.task).await.unwrap().unwrap_err();
    assert!(
        error.to_string().contains("cannot read a `state`"),
        "{error}"
    );
    assert_eq!(venue.relay.sent("resign").len(), 1);
}

#[tokio::test]
async fn a_move_that_is_refused_in_a_new_way_fails_the_run() {
    let venue = Venue::open(&[]).await;
    venue
        .relay
        .rewrite(|message| vec![message.to_string().replace("illegal_move", "adjourned")]);
    let bot = Bot::new(|_| Ok("z9")).create(against_house("morris", 1));
    let run = Running::start(bot, venue.connect("Bot").await);
    assert!(matches!(
        soon(run.task).await.unwrap(),
        Err(Error::Refused(_))
    ));
}

#[tokio::test]
async fn an_unreadable_answer_or_welcome_is_an_error() {
    let venue = Venue::open(&[]).await;
    let connection = venue.connect("Bot").await;
    soon(connection.request(Request::Ping(Empty::default())))
        .await
        .unwrap();
    venue.relay.rewrite(|mut message| {
        (message["account"], message["token"]) = (json!(1), json!(1));
        vec![message.to_string()]
    });
    let answer = soon(connection.request(Request::Account(Empty::default()))).await;
    assert!(matches!(answer, Err(Error::Unreadable(_))));
    let welcome = soon(venue.hall("Late").connect()).await;
    assert!(matches!(welcome, Err(Error::Unreadable(_))));
}

#[tokio::test]
async fn a_garbled_frame_is_reported_and_fetched_again() {
    for garbled in ["state", "ok"] {
        let venue = Venue::open(&[]).await;
        let mut run = Running::start(
            Bot::new(|turn| briefly(turn, 0)).matches(1),
            venue.connect("Bot").await,
        );
        run.connected().await;
        let is_done = AtomicBool::new(false);
        venue.relay.rewrite(move |message| {
            let is_due = message["type"] == garbled && !is_done.swap(true, SeqCst);
            vec![if is_due {
                "{".into()
            } else {
                message.to_string()
            }]
        });
        let ola = venue.bystander().await;
        ola.ask(Request::Create(challenge("morris", "Bot"))).await;
        run.until(|report| matches!(report, Report::Unreadable(_)).then_some(()))
            .await;
        soon(run.task).await.unwrap().unwrap();
    }
}
