//! A tournament as its events make it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use boardhall_protocol::{TournamentFormat as Format, TournamentStatus as Status};

use super::event::{Attendance, Event};
use super::plan::Header;
use crate::base::ids::{MatchId, PlayerId};
use crate::domain::pairing::standings::{self, Row};
use crate::domain::pairing::{Game, Pair};

const BYE: [u32; 2] = [2, 0];

/// Times are hall time.
#[derive(Clone)]
pub struct Tournament {
    pub header: Header,
    pub rev: u64,
    pub status: Status,
    pub is_cancelled: bool,
    pub(super) changed_at: u64,
    /// It moves on by the length of each pause.
    pub(super) started_at: u64,
    pub(super) paused_at: Option<u64>,
    pub(super) last_result_at: Option<u64>,
    /// The organiser's pauses and corrections so far.
    pub(super) interventions: u64,
    pub(super) entrants: Vec<Entrant>,
    pub(super) entrant_numbers: HashMap<PlayerId, usize>,
    pub(super) rounds: Vec<Vec<Game>>,
    /// By the game's number.
    pub(super) boards: Vec<Board>,
    pub(super) unstarted: BTreeSet<usize>,
    pub(super) running: BTreeMap<MatchId, usize>,
}

#[derive(Clone)]
pub(super) struct Entrant {
    pub player: PlayerId,
    pub rating: i32,
    pub attendance: Attendance,
    /// Whoever leaves before the start is not in the standings.
    pub is_listed: bool,
    pub changes: u32,
    /// Their games that have no result yet, and those of them that have begun.
    pub unfinished: u32,
    pub playing: u32,
    pub last_played_at: Option<u64>,
    pub last_opponent: Option<usize>,
    pub firsts_minus_seconds: i32,
}

/// Where a game stands in the rounds, and what pairing need not know of it.
#[derive(Clone)]
pub(super) struct Board {
    pub round: usize,
    pub place: usize,
    pub match_id: Option<MatchId>,
    pub is_corrected: bool,
}

