//! What all the players of one run share: its stage, its games and its tally.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use boardhall_engine::Variant;
use fastrand::Rng;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, timeout};

use super::Arguments;
use super::report::Tally;
use super::script::Script;
use super::sitting::Sitting;

const SCRIPTS: usize = 100;
/// Connections that are being opened at one time.
const AT_THE_DOOR: usize = 64;
const PROBLEMS_KEPT: usize = 10;

pub enum Fault {
    /// A socket closed or fell silent.
    Lost(String),
    /// The server asks for another try.
    Unavailable(String),
    /// No further try can mend it.
    Wrong(String),
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Lost(cause) | Self::Unavailable(cause) | Self::Wrong(cause)) = self;
        formatter.write_str(cause)
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Seating,
    WarmingUp,
    Measuring,
    Leaving,
}

pub struct Run {
    pub arguments: Arguments,
    pub variant: Variant,
    scripts: Vec<Rc<Script>>,
    pub stage: watch::Sender<Stage>,
    /// When seating ended, from which the schedule counts.
    pub began: Cell<Instant>,
    pub door: Semaphore,
    /// Sockets that have taken their place.
    pub seated: Cell<u32>,
    pub tally: RefCell<Tally>,
    /// With `--verify`, every match so far.
    pub ledger: RefCell<Vec<Rc<Sitting>>>,
    /// With `--lobby`, when each running match was asked for.
    pub asked_at: RefCell<HashMap<String, Instant>>,
}

impl Run {
    pub fn new(arguments: Arguments) -> Result<Rc<Self>> {
        let variant = Variant::find(&arguments.game, &arguments.variant)?;
        let mut random = Rng::with_seed(arguments.seed);
        let scripts = (0..SCRIPTS.min(10 * arguments.matches as usize))
            .map(|_| Script::new(variant, arguments.plies, &mut random).map(Rc::new));
        Ok(Rc::new(Self {
            scripts: scripts.collect::<Result<_>>()?,
            arguments,
            variant,
            stage: watch::Sender::new(Stage::Seating),
            began: Cell::new(Instant::now()),
            door: Semaphore::new(AT_THE_DOOR),
            seated: Cell::new(0),
            tally: RefCell::default(),
            ledger: RefCell::default(),
            asked_at: RefCell::default(),
        }))
    }

    pub fn script(&self, table: usize, round: usize) -> Rc<Script> {
        Rc::clone(&self.scripts[(table + round) % self.scripts.len()])
    }

    /// The round is the request's `key`, so that it is safe to send again.
    pub fn create_request(&self, round: usize) -> Value {
        json!({
            "type": "create",
            "id": round,
            "key": round.to_string(),
            "game": self.variant.game().name,
            "variant": self.variant.name(),
            "seat": "first",
            "clock": self.arguments.clock,
        })
    }

    /// The time between two moves of one match, unless they go flat out.
    pub fn interval(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.arguments.matches.into()) / self.arguments.rate?)
    }

    pub fn is_at(&self, stage: Stage) -> bool {
        *self.stage.borrow() == stage
    }

    pub async fn reaches(&self, stage: Stage) {
        let _ = self.stage.subscribe().wait_for(|&now| now >= stage).await;
    }

    /// Counts only what happens while measuring.
    pub fn measure(&self, count: impl FnOnce(&mut Tally)) {
        if self.is_at(Stage::Measuring) {
            count(&mut self.tally.borrow_mut());
        }
    }

    /// The first problem ends the run.
    pub fn fail(&self, problem: impl fmt::Display) {
        let (problems, problem) = (&mut self.tally.borrow_mut().problems, problem.to_string());
        if problems.len() < PROBLEMS_KEPT && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    pub fn has_failed(&self) -> bool {
        !self.tally.borrow().problems.is_empty()
    }

    pub async fn in_time<T>(
        &self,
        what: &str,
        work: impl Future<Output = Outcome<T>>,
    ) -> Outcome<T> {
        let patience = self.arguments.patience;
        let late = |_| {
            Fault::Lost(format!(
                "waited {} in vain for {what}",
                humantime::format_duration(patience)
            ))
        };
        timeout(patience, work).await.map_err(late)?
    }
}

/// One player's way through seating and faults.
#[derive(Default)]
pub struct Persistence {
    failing_since: Option<Instant>,
    is_seated: bool,
}

impl Persistence {
    pub fn succeed(&mut self) {
        self.failing_since = None;
    }

    /// Counts its sockets as seated, the first time.
    pub fn sit_down(&mut self, run: &Run, sockets: u32) {
        self.succeed();
        if !std::mem::replace(&mut self.is_seated, true) {
            run.seated.update(|seated| seated + sockets);
        }
    }

    /// Returns when it is time to try again, or else gives the fault back.
    pub async fn bear(&mut self, run: &Run, fault: Fault) -> Outcome {
        let is_new = self.failing_since.is_none();
        let failing_for = self
            .failing_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        if matches!(fault, Fault::Wrong(_))
            || !run.arguments.reconnect
            || failing_for > run.arguments.patience
        {
            return Err(fault);
        }
        {
            let tally = &mut *run.tally.borrow_mut();
            tally.reconnects += u64::from(is_new);
            tally.unavailable += u64::from(matches!(fault, Fault::Unavailable(_)));
        }
        let longest = (failing_for / 4).clamp(Duration::from_millis(50), Duration::from_secs(1));
        sleep(longest.mul_f32(0.5 + fastrand::f32() / 2.0)).await;
        Ok(())
    }
}
