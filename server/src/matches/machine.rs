//! A match as its events make it. Pure and synchronous: play, recovery and simulation share it.

use boardhall_engine::{Action, Game, Played, Seat, Viewer};
use boardhall_protocol::Status;
use compact_str::CompactString;

use super::clock::Clocks;
use super::event::{Army, Ending, Event, Offer};
use super::{Header, Pace};
use crate::settings::{Deadlines, LAG_ALLOWANCE_MS};
use crate::{MatchId, PlayerId};

pub struct Match {
    pub header: Header,
    pub rev: u64,
    pub step: u64,
    pub seats: [Option<PlayerId>; 2],
    pub ending: Option<Ending>,
    pub rematch: Option<MatchId>,
    pub(super) armies: [Option<Box<Army>>; 2],
    /// None until both armies stand, in a game with a set-up.
    pub(super) game: Option<Game>,
    /// Every move ever played, so that a resend is known even after a takeback.
    pub(super) log: Vec<Logged>,
    /// How many of them stand.
    pub(super) ply: u64,
    pub(super) last: Option<Played>,
    pub(super) clocks: Clocks,
    has_moved: [bool; 2],
    /// The hall time at which the present wait began: for a player, for layouts or for a move.
    pub(super) since: u64,
    /// By [`Offer`]: who makes it.
    offers: [Option<Seat>; 3],
    /// The offers declined at this step, with who made them.
    pub(super) declined: Vec<(Seat, Offer)>,
    /// The step at which each takeback was granted, and by whom.
    pub(super) takebacks: Vec<(u64, Seat)>,
    /// Whether this release's rules refuse something that an earlier one stored.
    outdated: bool,
}

pub(super) struct Logged {
    pub text: CompactString,
    /// The step that it answered.
    pub step: u32,
    /// The first step at which it no longer stood, or [`NEVER`].
    pub taken_back_at: u32,
    pub seat: Seat,
}

const NEVER: u32 = u32::MAX;

/// When the match ends unless something happens.
#[derive(Clone, Copy)]
pub struct Deadline {
    /// Its name in `state`, or none for a flag fall.
    pub kind: Option<&'static str>,
    pub at: u64,
}

impl Match {
    pub fn new(header: Header) -> Self {
        let mut new = Self {
            clocks: Clocks::new(header.options.pace),
            header,
            rev: 0,
            step: 0,
            seats: [None; 2],
            ending: None,
            rematch: None,
            armies: [None, None],
            game: None,
            log: Vec::new(),
            ply: 0,
            last: None,
            has_moved: [false; 2],
            since: 0,
            offers: [None; 3],
            declined: Vec::new(),
            takebacks: Vec::new(),
            outdated: false,
        };
        new.game = new.opening();
        new
    }

