//! A bot enters a tournament, plays it, and learns its placing.

use boardhall_sdk::protocol::request::{CreateTournament, OnTournament, RemoveEntrant};
use boardhall_sdk::protocol::{
    OpenTo, Request, TimeControl, TournamentEntry, TournamentFormat, build,
};
use boardhall_sdk::{Bot, Decision, Error, Hall, Report};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::support::*;

async fn create(organiser: &Person, open_to: OpenTo) -> OnTournament {
    let create = build!(CreateTournament {
        name: "Cup".into(),
        format: TournamentFormat::RoundRobin,
        game: "morris".into(),
        clock: Some(build!(TimeControl {
            initial_ms: Some(600_000)
        })),
        open_to: Some(open_to),
    });
    let created = organiser.ask(Request::CreateTournament(create)).await;
    build!(OnTournament {
        tournament: created.tournament.unwrap()
    })
}

fn link(venue: &Venue, named: &OnTournament) -> String {
    format!("http://{}/t/{}", venue.relay.address, named.tournament)
}

/// Returns once the bot is on the list, or has ended.
async fn enter(
    bot: Bot,
    name: &str,
    link: String,
    game: Option<&'static str>,
) -> JoinHandle<Result<TournamentEntry, Error>> {
    let connection = soon(Hall::new(&link).name(name).bot().no_token_file().connect()).await;
    let (entered, mut entry) = mpsc::unbounded_channel();
    let bot = bot.on_report(move |report| {
        if let Report::Entered(_) = report {
            entered.send(()).unwrap();
        }
    });
    let task =
        tokio::spawn(async move { bot.run_tournament(connection.unwrap(), &link, game).await });
    soon(entry.recv()).await;
    task
}

async fn placing(task: JoinHandle<Result<TournamentEntry, Error>>) -> (u32, u32) {
    let standing = soon(task).await.unwrap().unwrap().standing.unwrap();
    (standing.rank, standing.points)
}

async fn failure(task: JoinHandle<Result<TournamentEntry, Error>>) -> String {
    match soon(task).await.unwrap().unwrap_err() {
        Error::Refused(refusal) => refusal.reason,
        error => error.to_string(),
    }
}

fn resigning_at(plies: u64) -> Bot {
    Bot::new(move |turn| briefly(turn, plies))
}

#[tokio::test]
async fn bots_wait_between_rounds_play_through_a_crash_and_learn_their_placings() {
    let mut venue = Venue::open(&[]).await;
    let organiser = Person(venue.connect("Teacher").await);
    let cup = create(&organiser, OpenTo::Bots).await;
    let (puppet, mut calls) = puppet();
    let last = enter(puppet, "Last", link(&venue, &cup), None).await;
    let best = enter(resigning_at(8), "Best", link(&venue, &cup), Some("Morris")).await;
    let next = enter(resigning_at(4), "Next", link(&venue, &cup), None).await;
    organiser.ask(Request::StartTournament(cup)).await;

    for _ in 0..2 {
        let call = calls.next().await;
        venue.stop(Stop::Abrupt).await;
        venue.start().await;
        call.decide(Decision::resign());
    }
    let placings = [
        placing(best).await,
        placing(next).await,
        placing(last).await,
    ];
    assert_eq!(placings, [(1, 4), (2, 2), (3, 0)]);
}

#[tokio::test]
async fn a_bot_that_cannot_take_part_is_told_why() {
    let venue = Venue::open(&[]).await;
    let organiser = venue.bystander().await;
    let cup = create(&organiser, OpenTo::People).await;
    let tries = async |link, game| failure(enter(resigning_at(0), "Bot", link, game).await).await;

    let wrong_game = tries(link(&venue, &cup), Some("xiangqi")).await;
    assert_eq!(
        wrong_game,
        "the tournament is in morris, and this bot plays xiangqi"
    );
    let hall = format!("http://{}", venue.relay.address);
    assert_eq!(
        tries(hall.clone(), None).await,
        "a tournament's link has /t/ in it"
    );
    assert_eq!(
        tries(format!("{hall}/t/none"), None).await,
        "unknown_tournament"
    );
    assert!(venue.relay.sent("join_tournament").is_empty());
    assert_eq!(tries(link(&venue, &cup), None).await, "people_only");
}

#[tokio::test]
async fn a_bot_stops_waiting_when_it_is_removed_or_the_tournament_is_cancelled() {
    let venue = Venue::open(&[]).await;
    let organiser = venue.bystander().await;
    let cup = create(&organiser, OpenTo::All).await;
    let bot = async |name| enter(resigning_at(0), name, link(&venue, &cup), None).await;
    let (removed, other) = (bot("Removed").await, bot("Other").await);

    let removal = build!(RemoveEntrant {
        tournament: cup.tournament.clone(),
        player: "Removed".into()
    });
    organiser.ask(Request::RemoveEntrant(removal)).await;
    assert!(failure(removed).await.contains("removed"));
    organiser.ask(Request::CancelTournament(cup.clone())).await;
    assert_eq!(failure(other).await, "the tournament was cancelled");
    assert_eq!(failure(bot("Late").await).await, "tournament_over");
}

#[tokio::test]
async fn an_unreadable_entry_ends_the_wait() {
    let venue = Venue::open(&[]).await;
    let cup = create(&venue.bystander().await, OpenTo::All).await;
    venue.relay.rewrite(|mut message| {
        if message["type"] == "tournament_entry" {
            message["entrants"] = "many".into();
        }
        vec![message.to_string()]
    });
    let task = enter(resigning_at(0), "Bot", link(&venue, &cup), None).await;
    assert!(
        failure(task)
            .await
            .starts_with("cannot read a `tournament_entry`")
    );
}
