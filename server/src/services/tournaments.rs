//! Creating, entering and directing tournaments. A tournament's lobby decides who may see it.

use std::sync::Arc;

use boardhall_protocol::request::CreateTournament;
use boardhall_protocol::{Message, TournamentInfo};

use super::{Caller, access, consequences, stored_key};
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{LobbyId, PlaceId, PlayerId, TournamentId};
use crate::base::limits::TOURNAMENTS_PER_PLAYER;
use crate::base::secrets;
use crate::base::time::unix_ms;
use crate::domain::access::may_direct;
use crate::domain::matches::Command as MatchCommand;
use crate::domain::notices::Notice;
use crate::domain::people::Person;
use crate::domain::tournaments::{Cards, Command, Header, Moment, Plan, Tournament};
use crate::runtime::hall::Hall;
use crate::runtime::orders::{Order, TournamentOrder};
use crate::store::tournaments;

pub async fn header(hall: &Hall, id: TournamentId) -> Outcome<Header> {
    hall.store
        .tournament_header(id)
        .await?
        .ok_or_else(errors::unknown_tournament)
}

pub async fn named(hall: &Hall, typed: &str) -> Outcome<Header> {
    header(hall, TournamentId::typed(typed)?).await
}

pub fn at_this_moment<T>(hall: &Hall, grace_until: u64, ask: impl FnOnce(&Moment) -> T) -> T {
    ask(&Moment {
        now: hall.now(),
        date: unix_ms(),
        grace_until,
        is_connected: &|player| hall.presence.is_connected(player),
    })
}

/// For someone who is in the hall.
pub async fn require_sight(hall: &Hall, header: &Header, visitor: Option<&Person>) -> Outcome {
    access::any_door(hall, &PlaceId::from(&header.plan.lobby), visitor)
        .await?
        .require_open()
}

pub async fn list(
    hall: &Hall,
    lobby: &LobbyId,
    visitor: Option<&Person>,
) -> Outcome<Vec<TournamentInfo>> {
    access::require_lobby(hall, lobby, visitor).await?;
    Ok(hall
        .store
        .tournaments_in(lobby, visitor.map(|person| person.id))
        .await?)
}

fn require_room(hall: &Hall, unfinished: u64) -> Outcome {
    match hall.settings.limits.no_rate_limits || unfinished < TOURNAMENTS_PER_PLAYER {
        true => Ok(()),
        false => Err(errors::too_many(
            "tournaments_per_player",
            TOURNAMENTS_PER_PLAYER,
        )),
    }
}

pub async fn create(caller: &Caller, request: &CreateTournament) -> Outcome<TournamentId> {
    let (Caller { hall, person, .. }, key) = (caller, stored_key(request.key.as_deref())?);
    let key = key.as_deref();
    let earlier = async || match key {
        Some(key) => hall.store.tournament_by_request(person.id, key).await,
        None => Ok(None),
    };
    if let Some(id) = earlier().await? {
        return Ok(id);
    }
    let header = Header {
        id: TournamentId(secrets::uuid()),
        organiser: person.id,
        created_at: unix_ms(),
        plan: Plan::requested(request, unix_ms())?,
    };
    access::require_lobby(hall, &header.plan.lobby, Some(person)).await?;
    require_room(hall, hall.store.count_organised(person.id).await?)?;
    hall.throttle.matches.take(person.id)?;
    if !caller
        .commit(tournaments::insert(&header, key, hall.now()))
        .await?
    {
        return earlier().await?.ok_or_else(errors::unavailable);
    }
    let (id, lobby) = (header.id, header.plan.lobby.clone());
    let listed = Message::TournamentListed(
        Tournament::new(header).info(&Cards::from([(person.id, person.card())])),
    );
    hall.post(&lobby, Order::Tell(Box::new(listed), Vec::new()));
    hall.post(id, Order::Wake);
    Ok(id)
}

