//! What the seat to move remembers of a game, rebuilt from its own view of the history.

use super::deeds::{self, Deeds};
use crate::bot::Seen;
use crate::junqi::army::ARMY_SIZE;
use crate::junqi::geometry::{Point, points, reach};
use crate::junqi::knowledge::Knowledge;
use crate::junqi::sight::Sight;
use crate::junqi::{Fight, Kind, Move, QUIET_MOVE_LIMIT, Rank, layout, move_text};
use crate::typed_text::tidy;
use crate::{Refusal, Seat};

/// The public record of one piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Career {
    /// Where it was set up, if the history begins there.
    pub(super) origin: Option<Point>,
    pub(super) has_attacked: bool,
    pub(super) has_moved: bool,
    pub(super) has_turned_corner: bool,
    pub(super) wins: u8,
    pub(super) deeds: Deeds,
}

impl Career {
    /// Whether it has stood on this point of the back rows all along, as a mine would.
    pub(super) fn lies_low(&self, point: Point) -> bool {
        !self.has_moved && point.row() >= 4
    }
}

pub(super) struct Memory {
    pub(super) kind: Kind,
    pub(super) now: Sight,
    pub(super) knowledge: Knowledge,
    /// By seat, and by the numbers that `knowledge` gives the pieces.
    pub(super) careers: [[Career; ARMY_SIZE]; 2],
    pub(super) quiet_moves: u32,
}

impl Memory {
    pub(super) fn recall(kind: Kind, start: &str, history: &[Seen]) -> Result<Self, Refusal> {
        let start = Sight::read(start)?;
        let seat = Seat::BOTH[(start.turn.index() + history.len()) % 2];
        let mut memory = Self::begin(kind, masked(start, seat, kind));
        for (index, seen) in history.iter().enumerate() {
            let played = move_text::parse(&tidy(&seen.text))?;
            // Tidying takes longer than reading, and is seldom needed.
            let after =
                Sight::read(&seen.position).or_else(|_| Sight::read(&tidy(&seen.position)))?;
            let after = masked(after, seat, kind);
            let fight = memory
                .fight_shown(played, &after)
                .filter(|fight| seen.fight.as_ref().is_none_or(|name| name == fight.name()));
            let Some(fight) = fight else {
                let defect = format!("move {} ({played}) does not fit its position", index + 1);
                return Err(bad_history(defect));
            };
            memory.observe(played, fight, after);
        }
        let own = || points(memory.own()).map(|at| memory.now.ranks[at.index()]);
        if own().any(|rank| rank.is_none()) {
            return Err(bad_history("it hides the pieces of the seat to move"));
        }
        if own().all(|rank| rank != Some(Rank::Flag)) {
            return Err(Refusal::game_over("flag_taken"));
        }
        if memory.quiet_moves >= QUIET_MOVE_LIMIT {
            return Err(Refusal::game_over("no_progress"));
        }
        Ok(memory)
    }

    pub(super) fn seat(&self) -> Seat {
        self.now.turn
    }

    pub(super) fn pieces(&self, seat: Seat) -> u64 {
        self.now.sides[seat.index()]
    }

    pub(super) fn own(&self) -> u64 {
        self.pieces(self.seat())
    }

    pub(super) fn enemy(&self) -> u64 {
        self.pieces(self.seat().other())
    }

    /// The points of the bot's pieces whose rank passes a test.
    pub(super) fn own_points(&self, test: impl Fn(Rank) -> bool) -> u64 {
        points(self.own())
            .filter(|point| self.now.ranks[point.index()].is_some_and(&test))
            .fold(0, |set, point| set | point.bit())
    }

    /// By number, the pieces of a seat that have shown their strength by winning a fight.
    pub(super) fn exposed(&self, seat: Seat) -> [bool; ARMY_SIZE] {
        self.careers[seat.index()].map(|career| career.wins > 0)
    }

    /// Keeps only what the board shows now, and the count towards a draw.
    pub(super) fn forget(&mut self) {
        self.knowledge = Knowledge::new(self.kind, &self.now, false, false);
        self.careers = Default::default();
    }

    pub(super) fn begin(kind: Kind, start: Sight) -> Self {
        let opening = layout::is_opening(&start);
        let mut memory = Self {
            kind,
            now: start,
            knowledge: Knowledge::new(kind, &start, opening, false),
            careers: Default::default(),
            quiet_moves: 0,
        };
        for seat in Seat::BOTH {
            for point in points(memory.pieces(seat)) {
                memory.career_mut(seat, point).origin = opening.then_some(point);
            }
        }
        memory
    }

    /// How a move must have ended to lead to `after`, if it can lead there at all.
    fn fight_shown(&self, Move { from, to }: Move, after: &Sight) -> Option<Fight> {
        let (mover, target) = (self.seat(), self.seat().other());
        let (own, enemy) = (self.pieces(mover), self.pieces(target));
        if own & from.bit() == 0 || own & to.bit() != 0 || after.turn != target {
            return None;
        }
        let own_after = after.sides[mover.index()];
        let enemy_after = after.sides[target.index()];
        let fight = match (own_after & to.bit(), enemy_after & to.bit()) {
            _ if enemy & to.bit() == 0 => Fight::Moved,
            (0, 0) => Fight::Both,
            (0, _) => Fight::Lost,
            _ => Fight::Won,
        };
        let [attacker_falls, defender_falls] = fight.fallen();
        let arrived = if attacker_falls { 0 } else { to.bit() };
        let removed = if defender_falls { to.bit() } else { 0 };
        (own_after == own ^ from.bit() | arrived && enemy_after == enemy ^ removed).then_some(fight)
    }

    pub(super) fn observe(&mut self, played: Move, fight: Fight, after: Sight) {
        let mover = self.seat();
        for (point, deed) in deeds::shown_by(played, self) {
            self.career_mut(mover, point).deeds.add(deed);
        }
        let straight = reach(played.from, self.own() | self.enemy(), false);
        let career = self.career_mut(mover, played.from);
        career.has_moved = true;
        career.has_turned_corner |= straight & played.to.bit() == 0;
        career.has_attacked |= fight != Fight::Moved;
        self.quiet_moves = match fight {
            Fight::Moved => self.quiet_moves + 1,
            _ => 0,
        };
        match fight {
            Fight::Won => self.career_mut(mover, played.from).wins += 1,
            Fight::Lost => self.career_mut(mover.other(), played.to).wins += 1,
            Fight::Moved | Fight::Both => {}
        }
        self.knowledge.observe(played, fight, &after, false);
        self.now = after;
    }

    pub(super) fn career(&self, seat: Seat, point: Point) -> &Career {
        &self.careers[seat.index()][self.knowledge.number_at(point)]
    }

    fn career_mut(&mut self, seat: Seat, point: Point) -> &mut Career {
        &mut self.careers[seat.index()][self.knowledge.number_at(point)]
    }
}

/// Hides what `seat` may not see, so that the bot cannot cheat even if it is handed the whole board.
pub(super) fn masked(mut sight: Sight, seat: Seat, kind: Kind) -> Sight {
    let enemy = sight.sides[seat.other().index()];
    let has_marshal = points(enemy).any(|point| sight.ranks[point.index()] == Some(Rank::Marshal));
    let shows_flag = kind == Kind::Chinese && !has_marshal;
    for point in points(enemy) {
        sight.ranks[point.index()].take_if(|rank| !(shows_flag && *rank == Rank::Flag));
    }
    sight
}

pub(super) fn bad_history(defect: impl Into<String>) -> Refusal {
    let defect = defect.into();
    Refusal::new("bad_history", format!("bad history: {defect}")).with("defect", defect)
}
