//! Creating a match, looking at it by its code, and asking for its seat or for a rematch.

use boardhall_engine::bot::Level;
use boardhall_protocol::request::{Create, Join};
use boardhall_protocol::{
    Answer, Challenge, ErrorCode, Message, Opponent, Player, SeatChoice, build,
};

use super::starting::{self, Against, NewMatch};
use super::{Caller, access, person_named, stored_key, summary};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, MatchId, PlayerId};
use crate::base::secrets;
use crate::domain::matches::{Command, Header, Options, Pace, Summary, Terms, custom_position};
use crate::domain::{house, wire};
use crate::runtime::hall::Hall;
use crate::runtime::orders::{MatchOrder, Order};
use crate::store::StoreError;

fn challenge(header: &Header, from: Player) -> Message {
    Message::Challenge(build!(Challenge {
        match_id: header.id.to_string(),
        from,
        options: header.options.to_wire()
    }))
}

pub async fn create(caller: &Caller, request: Create) -> Outcome<Header> {
    let Caller { hall, person, .. } = caller;
    let key = stored_key(request.key.as_deref())?;
    if let Some(header) = created_before(caller, key.as_deref()).await? {
        return Ok(header);
    }
    let options = options(caller, &request).await?;
    let against = options.opponent.map_or(Against::Anyone, Against::Player);
    starting::allow(hall, person.id, against).await?;
    let challenged = options.opponent.filter(|&player| !house::is_bot(player));
    let mut new = NewMatch::new(person.id, options.opponent.xor(challenged), options);
    new.header.code = Some(secrets::code::<12>());
    match hall.store.write(new.statements(hall, key.as_deref())).await {
        Err(StoreError::Conflict) => match created_before(caller, key.as_deref()).await? {
            Some(header) => return Ok(header),
            None => starting::check(hall, person.id, against)
                .await
                .and(Err(errors::unavailable()))?,
        },
        written => drop(written?),
    }
    if let Some(challenged) = challenged {
        // Loaded first, the match can tell the challenged player when the challenge ends.
        hall.ask(new.header.id, None, Order::Wake).await?;
        hall.presence
            .tell(challenged, &challenge(&new.header, person.card()));
    }
    Ok(new.header)
}

async fn created_before(caller: &Caller, key: Option<&str>) -> Outcome<Option<Header>> {
    let Some(key) = key else {
        return Ok(None);
    };
    let summary = caller
        .hall
        .store
        .summary_by_request(caller.person.id, key)
        .await?;
    Ok(summary.map(|summary| summary.header))
}

async fn options(caller: &Caller, request: &Create) -> Outcome<Options> {
    let (hall, variant) = (
        &caller.hall,
        wire::variant(&request.game, request.variant.as_deref())?,
    );
    let pace = Pace::from_wire(request.clock.as_ref())?;
    let terms = Terms::from_wire(request, variant, pace)?;
    let position = request.position.as_deref().or(terms.position(variant));
    let as_giver = terms.handicap.as_ref().map(|_| SeatChoice::First);
    let options = Options {
        variant,
        seat: request.seat.or(as_giver).unwrap_or_default(),
        pace,
        terms,
        position: position
            .map(|typed| custom_position(variant, typed))
            .transpose()?,
        opponent: opponent(caller, request.opponent.as_ref()).await?,
        lobby: request.lobby.as_deref().map(LobbyId::typed).transpose()?,
        listed: request.listed != Some(false) || request.lobby.is_none(),
        rated: request.rated == Some(true),
        spectators: request.spectators != Some(false),
        fixture: None,
    };
    if options.rated && !options.can_be_rated() {
        return Err(errors::unrated_only());
    }
    if let Some(lobby) = &options.lobby {
        access::require_lobby(hall, lobby, Some(&caller.person)).await?;
        require_member(hall, lobby, options.opponent).await?;
    }
    Ok(options)
}

