//! Chat in a match or a lobby. A line is stored before anyone reads it.

use boardhall_protocol::request::{Chat, RemoveChat};
use boardhall_protocol::{ChatHistory, ChatRemoved, Message, build};

use super::{Session, match_id};
use crate::store::matches::Summary;
use crate::{MatchId, Outcome, PlayerId, errors, lobbies, matches, text};

enum Room {
    Match(Box<Summary>),
    Lobby(String),
}

impl Room {
    fn id(&self) -> String {
        match self {
            Self::Match(summary) => summary.header.id.to_string(),
            Self::Lobby(id) => id.clone(),
        }
    }

    fn lobby(&self) -> Option<&str> {
        match self {
            Self::Match(summary) => summary.header.options.lobby.as_deref(),
            Self::Lobby(id) => Some(id),
        }
    }
}

impl Session {
    async fn room(&self, in_match: Option<&str>, lobby: Option<String>) -> Outcome<Room> {
        match (in_match, lobby) {
            (Some(id), None) => Ok(Room::Match(Box::new(self.summary(match_id(id)?).await?))),
            (None, Some(id)) => Ok(Room::Lobby(
                self.hall
                    .require_lobby(&id, Some(&self.person))
                    .await?
                    .place
                    .id,
            )),
            _ => Err(errors::one_of("match", "lobby")),
        }
    }

    async fn tell(&self, room: &Room, message: Message, skip: Vec<PlayerId>) -> Outcome {
        let message = Box::new(message);
        match room {
            Room::Match(summary) => self
                .ask_match(summary.header.id, matches::Order::Tell(message, skip))
                .await
                .map(drop),
            Room::Lobby(id) => self
                .ask_lobby(id, lobbies::Order::Tell(message, skip))
                .await
                .map(drop),
        }
    }

    pub(super) async fn chat(&self, request: Chat) -> Outcome {
        let (store, text) = (&self.hall.store, text::chat(&request.text)?);
        let room = self
            .room(request.match_id.as_deref(), request.lobby)
            .await?;
        let spectator = match &room {
            Room::Match(summary) if summary.seats(self.person.id) => false,
            Room::Match(summary) if self.watched.contains(&summary.header.id) => true,
            Room::Match(_) => return Err(errors::not_following()),
            Room::Lobby(id) if self.has_entered(id) => false,
            Room::Lobby(_) => return Err(errors::not_entered()),
        };
        for place in [Some(crate::store::places::HALL), room.lobby()]
            .into_iter()
            .flatten()
        {
            let standing = store.standing(place, &self.person).await?;
            if standing.muted || standing.banned {
                return Err(errors::muted());
            }
        }
        self.hall.throttle.chat.take(self.person.id)?;
        let skip = store.blockers_of(self.person.id).await?;
        let line = store
            .add_chat(&room.id(), &self.person, spectator, text)
            .await?;
        self.tell(&room, Message::Chat(line), skip).await
    }

    pub(super) async fn remove_chat(&self, request: RemoveChat) -> Outcome {
        let room = self
            .room(request.match_id.as_deref(), request.lobby.clone())
            .await?;
        self.moderated(room.lobby()).await?;
        if !self
            .hall
            .store
            .remove_chat(&room.id(), request.line)
            .await?
        {
            return Err(errors::unknown_line());
        }
        let match_id = request.match_id.map(|_| room.id());
        self.tell(
            &room,
            Message::ChatRemoved(build!(ChatRemoved {
                match_id,
                lobby: request.lobby,
                line: request.line
            })),
            Vec::new(),
        )
        .await
    }

    pub(super) async fn send_chat_history(&self, id: MatchId) -> Outcome {
        let match_id = id.to_string();
        let lines = self
            .hall
            .store
            .recent_chat(&match_id, self.person.id)
            .await?;
        if !lines.is_empty() {
            self.socket.send(&Message::ChatHistory(build!(ChatHistory {
                match_id,
                lines
            })));
        }
        Ok(())
    }
}
