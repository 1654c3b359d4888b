//! One socket's conversation: who speaks, what they may ask, and who is to answer it.

mod account;
mod chat;
mod hello;
mod lobby;
mod moderation;
mod play;
mod signals;
mod tables;

use std::net::IpAddr;
use std::sync::Arc;

use boardhall_protocol::{Answer, Error, Message, Pong, Request, RequestId, build};
pub use hello::Resumption;

use crate::hall::Hall;
use crate::matches::Order;
use crate::settings::MESSAGE_BYTES;
use crate::socket::{Reply, Socket, refusal};
use crate::store::players::Person;
use crate::{MatchId, Outcome, errors};

/// A socket is closed once it is this many requests ahead of its rate.
const MOST_OVER_RATE: u32 = 2000;

pub struct Session {
    hall: Arc<Hall>,
    pub socket: Arc<Socket>,
    person: Person,
    token_digest: String,
    address: IpAddr,
    /// The round trip to the client, in milliseconds.
    pub lag: u64,
    over_rate: u32,
    /// The oldest first.
    watched: Vec<MatchId>,
    entered: Vec<String>,
    seeks: Vec<lobby::OwnSeek>,
}

/// Reads a frame, which is none if it was not text.
pub fn parse(frame: Option<&str>) -> (Option<RequestId>, Outcome<Request>) {
    let Some(frame) = frame else {
        return (None, Err(errors::not_text()));
    };
    let (id, request) = Request::from_frame(frame);
    match frame.len() > MESSAGE_BYTES {
        true => (id, Err(errors::too_long("message", MESSAGE_BYTES, "bytes"))),
        false => (id, request),
    }
}

fn match_id(text: &str) -> Outcome<MatchId> {
    text.trim().parse().map_err(|_| errors::unknown_match())
}

/// The answer to a request that gives nothing back.
fn done<T>(_: T) -> Answer {
    Answer::default()
}

impl Session {
    /// Returns once the request has its place in line, which for a move is before it is stored.
    pub async fn handle(&mut self, frame: Option<&str>) {
        let (id, request) = parse(frame);
        let about = request
            .as_ref()
            .ok()
            .and_then(play::match_named)
            .and_then(|text| match_id(text).ok());
        let reply = Reply::to_client(&self.socket, id, about);
        let request = match request {
            Ok(Request::Move(request)) if about.is_some() => {
                self.hall.throttle.moves.pace(self.person.id).await;
                let order = Order::Act(self.person.id, self.move_command(request));
                return self
                    .hall
                    .post_match(about.unwrap_or_default(), None, order, reply);
            }
            other => Box::new(other),
        };
        Box::pin(self.handle_other(*request, about, reply)).await;
        // Such a request may be costly, so a flood of them gets one for each turn of the others.
        tokio::task::yield_now().await;
    }

    /// Pings and unasked pongs are read no faster than moves.
    pub async fn pace_control_frame(&self) {
        self.hall.throttle.moves.pace(self.person.id).await;
    }

    async fn handle_other(
        &mut self,
        request: Outcome<Request>,
        about: Option<MatchId>,
        reply: Reply,
    ) {
        if let Err(limit) = self.hall.throttle.requests.take(self.person.id) {
            reply.send(Err(limit));
            self.over_rate += 1;
            if self.over_rate > MOST_OVER_RATE {
                self.socket.close();
            }
            return;
        }
        self.over_rate = self.over_rate.saturating_sub(1);
        let request =
            match request.and_then(|request| self.hall.require_service().map(|()| request)) {
                Ok(request) => request,
                Err(error) => return reply.send(Err(error)),
            };
        match (self.command(&request, about).await, about) {
            (Ok(Some(command)), Some(id)) => {
                self.hall
                    .post_match(id, None, Order::Act(self.person.id, command), reply)
            }
            (Ok(Some(_)), None) => reply.send(Err(errors::unknown_match())),
            (Ok(None), _) => reply.answer(self.answer(request).await),
            (Err(error), _) => reply.send(Err(error)),
        }
    }

    async fn answer(&mut self, request: Request) -> Outcome<Answer> {
        match request {
            Request::Hello(_) => Err(errors::hello_again()),
            Request::Ping(_) => {
                let matches = self
                    .socket
                    .following()
                    .into_iter()
                    .map(|following| (following.id.to_string(), following.rev));
                self.socket.send(&Message::Pong(build!(Pong {
                    matches: matches.collect()
                })));
                Ok(Answer::default())
            }
            Request::Create(request) => self.create(request).await,
            Request::Peek(request) => self.peek(&request.code).await,
            Request::Join(request) => self.join(request).await,
            Request::Watch(request) => self.watch(match_id(&request.match_id)?).await.map(done),
            Request::Unwatch(request) => self.unwatch(match_id(&request.match_id)?).await.map(done),
            Request::Sync(request) => {
                self.ask_match(match_id(&request.match_id)?, Order::Sync)
                    .await
            }
            Request::Seek(request) => self.seek(request).await,
            Request::Unseek(request) => self.unseek(&request).await.map(done),
            Request::Enter(request) => self
                .enter(&request.lobby, request.password.as_deref())
                .await
                .map(done),
            Request::Leave(request) => self.leave(&request.lobby).await.map(done),
            Request::CreateLobby(request) => self.create_lobby(request).await,
            Request::Lobbies(_) => self.lobbies().await,
            Request::Chat(request) => self.chat(request).await.map(done),
            Request::RemoveChat(request) => self.remove_chat(request).await.map(done),
            Request::Account(_) => self.account().await,
            Request::Rename(request) => self.rename(&request.name).await,
            Request::Register(request) => self.register(request).await,
            Request::ChangePassword(request) => self.change_password(request).await.map(done),
            Request::SignOut(request) => self
                .sign_out(request.everywhere == Some(true))
                .await
                .map(done),
            Request::DeleteAccount(request) => self
                .delete_account(request.password.as_deref())
                .await
                .map(done),
            Request::CreateBotToken(request) => self.create_bot_token(&request.name).await,
            Request::RevokeBotToken(request) => {
                self.revoke_bot_token(&request.player).await.map(done)
            }
            Request::Block(request) => self.block(&request.player, true).await.map(done),
            Request::Unblock(request) => self.block(&request.player, false).await.map(done),
            Request::Redeem(request) => self.redeem(&request.invite).await,
            Request::Overview(request) => self.overview(request.lobby.as_deref()).await,
            Request::CreateInvite(request) => self.create_invite(request).await,
            Request::RevokeInvite(request) => self.revoke_invite(request).await.map(done),
            Request::SetAccess(request) => self.set_access(request).await.map(done),
            Request::Moderate(request) => self.moderate(request).await.map(done),
            Request::AbortMatch(request) => self.abort_match(match_id(&request.match_id)?).await,
            Request::ResetPassword(request) => self.reset_password(&request.player).await,
            _ => Err(errors::bad_request(
                "this server does not know that request",
            )),
        }
    }

    async fn ask_match(&self, id: MatchId, order: Order) -> Outcome<Answer> {
        self.hall.ask_match(id, Some(&self.socket), order).await
    }

    async fn person_named(&self, name_or_id: &str) -> Outcome<Person> {
        self.hall
            .store
            .person_named(name_or_id)
            .await?
            .ok_or_else(errors::unknown_player)
    }

    /// Says why, and closes the socket.
    pub fn dismiss(&self, cause: Error) {
        self.socket.send(&refusal(cause, None, None));
        self.socket.close();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.hall.part(&self.socket);
    }
}
