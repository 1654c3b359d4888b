//! Who answers each request that is not for a match's machine.

use boardhall_protocol::{Answer, Message, Pong, Request, build};

use super::Session;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{MatchId, PlaceId, RoomId};
use crate::runtime::orders::MatchOrder;
use crate::services::{
    Caller, accounts, armies, chat, invites, lobbies, moderation, pushes, tables,
};

impl Session {
    pub(super) async fn answer(&mut self, request: Request) -> Outcome<Answer> {
        let caller = &self.caller;
        let mut answer = Answer::default();
        match request {
            Request::Hello(_) => return Err(errors::hello_again()),
            Request::Ping(_) => self.send_pong(),

            Request::Create(request) => return self.create(request).await,
            Request::Peek(request) => return tables::peek(caller, &request.code).await,
            Request::Join(request) => {
                answer.match_id = Some(self.join(&request).await?.to_string())
            }
            Request::Watch(on) => self.watch(MatchId::typed(&on.match_id)?).await?,
            Request::Unwatch(on) => self.unwatch(MatchId::typed(&on.match_id)?).await?,
            Request::Sync(on) => {
                return self
                    .ask(MatchId::typed(&on.match_id)?, MatchOrder::Sync)
                    .await;
            }

            Request::Seek(request) => return self.seek(request).await,
            Request::Unseek(request) => self.unseek(&request).await?,
            Request::Enter(request) => {
                let wants_boards = request.boards == Some(true);
                self.enter(&request.lobby, request.password.as_deref(), wants_boards)
                    .await?
            }
            Request::Leave(request) => self.leave(&request.lobby).await?,
            Request::Lobbies(_) => answer.lobbies = Some(lobbies::list(caller).await?),
            Request::CreateLobby(request) => {
                answer.lobby = Some(lobbies::create(caller, request).await?.to_string())
            }
            Request::RenameLobby(request) => lobbies::rename(caller, request).await?,
            Request::DeleteLobby(on) => lobbies::delete(caller, &on.lobby).await?,
            Request::QuitLobby(on) => lobbies::quit(caller, &on.lobby).await?,

            Request::Chat(request) => {
                chat::say(caller, &self.socket, request, |room| self.is_in(room)).await?
            }
            Request::RemoveChat(request) => chat::remove(caller, &self.socket, request).await?,

            Request::Account(_) => return account(caller).await,
            Request::Rename(request) => {
                accounts::rename(caller, &request.name).await?;
                return self.own_change().await;
            }
            Request::Register(request) => {
                accounts::register(caller, request).await?;
                return self.own_change().await;
            }
            Request::Redeem(request) => {
                let lobby = invites::redeem(caller, &request.invite).await?;
                answer = self.own_change().await?;
                answer.lobby = lobby.map(|lobby| lobby.to_string());
            }
            Request::ChangePassword(request) => accounts::change_password(caller, request).await?,
            Request::SignOut(request) => {
                accounts::sign_out(caller, request.everywhere == Some(true)).await?
            }
            Request::DeleteAccount(request) => {
                accounts::delete(caller, request.password.as_deref()).await?
            }
            Request::CreateBotToken(request) => {
                (answer.player, answer.token) =
                    Some(accounts::create_bot_token(caller, &request.name).await?).unzip();
            }
            Request::RevokeBotToken(on) => accounts::revoke_bot_token(caller, &on.player).await?,
            Request::Block(on) => accounts::block(caller, &on.player, true).await?,
            Request::Unblock(on) => accounts::block(caller, &on.player, false).await?,

            Request::SubscribePush(request) => pushes::subscribe(caller, request).await?,
            Request::UnsubscribePush(on) => pushes::unsubscribe(caller, &on.endpoint).await?,
            Request::Look(request) => self.look(&request),

            Request::Armies(_) => return saved_armies(caller).await,
            Request::SaveArmy(request) => {
                armies::save(caller, request).await?;
                return saved_armies(caller).await;
            }
            Request::DeleteArmy(request) => {
                armies::delete(caller, &request.name).await?;
                return saved_armies(caller).await;
            }

            Request::Overview(request) => {
                let place = PlaceId::typed(request.lobby.as_deref())?;
                answer.overview = Some(moderation::overview(caller, &place).await?);
            }
            Request::CreateInvite(request) => {
                answer.invite = Some(invites::create(caller, request).await?)
            }
            Request::RevokeInvite(request) => invites::revoke(caller, request).await?,
            Request::SetAccess(request) => moderation::set_access(caller, request).await?,
            Request::Moderate(request) => moderation::moderate(caller, request).await?,
            Request::AbortMatch(on) => {
                moderation::abort_match(caller, MatchId::typed(&on.match_id)?).await?
            }
            Request::ResetPassword(on) => {
                answer.password = Some(moderation::reset_password(caller, &on.player).await?)
            }

            other => return self.answer_about_tournament(other).await,
        }
        Ok(answer)
    }

    fn send_pong(&self) {
        let following = self.socket.following().into_iter();
        let matches = following
            .map(|sent| (sent.id.to_string(), sent.rev))
            .collect();
        self.socket.send(&Message::Pong(build!(Pong { matches })));
    }

    fn is_in(&self, room: &RoomId) -> bool {
        match room {
            RoomId::Match(id) => self.watches(*id),
            RoomId::Lobby(id) => self.entered.contains(id),
            RoomId::Tournament(id) => self.watches_tournament(*id),
        }
    }

    /// The answer tells this socket, so it gets no `account_changed`.
    async fn own_change(&mut self) -> Outcome<Answer> {
        self.recheck().await?;
        account(&self.caller).await
    }
}

async fn account(caller: &Caller) -> Outcome<Answer> {
    let account = accounts::account(&caller.hall, &caller.reload().await?).await?;
    Ok(build!(Answer {
        account: Some(account)
    }))
}

async fn saved_armies(caller: &Caller) -> Outcome<Answer> {
    let armies = caller.hall.store.armies_of(caller.person.id).await?;
    Ok(build!(Answer {
        armies: Some(armies)
    }))
}
