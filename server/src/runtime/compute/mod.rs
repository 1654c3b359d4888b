//! The one pool for work whose size a client chooses, so that the threads that serve moves never
//! do any.
//!
//! Each priority has a lane of threads, and the system shares the cores among them by niceness, so
//! no job has to give way by itself. Within a lane, payers take turns.

mod queue;
mod share;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use queue::Queue;
use share::Share;
use tokio::sync::oneshot;

use crate::base::errors::{self, Outcome};
use crate::base::ids::Payer;

/// A thread with nothing to do ends after this long.
const LINGER: Duration = Duration::from_secs(5);
/// After the priorities' own. House bots are not in it, so no analysis keeps one from a thread.
const ENGINE_LANE: usize = 3;
/// Each holds a search's table, and most of them sleep.
const ENGINE_THREADS: usize = 24;

#[derive(Clone, Copy)]
pub enum Priority {
    /// Someone's clock is running.
    Clock,
    /// Someone waits for the answer.
    Waiting,
    Background,
}

/// What a long job can ask as it runs.
pub struct Progress<'a> {
    is_abandoned: &'a dyn Fn() -> bool,
    is_crowded: &'a AtomicBool,
    /// How many more of the payer's jobs were waiting when this one began.
    pub backlog: usize,
}

impl Progress<'_> {
    /// Whether nobody waits for the result any more.
    pub fn is_abandoned(&self) -> bool {
        (self.is_abandoned)()
    }

    /// Whether another payer waits for a thread.
    pub fn is_crowded(&self) -> bool {
        self.is_crowded.load(Relaxed)
    }
}

/// Takes the lane's flag of crowding, and the payer's backlog.
type Job = Box<dyn FnOnce(&AtomicBool, usize) + Send>;

struct Lane {
    niceness: i32,
    most_threads: usize,
    state: Mutex<LaneState>,
    job_came: Condvar,
    is_crowded: AtomicBool,
}

struct LaneState {
    queue: Queue<Job>,
    threads: usize,
    busy: usize,
}

/// With no lanes it runs each job at once on the caller's thread, as a simulation needs.
pub struct Pool {
    lanes: Option<[Arc<Lane>; 4]>,
    engine_share: Arc<Share>,
}

impl Pool {
    pub fn new(engine_percent: u8) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // There are more threads than cores, so that a few long jobs keep nobody out.
        let (many, each) = ((4 * cores).clamp(8, 32), (cores / 2).clamp(1, 4));
        let lane = |niceness, most_threads, each| {
            Arc::new(Lane {
                niceness,
                most_threads,
                state: Mutex::new(LaneState {
                    queue: Queue::new(each),
                    threads: 0,
                    busy: 0,
                }),
                job_came: Condvar::new(),
                is_crowded: AtomicBool::new(false),
            })
        };
        Self {
            lanes: Some([
                lane(8, many, each),
                lane(13, many, each),
                lane(19, 2 * each, each),
                lane(19, ENGINE_THREADS, 2),
            ]),
            engine_share: Arc::new(Share::new(cores, engine_percent)),
        }
    }

    #[cfg(test)]
    pub fn inline() -> Self {
        Self {
            lanes: None,
            engine_share: Arc::new(Share::new(1, 100)),
        }
    }

    /// The job is queued at once. Dropping the result takes it off the queue, or tells it to stop.
    pub fn start<T: Send + 'static>(
        &self,
        payer: Payer,
        priority: Priority,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        self.start_in(priority as usize, payer, work)
    }

    /// Starts an analysis, which keeps to the engine's share by asking often whether to stop.
    pub fn think<T: Send + 'static>(
        &self,
        payer: Payer,
        work: impl FnOnce(&Progress, &mut dyn FnMut() -> bool) -> T + Send + 'static,
    ) -> Task<T> {
        let share = Arc::clone(&self.engine_share);
        self.start_in(ENGINE_LANE, payer, move |progress| {
            let mut seat = share.seat();
            work(progress, &mut || {
                seat.give_way();
                progress.is_abandoned()
            })
        })
    }

    fn start_in<T: Send + 'static>(
        &self,
        lane: usize,
        payer: Payer,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, result) = oneshot::channel();
        let job: Job = Box::new(move |is_crowded, backlog| {
            let done = work(&Progress {
                is_abandoned: &|| sender.is_closed(),
                is_crowded,
                backlog,
            });
            let _ = sender.send(done);
        });
        let queued = match &self.lanes {
            Some(lanes) => Some(lanes[lane].add(payer, job)),
            None => {
                job(&AtomicBool::new(false), 0);
                None
            }
        };
        Task {
            result,
            _queued: queued,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        payer: Payer,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Outcome<T> {
        self.start(payer, priority, |_| work()).result().await
    }
}

