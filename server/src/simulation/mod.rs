//! The real sessions, actors and SQL in virtual time, among faults that a seed decides.

mod client;
mod disk;
mod oracle;
mod tournament;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;
use std::time::Duration;

use client::{Client, Table};
use disk::Disk;
use fastrand::Rng;
use futures_util::future::join_all;
use oracle::Oracle;
use tokio::time::{Instant, sleep};

use crate::app::open_hall_with;
use crate::base::secrets::SEEDED;
use crate::base::settings::Settings;
use crate::domain::notices::Notice;
use crate::runtime::compute::Pool;
use crate::store::outbox::Subscription;
use crate::store::sql;
use crate::workers::outbox::Consumer;

const MATCHES_PER_WORLD: usize = 4;
/// Time enough, once the faults have ended, for every retry and every frame.
const CALM: Duration = Duration::from_secs(4);
/// A notice whose consumer has failed waits for its reservation to run out.
const OUTBOX_PATIENCE_S: u32 = 30;
/// How long clocks may run into an outage.
const HORIZON: Duration = Duration::from_millis(1600);

thread_local! {
    /// The matches whose end the outbox has told of.
    static REPORTED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

const LISTENER: Consumer = Consumer {
    subscription: Subscription {
        consumer: "simulation",
        wants: |notice| matches!(notice, Notice::MatchEnded { .. }),
        delay_ms: 0,
    },
    consume: |_, notice| {
        Box::pin(async move {
            // A crash can come while a consumer is at work.
            sleep(Duration::from_millis(300)).await;
            if let Notice::MatchEnded { id } = notice {
                REPORTED.with_borrow_mut(|reported| reported.insert(id.to_string()));
            }
            Ok(())
        })
    },
};

#[derive(Debug, Default)]
struct Tally {
    matches: u64,
    moves: u64,
    states_checked: u64,
    requests_answered: u64,
    requests_lost: u64,
    requests_repeated: u64,
    requests_late: u64,
    commits_failed: u64,
    commit_answers_lost: u64,
    actor_panics: u64,
    outages: u64,
    restarts: u64,
    takebacks: u64,
    timeouts: u64,
    holds: u64,
    gifts: u64,
}

struct World {
    disk: Arc<Disk>,
    oracle: Oracle,
    tables: Vec<Table>,
    tally: Tally,
    /// Of every frame that any client got.
    digest: DefaultHasher,
    is_calm: bool,
}

impl World {
    fn all_have_ended(&mut self) -> bool {
        let Self {
            tables,
            oracle,
            disk,
            ..
        } = self;
        tables.iter().all(|table| {
            table
                .id
                .as_ref()
                .is_some_and(|id| oracle.has_ended(disk, id))
        })
    }
}

/// Dropping it is the crash: no task gets another turn.
fn paused_runtime() -> tokio::runtime::Runtime {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().start_paused(true).build().unwrap()
}

/// Gives a digest of all that the clients saw.
fn simulate(seed: u64, disk: Disk, tally: &mut Tally) -> u64 {
    let mut random = Rng::with_seed(seed);
    SEEDED.set(Some(random.fork()));
    let tables = Vec::from_iter((0..MATCHES_PER_WORLD).map(|_| Table::random(&mut random)));
    let mut clients =
        Vec::from_iter((0..3 * tables.len()).map(|number| Client::new(number, random.fork())));
    let world = RefCell::new(World {
        disk: Arc::new(disk),
        oracle: Oracle::default(),
        tables,
        tally: std::mem::take(tally),
        digest: DefaultHasher::new(),
        is_calm: false,
    });
    for restarts in 0.. {
        assert!(restarts < 1000, "the matches never end");
        if paused_runtime().block_on(run_until_crash(&world, &mut clients, &mut random)) {
            break;
        }
        world.borrow_mut().tally.restarts += 1;
    }
    let mut world = world.into_inner();
    for client in &clients {
        client.check_at_the_end(&mut world);
    }
    let ended = BTreeSet::from_iter(world.tables.iter().filter_map(|table| table.id.clone()));
    assert_eq!(
        REPORTED.take(),
        ended,
        "the outbox has not told of each end"
    );
    world.oracle.count(&mut world.tally);
    world.disk.count(&mut world.tally);
    *tally = world.tally;
    world.digest.finish()
}

/// True if all matches ended first.
async fn run_until_crash(world: &RefCell<World>, clients: &mut [Client], random: &mut Rng) -> bool {
    let disk = Arc::clone(&world.borrow().disk);
    let settings = Settings::from_flags([
        "--no-rate-limits",
        "--push-hosts",
        "none",
        "--first-move-timeout",
        "20s",
        "--setup-timeout",
        "20s",
    ]);
    disk.set_faults(false);
    let hall = open_hall_with(
        settings.unwrap(),
        Arc::clone(&disk) as _,
        Pool::inline(),
        &[LISTENER],
    )
    .await
    .unwrap();
    disk.set_faults(true);
    let weather = async {
        let crash_at = Instant::now() + Duration::from_millis(random.u64(..30_000));
        while !world.borrow_mut().all_have_ended() {
            sleep(Duration::from_millis(random.u64(..1000))).await;
            if Instant::now() >= crash_at {
                return false;
            }
            if random.u8(..40) == 0 {
                let before = hall.now();
                disk.go_away(random.bool(), Duration::from_millis(random.u64(2000..8000)))
                    .await;
                assert!(
                    hall.now() - before <= HORIZON.as_millis() as u64,
                    "clocks ran through an outage"
                );
                world.borrow_mut().tally.outages += 1;
            }
        }
        disk.set_faults(false);
        world.borrow_mut().is_calm = true;
        sleep(CALM).await;
        for _ in 0..OUTBOX_PATIENCE_S {
            if disk.peek(&sql!("SELECT id FROM outbox")).is_empty() {
                break;
            }
            sleep(Duration::from_secs(1)).await;
        }
        true
    };
    let play = join_all(clients.iter_mut().map(|client| client.run(&hall, world)));
    tokio::select! { biased; has_ended = weather => has_ended, _ = play => unreachable!() }
}

fn simulate_all(seeds: std::ops::Range<u64>) -> Tally {
    struct Blame(u64);
    impl Drop for Blame {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("in the world of seed {}", self.0);
            }
        }
    }
    let mut tally = Tally::default();
    for seed in seeds {
        let _blame = Blame(seed);
        simulate(seed, Disk::new(seed), &mut tally);
    }
    println!("{tally:#?}");
    tally
}

#[test]
fn the_promises_hold_among_faults() {
    let tally = simulate_all(0..40);
    let Tally {
        requests_lost,
        requests_repeated,
        requests_late,
        commits_failed,
        commit_answers_lost,
        ..
    } = tally;
    let Tally {
        actor_panics,
        outages,
        restarts,
        takebacks,
        timeouts,
        ..
    } = tally;
    let met = [
        requests_lost,
        requests_repeated,
        requests_late,
        commits_failed,
        commit_answers_lost,
        actor_panics,
        outages,
        restarts,
        takebacks,
        timeouts,
        tally.holds,
        tally.gifts,
    ];
    assert!(!met.contains(&0), "a kind of fault or event never came up");
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_matches() {
    simulate_all(1000..1000 + 100_000 / MATCHES_PER_WORLD as u64);
}

#[test]
fn a_seed_decides_every_byte() {
    let digest = |seed| simulate(seed, Disk::new(seed), &mut Tally::default());
    assert_eq!(digest(7), digest(7));
    assert_ne!(digest(7), digest(8));
}

#[test]
#[should_panic(expected = "shown before it was stored")]
fn a_disk_that_acknowledges_early_is_caught() {
    simulate(1, Disk::new(1).acknowledging_early(), &mut Tally::default());
}
