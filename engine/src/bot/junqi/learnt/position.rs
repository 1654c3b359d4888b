//! Positions in which the enemy's ranks are chances, and the moves between them.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::super::deeds::Deed;
use super::super::memory::Memory;
use super::features::{self, List};
use super::guess::{Guess, deed_clue};
use super::piece::{MOBILE, Piece, Record, only};
use super::weights::{Weights, Wide};
use super::{ByRank, DRAW, add_scaled, sum, times};
use crate::Seat;
use crate::junqi::geometry::{CAMPS, HEADQUARTERS, POINT_COUNT, Point, neighbours, points, reach};
use crate::junqi::{Fight, Kind, Move, QUIET_MOVE_LIMIT, Rank};

/// The sides, as indices.
pub(super) const OWN: usize = 0;
pub(super) const ENEMY: usize = 1;

/// An enemy piece is taken to stay put unless it is this likely to be movable.
const MAY_MOVE: f32 = 0.25;
/// A less likely end of a fight is not followed.
const NEGLIGIBLE: f32 = 0.002;

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) sides: [u64; 2],
    pub(super) movers: [u64; 2],
    pub(super) turn: usize,
    pub(super) quiet_moves: u32,
    /// How many of each rank each side has, apart from pieces that a headquarters holds.
    pub(super) counts: [ByRank; 2],
    /// A rough worth of each rank, to size up attacks by.
    pub(super) worth: [ByRank; 2],
    /// Whether each side's flag is, or more likely is, on file d.
    pub(super) mirrored: [bool; 2],
    /// For each occupied point, an index into [`Field::pieces`].
    pieces: [u16; POINT_COUNT],
    /// What the pieces' places, and what the counts, add to the network's wide layer.
    placement: Wide,
    material: Wide,
}

impl Position {
    #[inline]
    pub(super) fn occupied(&self) -> u64 {
        self.sides[OWN] | self.sides[ENEMY]
    }
}

/// What can come of a move.
pub(super) struct Forecast {
    /// The chance that the piece has a rank with which its owner would consider the move.
    pub(super) readiness: f32,
    pub(super) flag_chance: f32,
    /// The ways in which play can go on, with their chances.
    pub(super) fights: SmallVec<[(Fight, f32); 3]>,
}

/// What the positions of one search share.
pub(super) struct Field<'a> {
    weights: &'a Weights,
    pub(super) kind: Kind,
    pub(super) seats: [Seat; 2],
    /// When more is learnt of a piece it is added anew, so that earlier positions stay as they are.
    pieces: Vec<Piece>,
    list: RefCell<List>,
}

impl<'a> Field<'a> {
    pub(super) fn survey(
        memory: &Memory,
        guesses: &[Guess],
        weights: &'a Weights,
    ) -> (Self, Position) {
        let mut field = Self {
            weights,
            kind: memory.kind,
            seats: [memory.seat(), memory.seat().other()],
            pieces: Vec::with_capacity(64),
            list: RefCell::new(List::EMPTY),
        };
        let mut root = Position {
            sides: [0; 2],
            movers: [0; 2],
            turn: OWN,
            quiet_moves: memory.quiet_moves,
            counts: Default::default(),
            worth: Default::default(),
            mirrored: [false; 2],
            pieces: [0; POINT_COUNT],
            placement: Wide::default(),
            material: Wide::default(),
        };
        for (side, seat) in field.seats.into_iter().enumerate() {
            for point in points(memory.pieces(seat)) {
                let mut odds = ByRank::default();
                match memory.now.ranks[point.index()] {
                    Some(rank) if side == OWN => odds = only(rank),
                    _ => {
                        let number = memory.knowledge.number_at(point);
                        for guess in guesses {
                            add_scaled(&mut odds, &guess.ranks[number], guess.chance);
                        }
                    }
                }
                let piece = field.add(Piece::new(
                    odds,
                    Record::of(memory.career(seat, point), point),
                ));
                field.put(&mut root, side, point, piece);
                if !field.holds(point) {
                    add_scaled(&mut root.counts[side], &odds, 1.0);
                }
            }
        }
        field.take_stock(&mut root);
        (field, root)
    }

    #[inline]
    pub(super) fn piece(&self, position: &Position, point: Point) -> &Piece {
        &self.pieces[usize::from(position.pieces[point.index()])]
    }

    /// The chance that a side's flag is on this point.
    #[inline]
    pub(super) fn flag_chance(&self, position: &Position, side: usize, point: Point) -> f32 {
        match position.sides[side] & point.bit() {
            0 => 0.0,
            _ => self.piece(position, point).chance(Rank::Flag),
        }
    }

    /// Calls `visit` with the position after a move that ends in this way.
    pub(super) fn after<T>(
        &mut self,
        position: &Position,
        played: Move,
        fight: Fight,
        visit: impl FnOnce(&mut Self, &Position) -> T,
    ) -> T {
        let known = self.pieces.len();
        let mut next = *position;
        match fight {
            Fight::Moved => self.step(&mut next, played),
            _ => self.fight(&mut next, played, fight),
        }
        next.turn = 1 - next.turn;
        let result = visit(self, &next);
        self.pieces.truncate(known);
        result
    }

