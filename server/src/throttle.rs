//! Limits by player and by address.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use tokio::time::Instant;

use crate::settings::Limits;
use crate::{Outcome, PlayerId, errors};

/// Faster moves are read more slowly, never refused, so a simple bot needs no retries.
pub const MOVES_PER_SECOND: u32 = 2000;
/// Connections of one address that have not said `hello`.
const STRANGERS_PER_ADDRESS: u32 = 512;

/// Whom a limit is counted against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Player(PlayerId),
    Address(IpAddr),
}

impl From<IpAddr> for Key {
    /// One IPv6 subscriber has a whole /64.
    fn from(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }
}

impl From<PlayerId> for Key {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

/// A leaky bucket for each key. It is our own because a right guess must be given back.
pub struct Rate {
    name: &'static str,
    /// Zero if limits are lifted.
    interval: Duration,
    burst: Duration,
    drained_at: DashMap<Key, Instant>,
}

impl Rate {
    fn wait(&self, key: Key) -> Option<Duration> {
        if self.interval.is_zero() {
            return None;
        }
        let now = Instant::now();
        let mut drained_at = self.drained_at.entry(key).or_insert(now);
        let next = (*drained_at).max(now) + self.interval;
        if next > now + self.burst {
            return Some(next - (now + self.burst));
        }
        *drained_at = next;
        None
    }

    pub fn take(&self, key: impl Into<Key>) -> Outcome {
        match self.wait(key.into()) {
            Some(wait) => Err(errors::rate_limited(self.name, wait)),
            None => Ok(()),
        }
    }

    /// Waits for a turn instead of refusing.
    pub async fn pace(&self, key: impl Into<Key> + Copy) {
        while let Some(wait) = self.wait(key.into()) {
            Box::pin(tokio::time::sleep(wait)).await;
        }
    }

    fn give_back(&self, key: Key) {
        if let Some(mut drained_at) = self.drained_at.get_mut(&key) {
            *drained_at = drained_at.checked_sub(self.interval).unwrap_or(*drained_at);
        }
    }
}

pub struct Throttle {
    pub requests: Rate,
    pub moves: Rate,
    pub matches: Rate,
    pub chat: Rate,
    pub guests: Rate,
    /// Requests that hash a new password or make a player.
    pub account_changes: Rate,
    guesses: Rate,
    strangers: Option<Arc<DashMap<Key, u32>>>,
}

impl Throttle {
    pub fn new(limits: &Limits) -> Self {
        let rate = |name, count: u32, seconds: u64, burst_seconds: u64| Rate {
            name,
            interval: match limits.no_rate_limits {
                true => Duration::ZERO,
                false => Duration::from_secs(seconds) / count,
            },
            burst: Duration::from_secs(burst_seconds),
            drained_at: DashMap::new(),
        };
        Self {
            requests: rate("requests_per_second", limits.requests_per_second, 1, 5),
            moves: rate("moves_per_second", MOVES_PER_SECOND, 1, 1),
            matches: rate("matches_per_minute", limits.matches_per_minute, 60, 60),
            chat: rate("chat_per_minute", limits.chat_per_minute, 60, 60),
            guests: rate("guests_per_hour", limits.guests_per_hour, 3600, 3600),
            account_changes: rate("account_changes_per_minute", 30, 60, 60),
            guesses: rate("guesses_per_minute", limits.guesses_per_minute, 60, 60),
            strangers: (!limits.no_rate_limits).then(Arc::default),
        }
    }

    /// Runs a check of a secret. Only those that fail count against the address.
    pub async fn guess<T>(
        &self,
        from: IpAddr,
        check: impl Future<Output = Outcome<T>>,
    ) -> Outcome<T> {
        self.guesses.take(from)?;
        let found = check.await;
        let wrong = |error: &boardhall_protocol::Error| {
            error.code == boardhall_protocol::ErrorCode::Unauthorized
        };
        if !found.as_ref().is_err_and(wrong) {
            self.guesses.give_back(from.into());
        }
        found
    }

    /// Counts a connection that has not said who it is, until the result is dropped.
    pub fn stranger(&self, from: IpAddr) -> Outcome<Option<Stranger>> {
        let Some(counts) = &self.strangers else {
            return Ok(None);
        };
        let key = Key::from(from);
        let mut count = counts.entry(key).or_default();
        if *count >= STRANGERS_PER_ADDRESS {
            return Err(errors::too_many(
                "strangers_per_address",
                STRANGERS_PER_ADDRESS.into(),
            ));
        }
        *count += 1;
        Ok(Some(Stranger(Arc::clone(counts), key)))
    }

    pub fn forget_idle(&self) {
        let now = Instant::now();
        let Self {
            requests,
            moves,
            matches,
            chat,
            guests,
            account_changes,
            guesses,
            ..
        } = self;
        for rate in [
            requests,
            moves,
            matches,
            chat,
            guests,
            account_changes,
            guesses,
        ] {
            rate.drained_at.retain(|_, drained_at| *drained_at > now);
            rate.drained_at.shrink_to_fit();
        }
    }
}

pub struct Stranger(Arc<DashMap<Key, u32>>, Key);

impl Drop for Stranger {
    fn drop(&mut self) {
        self.0.remove_if_mut(&self.1, |_, count| {
            *count -= 1;
            *count == 0
        });
    }
}
