//! What players do to themselves: names, passwords, tokens, bots and blocks.

use boardhall_protocol::request::{ChangePassword, Register};
use boardhall_protocol::{Account, Player, Profile, build};

use super::{Caller, access, consequences, household, passwords, person_named};
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{PlaceId, PlayerId};
use crate::base::limits::{BLOCKS_PER_PLAYER, BOTS_PER_PLAYER};
use crate::base::time::unix_ms;
use crate::base::{secrets, text};
use crate::domain::listing;
use crate::domain::notices::Notice;
use crate::domain::people::Person;
use crate::domain::places::Password;
use crate::runtime::hall::Hall;
use crate::runtime::orders::MatchOrder;
use crate::runtime::socket::Signal;
use crate::store::{Statement, players, pushes};

const SHORTEST_PASSWORD: usize = 8;

pub async fn account(hall: &Hall, person: &Person) -> Outcome<Account> {
    let door = access::door(hall, &PlaceId::Hall, Some(person)).await?;
    Ok(build!(Account {
        player: person.card(),
        registered: person.is_registered(),
        admin: person.admin,
        only_admin: person.admin && hall.store.count_admins().await? == 1,
        muted: door.membership.muted,
        blocked: hall.store.blocked_by(person.id).await?,
        bots: hall.store.bots_with_tokens(person.id).await?,
    }))
}

pub async fn profile(hall: &Hall, person: &Person, reader: Option<PlayerId>) -> Outcome<Profile> {
    let groups = hall.store.count_alike(person.id, reader).await?;
    let (results, against_you) = listing::scores(groups, reader == Some(person.id));
    Ok(build!(Profile {
        results,
        against_you,
        player: person.card(),
        registered: person.is_registered(),
        created_at: person.created_at,
        ratings: hall.store.ratings_of(person.id).await?,
    }))
}

/// A bot's token plays, and leaves the rest to the bot's owner.
fn begin_change(caller: &Caller) -> Outcome {
    if caller.person.owner.is_some() {
        return Err(errors::bot_token());
    }
    caller.hall.throttle.account_changes.take(caller.person.id)
}

/// Stores a change to a player, and has their sessions read them again.
async fn change(caller: &Caller, player: PlayerId, mut statements: Vec<Statement>) -> Outcome {
    statements.push(pushes::end_signed_out(player));
    let written = caller.commit(statements).await;
    // Even a commit that reports a failure may have gone through.
    caller.hall.signal(player, &Signal::Recheck);
    written?.then_some(()).ok_or_else(errors::name_taken)
}

async fn hash_new_password(caller: &Caller, password: &str) -> Outcome<String> {
    if password.chars().count() < SHORTEST_PASSWORD {
        return Err(errors::short_password());
    }
    passwords::hash(&caller.hall, caller.person.id, password).await
}

async fn confirm(caller: &Caller, typed: &str, hash: &str) -> Outcome {
    let password = Password::Hashed(hash.to_owned());
    passwords::require(&caller.hall, caller.address, typed, Some(&password)).await
}

async fn show_new_name(Caller { hall, person, .. }: &Caller) -> Outcome {
    super::tournaments::refresh(hall, person.id).await?;
    for summary in hall.store.unfinished_of(person.id).await? {
        refusal_in(hall.ask(summary.header.id, None, MatchOrder::Refresh).await)?;
    }
    Ok(())
}

pub async fn rename(caller: &Caller, typed: &str) -> Outcome {
    begin_change(caller)?;
    let id = caller.person.id;
    change(
        caller,
        id,
        vec![players::rename(id, &text::own_name(typed)?)],
    )
    .await?;
    show_new_name(caller).await
}

pub async fn register(caller: &Caller, request: Register) -> Outcome {
    begin_change(caller)?;
    let person = &caller.person;
    if person.is_registered() {
        return Err(errors::already_registered());
    }
    let name = request
        .name
        .filter(|name| text::one_line(name) != person.name);
    let name = name.as_deref().map(text::own_name).transpose()?;
    let hash = hash_new_password(caller, &request.password).await?;
    let mut statements = vec![players::set_password(person.id, &hash)];
    statements.extend(name.as_ref().map(|name| players::rename(person.id, name)));
    change(caller, person.id, statements).await?;
    match name {
        Some(_) => show_new_name(caller).await,
        None => Ok(()),
    }
}

