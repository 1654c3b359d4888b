//! What a request does to a tournament: events to store, none if it is a repeat, or a refusal.

use boardhall_engine::Seat;
use boardhall_protocol::{OpenTo, TournamentFormat as Format, TournamentStatus as Status};
use serde::{Deserialize, Serialize};

use super::event::{Attendance, Event};
use super::{Moment, Tournament};
use crate::base::errors::{self, Outcome};
use crate::base::ids::{MatchId, PlayerId};
use crate::base::limits::{
    CHANGES_PER_ENTRANT, ENTRANTS_PER_TOURNAMENT, INTERVENTIONS_PER_TOURNAMENT,
};
use crate::domain::matches::{Ender, Ending, Reason};

const RESULTS: [[u32; 2]; 4] = [[2, 0], [1, 1], [0, 2], [0, 0]];
/// Those who left before the start are remembered too.
const ENTRANTS_REMEMBERED: usize = 4 * ENTRANTS_PER_TOURNAMENT;

/// Whoever sends one has checked the right to it. Each is harmless the second time.
#[derive(Clone, Serialize, Deserialize)]
pub enum Command {
    Join {
        player: PlayerId,
        rating: i32,
        is_bot: bool,
    },
    Leave(PlayerId),
    Rest(PlayerId),
    Remove(PlayerId),
    Start,
    Pause,
    Resume,
    Cancel,
    /// `pairing` counts from 1.
    Correct {
        pairing: u32,
        points: [u32; 2],
    },
    Report(MatchId, Score),
}

/// What a match's end means to its tournament. Its JSON is stored in notices.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: [u32; 2],
    /// By seat: who never came.
    pub absent: [bool; 2],
}

impl Score {
    pub fn of(ending: &Ending) -> Self {
        let points = |seat| match ending.winner {
            Some(winner) => 2 * u32::from(winner == seat),
            None => u32::from(!ending.is_aborted()),
        };
        let is_absent = |seat| match ending.reason {
            Reason::Forfeit => ending.winner != Some(seat),
            Reason::Aborted => ending.by != Some(Ender::Moderator),
            _ => false,
        };
        Self {
            points: Seat::BOTH.map(points),
            absent: Seat::BOTH.map(is_absent),
        }
    }
}

type Decision = Outcome<Vec<Event>>;

const REPEAT: Decision = Ok(Vec::new());

impl Tournament {
    pub fn decide(&self, command: &Command, moment: &Moment) -> Decision {
        match (command, self.status) {
            (
                &Command::Join {
                    player,
                    rating,
                    is_bot,
                },
                _,
            ) => self.join(player, rating, is_bot),
            (&Command::Correct { pairing, points }, _) => self.correct(pairing, points),
            (&Command::Report(id, score), _) => Ok(self.report(id, score, moment)),
            (Command::Leave(_), Status::Finished) => REPEAT,
            (Command::Cancel, _) if self.is_cancelled => REPEAT,
            (Command::Start, _) if self.status != Status::Open && !self.is_cancelled => REPEAT,
            (_, Status::Finished) => Err(errors::tournament_over()),

            (&Command::Leave(player), _) => match self.entrant_numbers.get(&player) {
                Some(&entrant) if !self.entrants[entrant].attendance.has_left() => {
                    Ok(self.change(entrant, Attendance::Withdrawn))
                }
                _ => REPEAT,
            },
            (&Command::Rest(player), _) => self.rest(player),
            (&Command::Remove(player), _) => {
                Ok(self.change(self.entrant(player)?, Attendance::Removed))
            }
            (Command::Start, _) if self.count_listed() < 2 => Err(errors::too_few_entrants()),
            (Command::Start, _) => Ok(vec![Event::Started]),
            (Command::Cancel, _) => Ok(vec![Event::Cancelled]),
            (Command::Pause | Command::Resume, Status::Open) => {
                Err(errors::tournament_not_running())
            }
            (Command::Pause, _) if self.paused_at.is_none() => self.intervene(Event::Paused),
            (Command::Resume, _) if self.paused_at.is_some() => Ok(vec![Event::Resumed]),
            (Command::Pause | Command::Resume, _) => REPEAT,
        }
    }

