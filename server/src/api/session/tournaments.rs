//! Requests about tournaments, and those that a socket watches.

use boardhall_protocol::{Answer, Request};

use super::Session;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{LobbyId, PlaceId, TournamentId};
use crate::base::limits::TOURNAMENTS_PER_SOCKET;
use crate::domain::tournaments::Command;
use crate::runtime::orders::{Order, TournamentOrder};
use crate::runtime::socket::refusal;
use crate::services::{Caller, access, person_named, tournaments};

#[derive(Clone)]
pub struct WatchedTournament {
    pub id: TournamentId,
    pub lobby: LobbyId,
    own_only: bool,
}

impl Session {
    pub(super) async fn answer_about_tournament(&mut self, request: Request) -> Outcome<Answer> {
        let (caller, mut answer) = (&self.caller, Answer::default());
        let direct = async |typed: &str, command| {
            tournaments::act(
                &caller.hall,
                tournaments::directed(caller, typed).await?,
                command,
            )
            .await
        };
        match request {
            Request::CreateTournament(request) => {
                answer.tournament = Some(tournaments::create(caller, &request).await?.to_string())
            }
            Request::JoinTournament(on) => tournaments::join(caller, &on.tournament).await?,
            Request::LeaveTournament(request) => {
                tournaments::leave(caller, &request.tournament, request.one_round == Some(true))
                    .await?
            }
            Request::WatchTournament(request) => {
                return self
                    .watch_tournament(
                        TournamentId::typed(&request.tournament)?,
                        request.own_only == Some(true),
                    )
                    .await;
            }
            Request::UnwatchTournament(on) => {
                self.unwatch_tournament(TournamentId::typed(&on.tournament)?)
                    .await?
            }
            Request::StartTournament(on) => direct(&on.tournament, Command::Start).await?,
            Request::PauseTournament(on) => direct(&on.tournament, Command::Pause).await?,
            Request::ResumeTournament(on) => direct(&on.tournament, Command::Resume).await?,
            Request::CancelTournament(on) => direct(&on.tournament, Command::Cancel).await?,
            Request::RemoveEntrant(request) => {
                let id = tournaments::directed(caller, &request.tournament).await?;
                let player = person_named(&caller.hall, &request.player).await?.id;
                tournaments::act(&caller.hall, id, Command::Remove(player)).await?
            }
            Request::CorrectResult(request) => {
                let (pairing, points) = (request.pairing, request.points);
                direct(&request.tournament, Command::Correct { pairing, points }).await?
            }
            _ => {
                return Err(errors::bad_request(
                    "this server does not know that request",
                ));
            }
        }
        Ok(answer)
    }

    pub(super) fn watches_tournament(&self, id: TournamentId) -> bool {
        self.tournaments.iter().any(|watched| watched.id == id)
    }

    async fn watch_tournament(&mut self, id: TournamentId, own_only: bool) -> Outcome<Answer> {
        let Caller { hall, person, .. } = &self.caller;
        if !self.watches_tournament(id) && self.tournaments.len() >= TOURNAMENTS_PER_SOCKET {
            return Err(errors::too_many(
                "tournaments_per_socket",
                TOURNAMENTS_PER_SOCKET as u64,
            ));
        }
        let header = tournaments::header(hall, id).await?;
        self.rely_on(Some(&header.plan.lobby));
        tournaments::require_sight(hall, &header, Some(person)).await?;
        let mut answer = self.ask(id, TournamentOrder::Watch { own_only }).await?;
        let lobby = header.plan.lobby;
        self.tournaments.retain(|watched| watched.id != id);
        self.tournaments.push(WatchedTournament {
            id,
            lobby,
            own_only,
        });
        if !own_only {
            answer.hall_closed = access::door(hall, &PlaceId::Hall, None)
                .await?
                .place
                .private;
            answer.chat = Some(hall.store.recent_chat(&id.into(), person.id).await?);
        }
        Ok(answer)
    }

    async fn unwatch_tournament(&mut self, id: TournamentId) -> Outcome {
        if self.watches_tournament(id) {
            self.ask(id, Order::Detach).await?;
            self.tournaments.retain(|watched| watched.id != id);
            self.socket.leave(&id.into());
        }
        Ok(())
    }

    /// Ends the watches that the player no longer has a right to.
    pub(super) async fn recheck_tournaments(&mut self) -> Outcome {
        for WatchedTournament { id, .. } in self.tournaments.clone() {
            let Caller { hall, person, .. } = &self.caller;
            let sight = tournaments::require_sight(
                hall,
                &tournaments::header(hall, id).await?,
                Some(person),
            )
            .await;
            if let Some(cause) = refusal_in(sight)? {
                self.unwatch_tournament(id).await?;
                self.socket.send(&refusal(
                    cause.with("tournament", id.to_string()),
                    None,
                    None,
                ));
            }
        }
        Ok(())
    }

    pub(super) async fn resync_tournaments(&self) -> Outcome {
        for &WatchedTournament { id, own_only, .. } in &self.tournaments {
            refusal_in(self.ask(id, TournamentOrder::Watch { own_only }).await)?;
        }
        Ok(())
    }
}
