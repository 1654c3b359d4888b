//! The fields of requests about notifications.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::PushKind;

/// A browser's subscription, as its `toJSON()` gives it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SubscribePush {
    /// Where its push service takes pushes for it.
    pub endpoint: String,
    /// What they are encrypted with.
    pub keys: PushKeys,
    /// Ignored: the push service says when a subscription has ended.
    #[serde(rename = "expirationTime")]
    pub expiration_time: Option<f64>,
    /// What this device wants to be told. All by default.
    pub kinds: Option<Vec<PushKind>>,
}

/// A subscription's keys, in base64url.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PushKeys {
    /// The browser's public key.
    pub p256dh: String,
    /// Its secret of 16 bytes.
    pub auth: String,
}

/// Names a subscription.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct UnsubscribePush {
    /// As it was subscribed.
    pub endpoint: String,
}

/// What a socket's page shows.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// The match in sight, if any.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// True while nobody sees the page.
    pub hidden: Option<bool>,
}