    /// Whether someone who is not on the list could still be paired.
    pub(super) fn takes_entries(&self) -> bool {
        match (self.status, self.format()) {
            (Status::Open, _) | (Status::Running, Format::Arena) => true,
            (Status::Running, Format::Swiss) => Some(self.rounds.len()) < self.total_rounds(),
            _ => false,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.count_listed() >= self.header.plan.most_entrants()
            || self.entrants.len() >= ENTRANTS_REMEMBERED
    }

    fn entrant(&self, player: PlayerId) -> Outcome<usize> {
        self.entrant_numbers
            .get(&player)
            .copied()
            .ok_or_else(errors::not_entrant)
    }

    pub(super) fn change(&self, entrant: usize, attendance: Attendance) -> Vec<Event> {
        let is_new = self.entrants[entrant].attendance != attendance;
        Vec::from_iter(is_new.then_some(Event::Became {
            entrant,
            attendance,
        }))
    }

    /// Leaving always works, so it is the coming back that is limited.
    fn come_back(&self, entrant: usize, attendance: Attendance) -> Decision {
        let events = self.change(entrant, attendance);
        match self.entrants[entrant].changes >= CHANGES_PER_ENTRANT && !events.is_empty() {
            true => Err(errors::too_many(
                "changes_per_entrant",
                CHANGES_PER_ENTRANT.into(),
            )),
            false => Ok(events),
        }
    }

    fn join(&self, player: PlayerId, rating: i32, is_bot: bool) -> Decision {
        let number = self.entrant_numbers.get(&player).copied();
        let known = number.map(|number| &self.entrants[number]);
        match known.map(|entrant| entrant.attendance) {
            Some(Attendance::Active) => return REPEAT,
            Some(Attendance::Removed) => return Err(errors::entrant_removed()),
            _ if self.status == Status::Finished => return Err(errors::tournament_over()),
            _ => {}
        }
        if !known.is_some_and(|entrant| entrant.is_listed) {
            match (self.header.plan.options.open_to, is_bot) {
                (OpenTo::People, true) => return Err(errors::people_only()),
                (OpenTo::Bots, false) => return Err(errors::bots_only()),
                _ if !self.takes_entries() => return Err(errors::entry_closed()),
                _ if self.is_full() => return Err(errors::tournament_full()),
                _ => {}
            }
        }
        match number {
            Some(number) => self.come_back(number, Attendance::Active),
            None => Ok(vec![Event::Entered { player, rating }]),
        }
    }

    fn rest(&self, player: PlayerId) -> Decision {
        let entrant = self.entrant(player)?;
        match self.format() {
            _ if self.entrants[entrant].attendance.has_left() => Err(errors::not_entrant()),
            Format::Swiss => self.come_back(entrant, Attendance::Resting),
            _ => Err(errors::bad_field(
                "one_round",
                "is only for the format `swiss`",
            )),
        }
    }

    fn intervene(&self, event: Event) -> Decision {
        match self.interventions < INTERVENTIONS_PER_TOURNAMENT {
            true => Ok(vec![event]),
            false => Err(errors::too_many(
                "interventions_per_tournament",
                INTERVENTIONS_PER_TOURNAMENT,
            )),
        }
    }

    fn correct(&self, pairing: u32, points: [u32; 2]) -> Decision {
        let game = (pairing as usize).checked_sub(1);
        let game = game.filter(|&game| game < self.boards.len() && self.opponents(game).is_some());
        let game =
            game.ok_or_else(|| errors::bad_field("pairing", "is not the number of a game"))?;
        if !RESULTS.contains(&points) {
            return Err(errors::bad_field(
                "points",
                "must be [2,0], [1,1], [0,2] or [0,0]",
            ));
        }
        match self.game(game).points {
            None => Err(errors::no_result_yet()),
            Some(present) if present == points => REPEAT,
            Some(_) => self.intervene(Event::Corrected { game, points }),
        }
    }

    fn report(&self, id: MatchId, Score { points, absent }: Score, moment: &Moment) -> Vec<Event> {
        let Some(&game) = self.running.get(&id) else {
            return Vec::new();
        };
        let is_forfeit = absent.contains(&true) || points == [0, 0];
        let mut events = vec![Event::Scored {
            game,
            points,
            is_forfeit,
        }];
        for (number, is_absent) in self.opponents(game).into_iter().flatten().zip(absent) {
            let entrant = &self.entrants[number];
            if is_absent && !entrant.attendance.has_left() {
                let is_connected = (moment.is_connected)(entrant.player);
                events.extend(self.change(
                    number,
                    if is_connected {
                        Attendance::Idle
                    } else {
                        Attendance::Offline
                    },
                ));
            }
        }
        events
    }
}
