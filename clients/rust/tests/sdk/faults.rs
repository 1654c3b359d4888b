//! Restarts, broken sockets and limits.

use std::time::Duration;

use boardhall_sdk::protocol::request::{Chat, Empty, OnMatch, Seek};
use boardhall_sdk::protocol::{Request, SeatChoice, build};
use boardhall_sdk::{Bot, Decision, Error, Event, Report};

use crate::support::*;

fn retry(report: Report) -> Option<Duration> {
    match report {
        Report::Disconnected { retry_in, .. } => Some(retry_in),
        _ => None,
    }
}

#[tokio::test]
async fn a_move_chosen_while_the_server_is_down_is_played_when_it_is_back() {
    for how in [Stop::Orderly, Stop::Abrupt] {
        let mut venue = Venue::open(&[]).await;
        let (bot, mut calls) = puppet();
        let mut running = Running::start(
            bot.create(against_house("xiangqi", 1)),
            venue.connect("Bot").await,
        );
        calls.next().await.play();
        let thinking = calls.next().await;
        let before = thinking.state.clone();
        venue.stop(how).await;
        running.until(retry).await;
        thinking.play();
        venue.start().await;

        let next = calls.next().await;
        assert_eq!(
            moves(&next.state)[..3],
            [moves(&before), vec![&before.legal[0]]].concat(),
            "{how:?}"
        );
        assert_eq!(next.state.ply, 4);
        next.decide(Decision::resign());
        assert_eq!(running.end().await.1, [""; 0]);
    }
}

#[tokio::test]
async fn house_bots_that_were_thinking_resume_after_a_restart() {
    let mut venue = Venue::open(&[]).await;
    let (bot, mut calls) = puppet();
    let bot = GAMES
        .into_iter()
        .fold(bot, |bot, game| bot.create(against_house(game, 5)));
    let running = Running::start(bot, venue.connect("Bot").await);
    let mut person = venue.bystander().await;
    let first_calls = [
        calls.next().await,
        calls.next().await,
        calls.next().await,
        calls.next().await,
    ];
    for call in &first_calls {
        person
            .ask(Request::Watch(build!(OnMatch {
                match_id: call.state.match_id.clone()
            })))
            .await;
    }
    first_calls.into_iter().for_each(Call::play);
    for _ in GAMES {
        person.until(|state| state.ply == 1).await;
    }
    drop(person);
    // Level 5 takes a second, so it has not answered yet.
    venue.stop(Stop::Abrupt).await;
    venue.start().await;
    for _ in GAMES {
        calls.next().await.decide(Decision::resign());
    }
    let (finished, _) = running.end().await;
    assert_eq!(
        finished.iter().map(|state| state.ply).collect::<Vec<_>>(),
        [2; 4]
    );
}

#[tokio::test]
async fn tries_grow_rarer_and_then_the_seek_is_made_again() {
    let mut venue = Venue::open(&[]).await;
    let seeker = || {
        Bot::new(|turn| briefly(turn, 2))
            .seek(build!(Seek {
                game: "morris".into()
            }))
            .matches(1)
    };
    let mut running = Running::start(seeker(), venue.connect("Early").await);
    venue.relay.until_sent("seek", 1).await;
    venue.stop(Stop::Abrupt).await;
    let waits = [
        running.until(retry).await,
        running.until(retry).await,
        running.until(retry).await,
    ];
    assert!(
        waits[0] <= Duration::from_millis(200) && waits[2] >= Duration::from_millis(400),
        "{waits:?}"
    );
    venue.start().await;
    let late = Running::start(seeker(), venue.connect("Late").await);
    assert_eq!(
        running.end().await.0[0].match_id,
        late.end().await.0[0].match_id
    );
}

#[tokio::test]
async fn a_move_whose_answer_was_lost_is_played_once() {
    let venue = Venue::open(&[]).await;
    let (bot, mut calls) = puppet();
    let running = Running::start(bot.matches(1), venue.connect("Bot").await);
    let mut person = venue.bystander().await;
    person
        .ask(Request::Create(challenge("morris", "Bot")))
        .await;
    let call = calls.next().await;
    venue.relay.lose_answers();
    call.play();
    person.play_at(1).await;
    venue.relay.cut();

    let call = calls.next().await;
    assert_eq!(moves(&call.state).len(), 2);
    venue.relay.until_sent("move", 2).await;
    call.decide(Decision::resign());
    let (finished, failures) = running.end().await;
    assert_eq!((finished[0].ply, failures.len()), (2, 0));
}

#[tokio::test]
async fn a_silent_socket_is_replaced_and_an_ending_that_it_missed_is_fetched() {
    let venue = Venue::open(&[]).await;
    let connection = venue
        .hall("Bot")
        .heartbeat(Duration::from_millis(200))
        .connect()
        .await
        .unwrap();
    let running = Running::start(Bot::new(|turn| briefly(turn, 9)).matches(1), connection);
    let mut person = venue.bystander().await;
    person
        .ask(Request::Create(challenge("morris", "Bot")))
        .await;
    let state = person.until(|state| state.ply == 1).await;
    venue.relay.lose_answers();
    person.resign(&state).await;
    assert_eq!(reason(&running.end().await.0[0]), "aborted");
    assert!(venue.relay.sent("hello").len() > 1);
}

