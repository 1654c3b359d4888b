//! What must happen to matches and tournaments once a player is deleted or shut out.
//!
//! The request does it before it answers. The same notice goes into the outbox, so that it is also
//! done after a crash, and for a match that slipped in meanwhile. Doing it twice is harmless.

use std::sync::Arc;

use super::{Caller, access, tournaments};
use crate::base::errors::{Outcome, refusal_in};
use crate::base::ids::{MatchId, PlaceId, PlayerId};
use crate::domain::matches::{Command, Offer, Stage};
use crate::domain::notices::Notice;
use crate::runtime::hall::Hall;
use crate::runtime::orders::MatchOrder;
use crate::store::{Statement, ratings};

/// Commits a change with its notices, has `signal` tell the sessions, and follows the notices up.
pub(super) async fn commit(
    caller: &Caller,
    mut statements: Vec<Statement>,
    notices: &[Notice],
    signal: impl FnOnce(),
) -> Outcome {
    let hall = &caller.hall;
    statements.extend(notices.iter().flat_map(|notice| hall.store.report(notice)));
    let written = caller.write(statements).await;
    // Even a commit that reports a failure may have gone through.
    signal();
    written?;
    for notice in notices {
        follow_up(hall, notice).await?;
    }
    Ok(())
}

pub fn has_consequences(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::PlayerDeleted { .. } | Notice::PlayerPutOut { .. } | Notice::DoorClosed { .. }
    )
}

pub async fn follow_up(hall: &Arc<Hall>, notice: &Notice) -> Outcome {
    match *notice {
        Notice::PlayerDeleted { player } => {
            tournaments::review_entries_of(hall, player).await?;
            tournaments::refresh(hall, player).await?;
            for summary in hall.store.unfinished_of(player).await? {
                act(hall, summary.header.id, player, Command::Resign).await?;
                hall.post(summary.header.id, MatchOrder::Refresh);
            }
            hall.store.write(vec![ratings::erase(player)]).await?;
            withdraw_rematch_offers(hall, player, &PlaceId::Hall).await
        }
        // So that nobody sits down opposite a player who cannot come.
        Notice::PlayerPutOut {
            player,
            ref place,
            at,
        } => {
            for summary in hall.store.unfinished_of(player).await? {
                let header = &summary.header;
                if summary.is_waiting()
                    && header.created_at <= at
                    && place.holds(header.options.lobby.as_ref())
                {
                    act(hall, header.id, player, Command::ClearTable).await?;
                }
            }
            tournaments::review_entries_of(hall, player).await?;
            withdraw_rematch_offers(hall, player, place).await
        }
        Notice::DoorClosed { ref place } => {
            for summary in hall
                .store
                .unfinished_in(place, Stage::Waiting, usize::MAX)
                .await?
            {
                if !access::creator_is_inside(hall, &summary).await? {
                    let header = &summary.header;
                    act(hall, header.id, header.creator, Command::ClearTable).await?;
                }
            }
            tournaments::review_entries_in(hall, place).await
        }
        _ => Ok(()),
    }
}

async fn withdraw_rematch_offers(hall: &Arc<Hall>, player: PlayerId, place: &PlaceId) -> Outcome {
    for summary in hall.store.with_rematch_offers(player).await? {
        if place.holds(summary.header.options.lobby.as_ref()) {
            let withdraw = Command::Withdraw(Offer::Rematch, None);
            act(hall, summary.header.id, player, withdraw).await?;
        }
    }
    Ok(())
}

/// It does not matter if the match refuses, as when it has ended by itself meanwhile.
pub(super) async fn act(
    hall: &Arc<Hall>,
    id: MatchId,
    player: PlayerId,
    command: Command,
) -> Outcome {
    refusal_in(hall.ask(id, None, MatchOrder::Act(player, command)).await).map(drop)
}
