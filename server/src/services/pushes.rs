//! Subscribing a device, and leaving a push for the player's devices.

use std::sync::Arc;

use boardhall_protocol::request::SubscribePush;

use super::Caller;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{MatchId, PlayerId};
use crate::base::time::unix_ms;
use crate::base::web_push::{DeviceKeys, ServerKey, origin_of};
use crate::domain::house;
use crate::domain::pushes::{News, PushNotice, bit_of};
use crate::runtime::hall::Hall;
use crate::store::pushes::{self, Device};
use crate::store::{Statement, StoreError};

/// Kinds that a later release adds are among them.
const ALL_KINDS: i64 = -1;

pub async fn server_key(hall: &Hall) -> Outcome<&Arc<ServerKey>> {
    let read = async || {
        let key = ServerKey::from_stored(&hall.store.push_key(ServerKey::draw).await?);
        key.map(Arc::new)
            .ok_or_else(|| StoreError::Unreadable("push key".into()))
    };
    Ok(hall.push_key.get_or_try_init(read).await?)
}

/// For a `welcome`, which must not fail for the lack of it.
pub async fn public_key(hall: &Hall) -> Option<String> {
    if hall.settings.push_hosts.are_none() {
        return None;
    }
    Some(server_key(hall).await.ok()?.public())
}

pub async fn subscribe(caller: &Caller, request: SubscribePush) -> Outcome {
    let SubscribePush {
        endpoint,
        keys,
        kinds,
        ..
    } = request;
    let url = caller.hall.settings.push_hosts.admit(&endpoint)?;
    DeviceKeys::read(&keys.p256dh, &keys.auth)?;
    let bits = |kinds: Vec<_>| {
        kinds
            .into_iter()
            .try_fold(0, |all, kind| Some(all | bit_of(kind)?))
    };
    let unknown = || errors::bad_field("kinds", "has a kind that this server does not know");
    let device = Device {
        kinds: kinds.map_or(Some(ALL_KINDS), bits).ok_or_else(unknown)?,
        origin: origin_of(&url),
        endpoint,
        p256dh: keys.p256dh,
        auth: keys.auth,
    };
    caller
        .write(pushes::subscribe(
            caller.person.id,
            &caller.token_digest,
            device,
        ))
        .await
}

pub async fn unsubscribe(caller: &Caller, endpoint: &str) -> Outcome {
    caller
        .write([pushes::unsubscribe(caller.person.id, endpoint)])
        .await
}

/// For the commit that makes the news true, which brings the match to `rev`. There is none for a
/// player who sees it anyway.
pub fn report(
    hall: &Hall,
    player: PlayerId,
    id: MatchId,
    rev: u64,
    news: News,
) -> Option<Statement> {
    let is_needless = house::is_bot(player)
        || hall.settings.push_hosts.are_none()
        || hall
            .presence
            .attends(player, |attention| news.is_seen_by(attention, id));
    (!is_needless).then(|| {
        pushes::add(&PushNotice {
            player,
            id,
            rev,
            at: unix_ms(),
            news,
        })
    })
}