    /// The value of a position in which the bot has no more choices to make.
    #[inline]
    pub(super) fn ending(&self, position: &Position) -> Option<f32> {
        if position.movers[OWN] == 0 {
            let enemy_moves = sum(times(&position.counts[ENEMY], &MOBILE)).min(1.0);
            return Some(DRAW - enemy_moves * (1.0 + DRAW));
        }
        (position.quiet_moves >= QUIET_MOVE_LIMIT).then_some(DRAW)
    }

    /// What the bot can expect, from -1 to 1, without looking ahead.
    pub(super) fn value(&self, position: &Position) -> f32 {
        if let Some(value) = self.ending(position) {
            return value;
        }
        let mut wide = self.weigh(position, features::tactics);
        add_scaled(&mut wide, &position.placement, 1.0);
        add_scaled(&mut wide, &position.material, 1.0);
        self.weights.conclude(&wide).1
    }

    /// The bot's legal moves, or those that the enemy may well have.
    pub(super) fn moves(&self, position: &Position) -> SmallVec<[Move; 128]> {
        let (side, occupied) = (position.turn, position.occupied());
        let open = !(position.sides[side] | occupied & CAMPS);
        // An engineer that nobody has recognised matters only where it opens a way to the flag.
        let gates = neighbours(position.sides[OWN] & HEADQUARTERS) & !occupied
            | position.sides[OWN] & !position.movers[OWN];
        let mut moves = SmallVec::new();
        for from in points(position.movers[side]) {
            let piece = self.piece(position, from);
            let mut targets = reach(from, occupied, piece.turns_corners());
            if piece.chance(Rank::Engineer) > NEGLIGIBLE {
                targets |= reach(from, occupied, true) & gates;
            }
            moves.extend(points(targets & open).map(|to| Move { from, to }));
        }
        moves
    }

    pub(super) fn forecast(&self, position: &Position, played: Move) -> Forecast {
        let mut forecast = Forecast {
            readiness: 1.0,
            flag_chance: 0.0,
            fights: SmallVec::new(),
        };
        let is_attack = position.occupied() & played.to.bit() != 0;
        if !is_attack {
            forecast.fights.push((Fight::Moved, 1.0));
            if position.turn == OWN {
                return forecast;
            }
        }
        let odds = self.enemy_odds(position, played);
        let total = sum(odds);
        forecast.readiness = total;
        if is_attack {
            let mut chances = [0.0; 4];
            for enemy in Rank::ALL
                .into_iter()
                .filter(|rank| odds[rank.index()] > 0.0)
            {
                let chance = odds[enemy.index()] / total;
                match self.outcome(position, played, enemy) {
                    Some(fight) => chances[fight as usize] += chance,
                    None => forecast.flag_chance += chance,
                }
            }
            let fights = [Fight::Won, Fight::Lost, Fight::Both]
                .map(|fight| (fight, chances[fight as usize]));
            forecast.fights.extend(
                fights
                    .into_iter()
                    .filter(|&(_, chance)| chance > NEGLIGIBLE),
            );
        }
        forecast
    }

    /// The chance that the enemy piece in a move has each rank, and with that rank takes part.
    fn enemy_odds(&self, position: &Position, played: Move) -> ByRank {
        if position.turn == OWN {
            return self.piece(position, played.to).chances;
        }
        let able = match turns_corner(position, played) {
            true => only(Rank::Engineer),
            false => MOBILE,
        };
        let odds = times(&self.piece(position, played.from).chances, &able);
        if position.sides[OWN] & !HEADQUARTERS & played.to.bit() == 0 {
            return odds;
        }
        // The enemy goes by what it has seen of its target, and some ranks are keener than others.
        let Piece { rank, record, .. } = *self.piece(position, played.to);
        let deed = Deed::attack(played.to, Some(rank), record.wins, record.lies_low);
        let keenness = &self.weights.clues[deed_clue(deed as usize, self.kind)];
        let possible = || (0..odds.len()).filter(|&rank| odds[rank] > 0.0);
        let keenest = possible()
            .map(|rank| keenness[rank])
            .fold(f32::MIN, f32::max);
        let mut keen = odds;
        for rank in possible() {
            keen[rank] *= (keenness[rank] - keenest).exp();
        }
        keen
    }

    /// How an attack ends if the enemy's piece has this rank, or `None` if a flag falls.
    fn outcome(&self, position: &Position, Move { from, to }: Move, enemy: Rank) -> Option<Fight> {
        let (attacker, defender) = match position.turn {
            OWN => (self.piece(position, from).rank, enemy),
            _ => (enemy, self.piece(position, to).rank),
        };
        (defender != Rank::Flag).then(|| Fight::between(attacker, defender, self.kind))
    }

