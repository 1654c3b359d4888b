//! A match as its events make it. Play, recovery and simulation share it.

use boardhall_engine::{Action, Game, Played, Seat, View, Viewer};
use boardhall_protocol::{MoveTime, Status, build};
use compact_str::CompactString;

use super::clock::{Clocks, Stopwatch};
use super::ending::Ending;
use super::event::{Army, Event, Offer};
use super::history::History;
use super::move_log::MoveLog;
use super::{Header, Pace};
use crate::base::ids::{MatchId, PlayerId};

pub struct Match {
    pub header: Header,
    pub rev: u64,
    pub step: u64,
    pub seats: [Option<PlayerId>; 2],
    pub ending: Option<Ending>,
    pub rematch: Option<MatchId>,
    /// The hall time of the latest event.
    pub changed_at: u64,
    pub(super) armies: [Option<Box<Army>>; 2],
    /// None until both armies stand, in a game with a set-up.
    pub(super) game: Option<Game>,
    pub(super) log: MoveLog,
    pub(super) last: Option<Played>,
    pub(super) clocks: Clocks,
    pub(super) wait: Stopwatch,
    has_moved: [bool; 2],
    /// By [`Offer`]: who makes it.
    offers: [Option<Seat>; 3],
    /// The offers declined at this step, with who made them.
    pub(super) declined: Vec<(Seat, Offer)>,
    /// The step at which each takeback was granted, and by whom.
    pub(super) takebacks: Vec<(u64, Seat)>,
    /// Whether this release's rules refuse something that an earlier one stored.
    outdated: bool,
    /// Whether the present position, or any so far, has so many moves that they are slow to find.
    pub(super) is_intricate: bool,
    pub(super) was_ever_intricate: bool,
    /// What [`Match::prepare`] has worked out ahead.
    pub(super) movers_view: Option<Box<View>>,
    pub(super) histories: Vec<History>,
}

impl Match {
    pub fn new(header: Header) -> Self {
        let mut new = Self {
            clocks: Clocks::new(&header.options),
            header,
            rev: 0,
            step: 0,
            seats: [None; 2],
            ending: None,
            rematch: None,
            changed_at: 0,
            armies: [None, None],
            game: None,
            log: MoveLog::default(),
            last: None,
            wait: Stopwatch::default(),
            has_moved: [false; 2],
            offers: [None; 3],
            declined: Vec::new(),
            takebacks: Vec::new(),
            outdated: false,
            is_intricate: false,
            was_ever_intricate: false,
            movers_view: None,
            histories: Vec::new(),
        };
        new.game = new.opening();
        new.note_position();
        new
    }

    pub fn status(&self) -> Status {
        let lacks_armies = Seat::BOTH.into_iter().any(|seat| self.lacks_army(seat));
        match () {
            () if self.ending.is_some() => Status::Finished,
            () if self.seats.contains(&None) => Status::Waiting,
            () if lacks_armies => Status::Setup,
            () => Status::Playing,
        }
    }

