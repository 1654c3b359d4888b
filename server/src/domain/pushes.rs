//! What a player is told through Web Push, and when that is no longer worth telling.

use boardhall_engine::Seat;
use boardhall_protocol::{MatchResult, Player, Push, PushKind, build};
use serde::{Deserialize, Serialize};

use super::matches::{Cards, Event, Summary};
use super::wire;
use crate::base::ids::{MatchId, PlayerId};

const LIVE_LIFE_MS: u64 = 15 * 60_000;
const SLOW_LIFE_MS: u64 = 3 * 24 * 3_600_000;

/// What a socket's page shows.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Attention {
    /// It has not said, as a program does not.
    #[default]
    Everything,
    Match(MatchId),
    OtherPage,
    Hidden,
}

/// Its JSON is part of the storage format, so cases are only added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum News {
    Turn,
    Challenge,
    InviteTaken,
    /// A seek, a rematch or a tournament has seated the player.
    Begun,
    Result(MatchResult),
    /// The flag falls at this hall time.
    TimeLow {
        until: u64,
    },
}

impl News {
    pub fn kind(&self) -> PushKind {
        match self {
            Self::Turn => PushKind::Turn,
            Self::Challenge => PushKind::Challenge,
            Self::InviteTaken | Self::Begun => PushKind::Begun,
            Self::Result(_) => PushKind::Result,
            Self::TimeLow { .. } => PushKind::TimeLow,
        }
    }

    /// Any visible page shows a challenge or a new match by itself.
    pub fn is_seen_by(&self, attention: Attention, about: MatchId) -> bool {
        match self {
            Self::Challenge | Self::Begun => attention != Attention::Hidden,
            _ => attention.is_on(about),
        }
    }
}

impl Attention {
    pub fn is_on(self, id: MatchId) -> bool {
        self == Self::Everything || self == Self::Match(id)
    }
}

/// A kind's bit among those that a device wants, as they are stored.
pub fn bit_of(kind: PushKind) -> Option<i64> {
    use PushKind::*;
    let place = [Turn, Challenge, Begun, Result, TimeLow]
        .iter()
        .position(|&known| known == kind);
    place.map(|place| 1 << place)
}

/// A push as it waits in the outbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PushNotice {
    pub player: PlayerId,
    pub id: MatchId,
    /// The match's revision that it tells of.
    pub rev: u64,
    /// Its date.
    pub at: u64,
    pub news: News,
}

impl PushNotice {
    /// How much longer it is of any use, if the match does not move on.
    pub fn life_left(&self, summary: &Summary, date: u64) -> u64 {
        let life = match summary.header.options.pace.is_live() {
            true => LIVE_LIFE_MS,
            false => SLOW_LIFE_MS,
        };
        (self.at + life).saturating_sub(date).min(life)
    }

    /// `since` are the match's events after its `rev`.
    pub fn is_stale(&self, summary: &Summary, since: &[Event]) -> bool {
        let is_step =
            |event: &&Event| matches!(event, Event::Moved { .. } | Event::TookBack { .. });
        let steps = since.iter().filter(is_step).count();
        let was_given_time = || {
            since
                .iter()
                .any(|event| matches!(event, Event::GaveTime { .. }))
        };
        match self.news {
            News::Result(_) => false,
            _ if summary.finished_at.is_some() => true,
            News::Challenge => !summary.is_waiting(),
            // The second seat still has to hear of it after the first has moved.
            News::InviteTaken | News::Begun => {
                steps > summary.seat_of(self.player).map_or(0, Seat::index)
            }
            News::Turn => steps > 0,
            News::TimeLow { .. } => steps > 0 || was_given_time(),
        }
    }

    /// It has no position and no move, so nothing hidden can be in it.
    pub fn payload(&self, summary: &Summary, cards: Cards, now: u64) -> Push {
        let (variant, own_id) = (summary.header.options.variant, self.player.to_string());
        let opponent = cards.into_iter().flatten().find(|card| card.id != own_id);
        let mut push = build!(Push {
            kind: self.news.kind(),
            match_id: Some(self.id.to_string()),
            game: Some(variant.game().name.to_owned()),
            variant: Some(variant.name().to_owned()),
            opponent: opponent.map(|card| build!(Player {
                id: card.id,
                name: card.name,
                bot: card.bot
            })),
            you: summary.seat_of(self.player).map(wire::seat),
        });
        match &self.news {
            News::Result(result) => push.result = Some(result.clone()),
            News::TimeLow { until } => push.left_ms = Some(until.saturating_sub(now)),
            _ => {}
        }
        push
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pushes_of_format_2_read_and_write_the_same() {
        const ID: &str = "6f1c0000-0000-4000-8000-000000000000";
        for (news, bit) in [
            (r#""turn""#, 1),
            (r#""challenge""#, 2),
            (r#""invite_taken""#, 4),
            (r#""begun""#, 4),
            (r#""result","winner":"first","reason":"resigned""#, 8),
            (r#""time_low","until":9"#, 16),
        ] {
            let text = format!(
                r#"{{"player":"{ID}","id":"{ID}","rev":2,"at":7,"news":{{"type":{news}}}}}"#
            );
            let notice: PushNotice = serde_json::from_str(&text).unwrap();
            assert_eq!(serde_json::to_string(&notice).unwrap(), text);
            assert_eq!(bit_of(notice.news.kind()), Some(bit));
        }
    }
}