    pub fn status(&self) -> Status {
        let lacks_armies =
            self.header.options.variant.game().setup.is_some() && self.armies.contains(&None);
        match () {
            () if self.ending.is_some() => Status::Finished,
            () if self.seats.contains(&None) => Status::Waiting,
            () if lacks_armies => Status::Setup,
            () => Status::Playing,
        }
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

    /// The seat whose time is passing.
    pub(super) fn running_clock(&self) -> Option<Seat> {
        self.turn()
            .filter(|_| self.both_have_moved() && self.header.options.pace != Pace::Untimed)
    }

    pub(super) fn time_left(&self, seat: Seat, now: u64) -> u64 {
        let thinking = if self.running_clock() == Some(seat) {
            now.saturating_sub(self.since)
        } else {
            0
        };
        self.clocks.left(seat).saturating_sub(thinking)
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

    pub(super) fn standing_moves(&self) -> impl DoubleEndedIterator<Item = &Logged> {
        self.log
            .iter()
            .filter(|logged| logged.taken_back_at == NEVER)
    }

    pub fn deadline(&self, limits: &Deadlines) -> Option<Deadline> {
        let pace = self.header.options.pace;
        let patience = |kind, live| match pace {
            Pace::Untimed => (Some("idle"), limits.idle_timeout),
            Pace::PerMove(time) if pace.is_correspondence() => (Some(kind), time),
            _ => (Some(kind), live),
        };
        let (kind, wait) = match (self.status(), self.running_clock()) {
            (Status::Finished, _) => return None,
            _ if self.cannot_go_on() => return Some(Deadline { kind: None, at: 0 }),
            (Status::Waiting, _) => (Some("join"), limits.join_timeout),
            (Status::Setup, _) => patience("setup", limits.setup_timeout),
            // A move may still be on its way.
            (_, Some(seat)) => (None, self.clocks.left(seat) + LAG_ALLOWANCE_MS),
            (_, None) => patience("first_move", limits.first_move_timeout),
        };
        Some(Deadline {
            kind,
            at: self.since + wait,
        })
    }

    /// Whether corrected rules leave the stored moves with no position to play on from.
    pub(super) fn cannot_go_on(&self) -> bool {
        self.outdated || (self.game.is_none() && self.status() == Status::Playing)
    }

    /// Takes an event that the store holds. It cannot fail: what is stored has happened.
    pub fn apply(&mut self, at: u64, event: Event) {
        self.rev += 1;
        match event {
            Event::Joined { seat, player } => {
                self.seats[seat.index()] = Some(player);
                self.since = at;
            }
            Event::SetUp { seat, army } => {
                self.armies[seat.index()] = Some(army);
                self.game = self.opening();
                self.next_step(if self.game.is_some() { at } else { self.since });
            }
            Event::Moved { spent, text } => self.play(at, spent, text),
            Event::Offered { seat, offer } => self.offers[offer as usize] = Some(seat),
            Event::Declined { seat, offer } => {
                self.offers[offer as usize] = None;
                self.declined.push((seat, offer));
            }
            Event::TookBack { plies } => self.take_back(at, plies),
            Event::Ended(ending) => {
                self.stop_clock(at);
                self.offers = [None; 3];
                self.ending = Some(ending);
            }
            Event::Rematched(id) => {
                self.offers = [None; 3];
                self.rematch = Some(id);
            }
            Event::Excused { since } => self.since += at.saturating_sub(since.max(self.since)),
        }
    }

    fn next_step(&mut self, at: u64) {
        self.step += 1;
        self.since = at;
        self.declined.clear();
        // After any move, granting it would undo something other than what was asked.
        self.offers[Offer::Takeback as usize] = None;
    }

    fn stop_clock(&mut self, at: u64) {
        if let Some(seat) = self.running_clock() {
            self.clocks.charge(seat, at.saturating_sub(self.since));
        }
    }

    fn play(&mut self, at: u64, spent: u64, text: CompactString) {
        let game = self.game.as_mut().filter(|_| !self.outdated);
        self.last = game.and_then(|game| game.play_on(&text).ok());
        self.outdated = self.last.is_none();
        let by_alternation = || {
            self.standing_moves()
                .next_back()
                .map_or(Seat::First, |logged| logged.seat.other())
        };
        let (seat, action) = match &self.last {
            Some(played) => (played.seat, played.effects.action),
            None => (by_alternation(), Action::Move),
        };
        if self.both_have_moved() {
            self.clocks.charge(seat, spent);
            self.clocks.after_action(seat, action);
        }
        self.has_moved[seat.index()] |= action == Action::Move;
        self.offers[Offer::Draw as usize].take_if(|offerer| *offerer != seat);
        self.log.push(Logged {
            text,
            step: self.step as u32,
            seat,
            taken_back_at: NEVER,
        });
        self.ply += 1;
        self.next_step(at);
    }

    fn take_back(&mut self, at: u64, plies: usize) {
        self.stop_clock(at);
        let standing = self
            .log
            .iter_mut()
            .rev()
            .filter(|logged| logged.taken_back_at == NEVER);
        let mut asker = Seat::First;
        for logged in standing.take(plies) {
            (logged.taken_back_at, asker) = (self.step as u32 + 1, logged.seat);
            self.ply -= 1;
        }
        self.clocks.end_turn(asker.other());
        self.takebacks.push((self.step, asker.other()));
        let mut game = self.opening();
        let replayed = self.standing_moves().try_fold(None, |_, logged| {
            game.as_mut()?.play_on(&logged.text).ok().map(Some)
        });
        (self.outdated, self.last, self.game) = (replayed.is_none(), replayed.flatten(), game);
        self.next_step(at);
    }
}