/// For someone other than the caller, who is not told whether they are banned.
async fn require_member(hall: &Hall, lobby: &LobbyId, player: Option<PlayerId>) -> Outcome {
    let Some(player) = player.filter(|&player| !house::is_bot(player)) else {
        return Ok(());
    };
    let person = hall.store.person(player).await?;
    let verdict = access::require_lobby(hall, lobby, person.as_ref()).await;
    verdict.map_err(|error| match error.code {
        ErrorCode::Forbidden => errors::members_only(),
        _ => error,
    })
}

async fn opponent(caller: &Caller, asked: Option<&Opponent>) -> Outcome<Option<PlayerId>> {
    match asked.map(|asked| (asked.house, asked.player.as_deref())) {
        None => Ok(None),
        Some((Some(level), None)) => {
            let level = Level::new(level).map_err(|_| errors::bad_level())?;
            Ok(Some(house::player(level)))
        }
        Some((None, Some(name))) => match person_named(&caller.hall, name).await?.id {
            id if id == caller.person.id => Err(errors::own_challenge()),
            id => Ok(Some(id)),
        },
        Some(_) => Err(errors::one_of("opponent.house", "opponent.player")),
    }
}

async fn summary_by_code(hall: &Hall, typed: &str) -> Outcome<Summary> {
    let summary = hall
        .store
        .summary_by_code(&secrets::typed_code(typed))
        .await?;
    summary.ok_or_else(errors::unknown_code)
}

pub async fn peek(Caller { hall, person, .. }: &Caller, code: &str) -> Outcome<Answer> {
    let summary = summary_by_code(hall, code).await?;
    access::require_reach(hall, &summary, Some(person)).await?;
    let (table, creator) = (hall.store.table(&summary).await?, summary.header.creator);
    let mut cards = [table.players.first, table.players.second]
        .into_iter()
        .flatten();
    let mut card = cards.find(|card| card.id == creator.to_string());
    if let Some(card) = &mut card {
        card.online = Some(hall.presence.is_present(creator));
    }
    Ok(build!(Answer {
        match_id: Some(table.match_id),
        creator: card,
        status: Some(table.status),
        options: Some(table.options),
    }))
}

pub async fn join(Caller { hall, person, .. }: &Caller, request: &Join) -> Outcome<MatchId> {
    let summary = match (&request.code, &request.match_id) {
        (Some(code), None) => summary_by_code(hall, code).await?,
        (None, Some(id)) => summary(hall, MatchId::typed(id)?).await?,
        _ => return Err(errors::one_of("code", "match")),
    };
    access::require_reach(hall, &summary, Some(person)).await?;
    if summary.is_waiting() && !summary.seats(person.id) {
        starting::allow(hall, person.id, Against::Player(summary.header.creator)).await?;
    }
    let (id, has_code) = (summary.header.id, request.code.is_some());
    let join = MatchOrder::Act(person.id, Command::Join { has_code });
    hall.ask(id, None, join).await.map(|_| id)
}

/// Before an offer or acceptance of a rematch, which the match itself then starts.
pub async fn allow_rematch(Caller { hall, person, .. }: &Caller, id: MatchId) -> Outcome {
    let summary = summary(hall, id).await?;
    if !summary.seats(person.id) {
        return Err(errors::no_seat());
    }
    let opponent = summary.opponent_of(person.id);
    if let Some(lobby) = &summary.header.options.lobby {
        access::require_lobby(hall, lobby, Some(person)).await?;
        if errors::refusal_in(require_member(hall, lobby, opponent).await)?.is_some() {
            return Err(errors::opponent_gone());
        }
    }
    starting::allow(
        hall,
        person.id,
        opponent.map_or(Against::Anyone, Against::AlsoSeated),
    )
    .await
}

/// The oldest first.
pub async fn pending_challenges(Caller { hall, person, .. }: &Caller) -> Outcome<Vec<Message>> {
    let (pending, mut challenges) = (hall.store.challenges_to(person.id).await?, Vec::new());
    let blocked = match pending.is_empty() {
        true => Vec::new(),
        false => hall.store.blocked_either_way(person.id).await?,
    };
    for Summary { header, .. } in pending.iter().rev() {
        if !blocked.contains(&header.creator) {
            let from = hall.store.person(header.creator).await?;
            challenges.extend(from.map(|from| challenge(header, from.card())));
        }
    }
    Ok(challenges)
}
