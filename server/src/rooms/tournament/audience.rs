//! Who watches a tournament. The larger the crowd, the more changes share a message.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Message, TournamentEntry};
use tokio::time::Instant;

use super::actor::Actor;
use crate::base::errors::Outcome;
use crate::base::ids::PlayerId;
use crate::domain::tournaments::{Tournament, entries, shorten};
use crate::runtime::socket::{Delivery, Socket, broadcast};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(250);
const BYTES_PER_SECOND: f64 = 2e6;
/// What a frame costs to send, whatever its length.
const OVERHEAD_BYTES: usize = 2000;
const ENTRIES_PER_TURN: usize = 16;

#[derive(Default)]
pub struct Audience {
    watchers: BTreeMap<u64, Watcher>,
    view: Option<View>,
    /// The revision that all have been sent.
    shown_rev: Option<u64>,
    quiet_until: Option<Instant>,
}

struct Watcher {
    socket: Arc<Socket>,
    own_only: bool,
    entry: Option<TournamentEntry>,
}

struct View {
    rev: u64,
    made_at: Instant,
    for_all: Delivery,
    entries: HashMap<PlayerId, TournamentEntry>,
}

impl Watcher {
    /// Whether it had changed.
    fn send_entry(&mut self, view: &View) -> bool {
        let entry = view.entries.get(&self.socket.player);
        let Some(entry) = entry.filter(|&entry| self.entry.as_ref() != Some(entry)) else {
            return false;
        };
        self.socket.send(&Message::TournamentEntry(
            self.entry.insert(entry.clone()).clone(),
        ));
        true
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.watchers.is_empty()
    }

    pub fn remove(&mut self, socket: &Socket) {
        self.watchers.remove(&socket.id);
    }

    /// For a change that has no revision, such as a new name.
    pub fn forget_view(&mut self) {
        (self.view, self.shown_rev) = (None, None);
    }

    /// None if they have seen this revision.
    pub fn next_showing(&self, rev: u64) -> Option<Instant> {
        (!self.is_empty() && self.shown_rev != Some(rev))
            .then(|| self.quiet_until.unwrap_or_else(Instant::now))
    }

    fn of_the_whole(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.watchers
            .values()
            .filter(|watcher| !watcher.own_only)
            .map(|watcher| &watcher.socket)
    }

    pub async fn tell(&self, message: &Message, skip: Vec<PlayerId>) {
        let sockets = Vec::from_iter(self.of_the_whole());
        broadcast(
            sockets.into_iter(),
            &[Delivery {
                skip,
                ..Delivery::of(message)
            }],
        )
        .await;
    }
}

impl Actor<'_> {
    /// A view serves for a moment only, since it holds a countdown.
    async fn take_view(&mut self) -> Outcome<View> {
        let rev = self.tournament.rev;
        let is_fresh = |view: &View| view.rev == rev && view.made_at.elapsed() < SHORTEST_INTERVAL;
        if let Some(view) = self.audience.view.take().filter(is_fresh) {
            return Ok(view);
        }
        let (cards, countdown) = (
            Arc::clone(&self.cards),
            self.at_this_moment(Tournament::countdown),
        );
        let make = move |tournament: &Tournament| {
            let mut whole = tournament.view(&cards, countdown);
            let entries = entries(tournament, &whole);
            shorten(&mut whole);
            (Delivery::of(&Message::Tournament(whole)), entries)
        };
        let (for_all, entries) = self.compute(make).await?;
        Ok(View {
            rev,
            made_at: Instant::now(),
            for_all,
            entries,
        })
    }

    pub async fn welcome(&mut self, socket: Arc<Socket>, own_only: bool) -> Outcome {
        let view = self.take_view().await?;
        if socket.enter(self.tournament.header.id.into()) {
            if self.audience.is_empty() {
                self.audience.shown_rev = Some(view.rev);
            }
            if !own_only {
                socket.deliver(&view.for_all);
            }
            let mut watcher = Watcher {
                socket,
                own_only,
                entry: None,
            };
            watcher.send_entry(&view);
            self.audience.watchers.insert(watcher.socket.id, watcher);
        }
        self.audience.view = Some(view);
        Ok(())
    }

    pub async fn show_changes(&mut self) -> Outcome {
        if self
            .audience
            .next_showing(self.tournament.rev)
            .is_none_or(|at| at > Instant::now())
        {
            return Ok(());
        }
        let view = self.take_view().await?;
        let sockets = Vec::from_iter(self.audience.of_the_whole());
        let mut bytes = sockets.len() * (view.for_all.frame.len() + OVERHEAD_BYTES);
        broadcast(sockets.into_iter(), std::slice::from_ref(&view.for_all)).await;
        for (served, watcher) in self.audience.watchers.values_mut().enumerate() {
            bytes += OVERHEAD_BYTES * usize::from(watcher.send_entry(&view));
            if served % ENTRIES_PER_TURN == 0 {
                tokio::task::yield_now().await;
            }
        }
        let interval =
            Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND).max(SHORTEST_INTERVAL);
        self.audience.quiet_until = Some(Instant::now() + interval);
        (self.audience.shown_rev, self.audience.view) = (Some(view.rev), Some(view));
        Ok(())
    }
}