impl Tournament {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            rev: 0,
            status: Status::Open,
            is_cancelled: false,
            changed_at: 0,
            started_at: 0,
            paused_at: None,
            last_result_at: None,
            interventions: 0,
            entrants: Vec::new(),
            entrant_numbers: HashMap::new(),
            rounds: Vec::new(),
            boards: Vec::new(),
            unstarted: BTreeSet::new(),
            running: BTreeMap::new(),
        }
    }

    pub(super) fn format(&self) -> Format {
        self.header.plan.options.format
    }

    pub fn player(&self, entrant: usize) -> PlayerId {
        self.entrants[entrant].player
    }

    pub fn count_listed(&self) -> usize {
        self.entrants
            .iter()
            .filter(|entrant| entrant.is_listed)
            .count()
    }

    pub fn running_matches(&self) -> impl Iterator<Item = MatchId> {
        self.running.keys().copied()
    }

    /// In the order of their games, without the forfeits.
    pub fn played_matches(&self) -> Vec<MatchId> {
        let played = (0..self.boards.len()).filter(|&number| !self.game(number).is_forfeit);
        played
            .filter_map(|number| self.boards[number].match_id)
            .collect()
    }

    pub(super) fn total_rounds(&self) -> Option<usize> {
        self.header.plan.rounds(self.count_listed())
    }

    /// Everyone on the list, the strongest first.
    pub(super) fn seeds(&self) -> Vec<usize> {
        let mut seeds = Vec::from_iter(
            (0..self.entrants.len()).filter(|&number| self.entrants[number].is_listed),
        );
        seeds.sort_by_key(|&number| Reverse(self.entrants[number].rating));
        seeds
    }

    pub(super) fn ranking(&self, seeds: &[usize]) -> Vec<Row> {
        let format = match self.format() {
            Format::RoundRobin => standings::Format::RoundRobin,
            Format::Knockout => standings::Format::Knockout,
            Format::Arena => standings::Format::Arena,
            _ => standings::Format::Swiss,
        };
        standings::rank(format, seeds, &self.rounds)
    }

    pub(super) fn game(&self, number: usize) -> Game {
        let Board { round, place, .. } = self.boards[number];
        self.rounds[round][place]
    }

    /// By seat. Nobody plays a bye.
    pub(super) fn opponents(&self, game: usize) -> Option<[usize; 2]> {
        let Game { first, second, .. } = self.game(game);
        Some([first, second?])
    }

    /// Takes an event that the store holds, or is about to.
    pub fn apply(&mut self, at: u64, event: &Event) {
        (self.rev, self.changed_at) = (self.rev + 1, at);
        match *event {
            Event::Opened => {}
            Event::Entered { player, rating } => self.enter(player, rating),
            Event::Became {
                entrant,
                attendance,
            } => {
                let entrant = &mut self.entrants[entrant];
                let has_place = entrant.is_listed && self.status != Status::Open;
                entrant.is_listed = has_place || !attendance.has_left();
                (entrant.attendance, entrant.changes) = (attendance, entrant.changes + 1);
            }
            Event::Started => (self.status, self.started_at) = (Status::Running, at),
            Event::Paired {
                is_new_round,
                ref pairs,
            } => {
                if is_new_round {
                    self.open_round();
                }
                pairs.iter().for_each(|&pair| self.add_game(pair));
            }
            Event::Began { game, id } => {
                self.unstarted.remove(&game);
                self.running.insert(id, game);
                self.boards[game].match_id = Some(id);
                for entrant in self.opponents(game).into_iter().flatten() {
                    self.entrants[entrant].playing += 1;
                }
            }
            Event::Scored {
                game,
                points,
                is_forfeit,
            } => self.score(at, game, points, is_forfeit),
            Event::Corrected { game, points } => {
                let board = &mut self.boards[game];
                self.rounds[board.round][board.place].points = Some(points);
                board.is_corrected = true;
                self.interventions += 1;
            }
            Event::Paused => {
                (self.paused_at, self.interventions) = (Some(at), self.interventions + 1)
            }
            Event::Resumed => {
                self.started_at += self
                    .paused_at
                    .take()
                    .map_or(0, |since| at.saturating_sub(since))
            }
            Event::Finished | Event::Cancelled => {
                (self.status, self.paused_at) = (Status::Finished, None);
                self.is_cancelled = *event == Event::Cancelled;
            }
        }
    }

    fn enter(&mut self, player: PlayerId, rating: i32) {
        self.entrant_numbers.insert(player, self.entrants.len());
        self.entrants.push(Entrant {
            player,
            rating,
            attendance: Attendance::Active,
            is_listed: true,
            changes: 0,
            unfinished: 0,
            playing: 0,
            last_played_at: None,
            last_opponent: None,
            firsts_minus_seconds: 0,
        });
    }

    fn open_round(&mut self) {
        self.rounds.push(Vec::new());
        for entrant in &mut self.entrants {
            if entrant.attendance == Attendance::Resting {
                entrant.attendance = Attendance::Active;
            }
        }
    }

    fn add_game(&mut self, (first, second): Pair) {
        if let Some(second) = second {
            self.unstarted.insert(self.boards.len());
            for (own, other, side) in [(first, second, 1), (second, first, -1)] {
                let entrant = &mut self.entrants[own];
                entrant.unfinished += 1;
                entrant.last_opponent = Some(other);
                entrant.firsts_minus_seconds += side;
            }
        }
        let round = self.rounds.len() - 1;
        self.boards.push(Board {
            round,
            place: self.rounds[round].len(),
            match_id: None,
            is_corrected: false,
        });
        self.rounds[round].push(Game {
            first,
            second,
            points: second.is_none().then_some(BYE),
            is_forfeit: false,
        });
    }

    fn score(&mut self, at: u64, number: usize, points: [u32; 2], is_forfeit: bool) {
        let Board {
            round,
            place,
            match_id,
            ..
        } = self.boards[number];
        let game = &mut self.rounds[round][place];
        (game.points, game.is_forfeit) = (Some(points), is_forfeit);
        self.unstarted.remove(&number);
        let was_running = match_id.is_some_and(|id| self.running.remove(&id).is_some());
        for entrant in self.opponents(number).into_iter().flatten() {
            let entrant = &mut self.entrants[entrant];
            entrant.unfinished -= 1;
            if was_running {
                (entrant.playing, entrant.last_played_at) = (entrant.playing - 1, Some(at));
            }
        }
        self.last_result_at = Some(at);
    }
}
