//! Limits by player and by address.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::ErrorCode;
use dashmap::DashMap;
use tokio::time::{Instant, sleep, timeout};

use super::turns::{Turn, Turns};
use crate::base::errors::{self, Outcome};
use crate::base::ids::Payer;
use crate::base::limits::{ANSWER_BYTES_PER_SECOND, MOVES_PER_SECOND, STUDIES_PER_HOUR};
use crate::base::settings::Limits;

/// Connections of one address that have not said `hello`.
const STRANGERS_PER_ADDRESS: u32 = 512;
/// Costly HTTP requests that are being read, worked on or sent. Each holds a bounded amount.
const COSTLY_PER_PAYER: usize = 4;
const COSTLY_PER_ADDRESS: usize = 32;
const COSTLY_IN_ALL: usize = 256;
/// Those of them that bring a large file, which is kept until it is answered.
const UPLOADS_PER_ADDRESS: usize = 4;
const UPLOADS_IN_ALL: usize = 32;
const COSTLY_PATIENCE: Duration = Duration::from_secs(30);
/// Analyses that wait for the engine or have it.
const ANALYSES_PER_PAYER: usize = 32;
const ANALYSES_IN_ALL: usize = 512;
/// Reviews that are sent as they are made.
const REVIEWS_PER_PAYER: usize = 2;
const REVIEWS_IN_ALL: usize = 16;
const ENGINE_PATIENCE: Duration = Duration::from_secs(5);

/// A leaky bucket for each payer. It is our own because some costs are known only afterwards.
pub struct Rate {
    name: &'static str,
    /// What one unit takes to drain. Zero if limits are lifted.
    interval: Duration,
    burst: Duration,
    drained_at: DashMap<Payer, Instant>,
}

impl Rate {
    /// Takes `taken` units if there is room for `needed`, or else says when there will be.
    fn wait(&self, payer: Payer, needed: u32, taken: u32) -> Option<Duration> {
        if self.interval.is_zero() {
            return None;
        }
        let now = Instant::now();
        let mut drained_at = self.drained_at.entry(payer).or_insert(now);
        let level = (*drained_at).max(now);
        let wait = (level + self.interval * needed).duration_since(now + self.burst);
        if wait.is_zero() {
            *drained_at = level + self.interval * taken;
        }
        Some(wait).filter(|wait| !wait.is_zero())
    }

    fn refuse(&self, wait: Option<Duration>) -> Outcome {
        wait.map_or(Ok(()), |wait| Err(errors::rate_limited(self.name, wait)))
    }

    pub fn take(&self, payer: impl Into<Payer>) -> Outcome {
        self.refuse(self.wait(payer.into(), 1, 1))
    }

    /// Waits for room instead of refusing. The units may overfill the bucket, for the next to wait.
    pub async fn pace(&self, payer: impl Into<Payer> + Copy, units: u32) {
        while let Some(wait) = self.wait(payer.into(), 1, units) {
            Box::pin(sleep(wait)).await;
        }
    }
}

/// So many of each payer's at once, and so many in all.
struct SharedQueue(Turns<Payer>, Turns<()>);

impl SharedQueue {
    fn new(per_payer: usize, in_all: usize) -> Self {
        Self(Turns::new(per_payer), Turns::new(in_all))
    }

    async fn take(&self, payer: Payer, patience: Duration) -> Option<SharedTurn> {
        let turns = async { SharedTurn(self.0.take(payer).await, self.1.take(()).await) };
        timeout(patience, turns).await.ok()
    }
}

