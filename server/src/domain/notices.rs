//! What the outbox can tell. Its JSON is part of the storage format, so cases are only added.

use serde::{Deserialize, Serialize};

use super::tournaments::Score;
use crate::base::ids::{MatchId, PlaceId, PlayerId, TournamentId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    MatchEnded {
        id: MatchId,
    },
    PlayerDeleted {
        player: PlayerId,
    },
    /// By a kick or a ban, at this date.
    PlayerPutOut {
        player: PlayerId,
        place: PlaceId,
        at: u64,
    },
    /// Some who were inside may be shut out.
    DoorClosed {
        place: PlaceId,
    },
    /// A tournament's match has ended.
    GameScored {
        tournament: TournamentId,
        id: MatchId,
        score: Score,
    },
    TournamentCancelled {
        tournament: TournamentId,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notices_of_format_2_read_and_write_the_same() {
        for text in [
            r#"{"type":"match_ended","id":"6f1c0000-0000-4000-8000-000000000000"}"#,
            r#"{"type":"player_deleted","player":"6f1c0000-0000-4000-8000-000000000000"}"#,
            r#"{"type":"player_put_out","player":"6f1c0000-0000-4000-8000-000000000000","place":"Hall","at":7}"#,
            r#"{"type":"door_closed","place":{"Lobby":"main"}}"#,
            r#"{"type":"game_scored","tournament":"6f1c0000-0000-4000-8000-000000000000","id":"6f1c0000-0000-4000-8000-000000000000","score":{"points":[2,0],"absent":[false,true]}}"#,
            r#"{"type":"tournament_cancelled","tournament":"6f1c0000-0000-4000-8000-000000000000"}"#,
        ] {
            let notice: Notice = serde_json::from_str(text).unwrap();
            assert_eq!(serde_json::to_string(&notice).unwrap(), text);
        }
    }
}