    fn step(&mut self, position: &mut Position, played: Move) {
        let (side, before) = (position.turn, self.piece(position, played.from));
        let may_be_flag = before.chance(Rank::Flag) > 0.0;
        let mut record = before.record;
        record.lies_low = false;
        record.has_turned_corner |= turns_corner(position, played);
        let piece = match side {
            _ if record == before.record => position.pieces[played.from.index()],
            OWN => self.add(Piece { record, ..*before }),
            _ => self.add(Piece::new(self.enemy_odds(position, played), record)),
        };
        self.lift(position, side, played.from);
        self.put(position, side, played.to, piece);
        position.quiet_moves += 1;
        if self.holds(played.to) {
            count_out(&mut position.counts[side], self.piece_numbered(piece));
        }
        if may_be_flag {
            self.find_flag(position, played.from);
        }
        if may_be_flag || self.holds(played.to) {
            self.take_stock(position);
        }
    }

    fn fight(&mut self, position: &mut Position, attack: Move, fight: Fight) {
        let fits =
            Rank::ALL.map(|rank| f32::from(self.outcome(position, attack, rank) == Some(fight)));
        let odds = times(&self.enemy_odds(position, attack), &fits);
        let fighters = [(position.turn, attack.from), (1 - position.turn, attack.to)];
        let mut survivor = None;
        for ((side, point), falls) in fighters.into_iter().zip(fight.fallen()) {
            let mut piece = *self.piece(position, point);
            let may_be_flag = piece.chance(Rank::Flag) > 0.0;
            piece.record.wins += 1;
            piece.record.lies_low &= point == attack.to;
            if side == ENEMY {
                piece = Piece::new(odds, piece.record);
            }
            self.lift(position, side, point);
            if !self.holds(point) && (falls || self.holds(attack.to)) {
                count_out(&mut position.counts[side], &piece);
            }
            if may_be_flag {
                self.find_flag(position, point);
            }
            if !falls {
                survivor = Some((side, self.add(piece)));
            }
        }
        if let Some((side, piece)) = survivor {
            self.put(position, side, attack.to, piece);
        }
        position.quiet_moves = 0;
        self.take_stock(position);
    }

    /// The enemy's flag was not on this point, so it is in the other headquarters.
    fn find_flag(&mut self, position: &mut Position, ruled_out: Point) {
        for point in points(HEADQUARTERS & !ruled_out.bit()) {
            if self.flag_chance(position, ENEMY, point) > 0.0 {
                let flag = self.add(Piece::known(Rank::Flag, self.piece(position, point).record));
                self.lift(position, ENEMY, point);
                self.put(position, ENEMY, point, flag);
            }
        }
    }

    /// Works out again what follows from the counts and the flags' places.
    fn take_stock(&self, position: &mut Position) {
        let mirrored = [OWN, ENEMY].map(|side| {
            let on_file_d = points(HEADQUARTERS).filter(|point| point.index() % 5 == 3);
            on_file_d
                .map(|point| self.flag_chance(position, side, point))
                .sum::<f32>()
                > 0.5
        });
        if mirrored != position.mirrored {
            position.mirrored = mirrored;
            position.placement = self.weigh(position, features::placement);
        }
        let [own, enemy] = &position.counts;
        position.worth = [features::worth(own, enemy), features::worth(enemy, own)];
        position.material = self.weigh(position, features::material);
    }

    fn put(&self, position: &mut Position, side: usize, point: Point, piece: u16) {
        position.pieces[point.index()] = piece;
        position.sides[side] |= point.bit();
        if self.piece_numbered(piece).mobile > MAY_MOVE && !self.holds(point) {
            position.movers[side] |= point.bit();
        }
        self.shift_placement(position, side, point, 1.0);
    }

    fn lift(&self, position: &mut Position, side: usize, point: Point) {
        position.sides[side] &= !point.bit();
        position.movers[side] &= !point.bit();
        self.shift_placement(position, side, point, -1.0);
    }

    fn shift_placement(&self, position: &mut Position, side: usize, point: Point, sign: f32) {
        let mut list = self.list.borrow_mut();
        features::place(self, position, side, point, &mut list);
        self.weights
            .add(&mut position.placement, list.drain(), sign);
    }

    /// What one group of features adds to the wide layer.
    #[inline]
    fn weigh(&self, position: &Position, group: impl Fn(&Self, &Position, &mut List)) -> Wide {
        let (mut list, mut wide) = (self.list.borrow_mut(), Wide::default());
        group(self, position, &mut list);
        self.weights.add(&mut wide, list.drain(), 1.0);
        wide
    }

    fn add(&mut self, piece: Piece) -> u16 {
        self.pieces.push(piece);
        (self.pieces.len() - 1) as u16
    }

    #[inline]
    fn piece_numbered(&self, piece: u16) -> &Piece {
        &self.pieces[usize::from(piece)]
    }

    #[inline]
    fn holds(&self, point: Point) -> bool {
        self.kind.holding_points() & point.bit() != 0
    }
}

#[inline]
fn turns_corner(position: &Position, Move { from, to }: Move) -> bool {
    reach(from, position.occupied(), false) & to.bit() == 0
}

fn count_out(counts: &mut ByRank, piece: &Piece) {
    *counts = std::array::from_fn(|rank| (counts[rank] - piece.chances[rank]).max(0.0));
}
