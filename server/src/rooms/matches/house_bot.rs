//! A house bot at one match.

use std::time::{Duration, Instant};

use boardhall_engine::Seat;
use boardhall_engine::bot::{Choice, Level, choose};
use boardhall_protocol::Status;

use crate::base::ids::PlayerId;
use crate::base::secrets;
use crate::domain::house;
use crate::domain::matches::{Command, Match, Offer, Pace};
use crate::runtime::compute::{Priority, Progress, Task};
use crate::runtime::hall::Hall;

/// What a search gets however many other matches its opponent has, if its clock allows.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(20);
/// After this long, a search makes way for another player's that waits for a thread.
const THOUGHT_IN_A_CROWD: Duration = Duration::from_millis(150);

pub struct Bot {
    pub player: PlayerId,
    /// Who is charged for its thinking.
    pub opponent: PlayerId,
    seat: Seat,
    level: Level,
    /// The step that it thinks about. Dropping the task stops the search.
    thinking: Option<(u64, Task<Option<Choice>>)>,
    accepts_draw: bool,
}

impl Bot {
    pub fn at(game: &Match) -> Option<Self> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let player = game.seats[seat.index()]?;
            Some(Self {
                player,
                opponent: game.seats[seat.other().index()]?,
                seat,
                level: house::level_of(player)?,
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
        if game.status() == Status::Setup && game.lacks_army(self.seat) {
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
    pub fn attend(&mut self, game: &Match, hall: &Hall) {
        let on_move = game.turn() == Some(self.seat);
        self.thinking
            .take_if(|(step, _)| !on_move || *step != game.step);
        let (left, options) = (game.time_left(self.seat, hall.now()), &game.header.options);
        let affordable = match options.pace_of(self.seat) {
            _ if !on_move || self.thinking.is_some() => return,
            Pace::Untimed => None,
            _ if left == 0 => return,
            Pace::Increment { increment, .. } => {
                let whole = game.game_time_left(self.seat, hall.now());
                Some((whole / 40 + increment / 2).min(left / 4))
            }
            Pace::PerMove(_) => Some(left / 3),
        };
        // Its clock runs while it waits for a thread.
        let latest = affordable.map(|time| Instant::now() + Duration::from_millis(time));
        let (variant, level, replay) = (options.variant, self.level, game.replay(Some(self.seat)));
        let search = move |progress: &Progress| {
            let ((start, history), began) = (replay.for_bot(), Instant::now());
            // One player's matches share one thinking time, so theirs alone get weaker.
            let share =
                (level.thinking_time() / (progress.backlog as u32 + 1)).max(SHORTEST_THOUGHT);
            let deadline = latest.map_or(began + share, |latest| latest.min(began + share));
            let mut stop = || {
                let now = Instant::now();
                now >= deadline
                    || progress.is_abandoned()
                    || (progress.is_crowded() && now >= began + THOUGHT_IN_A_CROWD)
            };
            choose(
                variant,
                &start,
                &history,
                level,
                secrets::entropy(),
                &mut stop,
            )
            .ok()
        };
        let priority = match options.pace.is_live() {
            true => Priority::Clock,
            false => Priority::Waiting,
        };
        self.thinking = Some((
            game.step,
            hall.pool.start(self.opponent.into(), priority, search),
        ));
    }

    /// Waits for the search, for ever if there is none. Safe to cancel.
    pub async fn thought(&mut self, game: &Match) -> Command {
        let Some((step, choice)) = &mut self.thinking else {
            return std::future::pending().await;
        };
        let (step, choice) = (Some(*step), choice.result().await);
        self.thinking = None;
        let Ok(Some(choice)) = choice else {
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
