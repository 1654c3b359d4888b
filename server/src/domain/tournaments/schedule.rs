//! What a tournament does by itself: it starts, pairs, begins games and ends.

use boardhall_protocol::{TournamentFormat as Format, TournamentStatus as Status};

use super::Tournament;
use super::event::{Attendance, Event};
use super::machine::Entrant;
use crate::base::ids::PlayerId;
use crate::base::limits::GAMES_PER_TOURNAMENT;
use crate::domain::pairing::knockout::{self, Next};
use crate::domain::pairing::{Pair, arena, round_robin, swiss};

/// An open or paused tournament in which nothing happens for this long is cancelled.
const FORGOTTEN_MS: u64 = 30 * 86_400_000;

/// What a decision needs from outside the tournament.
pub struct Moment<'a> {
    /// Hall time.
    pub now: u64,
    pub date: u64,
    /// After a restart: the hall time until which entrants are waited for.
    pub grace_until: u64,
    pub is_connected: &'a (dyn Fn(PlayerId) -> bool + Sync),
}

/// How a game whose turn has come goes on.
pub enum Start {
    /// In a match of this round, counted from 1.
    Play([PlayerId; 2], u32),
    Forfeit(Event),
}

/// Leave to pair, with what that needs to know of the moment.
pub struct Call {
    now: u64,
    /// Who may be paired, unless only a knock-out's deciders may.
    entrants: Option<Vec<usize>>,
}

impl Tournament {
    fn pause(&self) -> u64 {
        self.header.plan.options.pause_ms
    }

    fn has_open_games(&self) -> bool {
        !self.running.is_empty() || !self.unstarted.is_empty()
    }

    fn arena_ends_at(&self) -> Option<u64> {
        let minutes = self.header.plan.options.minutes?;
        Some(self.started_at + u64::from(minutes) * 60_000)
    }

    /// In hall time.
    fn timed_start(&self, moment: &Moment) -> Option<u64> {
        let date = self.header.plan.options.starts_at?;
        Some(moment.now + date.saturating_sub(moment.date))
    }

    fn next_round_at(&self) -> Option<u64> {
        let rest_over = self.last_result_at.map_or(0, |at| at + self.pause());
        (!self.has_open_games()).then_some(rest_over)
    }

    /// Until when nothing new begins, because entrants are yet to come back from a restart.
    fn held_until(&self, moment: &Moment) -> u64 {
        let is_missing = |entrant: &Entrant| {
            entrant.attendance == Attendance::Active && !(moment.is_connected)(entrant.player)
        };
        let is_held = moment.now < moment.grace_until
            && self.header.plan.pace.is_live()
            && self.entrants.iter().any(is_missing);
        if is_held { moment.grace_until } else { 0 }
    }

    fn is_halted(&self, moment: &Moment) -> bool {
        self.status != Status::Running || self.paused_at.is_some() || self.held_until(moment) > 0
    }

    /// The time until the start, the next round or an arena's end.
    pub fn countdown(&self, moment: &Moment) -> Option<u64> {
        let at = match (self.status, self.arena_ends_at()) {
            (Status::Open, _) => self.timed_start(moment)?.max(self.held_until(moment)),
            (Status::Running, Some(end)) => {
                return Some(end.saturating_sub(self.paused_at.unwrap_or(moment.now)));
            }
            (Status::Running, None) if self.paused_at.is_none() => {
                self.next_round_at()?.max(self.held_until(moment))
            }
            _ => return None,
        };
        Some(at.saturating_sub(moment.now))
    }

    fn forgotten_at(&self, moment: &Moment) -> Option<u64> {
        let waits = self.status == Status::Open || self.paused_at.is_some();
        let date = self.header.plan.options.starts_at.unwrap_or(0) + FORGOTTEN_MS;
        waits.then_some(
            (self.changed_at + FORGOTTEN_MS).max(moment.now + date.saturating_sub(moment.date)),
        )
    }

    /// The hall time at which time alone will next change it, if it does not run under a live clock.
    pub fn deadline(&self, moment: &Moment) -> Option<u64> {
        let countdown = self
            .countdown(moment)
            .filter(|&wait| wait > 0 && self.paused_at.is_none());
        countdown
            .map(|wait| moment.now + wait)
            .or(self.forgotten_at(moment))
    }

    /// Whether it must keep an eye on who connects, and whose rest is over.
    pub fn is_lively(&self) -> bool {
        self.status == Status::Running
            && self.paused_at.is_none()
            && self.header.plan.pace.is_live()
    }

    /// What time and presence have brought about.
    pub fn due_events(&self, moment: &Moment) -> Vec<Event> {
        let is_due = |at: Option<u64>| at.is_some_and(|at| at <= moment.now);
        match self.status {
            Status::Finished => Vec::new(),
            Status::Open if self.countdown(moment) == Some(0) && self.count_listed() >= 2 => {
                vec![Event::Started]
            }
            _ if is_due(self.forgotten_at(moment)) => vec![Event::Cancelled],
            Status::Running if !self.has_open_games() && self.has_paired_all(moment) => {
                vec![Event::Finished]
            }
            _ => {
                let is_back = |(_, entrant): &(usize, &Entrant)| {
                    entrant.attendance == Attendance::Offline
                        && (moment.is_connected)(entrant.player)
                };
                let back = self.entrants.iter().enumerate().filter(is_back);
                back.flat_map(|(number, _)| self.change(number, Attendance::Active))
                    .collect()
            }
        }
    }

