//! A run from seating to its report.

use std::pin::{Pin, pin};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use cpu_time::ProcessTime;
use futures_util::FutureExt;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::process::Usage;
use super::report::{Report, Window};
use super::run::{Outcome, Run, Stage};
use super::table::{Billing, Table};
use super::{Arguments, audit, crowd};
use crate::printable;

const GLANCE: Duration = Duration::from_millis(100);

pub async fn conduct(arguments: Arguments) -> Result<Report> {
    let run = Run::new(arguments)?;
    let arguments = &run.arguments;
    let idle = Usage::of(&arguments.server_pids)?;
    let style = ProgressStyle::with_template("{prefix:10} {wide_bar} {msg}")?;
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let interruption = pin!(crate::interrupted());
    let mut conductor = Conductor {
        run: &run,
        bar,
        interruption,
        is_interrupted: false,
    };
    let mut players = seat_everyone(&run);

    conductor
        .follow("seating", arguments.sockets().into(), || {
            run.seated.get().into()
        })
        .await;
    if let Some(problem) = run.tally.borrow().problems.first() {
        bail!("{}", printable(problem));
    }
    run.began.set(Instant::now());
    conductor
        .hold(Stage::WarmingUp, "warming up", arguments.warm_up)
        .await;

    let (start, own_cpu, began) = (
        Usage::of(&arguments.server_pids),
        ProcessTime::try_now()?,
        Instant::now(),
    );
    conductor
        .hold(Stage::Measuring, "measuring", arguments.duration)
        .await;
    let mut window = Window {
        length: began.elapsed(),
        own_cpu: own_cpu.try_elapsed()?,
        server: None,
    };
    run.tally.borrow_mut().measured_until = Some(Instant::now());
    match (start, Usage::of(&arguments.server_pids)) {
        (Ok(start), Ok(end)) => {
            window.server = (!arguments.server_pids.is_empty()).then_some([idle, start, end])
        }
        (Err(cause), _) | (_, Err(cause)) => run.fail(cause),
    }

    run.stage.send_replace(Stage::Leaving);
    let bar = conductor.bar;
    let leaving = async {
        relabel(&bar, "leaving", players.len() as u64);
        while !run.has_failed()
            && let Some(left) = players.join_next().await
        {
            left.unwrap_or_else(|bug| run.fail(bug));
            bar.inc(1);
        }
        relabel(&bar, "verifying", 0);
        match arguments.verify && !run.has_failed() {
            true => Some(audit::verify(&run, &bar).await),
            false => None,
        }
    };
    let verified = tokio::select! {
        verified = leaving => verified,
        () = crate::interrupted() => bail!("interrupted before all matches were ended and checked"),
    };
    Ok(Report::new(&run, &window, verified))
}

fn seat_everyone(run: &Rc<Run>) -> JoinSet<()> {
    let (arguments, mut players) = (&run.arguments, JoinSet::new());
    let billings = Vec::from_iter((0..arguments.matches).map(|_| Billing::new(None)));
    let audience = billings.iter().cycle().take(arguments.spectators as usize);
    let audience = Vec::from_iter(audience.map(Billing::subscribe));
    for (number, billing) in billings.into_iter().enumerate() {
        spawn(
            &mut players,
            run,
            Table::new(Rc::clone(run), number, billing).play(),
        );
    }
    for (number, billing) in audience.into_iter().enumerate() {
        spawn(
            &mut players,
            run,
            crowd::spectate(Rc::clone(run), number, billing),
        );
    }
    for number in 0..arguments.lobby as usize {
        spawn(
            &mut players,
            run,
            crowd::sit_in_lobby(Rc::clone(run), number),
        );
    }
    for number in 0..arguments.house as usize {
        spawn(
            &mut players,
            run,
            crowd::oppose_house(Rc::clone(run), number),
        );
    }
    players
}

fn spawn(players: &mut JoinSet<()>, run: &Rc<Run>, part: impl Future<Output = Outcome> + 'static) {
    let run = Rc::clone(run);
    players.spawn_local(part.map(move |played| played.unwrap_or_else(|fault| run.fail(fault))));
}

fn relabel(bar: &ProgressBar, label: &'static str, length: u64) {
    bar.set_prefix(label);
    bar.set_message("");
    bar.set_position(0);
    bar.set_length(length);
}

struct Conductor<'a> {
    run: &'a Run,
    bar: ProgressBar,
    interruption: Pin<&'a mut dyn Future<Output = ()>>,
    is_interrupted: bool,
}

impl Conductor<'_> {
    async fn hold(&mut self, stage: Stage, label: &'static str, time: Duration) {
        self.run.stage.send_replace(stage);
        let began = Instant::now();
        self.follow(label, time.as_millis() as u64, || {
            began.elapsed().as_millis() as u64
        })
        .await;
    }

    /// Returns when `done` reaches `length`, or the run is cut short.
    async fn follow(&mut self, label: &'static str, length: u64, done: impl Fn() -> u64) {
        relabel(&self.bar, label, length);
        while done() < length && !self.is_interrupted && !self.run.has_failed() {
            self.bar.set_position(done());
            self.run
                .measure(|tally| self.bar.set_message(format!("{} moves", tally.moves)));
            tokio::select! {
                () = sleep(GLANCE) => {}
                () = &mut self.interruption => self.is_interrupted = true,
            }
        }
    }
}