pub struct Throttle {
    pub requests: Rate,
    pub moves: Rate,
    pub answer_bytes: Rate,
    pub matches: Rate,
    pub chat: Rate,
    pub guests: Rate,
    /// Requests that hash a new password or make a player.
    pub account_changes: Rate,
    /// By a lobby's owner. Each reaches into other players' sessions and matches.
    pub sanctions: Rate,
    pub studies: Rate,
    guesses: Rate,
    guessing: Turns<Payer>,
    costly_by_payer: Turns<Payer>,
    costly_by_address: Turns<Payer>,
    costly_in_all: Turns<()>,
    uploads: SharedQueue,
    analyses: SharedQueue,
    reviews: SharedQueue,
    strangers: Option<Arc<DashMap<Payer, u32>>>,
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
            answer_bytes: rate("answer_bytes_per_second", ANSWER_BYTES_PER_SECOND, 1, 8),
            matches: rate("matches_per_minute", limits.matches_per_minute, 60, 60),
            chat: rate("chat_per_minute", limits.chat_per_minute, 60, 60),
            guests: rate("guests_per_hour", limits.guests_per_hour, 3600, 3600),
            account_changes: rate("account_changes_per_minute", 30, 60, 60),
            sanctions: rate("sanctions_per_minute", 120, 60, 60),
            studies: rate("studies_per_hour", STUDIES_PER_HOUR, 3600, 3600),
            guesses: rate("guesses_per_minute", limits.guesses_per_minute, 60, 60),
            guessing: Turns::new(1),
            costly_by_payer: Turns::new(COSTLY_PER_PAYER),
            costly_by_address: Turns::new(COSTLY_PER_ADDRESS),
            costly_in_all: Turns::new(COSTLY_IN_ALL),
            uploads: SharedQueue::new(UPLOADS_PER_ADDRESS, UPLOADS_IN_ALL),
            analyses: SharedQueue::new(ANALYSES_PER_PAYER, ANALYSES_IN_ALL),
            reviews: SharedQueue::new(REVIEWS_PER_PAYER, REVIEWS_IN_ALL),
            strangers: (!limits.no_rate_limits).then(Arc::default),
        }
    }

    /// Runs a check of a secret. Only those that fail count against the address. Its checks take
    /// turns, so that many at once can neither slip past the limit nor use it up.
    pub async fn guess<T>(
        &self,
        from: IpAddr,
        check: impl Future<Output = Outcome<T>>,
    ) -> Outcome<T> {
        let _turn = self.guessing.take(from.into()).await;
        self.guesses.refuse(self.guesses.wait(from.into(), 1, 0))?;
        let found = check.await;
        if found
            .as_ref()
            .is_err_and(|error| error.code == ErrorCode::Unauthorized)
        {
            self.guesses.take(from)?;
        }
        found
    }

    /// Waits until the payer, their address and the hall have room for one more costly request.
    pub async fn costly(&self, payer: Payer, from: IpAddr) -> Outcome<CostlyTurn> {
        let turns = async {
            let of_payer = self.costly_by_payer.take(payer).await;
            let of_address = self.costly_by_address.take(from.into()).await;
            CostlyTurn(of_payer, of_address, self.costly_in_all.take(()).await)
        };
        timeout(COSTLY_PATIENCE, turns)
            .await
            .map_err(|_| errors::too_busy())
    }

    /// Waits until the address and the hall have room for one more large file.
    pub async fn upload(&self, from: IpAddr) -> Outcome<SharedTurn> {
        let turn = self.uploads.take(from.into(), COSTLY_PATIENCE).await;
        turn.ok_or_else(errors::too_busy)
    }

    pub async fn analysis(&self, payer: Payer) -> Outcome<SharedTurn> {
        let turn = self.analyses.take(payer, ENGINE_PATIENCE).await;
        turn.ok_or_else(errors::engine_busy)
    }

    pub async fn review(&self, payer: Payer) -> Outcome<SharedTurn> {
        let turn = self.reviews.take(payer, ENGINE_PATIENCE).await;
        turn.ok_or_else(errors::engine_busy)
    }

    /// Counts a connection that has not said who it is, until the result is dropped.
    pub fn stranger(&self, from: IpAddr) -> Outcome<Option<Stranger>> {
        let Some(counts) = &self.strangers else {
            return Ok(None);
        };
        let key = Payer::from(from);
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
        let rates = [
            &self.requests,
            &self.moves,
            &self.answer_bytes,
            &self.matches,
            &self.chat,
            &self.guests,
            &self.account_changes,
            &self.sanctions,
            &self.studies,
            &self.guesses,
        ];
        for rate in rates {
            rate.drained_at.retain(|_, drained_at| *drained_at > now);
            rate.drained_at.shrink_to_fit();
        }
    }
}

/// Lasts until it is dropped.
#[allow(dead_code, reason = "the turns are only held")]
pub struct CostlyTurn(Turn<Payer>, Turn<Payer>, Turn<()>);

#[allow(dead_code, reason = "the turns are only held")]
pub struct SharedTurn(Turn<Payer>, Turn<()>);

pub struct Stranger(Arc<DashMap<Payer, u32>>, Payer);

impl Drop for Stranger {
    fn drop(&mut self) {
        self.0.remove_if_mut(&self.1, |_, count| {
            *count -= 1;
            *count == 0
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;
    use crate::base::settings::Settings;

    const ADDRESS: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

    fn throttle() -> Throttle {
        Throttle::new(&Settings::from_flags([]).unwrap().limits)
    }

    #[tokio::test(start_paused = true)]
    async fn of_many_guesses_at_once_only_the_wrong_ones_count() {
        let throttle = throttle();
        let at_once = async |verdict: Outcome| {
            let check = async || {
                sleep(Duration::from_millis(30)).await;
                verdict.clone()
            };
            let answers = join_all((0..40).map(|_| throttle.guess(ADDRESS, check()))).await;
            answers.iter().filter(|&answer| *answer == verdict).count()
        };
        assert_eq!(at_once(Ok(())).await, 40);
        assert_eq!(at_once(Err(errors::wrong_password())).await, 10);
    }

    #[tokio::test(start_paused = true)]
    async fn large_answers_are_paced_after_their_burst() {
        let (throttle, began) = (throttle(), Instant::now());
        for _ in 0..11 {
            throttle
                .answer_bytes
                .pace(ADDRESS, ANSWER_BYTES_PER_SECOND)
                .await;
        }
        assert_eq!(began.elapsed().as_secs_f64().round(), 2.0);
    }
}
