//! Junqi: every move is one action, and an observation is drawn from one player's knowledge.

use super::encoding::{Cell, Legal, Planes, Scheme, Step, named_planes, pairs};
use super::table::Encoded;
use crate::junqi::army::{ARMY_SIZE, Ranks};
use crate::junqi::geometry::{POINT_COUNT, Point, points, reach};
use crate::junqi::sight::Sight;
use crate::junqi::{Junqi, Move, QUIET_MOVE_LIMIT, Rank};
use crate::{Refusal, Rules, Seat, Variant};

/// The first of a plane for each rank.
pub(super) const OWN_RANKS: usize = 0;
const ENEMY_RANKS: usize = 12;
const ENEMY: usize = 24;
pub(super) const SETTING_UP: usize = 25;
const DRAW_IN: usize = 26;

#[inline]
fn cell(point: Point, seat: Seat) -> Cell {
    let (rank, file) = (point.index() as u8 / 5, point.index() as u8 % 5);
    match seat {
        Seat::First => (11 - rank) * 5 + file,
        Seat::Second => rank * 5 + 4 - file,
    }
}

#[inline]
pub(super) fn point(cell: Cell, seat: Seat) -> Point {
    let (row, column) = (usize::from(cell / 5), usize::from(cell % 5));
    match row {
        ..6 => Point::of_half(seat.other(), 5 - row, 4 - column),
        _ => Point::of_half(seat, row - 6, column),
    }
}

/// The move of a [`Step::Go`].
pub(super) fn move_of(step: Step, seat: Seat) -> Option<Move> {
    let Step::Go(from, to) = step else {
        return None;
    };
    let (from, to) = (point(from, seat), point(to, seat));
    Some(Move { from, to })
}

/// What one player has worked out about the enemy's army. That is slow, and seldom changes.
#[derive(Clone, Default)]
pub(super) struct Deduction {
    clues: [Ranks; ARMY_SIZE],
    army: [Ranks; ARMY_SIZE],
}

/// All that goes into one player's observation. Nothing here is hidden from them.
#[derive(Clone)]
pub(super) struct Known {
    seat: Seat,
    sight: Sight,
    /// By point, for the enemy's pieces.
    possible: [Ranks; POINT_COUNT],
    quiet_moves: u32,
}

impl Known {
    fn of(game: &Junqi, seat: Seat, Deduction { army, .. }: &Deduction) -> Self {
        let (sight, knowledge) = (game.sight_of(seat), game.knowledge_of(seat));
        let mut possible = [Ranks::default(); POINT_COUNT];
        for at in points(sight.sides[seat.other().index()]) {
            possible[at.index()] = army[knowledge.number_at(at)];
        }
        Self {
            seat,
            sight,
            possible,
            quiet_moves: game.quiet_moves(),
        }
    }

    /// Reads what a server sends to the player on move.
    pub fn read(
        position: &str,
        possible_ranks: &[(String, String)],
        quiet_moves: u32,
    ) -> Result<Self, Refusal> {
        let sight = Sight::read(position)?;
        let (seat, mut possible) = (sight.turn, [Ranks::default(); POINT_COUNT]);
        for (name, letters) in possible_ranks {
            let at = Point::named(name).ok_or_else(|| Refusal::no_such_point(name))?;
            possible[at.index()] = Ranks::ANY.filter(|rank| letters.contains(rank.letter()));
        }
        let is_blank = |&at: &Point| {
            let is_guessed =
                sight.owner(at) != Some(seat) && possible[at.index()] != Ranks::default();
            sight.ranks[at.index()].is_none() && !is_guessed
        };
        if let Some(at) = points(sight.sides[0] | sight.sides[1]).find(is_blank) {
            let defect = format!("the view of the seat to move tells nothing of the piece on {at}");
            return Err(Refusal::bad_position("hidden_rank", defect));
        }
        Ok(Self {
            seat,
            sight,
            possible,
            quiet_moves,
        })
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The step of a move that some piece could make.
    pub fn step_of(&self, Move { from, to }: Move) -> Option<Step> {
        is_possible(from, to).then(|| Step::Go(cell(from, self.seat), cell(to, self.seat)))
    }

    pub fn draw(&self, planes: &mut Planes) {
        let (seat, sight) = (self.seat, &self.sight);
        for at in points(sight.sides[seat.index()]) {
            if let Some(rank) = sight.ranks[at.index()] {
                planes.mark(OWN_RANKS + rank.index(), cell(at, seat));
            }
        }
        for at in points(sight.sides[seat.other().index()]) {
            let cell = cell(at, seat);
            planes.mark(ENEMY, cell);
            let ranks = sight.ranks[at.index()].map_or(self.possible[at.index()], Ranks::only);
            for rank in ranks.iter() {
                planes.mark(ENEMY_RANKS + rank.index(), cell);
            }
        }
        let draw_in = QUIET_MOVE_LIMIT.saturating_sub(self.quiet_moves);
        planes.fill(DRAW_IN, draw_in as u8);
    }
}

/// Whether an engineer could make this move on an empty board.
fn is_possible(from: Point, to: Point) -> bool {
    reach(from, 0, true) & to.bit() != 0
}

impl Encoded for Junqi {
    /// By seat.
    type Notes = [Deduction; 2];

    fn scheme(_: Variant) -> Scheme {
        let side = |side| Rank::ALL.map(|rank| (format!("{side}_{}", rank.letter()), 1));
        let others = [
            ("enemy", 1),
            ("setting_up", 1),
            ("draw_in", QUIET_MOVE_LIMIT as u8),
        ];
        let ranks = side("own").into_iter().chain(side("enemy"));
        let mut steps = pairs(&Vec::from_iter(0..POINT_COUNT as Cell), |from, to| {
            is_possible(point(from, Seat::First), point(to, Seat::First))
        });
        steps.extend(Rank::ALL.into_iter().flat_map(super::army::deployments));
        Scheme {
            rows: 12,
            columns: 5,
            nearest_row: 1,
            dash: "-",
            planes: ranks.chain(named_planes(&others)).collect(),
            steps,
        }
    }

    fn update(&self, notes: &mut Self::Notes) {
        for (seat, deduction) in Seat::BOTH.into_iter().zip(notes) {
            let knowledge = self.knowledge_of(seat);
            let clues = *knowledge.clues(seat.other());
            if clues != deduction.clues {
                let army = knowledge.army(seat.other());
                *deduction = Deduction { clues, army };
            }
        }
    }

    fn list(&self, _: &Self::Notes, legal: &mut Legal) {
        let seat = self.turn();
        self.for_each_move(|one| legal.add(Step::Go(cell(one.from, seat), cell(one.to, seat))));
    }

    fn extend(&self, _: &mut Self::Notes, step: Step) -> Option<Move> {
        move_of(step, self.turn())
    }

    fn draw(&self, notes: &Self::Notes, seat: Seat, planes: &mut Planes) {
        Known::of(self, seat, &notes[seat.index()]).draw(planes);
    }
}
