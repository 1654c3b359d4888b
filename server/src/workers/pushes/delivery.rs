//! One push: whether it is still worth sending, its request (RFC 8030), and what the answer means.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{Request, header};
use boardhall_protocol::Push;
use url::{Position, Url};

use super::courier::{self, Answer};
use crate::base::digest::digest;
use crate::base::errors::{Outcome, refusal_in};
use crate::base::ids::PlayerId;
use crate::base::time::unix_ms;
use crate::base::web_push::{DeviceKeys, ServerKey};
use crate::domain::pushes::{News, PushNotice, bit_of};
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::services::access;
use crate::services::pushes::server_key;
use crate::store::pushes::{Device, Waiting};

/// Longer than the courier's patience. If its node dies, the push is sent again after this.
const RESERVATION_MS: u64 = 10_000;
/// It doubles with each failure in a row.
const FIRST_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(600);
/// Even if a service asks for more.
const LONGEST_ASKED_REST: Duration = Duration::from_secs(24 * 3600);
/// Apple's service refuses a push that names no contact, so a hall with no address names this.
const NO_CONTACT: &str = "mailto:nobody@example.org";

/// All that a request is made from.
struct Parcel {
    player: PlayerId,
    device: Device,
    url: Url,
    push: Push,
    life_ms: u64,
    is_urgent: bool,
}

pub async fn attend_to(hall: &Hall, waiting: Waiting) -> Outcome {
    let parcel = match pack(hall, &waiting).await {
        Ok(parcel) => parcel,
        Err(error) => refusal_in::<()>(Err(error)).map(|_| None)?,
    };
    let Some(parcel) = parcel else {
        return Ok(hall.store.write(vec![waiting.finish()]).await.map(drop)?);
    };
    let (url, payer, key) = (
        parcel.url.clone(),
        parcel.player.into(),
        Arc::clone(server_key(hall).await?),
    );
    let address = hall
        .settings
        .public_url()
        .filter(|url| url.starts_with("https:"));
    let contact = address.unwrap_or(NO_CONTACT).to_owned();
    let seal = move || parcel.into_request(&key, &contact);
    let request = hall.pool.run(payer, Priority::Waiting, seal).await?;
    hall.store
        .write(vec![waiting.reserve(unix_ms() + RESERVATION_MS)])
        .await?;
    let answer = match request {
        Some(request) => courier::send(&url, request).await,
        None => Answer::Gone,
    };
    match &answer {
        Answer::Taken => hall.metrics.pushes_sent.inc(),
        _ => hall.metrics.push_failures.inc(),
    };
    // An endpoint's path is a secret of its device.
    let service = url.host_str();
    let statements = match answer {
        Answer::Taken => vec![waiting.finish(), waiting.rest(unix_ms(), 0)],
        Answer::Gone => vec![waiting.finish(), waiting.end_subscription()],
        Answer::Refused(status) => {
            tracing::warn!(service, %status, "a push service has refused a push");
            vec![waiting.finish(), waiting.rest(unix_ms(), 0)]
        }
        Answer::Later { cause, wait } => {
            if waiting.failures == 0 {
                tracing::warn!(service, cause, "a push is put off");
            }
            let usual = (FIRST_REST * (1 << waiting.failures.min(16))).min(LONGEST_REST);
            let rest = wait.map_or(usual, |wait| wait.clamp(FIRST_REST, LONGEST_ASKED_REST));
            vec![waiting.rest(unix_ms() + rest.as_millis() as u64, waiting.failures + 1)]
        }
    };
    Ok(hall.store.write(statements).await.map(drop)?)
}

/// None, or a refusal, if it is no longer to be sent.
async fn pack(hall: &Hall, waiting: &Waiting) -> Outcome<Option<Parcel>> {
    let (Some(notice), Some((player, device))) = (waiting.notice(), waiting.device.clone()) else {
        return Ok(None);
    };
    let PushNotice {
        id, rev, ref news, ..
    } = notice;
    let is_wanted = player == notice.player
        && bit_of(news.kind()).is_some_and(|bit| device.kinds & bit != 0)
        && !hall
            .presence
            .attends(player, |attention| news.is_seen_by(attention, id));
    let (true, Some(summary), Some(person)) = (
        is_wanted,
        hall.store.summary(id).await?,
        hall.store.person(player).await?,
    ) else {
        return Ok(None);
    };
    access::require_hall(hall, Some(&person)).await?;
    let life_ms = notice.life_left(&summary, unix_ms());
    if life_ms == 0
        || notice.is_stale(
            &summary,
            &hall.store.events_after(&summary.header, rev).await?,
        )
    {
        return Ok(None);
    }
    let push = notice.payload(
        &summary,
        hall.store.cards(&summary.header).await?,
        hall.now(),
    );
    Ok(Some(Parcel {
        player,
        // The host may have changed the list since the device subscribed.
        url: hall.settings.push_hosts.admit(&device.endpoint)?,
        device,
        life_ms: life_ms.min(push.left_ms.unwrap_or(u64::MAX)),
        push,
        is_urgent: !matches!(news, News::Result(_)),
    }))
}

impl Parcel {
    /// None if the subscription is such that nothing can be sent to it.
    fn into_request(self, key: &ServerKey, contact: &str) -> Option<Request<Body>> {
        let Self {
            device, url, push, ..
        } = self;
        let keys = DeviceKeys::read(&device.p256dh, &device.auth).ok()?;
        let body = keys.encrypt(serde_json::to_vec(&push).ok()?)?;
        // The service replaces a push that waits on the same topic. It must not learn a match's id,
        // which is enough to watch it.
        let topic = digest(&format!("{} {}", device.auth, push.match_id?));
        Request::post(&url[Position::BeforePath..Position::AfterQuery])
            .header(
                header::HOST,
                &url[Position::BeforeHost..Position::AfterPort],
            )
            .header(
                header::AUTHORIZATION,
                key.authorize(&url, contact, unix_ms())?,
            )
            .header(header::CONTENT_TYPE, "application/octet-stream")
            .header(header::CONTENT_ENCODING, "aes128gcm")
            .header(header::CONTENT_LENGTH, body.len())
            .header("ttl", self.life_ms.div_ceil(1000))
            .header("urgency", if self.is_urgent { "high" } else { "normal" })
            .header("topic", &topic[..32])
            .body(body.into())
            .ok()
    }
}
