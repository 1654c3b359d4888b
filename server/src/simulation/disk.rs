//! SQLite in memory, behind delays and failures.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::time::{Instant, sleep, sleep_until};

use super::Tally;
use crate::store::{Database, Row, Statement, StoreError, StoreResult, Value, sqlite};

pub struct Disk {
    connection: Arc<Mutex<Connection>>,
    weather: Mutex<Weather>,
    acknowledges_early: bool,
}

struct Weather {
    random: Rng,
    has_faults: bool,
    /// Whether it hangs rather than fails, and until when.
    outage: Option<(bool, Instant)>,
    tally: Tally,
}

fn failure<T>() -> StoreResult<T> {
    Err(StoreError::Failed("a simulated fault".into()))
}

impl Disk {
    pub fn new(seed: u64) -> Self {
        let mut connection = Connection::open_in_memory().unwrap();
        connection.set_prepared_statement_cache_capacity(100);
        sqlite::migrate(&mut connection).unwrap();
        Self {
            connection: Arc::new(Mutex::new(connection)),
            weather: Mutex::new(Weather {
                random: Rng::with_seed(!seed),
                has_faults: false,
                outage: None,
                tally: Tally::default(),
            }),
            acknowledges_early: false,
        }
    }

    pub fn acknowledging_early(self) -> Self {
        Self {
            acknowledges_early: true,
            ..self
        }
    }

    pub fn set_faults(&self, has_faults: bool) {
        let mut weather = self.weather.lock();
        (weather.has_faults, weather.outage) = (has_faults, None);
    }

    pub async fn go_away(&self, hangs: bool, length: Duration) {
        let end = Instant::now() + length;
        self.weather.lock().outage = Some((hangs, end));
        sleep_until(end - Duration::from_millis(1)).await;
    }

    /// What is really stored, at once.
    pub fn peek(&self, query: &Statement) -> Vec<Row> {
        sqlite::run(&self.connection.lock(), query).unwrap()
    }

    pub fn count(&self, tally: &mut Tally) {
        let own = &self.weather.lock().tally;
        tally.commits_failed += own.commits_failed;
        tally.commit_answers_lost += own.commit_answers_lost;
        tally.actor_panics += own.actor_panics;
    }

    /// Takes its time, and then gives a number below 1,000 that is small only if faults are on.
    async fn wait(&self) -> StoreResult<u32> {
        let delay = self.weather.lock().random.u64(1..12);
        sleep(Duration::from_millis(delay)).await;
        let outage = self
            .weather
            .lock()
            .outage
            .filter(|&(_, end)| Instant::now() < end);
        match outage {
            Some((true, end)) => sleep_until(end).await,
            Some((false, _)) => return failure(),
            None => {}
        }
        let mut weather = self.weather.lock();
        Ok(if weather.has_faults {
            weather.random.u32(..1000)
        } else {
            999
        })
    }
}

fn commit(connection: &Mutex<Connection>, statements: Vec<Statement>) -> StoreResult<Vec<Row>> {
    sqlite::commit(&connection.lock(), &[statements]).remove(0)
}

impl Database for Disk {
    fn read(&self, statement: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move {
            match self.wait().await? {
                0..2 => failure(),
                _ => sqlite::run(&self.connection.lock(), &statement),
            }
        })
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        Box::pin(async move {
            let mut values = statements.iter().flat_map(|statement| &statement.values);
            let is_move = values
                .any(|value| matches!(value, Value::Text(text) if text.starts_with("moved ")));
            if self.acknowledges_early && is_move {
                let connection = Arc::clone(&self.connection);
                tokio::spawn(async move {
                    sleep(Duration::from_millis(1)).await;
                    commit(&connection, statements)
                });
                return Ok(Vec::new());
            }
            match self.wait().await? {
                0..10 => {
                    self.weather.lock().tally.commits_failed += 1;
                    failure()
                }
                10..20 => {
                    self.weather.lock().tally.commit_answers_lost += 1;
                    commit(&self.connection, statements).and(failure())
                }
                // This runs inside the match's actor, so it stands for a bug there.
                20..25 if is_move => {
                    self.weather.lock().tally.actor_panics += 1;
                    std::panic::resume_unwind(Box::new("a simulated bug"))
                }
                _ => {
                    let written = commit(&self.connection, statements);
                    // A crash can come between the commit and its answer.
                    sleep(Duration::from_millis(1)).await;
                    written
                }
            }
        })
    }
}
