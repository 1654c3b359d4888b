//! The one way to start a match, whether by an invite, a challenge, a seek or a rematch.

use boardhall_engine::Seat;

use super::{access, pushes};
use crate::base::errors::Outcome;
use crate::base::ids::{MatchId, PlaceId, PlayerId};
use crate::base::secrets;
use crate::base::time::unix_ms;
use crate::domain::access::{Entrant, may_start};
use crate::domain::house;
use crate::domain::matches::{Header, Options};
use crate::domain::pushes::News;
use crate::runtime::hall::Hall;
use crate::store::{Statement, matches};

/// A match that is yet to be stored.
pub struct NewMatch {
    pub header: Header,
    seats: [Option<PlayerId>; 2],
}

impl NewMatch {
    /// With no `other`, it waits for someone to join.
    pub fn new(creator: PlayerId, other: Option<PlayerId>, options: Options) -> Self {
        let seats = options.deal_seats(creator, other, secrets::entropy().is_multiple_of(2));
        Self::seated(MatchId(secrets::uuid()), creator, seats, options)
    }

    pub fn seated(
        id: MatchId,
        creator: PlayerId,
        seats: [Option<PlayerId>; 2],
        mut options: Options,
    ) -> Self {
        if let Some((seat, _)) = &mut options.terms.creators_pace {
            *seat = Seat::BOTH[usize::from(seats[1] == Some(creator))];
        }
        let header = Header {
            key: 0,
            id,
            code: None,
            creator,
            created_at: unix_ms(),
            options,
        };
        Self { header, seats }
    }

    /// For a commit of their own, or that of whatever causes the match. A conflict means that the
    /// key was used before, or that [`check`] would now refuse a player.
    pub fn statements(&self, hall: &Hall, request_key: Option<&str>) -> Vec<Statement> {
        // A tournament cannot wait for a player to have room.
        let most = hall
            .settings
            .limits
            .most_matches()
            .filter(|_| self.header.options.fixture.is_none());
        let mut statements =
            matches::insert(&self.header, request_key, self.seats, most, hall.now());
        let rev = self.seats.iter().flatten().count() as u64;
        let tell = |player, news| pushes::report(hall, player, self.header.id, rev, news);
        match (self.seats, self.header.options.opponent) {
            ([Some(first), Some(second)], _) => statements.extend(
                [first, second]
                    .into_iter()
                    .flat_map(|player| tell(player, News::Begun)),
            ),
            (_, Some(challenged)) => statements.extend(tell(challenged, News::Challenge)),
            (_, None) => {}
        }
        statements
    }
}

/// Whom a new match would be against.
#[derive(Clone, Copy)]
pub enum Against {
    /// Nobody is known yet.
    Anyone,
    /// Someone who has a seat already, or is yet to accept.
    Player(PlayerId),
    /// Someone who would be seated by the same commit.
    AlsoSeated(PlayerId),
}

async fn count(hall: &Hall, player: PlayerId) -> Outcome<u64> {
    match hall.settings.limits.most_matches().is_some() && !house::is_bot(player) {
        true => Ok(hall.store.count_unfinished(player).await?),
        false => Ok(0),
    }
}

async fn entrant(hall: &Hall, player: PlayerId) -> Outcome<Entrant> {
    let is_in_hall = match hall.store.person(player).await? {
        _ if house::is_bot(player) => true,
        Some(person) => access::door(hall, &PlaceId::Hall, Some(&person))
            .await?
            .is_open(),
        None => false,
    };
    let unfinished = count(hall, player).await?;
    Ok(Entrant {
        is_in_hall,
        unfinished,
    })
}

/// Whether a player could be seated now.
pub async fn check(hall: &Hall, player: PlayerId, against: Against) -> Outcome {
    let (other, opponent) = match against {
        Against::Anyone => (None, None),
        Against::Player(other) => (Some(other), None),
        Against::AlsoSeated(other) => (Some(other), Some(entrant(hall, other).await?)),
    };
    let is_blocked = match other {
        Some(other) => hall
            .store
            .blocked_either_way(player)
            .await?
            .contains(&other),
        None => false,
    };
    let most = hall.settings.limits.most_matches();
    may_start(
        &entrant(hall, player).await?,
        opponent.as_ref(),
        is_blocked,
        most,
    )
}

/// The same for a request, which also counts against the player's rate.
pub async fn allow(hall: &Hall, player: PlayerId, against: Against) -> Outcome {
    check(hall, player, against).await?;
    hall.throttle.matches.take(player)
}
