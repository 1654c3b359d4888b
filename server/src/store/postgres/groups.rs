//! Commits the moves of many matches as one statement, since a commit costs PostgreSQL far more
//! than a row does.

use std::sync::Weak;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::pools::Loan;
use super::tenant::Tenant;
use super::{PATIENCE, no_answer};
use crate::store::database::ADD_EVENT;
use crate::store::{Statement, StoreResult, Value};

const ADD_EVENTS: &str =
    "INSERT INTO events SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])";
const EVENTS_PER_COMMIT: usize = 1024;
/// A busy node waits this long between commits, to gather more. A quiet one never waits.
const PAUSE: Duration = Duration::from_millis(3);
/// How long a node counts as busy after two writes have met.
const BUSY_SPELL: Duration = Duration::from_millis(20);

struct Job {
    row: Vec<Value>,
    done: oneshot::Sender<StoreResult>,
}

/// Its queue holds at most one event of each match in memory.
pub struct Groups(mpsc::UnboundedSender<Job>);

impl Groups {
    pub fn start(tenant: Weak<Tenant>) -> Self {
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(commit_in_groups(tenant, queue));
        Self(jobs)
    }

    /// None if the write is not one that can share a commit.
    /// A conflict may be another write's, and means that this one was not tried.
    pub async fn write(&self, statements: &[Statement]) -> Option<StoreResult> {
        let [
            Statement {
                sql: ADD_EVENT,
                values,
                ..
            },
        ] = statements
        else {
            return None;
        };
        let (done, written) = oneshot::channel();
        self.0
            .send(Job {
                row: values.clone(),
                done,
            })
            .ok()?;
        match timeout(PATIENCE, written).await {
            Ok(Ok(written)) => Some(written),
            _ => Some(Err(no_answer())),
        }
    }
}

async fn commit_in_groups(tenant: Weak<Tenant>, mut queue: mpsc::UnboundedReceiver<Job>) {
    let (mut group, mut busy_until) = (Vec::new(), Instant::now());
    while queue.recv_many(&mut group, EVENTS_PER_COMMIT).await > 0 {
        group.retain(|job| !job.done.is_closed());
        let (size, written) = (group.len(), commit(&tenant, &group).await);
        for job in group.drain(..) {
            let _ = job.done.send(written.clone());
        }
        if size > 1 {
            busy_until = Instant::now() + BUSY_SPELL;
        }
        if size < EVENTS_PER_COMMIT && Instant::now() < busy_until {
            sleep(PAUSE).await;
        }
    }
}

async fn commit(tenant: &Weak<Tenant>, group: &[Job]) -> StoreResult {
    let pools = tenant.upgrade().ok_or_else(no_answer)?.pools()?;
    let column = |index: usize| Vec::from_iter(group.iter().map(|job| job.row.get(index)));
    let columns = [0, 1, 2, 3].map(column);
    let loan = Loan::from(&pools.groups).await?;
    let insert = async {
        let prepared = loan.client.prepare_cached(ADD_EVENTS).await?;
        loan.client.execute_raw(&prepared, &columns).await?;
        Ok(())
    };
    let outcome = timeout_at(loan.deadline, insert).await;
    loan.end(outcome.ok())
}