pub async fn change_password(caller: &Caller, request: ChangePassword) -> Outcome {
    begin_change(caller)?;
    let Person {
        id, password_hash, ..
    } = &caller.person;
    let hash = password_hash
        .as_deref()
        .ok_or_else(errors::account_needed)?;
    confirm(caller, &request.password, hash).await?;
    let statements = vec![
        players::set_password(
            *id,
            &hash_new_password(caller, &request.new_password).await?,
        ),
        players::revoke_tokens(*id, Some(&caller.token_digest)),
    ];
    change(caller, *id, statements).await
}

pub async fn sign_out(caller: &Caller, everywhere: bool) -> Outcome {
    let revoke = match everywhere {
        true => players::revoke_tokens(caller.person.id, None),
        false => players::revoke_token(&caller.token_digest),
    };
    change(caller, caller.person.id, vec![revoke]).await
}

/// The players are erased first, so that no other socket can take a seat meanwhile.
pub async fn delete(caller: &Caller, password: Option<&str>) -> Outcome {
    begin_change(caller)?;
    let hall = &caller.hall;
    if let Some(hash) = &caller.person.password_hash {
        confirm(caller, password.unwrap_or_default(), hash).await?;
    }
    let erased = household(hall, caller.person.clone()).await?;
    let erased = Vec::from_iter(erased.iter().map(|person| person.id));
    let notices = Vec::from_iter(
        erased
            .iter()
            .map(|&player| Notice::PlayerDeleted { player }),
    );
    let statements = erased.iter().copied().flat_map(players::erase).collect();
    let signal = || {
        erased
            .iter()
            .for_each(|&id| hall.signal(id, &Signal::Recheck))
    };
    consequences::commit(caller, statements, &notices, signal).await
}

/// Gives the bot and its token.
pub async fn create_bot_token(caller: &Caller, typed: &str) -> Outcome<(Player, String)> {
    begin_change(caller)?;
    if !caller.person.is_registered() {
        return Err(errors::account_needed());
    }
    let (name, token) = (text::name(typed)?, secrets::token());
    let bots = caller.hall.store.bots_of(caller.person.id).await?;
    let (bot, first) = match bots
        .iter()
        .find(|bot| text::name_key(&bot.name) == text::name_key(&name))
    {
        Some(bot) => (bot.clone(), players::revoke_tokens(bot.id, None)),
        None if bots.len() >= BOTS_PER_PLAYER => {
            return Err(errors::too_many("bots_per_player", BOTS_PER_PLAYER as u64));
        }
        None => {
            let bot = Person {
                bot: true,
                owner: Some(caller.person.id),
                ..Person::guest(PlayerId(secrets::uuid()), text::own_name(&name)?, unix_ms())
            };
            let insert = players::insert(&bot);
            (bot, insert)
        }
    };
    change(
        caller,
        bot.id,
        vec![first, players::add_token(bot.id, &token)],
    )
    .await?;
    Ok((bot.card(), token))
}

pub async fn revoke_bot_token(caller: &Caller, name: &str) -> Outcome {
    let bot = person_named(&caller.hall, name).await?;
    if bot.owner != Some(caller.person.id) {
        return Err(errors::bot_token());
    }
    change(caller, bot.id, vec![players::revoke_tokens(bot.id, None)]).await
}

pub async fn block(caller: &Caller, name: &str, blocked: bool) -> Outcome {
    let Caller { hall, person, .. } = caller;
    let other = person_named(hall, name).await?;
    if other.id == person.id {
        return Err(errors::protected_player());
    }
    if blocked && hall.store.blocked_by(person.id).await?.len() >= BLOCKS_PER_PLAYER {
        return Err(errors::too_many(
            "blocks_per_player",
            BLOCKS_PER_PLAYER as u64,
        ));
    }
    caller
        .write([players::set_block(person.id, other.id, blocked)])
        .await
}
