//! What chooses the moves for `bot` and `arena`.

mod draughts;
mod dxp;
mod family;
mod hub;
mod json_lines;
mod process;
mod spec;
mod uci;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result};
use boardhall_engine::Variant;
use boardhall_engine::bot::{self as house, Level, Seen};
use boardhall_protocol::Ply;
use boardhall_sdk::{Bot, Decision, Report, Turn};
use cpu_time::ThreadTime;

use process::Process;
pub use spec::{HELP, Spec};
use spec::{Kind, Layout};

/// How an arena game begins, whoever plays it.
#[derive(Clone, Default)]
pub struct Script {
    pub seed: u64,
    /// Both sides' first moves.
    pub opening: Vec<String>,
    /// For a bot that brings no army of its own.
    pub layout: Option<String>,
}

enum Program {
    JsonLines(Process),
    Uci(uci::Engine),
    Hub(hub::Engine),
    Dxp(dxp::Engine),
}

impl Program {
    fn start(spec: &Spec, shows_errors: bool) -> Result<Self> {
        Ok(match spec.kind {
            Kind::Uci(dialect) => Self::Uci(uci::Engine::start(spec, dialect, shows_errors)?),
            Kind::Hub => Self::Hub(hub::Engine::start(spec, shows_errors)?),
            Kind::Dxp => Self::Dxp(dxp::Engine::start(spec, shows_errors)?),
            _ => Self::JsonLines(Process::start(spec, shows_errors)?),
        })
    }
}

/// For the client's last moment, when other threads may still be in a match.
pub fn end_all_programs() {
    dxp::wait_for_running_engines();
    family::end_all();
}

pub struct Brain {
    spec: Spec,
    script: Option<Script>,
    shows_errors: bool,
    /// Each match has a program of its own, which is here while it is not being asked.
    idle: Mutex<HashMap<String, Program>>,
}

impl Brain {
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            script: None,
            shows_errors: false,
            idle: Mutex::default(),
        }
    }

    pub fn following(mut self, script: Script) -> Self {
        self.script = Some(script);
        self
    }

    /// Passes a program's standard error on.
    pub fn showing_errors(mut self) -> Self {
        self.shows_errors = true;
        self
    }

    pub fn into_bot(self, mut listen: impl FnMut(Report) + Send + 'static) -> Bot {
        let brain = Arc::new(self);
        let (chooser, arranger) = (Arc::clone(&brain), Arc::clone(&brain));
        // A boxed error shows only the outermost of its causes.
        let explain = |cause: anyhow::Error| format!("{cause:#}");
        Bot::new(move |turn| Ok(chooser.choose(turn).map_err(explain)?))
            .layout(move |turn| Ok(arranger.layout(turn).map_err(explain)?))
            .on_report(move |report| {
                if let Report::Finished(state) | Report::Gone(state) | Report::Left(state) = &report
                {
                    let program = lock(&brain.idle).remove(&state.match_id);
                    if let Some(Program::Dxp(mut engine)) = program {
                        engine.hear_result(state);
                    }
                }
                listen(report);
            })
    }

    fn choose(&self, turn: &Turn) -> Result<Decision> {
        let ply = turn.history().len();
        let mut random = match &self.script {
            Some(script) if ply < script.opening.len() => {
                return Ok(Decision::play(&script.opening[ply]));
            }
            Some(script) => fastrand::Rng::with_seed(script.seed.wrapping_add(ply as u64)),
            None => fastrand::Rng::new(),
        };
        match self.spec.kind {
            Kind::Random => Ok(Decision::play(
                random.choice(turn.legal()).context("there is no move")?,
            )),
            Kind::House(level) => self.search(level, random.u64(..), turn),
            Kind::Exec | Kind::Uci(_) | Kind::Hub | Kind::Dxp => {
                self.ask(turn, |program| match program {
                    Program::JsonLines(process) => json_lines::choose(process, turn),
                    Program::Uci(engine) => engine.choose(&self.spec, turn),
                    Program::Hub(engine) => engine.choose(&self.spec, turn),
                    Program::Dxp(engine) => engine.choose(&self.spec, turn),
                })
            }
        }
    }

    fn layout(&self, turn: &Turn) -> Result<String> {
        let own = match &self.spec.layout {
            Layout::Drawn => None,
            Layout::Fixed(layout) => Some(layout.clone()),
            Layout::Asked => self.ask(turn, |program| match program {
                Program::JsonLines(process) => json_lines::layout(process, turn).map(Some),
                _ => Ok(None),
            })?,
        };
        let scripted = self
            .script
            .as_ref()
            .and_then(|script| script.layout.clone());
        Ok(own
            .filter(|layout| layout != "random")
            .or(scripted)
            .unwrap_or("random".into()))
    }

    /// Thinking is counted in the thread's own processor time, so a busy machine does not weaken it.
    fn search(&self, level: Level, seed: u64, turn: &Turn) -> Result<Decision> {
        let state = turn.state();
        let variant = Variant::find(&state.game, &state.variant)?;
        let seen = |ply: &Ply| {
            Seen::new(
                &ply.text,
                ply.outcome.as_deref(),
                ply.position.as_deref().unwrap_or_default(),
            )
        };
        let history: Vec<Seen> = turn.history().iter().map(seen).collect();

        let (thinking, budget) = (
            self.spec.think.unwrap_or(level.thinking_time()),
            turn.time_budget(),
        );
        let (began, worked) = (Instant::now(), ThreadTime::try_now()?);
        let mut stop = || {
            let passed = began.elapsed();
            let has_thought =
                passed >= thinking && worked.try_elapsed().unwrap_or(passed) >= thinking;
            has_thought || budget.is_some_and(|budget| passed >= budget) || turn.is_over()
        };
        let start = state.start.as_deref().unwrap_or_default();
        let choice = house::choose(variant, start, &history, level, seed, &mut stop)?;
        Ok(Decision::play(choice.text).accepting_draw(choice.accepts_draw))
    }

    /// A program that fails or is cut short is dropped, or its late answer would be taken for the next.
    fn ask<T>(&self, turn: &Turn, question: impl FnOnce(&mut Program) -> Result<T>) -> Result<T> {
        let state = turn.state();
        let idle = lock(&self.idle).remove(&state.match_id);
        self.spec.require_variant(&state.game, &state.variant)?;
        let mut program = idle.map_or_else(|| Program::start(&self.spec, self.shows_errors), Ok)?;
        let answer = question(&mut program)?;
        let mut idle = lock(&self.idle);
        if !turn.is_over() {
            idle.insert(state.match_id.clone(), program);
        }
        Ok(answer)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