    /// A knock-out learns that from its bracket.
    fn has_paired_all(&self, moment: &Moment) -> bool {
        match self.format() {
            Format::Arena => {
                self.countdown(moment) == Some(0) || self.boards.len() >= GAMES_PER_TOURNAMENT
            }
            Format::Knockout => false,
            _ => Some(self.rounds.len()) >= self.total_rounds(),
        }
    }

    fn is_rested(&self, entrant: &Entrant, now: u64) -> bool {
        entrant.playing == 0
            && entrant
                .last_played_at
                .is_none_or(|at| at + self.pause() <= now)
    }

    /// The numbers of the games that may begin, once [`Self::start_of`] says so.
    pub fn unstarted_games(&self, moment: &Moment) -> Vec<usize> {
        match self.is_halted(moment) {
            true => Vec::new(),
            false => self.unstarted.iter().copied().collect(),
        }
    }

    /// None while one of its players is busy or resting.
    pub fn start_of(&self, game: usize, now: u64) -> Option<Start> {
        let entrants = self.opponents(game)?.map(|number| &self.entrants[number]);
        if self.header.plan.pace.is_live()
            && !entrants.iter().all(|entrant| self.is_rested(entrant, now))
        {
            return None;
        }
        let plays = |entrant: &Entrant| {
            matches!(entrant.attendance, Attendance::Active | Attendance::Resting)
        };
        Some(match entrants.map(plays) {
            [true, true] => Start::Play(
                entrants.map(|entrant| entrant.player),
                self.boards[game].round as u32 + 1,
            ),
            comes => Start::Forfeit(Event::Scored {
                game,
                points: comes.map(|comes| 2 * u32::from(comes)),
                is_forfeit: true,
            }),
        })
    }

    /// None if [`Self::pair`] would have nothing to do.
    pub fn call_to_pair(&self, moment: &Moment) -> Option<Call> {
        let now = moment.now;
        let is_time = match self.format() {
            Format::Arena => true,
            _ => self.header.plan.is_league() || self.next_round_at().is_some_and(|at| at <= now),
        };
        let is_due = is_time && !self.is_halted(moment) && !self.has_paired_all(moment);
        let is_available = |&number: &usize| {
            let entrant = &self.entrants[number];
            let is_free = || {
                entrant.unfinished == 0
                    && self.is_rested(entrant, now)
                    && (moment.is_connected)(entrant.player)
            };
            entrant.attendance == Attendance::Active
                && (self.format() != Format::Arena || is_free())
        };
        let entrants =
            is_due.then(|| Vec::from_iter((0..self.entrants.len()).filter(is_available)));
        let has_work = match self.format() {
            Format::Knockout => self.status == Status::Running,
            Format::Arena => entrants.as_ref().is_some_and(|free| free.len() >= 2),
            _ => is_due,
        };
        has_work.then_some(Call { now, entrants })
    }

    /// Its cost grows with the field, so it belongs in the compute pool.
    pub fn pair(&self, Call { now, entrants }: Call) -> Option<Event> {
        let mut seeds = self.seeds();
        let pairs = match self.format() {
            Format::Arena => return self.pair_arena(&seeds, &entrants?, now),
            Format::RoundRobin => round_robin::pair(&seeds, self.rounds.len()),
            Format::Knockout => {
                match knockout::next(&seeds, &self.rounds, self.header.plan.games()) {
                    Next::Wait => return None,
                    Next::Deciders(pairs) => {
                        return Some(Event::Paired {
                            is_new_round: false,
                            pairs,
                        });
                    }
                    Next::Round(pairs) => entrants.map(|_| pairs)?,
                    Next::Over => Vec::new(),
                }
            }
            _ => {
                let available = entrants?;
                seeds.retain(|entrant| available.binary_search(entrant).is_ok());
                swiss::pair(&self.rounds, &seeds)
            }
        };
        if pairs.iter().all(|(_, second)| second.is_none()) {
            return Some(Event::Finished);
        }
        let games = |(first, second): Pair| {
            let swapped = second.map_or((first, None), |second| (second, Some(first)));
            [(first, second), swapped]
                .into_iter()
                .cycle()
                .take(self.header.plan.games())
        };
        Some(Event::Paired {
            is_new_round: true,
            pairs: pairs.into_iter().flat_map(games).collect(),
        })
    }

    fn pair_arena(&self, seeds: &[usize], free: &[usize], now: u64) -> Option<Event> {
        let ranking = self.ranking(seeds).into_iter().enumerate();
        let free = ranking
            .filter(|(_, row)| free.binary_search(&row.entrant).is_ok())
            .map(|(rank, row)| {
                let entrant = &self.entrants[row.entrant];
                arena::Free {
                    entrant: row.entrant,
                    rank,
                    last_opponent: entrant.last_opponent,
                    firsts_minus_seconds: entrant.firsts_minus_seconds,
                    waited: now.saturating_sub(entrant.last_played_at.unwrap_or(self.started_at)),
                }
            });
        let pairs = arena::pair(&Vec::from_iter(free)).into_iter();
        let pairs = Vec::from_iter(pairs.map(|(first, second)| (first, Some(second))));
        (!pairs.is_empty()).then_some(Event::Paired {
            is_new_round: self.rounds.is_empty(),
            pairs,
        })
    }
}