#[tokio::test]
async fn only_requests_that_are_safe_to_repeat_are_sent_again() {
    let venue = Venue::open(&[]).await;
    let mut person = Person(venue.connect("Wei").await);
    let match_id = person
        .ask(Request::Create(table("morris", SeatChoice::First)))
        .await
        .match_id;
    venue.relay.lose_answers();
    let created = person
        .0
        .request(Request::Create(table("junqi", SeatChoice::First)));
    let said = person.0.request(Request::Chat(build!(Chat {
        match_id,
        text: "hello".into()
    })));
    venue.relay.until_sent("chat", 1).await;
    venue.relay.cut();
    assert!(matches!(soon(said).await, Err(Error::Interrupted)));
    let created = soon(created).await.unwrap().match_id.unwrap();
    assert_eq!(
        person.until(|state| state.game == "junqi").await.match_id,
        created
    );
    let creates = venue.relay.sent("create");
    assert_eq!((creates.len(), &creates[1]["key"]), (3, &creates[2]["key"]));
}

#[tokio::test]
async fn limits_are_published_and_waited_out() {
    let venue = Venue::open(&["--requests-per-second", "2"]).await;
    let connection = venue.connect("Bot").await;
    assert_eq!(connection.welcome().limits["requests_per_second"], 2);
    let mut asked = 0;
    // Until one had to be sent again, which takes longer the slower the machine is.
    while venue.relay.sent("account").len() == asked {
        assert!(asked < 1000, "no request was limited");
        let answers = [(); 3].map(|()| connection.request(Request::Account(Empty::default())));
        asked += answers.len();
        for answer in answers {
            assert!(soon(answer).await.unwrap().account.is_some());
        }
    }
}

#[tokio::test]
async fn a_saved_token_brings_a_new_run_back_to_its_match() {
    let mut venue = Venue::open(&[]).await;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tokens/bot.token");
    let hall = venue.hall("Bot").token_file(&path);
    let (bot, mut calls) = puppet();
    let first_run = Running::start(
        bot.create(against_house("morris", 1)),
        hall.clone().connect().await.unwrap(),
    );
    let left = calls.next().await;
    first_run.task.abort();

    // As an editor on Windows would save it.
    let token = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{}\r\n", token.trim())).unwrap();
    let bot = Bot::new(|turn| briefly(turn, 4)).matches(1);
    let (finished, _) = Running::start(bot, hall.clone().connect().await.unwrap())
        .end()
        .await;
    assert_eq!(
        (&finished[0].match_id, finished[0].ply),
        (&left.state.match_id, 4)
    );

    venue.replace(tempfile::tempdir().unwrap()).await;
    let newcomer = hall.connect().await.unwrap();
    assert_eq!(
        std::fs::read_to_string(&path).unwrap().trim(),
        newcomer.welcome().token
    );
    assert!(
        std::fs::read_to_string(path.with_added_extension("old"))
            .unwrap()
            .contains(token.trim())
    );
}

#[tokio::test]
async fn a_connection_ends_with_its_cause_when_no_retry_can_help() {
    let mut venue = Venue::open(&["--password", "sesame"]).await;
    let refused = venue.hall("Bot").connect().await.err().unwrap();
    assert!(
        matches!(&refused, Error::Refused(refusal) if refusal.reason == "hall_closed"),
        "{refused}"
    );
    let mut connection = venue
        .hall("Bot")
        .password("sesame")
        .connect()
        .await
        .unwrap();
    assert!(matches!(
        soon(connection.next()).await,
        Ok(Event::Connected)
    ));

    venue.replace(tempfile::tempdir().unwrap()).await;
    let ending = loop {
        if let Err(ending) = soon(connection.next()).await {
            break ending;
        }
    };
    assert!(
        matches!(&ending, Error::Refused(refusal) if refusal.reason == "unknown_token"),
        "{ending}"
    );

    venue.stop(Stop::Orderly).await;
    assert!(matches!(
        venue.hall("Bot").connect().await,
        Err(Error::Unreachable { .. })
    ));
}

#[tokio::test]
async fn a_bot_follows_a_server_that_is_restored_from_a_backup() {
    let mut venue = Venue::open(&[]).await;
    let (bot, mut calls) = puppet();
    let mut running = Running::start(bot.matches(2), venue.connect("Bot").await);
    let mut person = Person(venue.connect("Wei").await);
    person
        .ask(Request::Create(challenge("morris", "Bot")))
        .await;
    let call = calls.next().await;
    let backup = venue.backup().await;

    call.play();
    person.until(|state| state.ply == 1).await;
    person
        .ask(Request::Create(challenge("xiangqi", "Bot")))
        .await;
    let _lost = calls.next().await;
    venue.replace(backup).await;

    let gone = running.until(|report| match report {
        Report::Gone(state) => Some(state),
        _ => None,
    });
    assert_eq!(gone.await.game, "xiangqi");
    let again = calls.next().await;
    assert_eq!((again.state.game.as_str(), again.state.step), ("morris", 0));
    again.decide(Decision::resign());
    running.end().await;
}
