//! The players who wait in one lobby, and who suits whom.

use std::collections::HashMap;

use boardhall_protocol::{OpenSeek, Player, build};
use serde::{Deserialize, Serialize};

use super::matches::Pace;
use crate::base::ids::PlayerId;
use crate::base::limits::LOBBY_ROWS;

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
    pub blocked_either_way: Vec<PlayerId>,
}

/// The socket that a seek came from.
pub trait Origin {
    fn id(&self) -> u64;
    fn player(&self) -> PlayerId;
    fn is_gone(&self) -> bool;
}

pub struct Seek<From> {
    pub from: From,
    pub seeker: Seeker,
    /// In milliseconds.
    pub since: u64,
}

impl<From: Origin> Seek<From> {
    fn gap_to(&self, other: &Self, rated: bool, now: u64) -> Option<f64> {
        let gap = (self.seeker.rating - other.seeker.rating).abs();
        let waited = now.saturating_sub(self.since.min(other.since));
        let widest = FIRST_GAP + GAP_PER_SECOND * waited as f64 / 1000.0;
        let shuns =
            |one: &Self, other: &Self| one.seeker.blocked_either_way.contains(&other.from.player());
        let suits = self.from.player() != other.from.player()
            && (gap <= widest || !rated)
            && !shuns(self, other)
            && !shuns(other, self)
            && !self.from.is_gone()
            && !other.from.is_gone();
        suits.then_some(gap)
    }
}

/// Each list is oldest first.
pub struct Seeks<From>(HashMap<SeekKind, Vec<Seek<From>>>);

impl<From: Origin> Seeks<From> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// False unless the socket has such a seek waiting.
    pub fn renew(&mut self, kind: &SeekKind, again: &Seek<From>) -> bool {
        let mut seeks = self.0.get_mut(kind).into_iter().flatten();
        let held = seeks.find(|seek| seek.from.id() == again.from.id());
        held.map(|seek| seek.seeker.ticket = again.seeker.ticket)
            .is_some()
    }

    pub fn add(&mut self, kind: SeekKind, seek: Seek<From>) {
        let seeks = self.0.entry(kind).or_default();
        let place = seeks.partition_point(|other| other.since <= seek.since);
        seeks.insert(place, seek);
    }

    /// Whether there was any.
    pub fn remove(&mut self, socket: u64, only: Option<&SeekKind>) -> bool {
        let mut found = false;
        self.0.retain(|kind, seeks| {
            if only.is_none_or(|only| only == kind) {
                found |= seeks
                    .extract_if(.., |seek| seek.from.id() == socket)
                    .count()
                    > 0;
            }
            !seeks.is_empty()
        });
        found
    }

    /// Takes the waiting seek whose rating is nearest, and of those the oldest.
    pub fn take_partner(
        &mut self,
        kind: &SeekKind,
        seek: &Seek<From>,
        now: u64,
    ) -> Option<Seek<From>> {
        let seeks = self.0.get_mut(kind)?;
        let gaps = seeks
            .iter()
            .enumerate()
            .filter_map(|(index, other)| Some((index, seek.gap_to(other, kind.rated, now)?)));
        let partner = seeks.remove(gaps.min_by(|one, other| one.1.total_cmp(&other.1))?.0);
        if seeks.is_empty() {
            self.0.remove(kind);
        }
        Some(partner)
    }

    /// Takes a seek that has come to suit an older one.
    pub fn take_ripe(&mut self, now: u64) -> Option<(SeekKind, Seek<From>)> {
        self.0.iter_mut().find_map(|(kind, seeks)| {
            let suits_older = |&index: &usize| {
                seeks[..index]
                    .iter()
                    .any(|older| seeks[index].gap_to(older, kind.rated, now).is_some())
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
        let row = |(kind, seek): (&SeekKind, &Seek<From>)| {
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

#[cfg(test)]
mod tests {
    use super::*;

    impl Origin for u64 {
        fn id(&self) -> u64 {
            *self
        }

        fn player(&self) -> PlayerId {
            PlayerId(uuid::Uuid::from_u128((*self).into()))
        }

        fn is_gone(&self) -> bool {
            false
        }
    }

    fn rated() -> SeekKind {
        SeekKind {
            game: "morris".into(),
            variant: "classic".into(),
            pace: Pace::Untimed,
            rated: true,
        }
    }

    fn seek(from: u64, rating: f64, blocked: &[u64]) -> Seek<u64> {
        let seeker = Seeker {
            ticket: 0,
            card: Player::default(),
            rating,
            blocked_either_way: blocked.iter().map(Origin::player).collect(),
        };
        Seek {
            from,
            seeker,
            since: 0,
        }
    }

    #[test]
    fn the_nearest_rating_is_taken_unless_blocked_or_ones_own() {
        let mut seeks = Seeks::new();
        for (from, rating) in [(1, 1400.0), (2, 1450.0), (3, 1500.0), (9, 1500.0)] {
            seeks.add(rated(), seek(from, rating, &[]));
        }
        let mut partner = || seeks.take_partner(&rated(), &seek(9, 1500.0, &[3]), 0);
        let found = [(); 3].map(|()| partner().map(|seek| seek.from));
        assert_eq!(found, [Some(2), Some(1), None]);
    }

    #[test]
    fn the_gap_widens_by_100_points_a_second() {
        let mut seeks = Seeks::new();
        seeks.add(rated(), seek(1, 1500.0, &[]));
        seeks.add(rated(), seek(2, 2000.0, &[]));
        assert!(seeks.take_ripe(2999).is_none());
        assert_eq!(seeks.take_ripe(3000).unwrap().1.from, 2);
    }
}
