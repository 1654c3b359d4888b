//! How a bot finds its matches.

use boardhall_sdk::protocol::request::{OfferKind, Seek};
use boardhall_sdk::protocol::{Request, Seat, SeatChoice, build};
use boardhall_sdk::{Bot, Error, Report};

use crate::support::*;

fn brief_bot() -> Bot {
    Bot::new(|turn| briefly(turn, 2))
}

fn seek(game: &str) -> Seek {
    build!(Seek { game: game.into() })
}

#[tokio::test]
async fn two_seekers_play_as_many_matches_as_they_were_told() {
    let venue = Venue::open(&[]).await;
    let seeker = || brief_bot().seek(seek("morris")).matches(6);
    let one = Running::start(seeker(), venue.connect("One").await);
    let other = Running::start(seeker(), venue.connect("Other").await);
    assert_eq!((one.end().await.0.len(), other.end().await.0.len()), (6, 6));
}

#[tokio::test]
async fn a_seeker_accepts_challenges_and_rematches_only_in_its_own_game() {
    let venue = Venue::open(&[]).await;
    let mut running = Running::start(
        brief_bot().seek(seek("morris")).matches(2),
        venue.connect("Bot").await,
    );
    running.connected().await;
    let mut person = venue.bystander().await;
    person
        .ask(Request::Create(challenge("xiangqi", "Bot")))
        .await;
    assert_eq!(reason(&*person.finished().await), "aborted");

    person
        .ask(Request::Create(challenge("morris", "Bot")))
        .await;
    person.play_at(1).await;
    let state = person
        .until(|state| state.ply == 2 && state.result.is_some())
        .await;
    person
        .ask(Request::Offer(offer(&state, OfferKind::Rematch)))
        .await;
    person.play_at(0).await;
    // The old match has two plies too, and is told again once it names its rematch.
    let state = person
        .until(|state| state.ply == 2 && state.result.is_none())
        .await;
    person.resign(&state).await;
    let seats: Vec<_> = running
        .end()
        .await
        .0
        .iter()
        .map(|state| state.you.unwrap())
        .collect();
    assert_eq!(seats, [Seat::First, Seat::Second]);
}

#[tokio::test]
async fn a_table_is_reported_with_its_code_and_can_be_joined() {
    let venue = Venue::open(&[]).await;
    let mut host = Running::start(
        brief_bot().create(table("junqi", SeatChoice::First)),
        venue.connect("Host").await,
    );
    let code = host
        .until(|report| match report {
            Report::Waiting(state) => state.code.clone(),
            _ => None,
        })
        .await;
    let guest = Running::start(brief_bot().join(&code), venue.connect("Guest").await);
    assert_eq!(
        guest.end().await.0[0].result.as_ref().unwrap().winner,
        Some(Seat::Second)
    );
    host.end().await;
}

#[tokio::test]
async fn a_refused_wish_ends_the_run_once_its_matches_are_over() {
    let venue = Venue::open(&[]).await;
    let mut person = venue.bystander().await;
    let bot = brief_bot()
        .create(table("morris", SeatChoice::First))
        .seek(seek("chess"));
    let mut running = Running::start(bot, venue.connect("Bot").await);
    let code = running
        .until(|report| match report {
            Report::Waiting(state) => Some(state.code.clone()),
            _ => None,
        })
        .await;
    person.join(code).await;
    person.play_at(1).await;
    assert_eq!(reason(&*person.finished().await), "resigned");
    let ending = soon(running.task).await.unwrap().unwrap_err();
    assert!(
        matches!(ending, Error::Refused(_)) && ending.to_string().contains("chess"),
        "{ending}"
    );
}

#[tokio::test]
async fn a_table_from_an_earlier_run_holds_nothing_up_and_is_played_if_joined() {
    let venue = Venue::open(&[]).await;
    let earlier = Person(venue.connect("Bot").await);
    let code = earlier
        .ask(Request::Create(table("xiangqi", SeatChoice::First)))
        .await
        .code;
    let hall = venue.hall("Bot").token(&earlier.0.welcome().token);

    let bot = brief_bot().at_once(1).create(against_house("morris", 1));
    let (finished, _) = Running::start(bot, hall.clone().connect().await.unwrap())
        .end()
        .await;
    assert_eq!((finished.len(), finished[0].game.as_str()), (1, "morris"));

    let mut running = Running::start(brief_bot().matches(1), hall.connect().await.unwrap());
    running.connected().await;
    let mut person = venue.bystander().await;
    person.join(code).await;
    person.play_at(1).await;
    assert_eq!(running.end().await.0[0].game, "xiangqi");
}
