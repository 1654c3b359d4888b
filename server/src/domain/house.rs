//! The house bots as players. Each level's id is its number.

use boardhall_engine::bot::Level;
use uuid::Uuid;

use crate::base::ids::PlayerId;

pub fn player(level: Level) -> PlayerId {
    PlayerId(Uuid::from_u128(level.number().into()))
}

pub fn level_of(player: PlayerId) -> Option<Level> {
    Level::new(player.0.as_u128().try_into().ok()?).ok()
}

pub fn is_bot(player: PlayerId) -> bool {
    level_of(player).is_some()
}
