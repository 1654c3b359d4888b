//! One socket's conversation: who speaks, how fast they may, and what the socket has asked to see.

mod dispatch;
mod hello;
mod lobbies;
mod matches;
mod signals;
mod tournaments;

use std::sync::Arc;

use boardhall_protocol::{Answer, Error, Request, RequestId};
pub use hello::Resumption;

use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, MatchId, RoomId};
use crate::base::limits::MESSAGE_BYTES;
use crate::domain::matches::Command;
use crate::runtime::orders::{MatchOrder, Order};
use crate::runtime::rooms::Letter;
use crate::runtime::socket::{Reply, Socket, refusal};
use crate::services::Caller;

/// A socket is closed once it is this many requests ahead of its rate.
const MOST_OVER_RATE: u32 = 2000;
/// What a resent move counts as in the rate of moves, since it may need a replay.
const RESEND_WEIGHT: u32 = 20;
/// A long frame counts as a move for each such part of it, since reading it costs as much.
const BYTES_PER_MOVE: usize = 256;

pub struct Session {
    caller: Caller,
    pub socket: Arc<Socket>,
    /// The round trip to the client, in milliseconds.
    pub lag: u64,
    over_rate: u32,
    /// The oldest first, each with its lobby.
    watched: Vec<(MatchId, Option<LobbyId>)>,
    entered: Vec<LobbyId>,
    /// Those of them whose boards it wants.
    with_boards: Vec<LobbyId>,
    seeks: Vec<lobbies::OwnSeek>,
    tournaments: Vec<tournaments::WatchedTournament>,
}

/// Reads a frame, which is none if it was not text.
fn parse(frame: Option<&str>) -> (Option<RequestId>, Outcome<Request>) {
    let Some(frame) = frame else {
        return (None, Err(errors::not_text()));
    };
    let (id, request) = Request::from_frame(frame);
    match frame.len() > MESSAGE_BYTES {
        true => (id, Err(errors::too_long("message", MESSAGE_BYTES, "bytes"))),
        false => (id, request),
    }
}

impl Session {
    /// Returns once the request has its place in line, which for a move is before it is stored.
    pub async fn handle(&mut self, frame: Option<&str>) {
        if let Some(bytes) = frame
            .map(str::len)
            .filter(|&bytes| bytes > 4 * BYTES_PER_MOVE)
        {
            self.pace((bytes / BYTES_PER_MOVE) as u32).await;
        }
        let (id, request) = parse(frame);
        let named = request.as_ref().ok().and_then(matches::match_named);
        let about = named.and_then(|text| MatchId::typed(text).ok());
        let reply = Reply::to_client(&self.socket, id, about);
        let request = match (request, about) {
            (Ok(Request::Move(request)), Some(id)) => {
                // Each of the player's sockets is sent the state that follows.
                let sockets = self.socket.players_sockets() as u32;
                let is_fresh = self.socket.is_fresh_move(id, request.step);
                self.pace(if is_fresh {
                    sockets
                } else {
                    sockets.max(RESEND_WEIGHT)
                })
                .await;
                return self.act(id, self.move_command(request), reply);
            }
            (other, _) => Box::new(other),
        };
        Box::pin(self.handle_other(*request, about, reply)).await;
        // Such a request may be costly, so a flood of them gets one for each turn of the others.
        tokio::task::yield_now().await;
    }

    /// Waits for room in the rate of moves, which also paces what is never refused.
    pub async fn pace(&self, weight: u32) {
        self.caller
            .hall
            .throttle
            .moves
            .pace(self.caller.person.id, weight)
            .await;
    }

    /// Waits until the large answers so far are paid for.
    async fn pace_answers(&self) {
        let (Caller { hall, person, .. }, bytes) = (&self.caller, self.socket.take_answer_bytes());
        if bytes > 0 {
            hall.throttle.answer_bytes.pace(person.id, bytes).await;
        }
    }

    async fn handle_other(
        &mut self,
        request: Outcome<Request>,
        about: Option<MatchId>,
        reply: Reply,
    ) {
        self.pace_answers().await;
        let hall = &self.caller.hall;
        if let Err(limit) = hall.throttle.requests.take(self.caller.person.id) {
            reply.send(Err(limit));
            self.over_rate += 1;
            if self.over_rate > MOST_OVER_RATE {
                self.socket.close();
            }
            return;
        }
        self.over_rate = self.over_rate.saturating_sub(1);
        let request = match request.and_then(|request| hall.require_service().map(|()| request)) {
            Ok(request) => request,
            Err(error) => return reply.send(Err(error)),
        };
        match (self.command(&request, about).await, about) {
            (Ok(Some(command)), Some(id)) => self.act(id, command, reply),
            (Ok(Some(_)), None) => reply.send(Err(errors::unknown_match())),
            (Ok(None), _) => reply.answer(self.answer(request).await),
            (Err(error), _) => reply.send(Err(error)),
        }
    }

    fn act(&self, id: MatchId, command: Command, reply: Reply) {
        let order = MatchOrder::Act(self.caller.person.id, command);
        self.caller
            .hall
            .deliver(id.into(), Letter::new(None, order, reply));
    }

    async fn ask(&self, room: impl Into<RoomId>, order: impl Into<Order>) -> Outcome<Answer> {
        self.caller.hall.ask(room, Some(&self.socket), order).await
    }

    /// Must come before the door of `next` is checked, so that no change to it is missed.
    fn rely_on(&self, next: Option<&LobbyId>) {
        let watched = self.watched.iter().filter_map(|(_, lobby)| lobby.as_ref());
        let watched = watched.chain(self.tournaments.iter().map(|watched| &watched.lobby));
        let mut lobbies = Vec::from_iter(self.lobbies().chain(watched).chain(next).cloned());
        lobbies.sort();
        lobbies.dedup();
        self.socket.rely_on(lobbies);
    }

    /// Says why, and closes the socket.
    pub fn dismiss(&self, cause: Error) {
        self.socket.send(&refusal(cause, None, None));
        self.socket.close();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.caller.hall.remove_socket(&self.socket);
    }
}
