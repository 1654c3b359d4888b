//! What can happen in a tournament. The JSON is part of the storage format, so cases are only added.
//!
//! Entrants and games are numbered from 0, in the order in which they came.

use serde::{Deserialize, Serialize};

use crate::base::ids::{MatchId, PlayerId};
use crate::domain::pairing::Pair;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Opened,
    Entered {
        player: PlayerId,
        rating: i32,
    },
    Became {
        entrant: usize,
        attendance: Attendance,
    },
    Started,
    /// One pair for each game.
    Paired {
        is_new_round: bool,
        pairs: Vec<Pair>,
    },
    Began {
        game: usize,
        id: MatchId,
    },
    Scored {
        game: usize,
        points: [u32; 2],
        is_forfeit: bool,
    },
    Corrected {
        game: usize,
        points: [u32; 2],
    },
    Paused,
    Resumed,
    Finished,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    Active,
    /// Forfeited with no socket open, so connecting is a sign of being back.
    Offline,
    /// Forfeited although connected, so only joining again is.
    Idle,
    Resting,
    Withdrawn,
    Removed,
}

impl Attendance {
    pub fn has_left(self) -> bool {
        matches!(self, Self::Withdrawn | Self::Removed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_events_of_format_2_read_and_write_the_same() {
        let attendances = [
            "active",
            "offline",
            "idle",
            "resting",
            "withdrawn",
            "removed",
        ];
        let changes = attendances
            .map(|name| format!(r#"{{"type":"became","entrant":3,"attendance":"{name}"}}"#));
        let plain = [
            "opened",
            "started",
            "paused",
            "resumed",
            "finished",
            "cancelled",
        ];
        let plain = plain.map(|name| format!(r#"{{"type":"{name}"}}"#));
        let others = [
            r#"{"type":"entered","player":"6f1c0000-0000-4000-8000-000000000000","rating":1500}"#,
            r#"{"type":"paired","is_new_round":true,"pairs":[[0,2],[1,null]]}"#,
            r#"{"type":"began","game":0,"id":"6f1c0000-0000-4000-8000-000000000000"}"#,
            r#"{"type":"scored","game":0,"points":[2,0],"is_forfeit":false}"#,
            r#"{"type":"corrected","game":0,"points":[1,1]}"#,
        ];
        for text in changes
            .iter()
            .chain(&plain)
            .map(String::as_str)
            .chain(others)
        {
            let event: Event = serde_json::from_str(text).unwrap();
            assert_eq!(serde_json::to_string(&event).unwrap(), text);
        }
    }
}
