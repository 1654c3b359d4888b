//! What can happen in a match, and the line that stores it.
//!
//! The lines are part of the storage format: released ones must read the same for ever.

use std::ops::Range;

use boardhall_engine::Seat;
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::ending::{Ender, Ending, Reason};
use crate::base::ids::{MatchId, PlayerId};

/// It has no `Debug`, so that a layout cannot reach a log.
#[derive(Clone, PartialEq)]
pub enum Event {
    Joined {
        seat: Seat,
        player: PlayerId,
    },
    SetUp {
        seat: Seat,
        army: Box<Army>,
    },
    /// `spent` is the time charged for it.
    Moved {
        spent: u64,
        text: CompactString,
    },
    Offered {
        seat: Seat,
        offer: Offer,
    },
    /// `seat` made the offer.
    Declined {
        seat: Seat,
        offer: Offer,
    },
    Withdrew {
        seat: Seat,
        offer: Offer,
    },
    TookBack {
        plies: usize,
    },
    Ended(Ending),
    Rematched(MatchId),
    /// No node served the match from this hall time until now.
    Excused {
        since: u64,
    },
    /// The mover was cut off, so their clock stands still for this span of hall time at most.
    Held(Range<u64>),
    Resumed,
    GaveTime {
        to: Seat,
        time: u64,
    },
}

#[derive(Clone, PartialEq)]
pub struct Army {
    pub layout: String,
    pub salt: String,
    /// Whether the player asked for a random layout.
    pub drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

const SEATS: [&str; 2] = ["first", "second"];
const OFFERS: [(Offer, &str); 3] = [
    (Offer::Draw, "draw"),
    (Offer::Takeback, "takeback"),
    (Offer::Rematch, "rematch"),
];

impl Event {
    pub fn to_stored(&self) -> String {
        let name = |seat: &Seat| SEATS[seat.index()];
        let what = |offer: &Offer| OFFERS[*offer as usize].1;
        match self {
            Self::Joined { seat, player } => format!("joined {} {player}", name(seat)),
            Self::SetUp { seat, army } => {
                let origin = if army.drawn { "drawn" } else { "chosen" };
                format!(
                    "set_up {} {origin} {} {}",
                    name(seat),
                    army.salt,
                    army.layout
                )
            }
            Self::Moved { spent, text } => format!("moved {spent} {text}"),
            Self::Offered { seat, offer } => format!("offered {} {}", name(seat), what(offer)),
            Self::Declined { seat, offer } => format!("declined {} {}", name(seat), what(offer)),
            Self::Withdrew { seat, offer } => format!("withdrew {} {}", name(seat), what(offer)),
            Self::Held(hold) => format!("held {} {}", hold.start, hold.end),
            Self::Resumed => "resumed".into(),
            Self::GaveTime { to, time } => format!("gave_time {} {time}", name(to)),
            Self::TookBack { plies } => format!("took_back {plies}"),
            Self::Ended(Ending { winner, reason, by }) => format!(
                "ended {} {} {}",
                winner.as_ref().map_or("-", name),
                reason.name(),
                by.map_or("-", Ender::name)
            ),
            Self::Rematched(id) => format!("rematched {id}"),
            Self::Excused { since } => format!("excused {since}"),
        }
    }

    pub fn from_stored(line: &str) -> Option<Self> {
        let seat = |word: &str| {
            Seat::BOTH
                .into_iter()
                .find(|seat| SEATS[seat.index()] == word)
        };
        let offer = |word: &str| Some(OFFERS.iter().find(|known| known.1 == word)?.0);
        Some(match line.split(' ').collect::<Vec<_>>()[..] {
            ["joined", side, player] => Self::Joined {
                seat: seat(side)?,
                player: player.parse().ok()?,
            },
            ["set_up", side, origin, salt, layout] => Self::SetUp {
                seat: seat(side)?,
                army: Box::new(Army {
                    layout: layout.into(),
                    salt: salt.into(),
                    drawn: origin == "drawn",
                }),
            },
            ["moved", spent, text] => Self::Moved {
                spent: spent.parse().ok()?,
                text: text.into(),
            },
            ["offered", side, what] => Self::Offered {
                seat: seat(side)?,
                offer: offer(what)?,
            },
            ["declined", side, what] => Self::Declined {
                seat: seat(side)?,
                offer: offer(what)?,
            },
            ["withdrew", side, what] => Self::Withdrew {
                seat: seat(side)?,
                offer: offer(what)?,
            },
            ["held", from, until] => Self::Held(from.parse().ok()?..until.parse().ok()?),
            ["resumed"] => Self::Resumed,
            ["gave_time", side, time] => Self::GaveTime {
                to: seat(side)?,
                time: time.parse().ok()?,
            },
            ["took_back", plies] => Self::TookBack {
                plies: plies.parse().ok()?,
            },
            ["ended", winner, reason, by] => Self::Ended(Ending {
                winner: seat(winner),
                reason: Reason::named(reason),
                by: Ender::named(by),
            }),
            ["rematched", id] => Self::Rematched(id.parse().ok()?),
            ["excused", since] => Self::Excused {
                since: since.parse().ok()?,
            },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_lines_read_and_write_the_same() {
        for line in [
            "joined second 00000000-0000-0000-0000-000000000003",
            "set_up first drawn 00ff DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL",
            "set_up second chosen 00ff DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL",
            "moved 1200 huff:c3",
            "offered first takeback",
            "declined second draw",
            "offered second rematch",
            "took_back 2",
            "ended first resigned second",
            "ended - repetition -",
            "rematched 6f1c0000-0000-4000-8000-000000000000",
            "excused 41000",
            // From format 2.
            "withdrew first rematch",
            "held 41000 56000",
            "resumed",
            "gave_time second 15000",
            "ended - timeout deadline",
            "ended - aborted declined",
            "ended - aborted moderator",
        ] {
            assert_eq!(
                Event::from_stored(line)
                    .map(|event| event.to_stored())
                    .as_deref(),
                Some(line)
            );
        }
        assert!(Event::from_stored("castled first").is_none());
    }
}
