//! Turning a lobby's seeks into matches.

use std::sync::Arc;

use boardhall_protocol::{Answer, Error, SeatChoice, build};

use super::LobbyRoom;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{MatchId, PlayerId};
use crate::domain::matches::{Options, Terms};
use crate::domain::seeks::{self, Origin, SeekKind, Seeker};
use crate::domain::wire;
use crate::runtime::hall::Hall;
use crate::runtime::orders::Order;
use crate::runtime::socket::{Signal, Socket, refusal};
use crate::services::starting::{self, Against, NewMatch};
use crate::store::StoreError;

const TICKETS_KEPT: usize = 512;

type Seek = seeks::Seek<Arc<Socket>>;

impl Origin for Arc<Socket> {
    fn id(&self) -> u64 {
        self.id
    }

    fn player(&self) -> PlayerId {
        self.player
    }

    fn is_gone(&self) -> bool {
        self.is_closed()
    }
}

enum Pairing {
    Made(MatchId),
    NoPartner,
    /// The seek's own player cannot be seated.
    Refused(Error),
}

impl LobbyRoom {
    /// The answer names the match, if there is one at once.
    pub(super) async fn seek(
        &mut self,
        hall: &Hall,
        from: Arc<Socket>,
        kind: SeekKind,
        seeker: Seeker,
    ) -> Outcome<Answer> {
        let seek = Seek {
            from,
            seeker,
            since: hall.now(),
        };
        if self.paired.contains(&seek.seeker.ticket) {
            seek.from.signal(Signal::SeekEnded(seek.seeker.ticket));
            return Ok(Answer::default());
        }
        if self.seeks.renew(&kind, &seek) || !seek.from.enter((&self.id).into()) {
            return Ok(Answer::default());
        }
        self.seeks_changed = true;
        match self.pair(hall, &kind, &seek).await? {
            // The seeker's own node loads it, so that a lobby's matches spread over the cluster.
            Pairing::Made(id) => Ok(build!(Answer {
                match_id: Some(id.to_string())
            })),
            Pairing::Refused(error) => Err(error),
            Pairing::NoPartner => {
                self.seeks.add(kind, seek);
                Ok(Answer::default())
            }
        }
    }

    pub(super) async fn pair_ripe_seeks(&mut self, hall: &Arc<Hall>) {
        while let Some((kind, seek)) = self.seeks.take_ripe(hall.now()) {
            match self.pair(hall, &kind, &seek).await {
                Ok(Pairing::Made(id)) => hall.post(id, Order::Wake),
                Ok(Pairing::Refused(error)) => self.turn_away(&seek, error),
                Ok(Pairing::NoPartner) | Err(_) => return self.seeks.add(kind, seek),
            }
        }
    }

    /// Stores a match with the best partner who can be seated. After a failure they still wait.
    async fn pair(&mut self, hall: &Hall, kind: &SeekKind, seek: &Seek) -> Outcome<Pairing> {
        let options = Options {
            variant: wire::variant(&kind.game, Some(&kind.variant))?,
            seat: SeatChoice::Random,
            pace: kind.pace,
            lobby: Some(self.id.clone()),
            listed: true,
            opponent: None,
            position: None,
            rated: kind.rated,
            spectators: true,
            fixture: None,
            terms: Terms::default(),
        };
        while let Some(partner) = self.seeks.take_partner(kind, seek, hall.now()) {
            let new = NewMatch::new(partner.from.player, Some(seek.from.player), options.clone());
            let partners_refusal = match hall.store.write(new.statements(hall, None)).await {
                Ok(_) => {
                    self.end_seek(seek);
                    self.end_seek(&partner);
                    return Ok(Pairing::Made(new.header.id));
                }
                Err(StoreError::Conflict) => obstacle(hall, &partner).await,
                Err(cause) => Err(cause.into()),
            };
            if let Ok(Some(error)) = partners_refusal {
                self.turn_away(&partner, error);
                continue;
            }
            self.seeks.add(kind.clone(), partner);
            partners_refusal?;
            let own_refusal = obstacle(hall, seek).await?;
            return own_refusal
                .map(Pairing::Refused)
                .ok_or_else(errors::unavailable);
        }
        Ok(Pairing::NoPartner)
    }

    fn turn_away(&mut self, seek: &Seek, error: Error) {
        seek.from.send(&refusal(error, None, None));
        self.end_seek(seek);
    }

    fn end_seek(&mut self, seek: &Seek) {
        seek.from.signal(Signal::SeekEnded(seek.seeker.ticket));
        self.paired.push_front(seek.seeker.ticket);
        self.paired.truncate(TICKETS_KEPT);
        self.seeks_changed = true;
    }
}

async fn obstacle(hall: &Hall, seek: &Seek) -> Outcome<Option<Error>> {
    refusal_in(starting::check(hall, seek.from.player, Against::Anyone).await)
}
