//! The layouts that a player keeps for later matches.

use boardhall_protocol::ErrorCode;
use boardhall_protocol::request::SaveArmy;

use super::Caller;
use crate::base::errors::{self, Outcome};
use crate::base::limits::ARMIES_PER_PLAYER;
use crate::base::text;
use crate::domain::{referee, wire};
use crate::store::armies;

pub async fn save(caller: &Caller, request: SaveArmy) -> Outcome {
    let (player, name) = (caller.person.id, text::name(&request.name)?);
    let layout = referee::setup_of(None, None)?.check(&request.layout);
    let layout = layout.map_err(|cause| wire::refusal(ErrorCode::BadSetup, cause))?;
    let kept = caller.hall.store.armies_of(player).await?;
    if kept.len() >= ARMIES_PER_PLAYER && kept.iter().all(|army| army.name != name) {
        return Err(errors::too_many(
            "armies_per_player",
            ARMIES_PER_PLAYER as u64,
        ));
    }
    let save = armies::save(player, &name, &layout, request.replace == Some(true));
    caller
        .commit([save])
        .await?
        .then_some(())
        .ok_or_else(errors::army_exists)
}

pub async fn delete(caller: &Caller, name: &str) -> Outcome {
    caller
        .write([armies::delete(caller.person.id, &text::one_line(name))])
        .await
}
