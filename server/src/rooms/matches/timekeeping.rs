//! What a match's actor does as time passes: deadlines, holds, warnings and unloading.

use std::time::Duration;

use boardhall_protocol::Status;

use super::actor::{Actor, Served};
use super::house_bot::Bot;
use crate::base::ids::PlayerId;
use crate::domain::house;
use crate::domain::matches::{Event, Grace, Offer};
use crate::domain::pushes::News;
use crate::runtime::hall::SWEEP;
use crate::runtime::rooms::Exit;
use crate::services::pushes;
use crate::store::matches::set_wake;

/// A match that nobody needs unloads after a quiet spell of this length.
pub const LINGER: Duration = Duration::from_secs(5);
/// A shorter wait for a match to load is not worth a commit.
const SLIGHT_DELAY_MS: u64 = 100;

impl Actor<'_> {
    fn warning_due_at(&self) -> Option<u64> {
        self.game
            .time_is_low_at()
            .filter(|_| self.warned_at != Some(self.game.step))
    }

    /// The hall time at which there is next something to do.
    fn next_due_at(&self) -> Option<u64> {
        let deadline = self.game.deadline(&self.hall.settings.deadlines)?;
        Some(
            self.warning_due_at()
                .map_or(deadline.at, |at| at.min(deadline.at)),
        )
    }

    fn time_to_deadline(&self) -> Option<Duration> {
        let wait = self.next_due_at()?.saturating_sub(self.hall.now());
        Some(Duration::from_millis(wait))
    }

    async fn warn_of_low_time(&mut self) {
        let (game, now) = (&self.game, self.hall.now());
        let is_due = self.warning_due_at().is_some_and(|at| at <= now);
        let Some(seat) = game.running_clock().filter(|_| is_due) else {
            return;
        };
        self.warned_at = Some(game.step);
        let news = News::TimeLow {
            until: now + game.time_left(seat, now),
        };
        let mover = game.seats[seat.index()];
        if let Some(push) =
            mover.and_then(|mover| pushes::report(self.hall, mover, game.header.id, game.rev, news))
        {
            // A warning that cannot be stored is not worth loading the match again.
            let _ = self.hall.store.write(vec![push]).await;
        }
    }

    /// How long the actor may sleep.
    pub fn patience(&self) -> Duration {
        let longest = if self.is_needed() { SWEEP } else { LINGER };
        match self.time_to_deadline() {
            Some(wait) if wait < LINGER && self.hall.store.clock.is_stopped() => {
                wait.max(Duration::from_millis(100))
            }
            Some(wait) => wait.min(longest),
            None => longest,
        }
    }

    fn is_needed(&self) -> bool {
        let is_active = || {
            self.audience.has_players()
                || self.live_clock.is_some()
                || self.bot.as_ref().is_some_and(Bot::is_thinking)
                || self
                    .time_to_deadline()
                    .is_some_and(|wait| wait <= 2 * SWEEP)
        };
        !self.audience.spectators.is_empty()
            || (self.game.ending.is_none() && is_active())
            || self.awaits_rematch()
    }

    /// The offer lapses if its sender leaves, which only a loaded match can notice.
    fn awaits_rematch(&self) -> bool {
        self.game.offered_by(Offer::Rematch).is_some()
            && self.game.header.options.pace.is_live()
            && self.audience.has_players()
    }

    pub async fn tick(&mut self, was_quiet: bool) -> Served {
        self.catch_up_with_time().await?;
        self.warn_of_low_time().await;
        self.forget_histories();
        if !was_quiet || self.is_needed() {
            return Ok(());
        }
        if let Some(wake) = self.next_due_at().filter(|&wake| wake != self.stored_wake) {
            let sleep = set_wake(self.game.header.key, wake);
            self.hall.store.write(vec![sleep]).await?;
        }
        Err(Exit::Idle)
    }

    pub fn count_live_clock(&mut self) {
        let runs = self.game.header.options.pace.is_live()
            && matches!(self.game.status(), Status::Setup | Status::Playing);
        self.live_clock = runs.then(|| self.hall.load.live_clocks.hold(1));
    }

    /// Comes before every other step, so that each sees what time has done.
    pub async fn catch_up_with_time(&mut self) -> Served {
        self.hall.require_service()?;
        let owed = self.hall.store.clock.skipped() - self.audience.skipped;
        if owed > 0 && self.live_clock.is_some() {
            let since = self.hall.now().saturating_sub(owed);
            Box::pin(self.commit(vec![Event::Excused { since }])).await?;
        }
        self.audience.skipped += owed;
        self.end_grace_of_those_back();
        match self.game.due_event(&self.situation()) {
            Some(_) => Box::pin(self.commit_what_is_due()).await,
            None => Ok(()),
        }
    }

    async fn commit_what_is_due(&mut self) -> Served {
        // A flag may fall before the mover's node is known to be dead.
        for player in self.game.seats.into_iter().flatten() {
            self.note_cut_off(player, self.hall.presence.lost_for(player));
        }
        while let Some(event) = self.game.due_event(&self.situation()) {
            match event {
                Event::Ended(_) => self.commit(vec![event]).await?,
                // The clocks stand while the store fails, and the match can still be shown.
                _ if !self.hall.store.is_healthy() => break,
                _ => self.commit(vec![event]).await.map_err(|_| Exit::Reload)?,
            }
        }
        Ok(())
    }

    fn is_connected(&self, player: PlayerId) -> bool {
        house::is_bot(player) || self.hall.presence.is_connected(player)
    }

    fn end_grace_of_those_back(&mut self) {
        for (seat, player) in self.game.seats.into_iter().enumerate() {
            if self.audience.grace[seat].is_some()
                && player.is_some_and(|player| self.is_connected(player))
            {
                self.audience.grace[seat] = None;
            }
        }
    }

    /// For a player whose node has not been heard for this long, if it has stopped.
    pub fn note_cut_off(&mut self, player: PlayerId, silence: Option<Duration>) {
        if let Some(silence) = silence {
            self.grant_grace(
                player,
                self.hall.now().saturating_sub(silence.as_millis() as u64),
            );
        }
    }

    fn grant_grace(&mut self, player: PlayerId, from: u64) {
        let until = self.hall.now() + self.hall.settings.deadlines.resume_timeout;
        if let Some(seat) = self
            .game
            .seat_of(player)
            .filter(|_| !self.is_connected(player))
        {
            self.audience.grace[seat.index()].get_or_insert(Grace { from, until });
        }
    }

    /// A match with a live clock never unloads, so it is first loaded after a restart or a takeover.
    pub async fn excuse_the_restart(&mut self) -> Served {
        let Some(mover) = self
            .game
            .turn()
            .filter(|_| self.game.header.options.pace.is_live())
        else {
            return Ok(());
        };
        let since = self.hall.store.clock.started_at.max(self.game.changed_at);
        for player in self.game.seats.into_iter().flatten() {
            self.grant_grace(player, since);
        }
        let has_waited = self.game.running_clock().is_some()
            && self.audience.grace[mover.index()].is_none()
            && self.hall.now() > since + SLIGHT_DELAY_MS;
        if has_waited && self.hall.store.is_healthy() {
            self.commit(vec![Event::Excused { since }])
                .await
                .map_err(|_| Exit::Reload)?;
        }
        self.catch_up_with_time().await
    }
}