pub struct Task<T> {
    result: oneshot::Receiver<T>,
    _queued: Option<Queued>,
}

impl<T> Task<T> {
    /// Safe to cancel. It fails only if the job has panicked.
    pub async fn result(&mut self) -> Outcome<T> {
        (&mut self.result).await.map_err(|_| errors::unavailable())
    }
}

struct Queued(Arc<Lane>, Payer, u64);

impl Drop for Queued {
    fn drop(&mut self) {
        let Self(lane, payer, ticket) = self;
        let mut state = lane.state.lock();
        let job = state.queue.remove(*payer, *ticket);
        lane.note_crowding(&state);
        // What the job holds is freed outside the lock.
        drop((state, job));
    }
}

impl Lane {
    fn add(self: &Arc<Self>, payer: Payer, job: Job) -> Queued {
        let mut state = self.state.lock();
        let ticket = state.queue.add(payer, job, Instant::now());
        let wanted = (state.busy + state.queue.ready()).min(self.most_threads);
        if state.threads < wanted {
            let lane = Arc::clone(self);
            let thread = std::thread::Builder::new().name("compute".into());
            match thread.spawn(move || lane.work()) {
                Ok(_) => state.threads += 1,
                Err(cause) => tracing::error!(%cause, "cannot start a thread"),
            }
        }
        self.note_crowding(&state);
        self.job_came.notify_one();
        Queued(Arc::clone(self), payer, ticket)
    }

    fn note_crowding(&self, state: &LaneState) {
        let is_crowded = state.busy == self.most_threads && state.queue.ready() > 0;
        self.is_crowded.store(is_crowded, Relaxed);
    }

    fn work(&self) {
        // On Linux this is the thread's own priority.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(None, self.niceness);
        let (mut state, mut has_lingered) = (self.state.lock(), false);
        loop {
            let began = Instant::now();
            let Some((payer, job, backlog)) = state.queue.take(began) else {
                if has_lingered {
                    state.threads -= 1;
                    return;
                }
                has_lingered = self.job_came.wait_for(&mut state, LINGER).timed_out();
                continue;
            };
            (state.busy, has_lingered) = (state.busy + 1, false);
            self.note_crowding(&state);
            MutexGuard::unlocked(&mut state, || {
                let _ = catch_unwind(AssertUnwindSafe(|| job(&self.is_crowded, backlog)));
            });
            state.busy -= 1;
            state.queue.finish(payer, began, Instant::now());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::queue::tests::payer;
    use super::*;

    #[tokio::test]
    async fn a_payer_with_endless_jobs_keeps_nobody_out_and_a_dropped_job_never_runs() {
        let (pool, (ran, runs)) = (Pool::new(50), mpsc::channel());
        let endless = |_| {
            let ran = ran.clone();
            pool.start(payer(1), Priority::Waiting, move |progress| {
                ran.send(()).unwrap();
                while !progress.is_abandoned() {
                    std::thread::sleep(Duration::from_millis(1));
                }
            })
        };
        let mut tasks = Vec::from_iter((0..100).map(endless));
        runs.recv().unwrap();
        assert_eq!(pool.run(payer(2), Priority::Waiting, || 7).await, Ok(7));
        while tasks.pop().is_some() {}
        drop(ran);
        assert!(
            runs.iter().count() < 4,
            "a job that nobody waited for was run"
        );
    }

    #[tokio::test]
    async fn a_panic_fails_its_job_alone() {
        let pool = Pool::new(50);
        let bug = || std::panic::resume_unwind(Box::new("a bug"));
        assert!(
            pool.run::<()>(payer(1), Priority::Clock, bug)
                .await
                .is_err()
        );
        assert_eq!(pool.run(payer(1), Priority::Clock, || 7).await, Ok(7));
    }
}
