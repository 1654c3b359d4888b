//! The players who wait in one lobby, and who suits whom.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_protocol::{OpenSeek, Player, build};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::PlayerId;
use crate::matches::Pace;
use crate::settings::LOBBY_ROWS;
use crate::socket::Socket;

/// The rating gap that a rated seek takes at first, and how fast it widens.
const FIRST_GAP: f64 = 200.0;
const GAP_PER_SECOND: f64 = 100.0;

/// Seeks pair only within their kind.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeekKind {
    pub game: String,
    pub variant: String,
    pub pace: Pace,
    pub rated: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Seeker {
    /// Tells this request from an earlier one for the same kind.
    pub ticket: u64,
    pub card: Player,
    pub rating: f64,
    /// Those with a block in either direction.
    pub estranged: Vec<PlayerId>,
}

pub struct Seek {
    pub socket: Arc<Socket>,
    pub seeker: Seeker,
    pub since: Instant,
}

impl Seek {
    fn gap_to(&self, other: &Self, rated: bool) -> Option<f64> {
        let gap = (self.seeker.rating - other.seeker.rating).abs();
        let widest =
            FIRST_GAP + GAP_PER_SECOND * self.since.min(other.since).elapsed().as_secs_f64();
        let shuns = |one: &Self, other: &Self| one.seeker.estranged.contains(&other.socket.player);
        let is_gone = self.socket.is_closed() || other.socket.is_closed();
        let may_meet = !is_gone
            && self.socket.player != other.socket.player
            && !shuns(self, other)
            && !shuns(other, self);
        (may_meet && (gap <= widest || !rated)).then_some(gap)
    }
}

/// Each list is oldest first.
#[derive(Default)]
pub struct Seeks(HashMap<SeekKind, Vec<Seek>>);

impl Seeks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// False unless the socket has such a seek waiting.
    pub fn renew(&mut self, kind: &SeekKind, again: &Seek) -> bool {
        let mut seeks = self.0.get_mut(kind).into_iter().flatten();
        let held = seeks.find(|seek| seek.socket.id == again.socket.id);
        held.map(|seek| seek.seeker.ticket = again.seeker.ticket)
            .is_some()
    }

    pub fn add(&mut self, kind: SeekKind, seek: Seek) {
        let seeks = self.0.entry(kind).or_default();
        seeks.insert(
            seeks.partition_point(|other| other.since <= seek.since),
            seek,
        );
    }

    /// Whether there was any.
    pub fn remove(&mut self, socket: &Socket, only: Option<&SeekKind>) -> bool {
        let mut found = false;
        self.0.retain(|kind, seeks| {
            if only.is_none_or(|only| only == kind) {
                found |= seeks
                    .extract_if(.., |seek| seek.socket.id == socket.id)
                    .count()
                    > 0;
            }
            !seeks.is_empty()
        });
        found
    }

    /// Takes the waiting seek whose rating is nearest, and of those the oldest.
    pub fn take_partner(&mut self, kind: &SeekKind, seek: &Seek) -> Option<Seek> {
        let seeks = self.0.get_mut(kind)?;
        let gaps = seeks
            .iter()
            .enumerate()
            .filter_map(|(index, other)| Some((index, seek.gap_to(other, kind.rated)?)));
        let partner = seeks.remove(gaps.min_by(|one, other| one.1.total_cmp(&other.1))?.0);
        if seeks.is_empty() {
            self.0.remove(kind);
        }
        Some(partner)
    }

    /// Takes a seek that has come to suit an older one.
    pub fn take_ripe(&mut self) -> Option<(SeekKind, Seek)> {
        self.0.iter_mut().find_map(|(kind, seeks)| {
            let suits_older = |&index: &usize| {
                seeks[..index]
                    .iter()
                    .any(|older| seeks[index].gap_to(older, kind.rated).is_some())
            };
            let index = (1..seeks.len()).find(suits_older)?;
            Some((kind.clone(), seeks.remove(index)))
        })
    }

    pub fn rows(&self) -> Vec<OpenSeek> {
        let mut all: Vec<_> = self
            .0
            .iter()
            .flat_map(|(kind, seeks)| seeks.iter().map(move |seek| (kind, seek)))
            .collect();
        all.sort_by_key(|(_, seek)| seek.since);
        let row = |(kind, seek): (&SeekKind, &Seek)| {
            build!(OpenSeek {
                player: seek.seeker.card.clone(),
                game: kind.game.clone(),
                variant: kind.variant.clone(),
                clock: kind.pace.to_wire(),
                rated: kind.rated,
            })
        };
        all.into_iter().take(LOBBY_ROWS).map(row).collect()
    }
}