    pub fn lacks_army(&self, seat: Seat) -> bool {
        self.header.options.variant.game().setup.is_some() && self.armies[seat.index()].is_none()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| self.seats[seat.index()] == Some(player))
    }

    /// The seat to move, while the match is being played.
    pub fn turn(&self) -> Option<Seat> {
        self.game
            .as_ref()
            .filter(|_| self.status() == Status::Playing)
            .map(Game::turn)
    }

    pub fn offered_by(&self, offer: Offer) -> Option<Seat> {
        self.offers[offer as usize]
    }

    pub(super) fn both_have_moved(&self) -> bool {
        self.has_moved == [true; 2]
    }

    /// The seat whose time is passing, or would be but for a hold.
    pub fn running_clock(&self) -> Option<Seat> {
        self.turn()
            .filter(|_| self.both_have_moved() && self.header.options.pace != Pace::Untimed)
    }

    fn thinking(&self, seat: Seat, now: u64) -> u64 {
        match self.running_clock() == Some(seat) {
            true => self.wait.elapsed(now),
            false => 0,
        }
    }

    /// Until the seat's flag falls, by its clock or by the limit for a move.
    pub fn time_left(&self, seat: Seat, now: u64) -> u64 {
        self.clocks
            .allowance(seat)
            .saturating_sub(self.thinking(seat, now))
    }

    pub fn game_time_left(&self, seat: Seat, now: u64) -> u64 {
        self.clocks
            .left(seat)
            .saturating_sub(self.thinking(seat, now))
    }

    pub(super) fn layouts(&self) -> [Option<&str>; 2] {
        self.armies
            .each_ref()
            .map(|army| army.as_ref().map(|army| army.layout.as_str()))
    }

    /// The game before its first move.
    pub(super) fn opening(&self) -> Option<Game> {
        let options = &self.header.options;
        let position = match options.variant.game().setup {
            Some(_) if self.armies.contains(&None) => return None,
            Some(setup) => Some(setup.position(self.layouts(), Viewer::Referee).ok()?),
            None => options.position.clone(),
        };
        Game::new(options.variant, position.as_deref()).ok()
    }

    /// Whether corrected rules leave the stored moves with no position to play on from.
    pub(super) fn cannot_go_on(&self) -> bool {
        self.outdated || (self.game.is_none() && self.status() == Status::Playing)
    }

    pub fn is_slow_to_apply(&self, event: &Event) -> bool {
        match event {
            Event::Moved { .. } => self.is_intricate,
            Event::TookBack { .. } => self.was_ever_intricate,
            _ => false,
        }
    }

    /// Takes an event that the store holds. It cannot fail: what is stored has happened.
    pub fn apply(&mut self, at: u64, event: Event) {
        (self.rev, self.changed_at) = (self.rev + 1, at);
        match event {
            Event::Joined { seat, player } => {
                self.seats[seat.index()] = Some(player);
                self.wait = Stopwatch::starting_at(at);
            }
            Event::SetUp { seat, army } => {
                self.armies[seat.index()] = Some(army);
                self.game = self.opening();
                self.next_step(if self.game.is_some() {
                    at
                } else {
                    self.wait.since
                });
            }
            Event::Moved { spent, text } => self.play(at, spent, text),
            Event::Offered { seat, offer } => self.offers[offer as usize] = Some(seat),
            Event::Declined { seat, offer } => {
                self.offers[offer as usize] = None;
                self.declined.push((seat, offer));
            }
            Event::Withdrew { offer, .. } => self.offers[offer as usize] = None,
            Event::TookBack { plies } => self.take_back(at, plies),
            Event::Ended(ending) => {
                self.stop_clock(at);
                self.wait.resume(at);
                self.offers = [None; 3];
                self.ending = Some(ending);
            }
            Event::Rematched(id) => {
                self.offers = [None; 3];
                self.rematch = Some(id);
            }
            Event::Excused { since } => self.wait.excuse(since..at),
            Event::Held(hold) => {
                self.wait.resume(hold.start);
                self.wait.hold = Some(hold);
            }
            Event::Resumed => self.wait.resume(at),
            Event::GaveTime { to, time } => self.clocks.give(to, time, self.turn() != Some(to)),
        }
    }

    /// Also keeps `times` in step with the standing moves. Only an export needs them, so a match
    /// in play does not hold them.
    pub fn apply_timed(&mut self, at: u64, event: Event, times: &mut Vec<MoveTime>) {
        let spent = match event {
            Event::Moved { spent, .. } if self.running_clock().is_some() => Some(spent),
            Event::Moved { .. } => Some(self.wait.elapsed(at)),
            _ => None,
        };
        self.apply(at, event);
        if let (Some(spent_ms), Some(played)) = (spent, self.log.latest()) {
            let is_timed = self.header.options.pace != Pace::Untimed;
            let clock_ms = is_timed.then(|| self.clocks.left(played.seat));
            times.push(build!(MoveTime { spent_ms, clock_ms }));
        }
        times.truncate(self.log.plies() as usize);
    }

    fn next_step(&mut self, at: u64) {
        self.step += 1;
        self.wait = Stopwatch::starting_at(at);
        self.declined.clear();
        // After any move, granting it would undo something other than what was asked.
        self.offers[Offer::Takeback as usize] = None;
        self.note_position();
    }

    fn note_position(&mut self) {
        self.movers_view = None;
        self.is_intricate = self.game.as_ref().is_some_and(Game::is_intricate);
        self.was_ever_intricate |= self.is_intricate;
    }

    fn stop_clock(&mut self, at: u64) {
        if let Some(seat) = self.running_clock() {
            self.clocks.charge(seat, self.wait.elapsed(at));
        }
    }

    fn play(&mut self, at: u64, spent: u64, text: CompactString) {
        let game = self.game.as_mut().filter(|_| !self.outdated);
        self.last = game.and_then(|game| game.play_on(&text).ok());
        self.outdated = self.last.is_none();
        let by_alternation = || {
            self.log
                .latest()
                .map_or(Seat::First, |last| last.seat.other())
        };
        let (seat, action) = match &self.last {
            Some(played) => (played.seat, played.effects.action),
            None => (by_alternation(), Action::Move),
        };
        if self.both_have_moved() {
            self.clocks
                .charge_move(seat, action, self.wait.elapsed(at), spent);
        } else {
            self.clocks.note_free_move(seat);
        }
        self.has_moved[seat.index()] |= action == Action::Move;
        self.offers[Offer::Draw as usize].take_if(|offerer| *offerer != seat);
        let game = self.game.as_ref().filter(|_| !self.outdated);
        self.log.push(text, seat, self.step, game);
        self.next_step(at);
    }

    fn take_back(&mut self, at: u64, plies: usize) {
        self.stop_clock(at);
        let granter = self.log.take_back(plies).unwrap_or(Seat::First).other();
        self.clocks.end_turn(granter);
        self.takebacks.push((self.step, granter));
        let opening = self.opening();
        let mut game = self.log.game_before_latest(|| opening.clone());
        let latest = self.log.latest();
        self.last = latest.and_then(|latest| game.as_mut()?.play_on(&latest.text).ok());
        self.outdated = latest.is_some() && self.last.is_none();
        self.game = game.or(opening);
        self.next_step(at);
    }
}
