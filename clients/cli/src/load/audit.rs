//! Looks for all that was shown in the server's records, which it reads from its store.

use boardhall_protocol::{Record, Status};
use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;
use serde::Serialize;

use super::run::{Outcome, Persistence, Run};
use super::sitting::Sitting;

const AT_ONCE: usize = 8;

#[derive(Default, Serialize)]
pub struct Verified {
    pub matches: u64,
    pub moves: u64,
}

pub async fn verify(run: &Run, progress: &ProgressBar) -> Verified {
    let ledger = run.ledger.take();
    progress.set_length(ledger.len() as u64);
    let checks = stream::iter(&ledger)
        .map(|sitting| async { compare(sitting, &fetch(run, sitting).await?) });
    let (mut checks, mut verified) = (checks.buffer_unordered(AT_ONCE), Verified::default());
    while let Some(checked) = checks.next().await {
        match checked {
            Ok(moves) => {
                (verified.matches, verified.moves) =
                    (verified.matches + 1, verified.moves + moves as u64)
            }
            Err(fault) => {
                run.fail(fault);
                break;
            }
        }
        progress.inc(1);
    }
    verified
}

async fn fetch(run: &Run, sitting: &Sitting) -> Outcome<Record> {
    let (path, mut persistence) = (
        format!("/api/matches/{}", sitting.id),
        Persistence::default(),
    );
    let (nodes, mut attempt) = (&run.arguments.nodes, 0);
    loop {
        match run
            .in_time(
                "a record",
                nodes[attempt % nodes.len()].get(&path, &sitting.token),
            )
            .await
        {
            Ok(record) => return Ok(record),
            Err(fault) => persistence.bear(run, fault).await?,
        }
        attempt += 1;
    }
}

/// Gives the number of moves that were shown.
fn compare(sitting: &Sitting, record: &Record) -> Outcome<usize> {
    let shown = sitting.shown.get();
    for (ply, text) in sitting.script.moves[..shown.ply].iter().enumerate() {
        if record
            .history
            .get(ply)
            .is_none_or(|stored| stored.text != *text)
        {
            return Err(sitting.wrong(format_args!(
                "a shown move was lost: the record lacks {text} as ply {}",
                ply + 1
            )));
        }
    }
    if shown.is_over && (record.status != Status::Finished || record.history.len() != shown.ply) {
        return Err(sitting.wrong(format_args!(
            "a shown result was lost: the record does not end at ply {}",
            shown.ply
        )));
    }
    Ok(shown.ply)
}

#[cfg(test)]
mod tests {
    use boardhall_engine::Variant;
    use boardhall_protocol::{Ply, build};

    use super::super::script::Script;
    use super::super::sitting::Progress;
    use super::*;

    #[test]
    fn a_record_must_hold_all_that_was_shown() {
        let variant = Variant::find("morris", "classic").unwrap();
        let script = Script::new(variant, Some(3), &mut fastrand::Rng::with_seed(1)).unwrap();
        let sitting = Sitting::new(Default::default(), None, script.into());
        sitting.shown.set(Progress {
            ply: 2,
            is_over: true,
        });
        let holds = |plies: &[usize], status| {
            let history = plies.iter().map(|&ply| {
                build!(Ply {
                    text: sitting.script.moves[ply].clone()
                })
            });
            compare(
                &sitting,
                &build!(Record {
                    history: history.collect(),
                    status
                }),
            )
            .is_ok()
        };
        assert!(holds(&[0, 1], Status::Finished));
        assert!(!holds(&[0, 1], Status::Playing));
        for plies in [&[0][..], &[0, 2], &[0, 1, 2]] {
            assert!(!holds(plies, Status::Finished));
        }
    }
}
