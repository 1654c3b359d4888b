//! Lobbies as people name them, and runs that share a name.

use boardhall_sdk::protocol::request::{CreateInvite, CreateLobby};
use boardhall_sdk::protocol::{Request, build};
use boardhall_sdk::{Bot, Hall};
use futures_util::future::join_all;

use crate::support::*;

async fn create_lobby(owner: &Person, name: &str, password: Option<&str>) -> String {
    let create = build!(CreateLobby {
        name: name.into(),
        password: password.map(Into::into)
    });
    owner.ask(Request::CreateLobby(create)).await.lobby.unwrap()
}

async fn lobby_of(hall: Hall) -> String {
    match hall.connect().await {
        Ok(connection) => connection.lobby().unwrap().to_owned(),
        Err(cause) => cause.to_string(),
    }
}

#[tokio::test]
async fn a_lobby_is_found_by_its_name_id_or_link() {
    let venue = Venue::open(&[]).await;
    let (owner, hall) = (venue.bystander().await, venue.hall("Bot"));
    let id = create_lobby(&owner, "Klub Łoś", None).await;
    let link = format!("{}/l/{id}", hall.address().unwrap());
    for typed in [" klub łoś ", &id, &link] {
        assert_eq!(lobby_of(hall.clone().lobby(typed)).await, id);
    }
    let connection = Hall::new(link).no_token_file().connect().await.unwrap();
    let bot = Bot::new(|turn| briefly(turn, 2)).create(against_house("morris", 1));
    let (finished, _) = Running::start(bot, connection).end().await;
    assert_eq!(
        finished[0].options.as_ref().unwrap().lobby,
        Some(id.clone())
    );

    let twin = create_lobby(&owner, "KLUB ŁOŚ", None).await;
    let said = lobby_of(hall.clone().lobby("Klub Łoś")).await;
    assert!(said.contains(&id) && said.contains(&twin), "{said}");
    assert!(
        lobby_of(hall.lobby("Attic"))
            .await
            .contains("no lobby is listed")
    );
}

#[tokio::test]
async fn a_locked_lobby_needs_its_password_or_an_invite_once() {
    let venue = Venue::open(&[]).await;
    let (owner, folder) = (venue.bystander().await, tempfile::TempDir::new().unwrap());
    let hall = venue.hall("Bot").token_file(folder.path().join("token"));
    let id = create_lobby(&owner, "Club", Some("sesame")).await;
    let locked = hall.clone().lobby(&id);
    assert!(
        lobby_of(locked.clone())
            .await
            .contains("needs its password")
    );
    assert_ne!(lobby_of(locked.clone().lobby_password("barley")).await, id);
    assert_eq!(lobby_of(locked.lobby_password("sesame")).await, id);
    assert_eq!(lobby_of(hall.clone().lobby("club")).await, id);

    let invite = build!(CreateInvite {
        lobby: Some(id.clone())
    });
    let secret = owner
        .ask(Request::CreateInvite(invite))
        .await
        .invite
        .unwrap()
        .secret
        .unwrap();
    let link = format!("{}/invite#{secret}", hall.address().unwrap());
    assert_eq!(lobby_of(venue.hall("Other").lobby(link)).await, id);
}

#[tokio::test]
async fn runs_that_start_at_once_are_one_player() {
    let (venue, folder) = (Venue::open(&[]).await, tempfile::TempDir::new().unwrap());
    std::fs::write(folder.path().join("stale"), "unknown here").unwrap();
    for file in ["new/token", "stale"] {
        let hall = venue.hall("Twin").token_file(folder.path().join(file));
        let runs = join_all([(); 4].map(|()| hall.clone().connect())).await;
        let later = hall.connect().await.unwrap();
        for run in runs {
            assert_eq!(run.unwrap().welcome().player.id, later.welcome().player.id);
        }
    }
}
