//! Who may have the engine's help.

use boardhall_engine::{Game, Viewer};

use super::records;
use crate::base::errors::{self, Outcome};
use crate::base::ids::PlayerId;
use crate::domain::analysis::is_same_position;
use crate::domain::matches::Stage;
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;

pub fn require_engine(hall: &Hall) -> Outcome {
    (hall.settings.has_engine())
        .then_some(())
        .ok_or_else(errors::engine_off)
}

/// Refuses the present position of any match that the asker is playing.
pub async fn require_fair_play(hall: &Hall, asker: Option<PlayerId>, game: &Game) -> Outcome {
    let Some(asker) = asker else {
        return Ok(());
    };
    let asked = game.position(Viewer::Referee);
    for summary in hall.store.unfinished_of(asker).await? {
        if summary.stage != Stage::Running || summary.header.options.variant != game.variant() {
            continue;
        }
        let stored = records::fetch(hall, summary, Some(asker)).await?;
        let replay = hall
            .pool
            .run(asker.into(), Priority::Waiting, || stored.brief_record());
        // A match that this release cannot read is one that nobody plays.
        let present = replay.await?.ok().and_then(|record| record.position);
        if present.is_some_and(|present| is_same_position(&present, &asked)) {
            return Err(errors::position_in_play());
        }
    }
    Ok(())
}
