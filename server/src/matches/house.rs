//! The house bots' seats, and the threads on which they think.

use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use boardhall_engine::Seat;
use boardhall_engine::bot::{Choice, Level, choose};
use boardhall_protocol::Status;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Command, Match, Offer, Pace};
use crate::{PlayerId, secrets};

/// Each thread holds one search's table at a time.
const MOST_THREADS: usize = 8;

pub fn player(level: Level) -> PlayerId {
    PlayerId::from_u128(level.number().into())
}

pub fn level_of(player: PlayerId) -> Option<Level> {
    Level::new(player.as_u128().try_into().ok()?).ok()
}

type Job = Box<dyn FnOnce() + Send>;

/// The threads start with the first house match. Each match has one job at most.
#[derive(Default)]
pub struct House(OnceLock<mpsc::Sender<Job>>);

fn start_threads() -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MOST_THREADS)
    {
        let queue = Arc::clone(&queue);
        let work = move || {
            // On Linux this is the thread's own priority: people's moves always come first.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::setpriority_process(None, 15);
            let next = || queue.lock().recv();
            while let Ok(job) = next() {
                let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
            }
        };
        if let Err(cause) = std::thread::Builder::new().name("house".into()).spawn(work) {
            tracing::error!(%cause, "cannot start a thread for the house bots");
        }
    }
    jobs
}

/// A house bot at one match.
pub struct Bot {
    pub player: PlayerId,
    seat: Seat,
    level: Level,
    /// The step that it thinks about. Dropping the receiver stops the search.
    thinking: Option<(u64, oneshot::Receiver<Choice>)>,
    accepts_draw: bool,
}

impl Bot {
    pub fn at(game: &Match) -> Option<Self> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let player = game.seats[seat.index()]?;
            Some(Self {
                player,
                seat,
                level: level_of(player)?,
                thinking: None,
                accepts_draw: false,
            })
        })
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// What it does without thought. A draw offered on its own turn waits for the search.
    pub fn reflex(&self, game: &Match) -> Option<Command> {
        let is_offered = |offer| game.offered_by(offer) == Some(self.seat.other());
        if game.status() == Status::Setup && game.armies[self.seat.index()].is_none() {
            return Some(Command::SetUp {
                layout: "random".into(),
            });
        }
        if is_offered(Offer::Draw) && game.turn() != Some(self.seat) {
            let answer = if self.accepts_draw {
                Command::Accept
            } else {
                Command::Decline
            };
            return Some(answer(Offer::Draw, None));
        }
        [Offer::Takeback, Offer::Rematch]
            .into_iter()
            .find(|&offer| is_offered(offer))
            .map(|offer| Command::Accept(offer, None))
    }

    /// Starts or stops the search, as the match now needs.
    pub fn attend(&mut self, game: &Match, house: &House, now: u64) {
        let on_move = game.turn() == Some(self.seat);
        self.thinking
            .take_if(|(step, _)| !on_move || *step != game.step);
        if !on_move || self.thinking.is_some() {
            return;
        }
        let (variant, level) = (game.header.options.variant, self.level);
        let (start, history) = game.seen_by(self.seat);
        // Time in the queue counts, so a crowd of bots gets weaker but no slower.
        let deadline = Instant::now() + self.budget(game, now);
        let (chosen, choice) = oneshot::channel();
        let search = move || {
            let mut stop = || chosen.is_closed() || Instant::now() >= deadline;
            if let Ok(choice) = choose(
                variant,
                &start,
                &history,
                level,
                secrets::entropy(),
                &mut stop,
            ) {
                let _ = chosen.send(choice);
            }
        };
        let _ = house.0.get_or_init(start_threads).send(Box::new(search));
        self.thinking = Some((game.step, choice));
    }

    fn budget(&self, game: &Match, now: u64) -> Duration {
        let left = game.time_left(self.seat, now);
        let affordable = match game.header.options.pace {
            Pace::Untimed => u64::MAX,
            Pace::Increment { increment, .. } => (left / 40 + increment / 2).min(left / 4),
            Pace::PerMove(_) => left / 3,
        };
        self.level
            .thinking_time()
            .min(Duration::from_millis(affordable))
    }

    /// Waits for the search, for ever if there is none. Safe to cancel.
    pub async fn thought(&mut self, game: &Match) -> Command {
        let Some((step, choice)) = &mut self.thinking else {
            return std::future::pending().await;
        };
        let (step, choice) = (Some(*step), choice.await);
        self.thinking = None;
        let Ok(choice) = choice else {
            tracing::error!(r#match = %game.header.id, "a house bot found no move, and resigns");
            return Command::Resign;
        };
        self.accepts_draw = choice.accepts_draw;
        match self.accepts_draw && game.offered_by(Offer::Draw) == Some(self.seat.other()) {
            true => Command::Accept(Offer::Draw, step),
            false => Command::Move {
                text: choice.text,
                step,
                lag: 0,
            },
        }
    }
}
