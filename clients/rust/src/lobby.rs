//! Finding a lobby as people name it, and getting in.

use boardhall_protocol::request::{Empty, Enter, Leave, Redeem};
use boardhall_protocol::{ErrorCode, Request, build};

use crate::hall::{Page, split_page};
use crate::{Connection, Error};

/// Gives the id of the lobby with this id, name or link, of which the player is then a member.
pub async fn find(
    connection: &Connection,
    typed: &str,
    password: Option<String>,
) -> Result<String, Error> {
    match split_page(typed).1 {
        Page::Lobby(id) => enter(connection, id, password).await,
        Page::Inviting(Some(invite)) => {
            let answer = connection
                .request(Request::Redeem(build!(Redeem { invite })))
                .await?;
            answer
                .lobby
                .ok_or(Error::Lobby("that invite leads into no lobby".into()))
        }
        _ => match enter(connection, typed.trim().to_owned(), password).await {
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::NotFound => {
                by_name(connection, typed.trim()).await
            }
            outcome => outcome,
        },
    }
}

async fn enter(
    connection: &Connection,
    lobby: String,
    password: Option<String>,
) -> Result<String, Error> {
    let enter = build!(Enter {
        lobby: lobby.clone(),
        password
    });
    connection.request(Request::Enter(enter)).await?;
    // Membership stays, and the lobby's news is not wanted.
    connection
        .request(Request::Leave(build!(Leave {
            lobby: lobby.clone()
        })))
        .await?;
    Ok(lobby)
}

async fn by_name(connection: &Connection, name: &str) -> Result<String, Error> {
    let listed = connection
        .request(Request::Lobbies(Empty::default()))
        .await?
        .lobbies;
    let named = listed
        .into_iter()
        .flatten()
        .filter(|lobby| lobby.name.to_lowercase() == name.to_lowercase());
    let ids: Vec<String> = named.map(|lobby| lobby.lobby).collect();
    match &ids[..] {
        [id] => Ok(id.clone()),
        [] => Err(Error::Lobby(format!(
            "no lobby is listed as {name:?}; to get into a locked one, give its link"
        ))),
        _ => Err(Error::Lobby(format!(
            "several lobbies are called {name:?}; give a link, or one of the ids {}",
            ids.join(", ")
        ))),
    }
}