pub async fn act(hall: &Arc<Hall>, id: TournamentId, command: Command) -> Outcome {
    hall.ask(id, None, TournamentOrder::Act(command))
        .await
        .map(drop)
}

pub async fn join(Caller { hall, person, .. }: &Caller, typed: &str) -> Outcome {
    let header = named(hall, typed).await?;
    require_sight(hall, &header, Some(person)).await?;
    let entered = hall.store.tournaments_entered(person.id).await?;
    if entered.iter().all(|other| other.id != header.id) {
        require_room(hall, entered.len() as u64)?;
        if hall
            .store
            .blocked_either_way(person.id)
            .await?
            .contains(&header.organiser)
        {
            return Err(errors::blocked());
        }
    }
    let join = Command::Join {
        player: person.id,
        rating: hall
            .store
            .rating(person.id, header.plan.variant)
            .await?
            .shown(),
        is_bot: person.bot,
    };
    act(hall, header.id, join).await
}

pub async fn leave(
    Caller { hall, person, .. }: &Caller,
    typed: &str,
    for_one_round: bool,
) -> Outcome {
    let header = named(hall, typed).await?;
    require_sight(hall, &header, Some(person)).await?;
    let command = if for_one_round {
        Command::Rest
    } else {
        Command::Leave
    };
    act(hall, header.id, command(person.id)).await
}

/// Gives the tournament if the caller is its organiser, or a moderator of its lobby.
pub async fn directed(Caller { hall, person, .. }: &Caller, typed: &str) -> Outcome<TournamentId> {
    let header = named(hall, typed).await?;
    let door = access::any_door(hall, &PlaceId::from(&header.plan.lobby), Some(person)).await?;
    may_direct(person, header.organiser, &door).map(|()| header.id)
}

/// For a player whose name has changed.
pub(super) async fn refresh(hall: &Arc<Hall>, player: PlayerId) -> Outcome {
    for id in hall.store.tournaments_naming(player).await? {
        hall.post(id, TournamentOrder::Refresh(player));
    }
    Ok(())
}

/// Withdraws the player from each tournament that they can no longer come to.
pub(super) async fn review_entries_of(hall: &Arc<Hall>, player: PlayerId) -> Outcome {
    for header in hall.store.tournaments_entered(player).await? {
        review_entry(hall, &header, player).await?;
    }
    Ok(())
}

/// The same for everyone, after a door has closed. A deleted lobby's tournaments are cancelled.
pub(super) async fn review_entries_in(hall: &Arc<Hall>, place: &PlaceId) -> Outcome {
    for header in hall.store.unfinished_tournaments(place).await? {
        if refusal_in(access::door(hall, &PlaceId::from(&header.plan.lobby), None).await)?.is_some()
        {
            refusal_in(act(hall, header.id, Command::Cancel).await)?;
            continue;
        }
        for (player, _) in hall.store.entrants_of(header.id).await? {
            review_entry(hall, &header, player).await?;
        }
    }
    Ok(())
}

async fn review_entry(hall: &Arc<Hall>, header: &Header, player: PlayerId) -> Outcome {
    if !access::is_inside(hall, player, Some(&header.plan.lobby)).await? {
        refusal_in(act(hall, header.id, Command::Leave(player)).await)?;
    }
    Ok(())
}

pub fn is_for_tournaments(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::GameScored { .. } | Notice::TournamentCancelled { .. }
    )
}

/// The rooms have told each other already, unless a crash came between.
pub async fn follow_up(hall: &Arc<Hall>, notice: &Notice) -> Outcome {
    match *notice {
        Notice::GameScored {
            tournament,
            id,
            score,
        } => refusal_in(act(hall, tournament, Command::Report(id, score)).await).map(drop),
        Notice::TournamentCancelled { tournament } => {
            let header = header(hall, tournament).await?;
            for id in hall.store.unfinished_matches_of(&header).await? {
                consequences::act(hall, id, header.organiser, MatchCommand::CallOff).await?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
