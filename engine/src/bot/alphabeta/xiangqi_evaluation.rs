//! Judges a calm xiangqi position: material, placement, freedom and the attack on each general.

use super::position::Score;
use crate::Seat;
use crate::xiangqi::point::Points;
use crate::xiangqi::tables::{LINES, path};
use crate::xiangqi::{Board, Kind, Point};

/// For having the move.
const TEMPO: Score = 10;
/// The chariots, twice, and the horses and cannons of both sides at the start.
const FULL_FORCE: Score = 16;

pub(super) const fn value(kind: Kind) -> Score {
    match kind {
        Kind::General => 0,
        Kind::Advisor | Kind::Elephant => 110,
        Kind::Horse => 380,
        Kind::Chariot => 850,
        Kind::Cannon => 390,
        Kind::Soldier => 55,
    }
}

/// Bonuses for a red piece, with rank 9 on top and the files from the edge to the middle.
type Placement = [[i8; 5]; 10];

#[rustfmt::skip]
const SOLDIER: Placement = [
    [  0,   5,  10,  20,  25],
    [ 35,  55,  85, 110, 120],
    [ 40,  60,  85, 100, 105],
    [ 40,  60,  75,  85,  90],
    [ 30,  40,  55,  60,  70],
    [  0,   0,  18,   0,  28],
    [ -5,   0,   0,   0,  25],
    [0; 5], [0; 5], [0; 5],
];

#[rustfmt::skip]
const HORSE: Placement = [
    [-15,  -5,   0,  10,  -5],
    [ -5,  10,  45,  25,   0],
    [  5,  20,  30,  40,  20],
    [  5,  35,  30,  40,  30],
    [  0,  20,  25,  30,  30],
    [ -5,  10,  22,  22,  25],
    [ -5,   5,  15,  10,  15],
    [ -5,   0,  12,  12,   0],
    [-20, -10,   0,   0, -35],
    [-30, -15, -10, -15, -25],
];

#[rustfmt::skip]
const CHARIOT: Placement = [
    [ 15,  20,  15,  28,  25],
    [ 15,  25,  20,  38,  35],
    [ 12,  18,  15,  30,  28],
    [ 15,  28,  28,  35,  32],
    [ 15,  25,  22,  30,  28],
    [ 12,  25,  22,  28,  25],
    [  5,  15,  10,  22,  20],
    [ -5,  12,   8,  18,  15],
    [  0,  12,   8,  20,   0],
    [-20,  10,   2,  15,   0],
];

#[rustfmt::skip]
const CANNON: Placement = [
    [ 20,  16,   0, -12, -20],
    [  6,   6,   0, -10, -20],
    [  4,   4,   0, -12, -10],
    [  0,   2,   4,   2,  18],
    [  0,   0,   0,   2,  18],
    [ -2,   0,   6,   2,  18],
    [  0,   0,   0,   2,  12],
    [  4,   2,  10,  10,  24],
    [  0,   4,   4,   8,  10],
    [  0,   0,   4,   8,   6],
];

/// The general, advisors and elephants, which share few points.
#[rustfmt::skip]
const GUARDS: Placement = [
    [0; 5], [0; 5], [0; 5], [0; 5], [0; 5],
    [  0,   0,  -5,   0,   0],
    [0; 5],
    [-12,   0,   0,  -6,  14],
    [  0,   0,   0,   0,  10],
    [0; 5],
];

const HORSE_FREEDOM: [Score; 9] = [-45, -22, -8, 0, 6, 12, 16, 19, 22];

/// Each palace with the rank in front of it.
const COURTS: [Points; 2] = {
    let red = 0b111_000 * (1 | 1 << 9 | 1 << 18 | 1 << 27);
    [Points(red), Points(red << 54)]
};

pub(super) fn evaluate(board: &Board) -> Score {
    let mover = board.turn();
    let armies = [mover, mover.other()].map(|seat| Army::of(board, seat));
    let [own, enemy] = &armies;
    let score = own.worth(board, enemy) - enemy.worth(board, own) + TEMPO;
    let (strong, weak) = if score > 0 {
        (own, enemy)
    } else {
        (enemy, own)
    };
    score / strong.difficulty_of_winning(weak)
}

/// One side's pieces, counted and judged one by one.
struct Army {
    seat: Seat,
    counts: [Score; 7],
    placement: Score,
    /// How hard its pieces bear on the enemy palace.
    pressure: Score,
}

impl Army {
    fn of(board: &Board, seat: Seat) -> Self {
        let mut army = Self {
            seat,
            counts: [0; 7],
            placement: 0,
            pressure: 0,
        };
        army.add(board, Kind::Advisor, &GUARDS);
        army.add(board, Kind::Elephant, &GUARDS);
        army.add(board, Kind::Soldier, &SOLDIER);
        army.add(board, Kind::Horse, &HORSE);
        army.add(board, Kind::Chariot, &CHARIOT);
        army.add(board, Kind::Cannon, &CANNON);
        army
    }

    #[inline(always)]
    fn add(&mut self, board: &Board, kind: Kind, placement: &Placement) {
        let seat = self.seat;
        let court = COURTS[seat.other().index()];
        for point in board.pieces(seat, kind) {
            let own = point.seen_by(seat);
            let column = own.file().min(8 - own.file());
            let bonus = placement[usize::from(9 - own.rank())][usize::from(column)];
            self.counts[kind as usize] += 1;
            self.placement += value(kind) + Score::from(bonus);

            let reach = board.reach(seat, kind, point) & !board.side(seat);
            let invades = Score::from(point.across_river(seat));
            let bears = Score::from(!(reach & court).is_empty());
            match kind {
                Kind::Horse => {
                    self.placement += HORSE_FREEDOM[reach.len().min(8) as usize];
                    self.pressure += invades + 3 * bears;
                }
                Kind::Chariot => {
                    self.placement += 3 * reach.len() as Score;
                    self.pressure += invades + 2 * bears;
                }
                Kind::Cannon => {
                    self.placement += reach.len() as Score;
                    self.pressure += invades + cannon_pressure(board, point, seat.other());
                }
                Kind::Soldier => self.pressure += 2 * bears,
                _ => {}
            }
        }
    }

    fn count(&self, kind: Kind) -> Score {
        self.counts[kind as usize]
    }

    fn force(&self) -> Score {
        2 * self.count(Kind::Chariot) + self.count(Kind::Horse) + self.count(Kind::Cannon)
    }

    fn guards(&self) -> Score {
        self.count(Kind::Advisor) + self.count(Kind::Elephant)
    }

    fn worth(&self, board: &Board, enemy: &Self) -> Score {
        // As the board empties, cannons lose their screens while horses and soldiers gain room.
        let emptiness = FULL_FORCE - self.force() - enemy.force();
        let ripening =
            3 * self.count(Kind::Horse) + 2 * self.count(Kind::Soldier) - self.count(Kind::Cannon);

        let general = board.general(enemy.seat).seen_by(enemy.seat);
        let exposure = 2 * Score::from(general.rank()) + Score::from(general.file() != 4);
        let (no_advisors, no_elephants) = (
            2 - enemy.count(Kind::Advisor),
            2 - enemy.count(Kind::Elephant),
        );
        // Advisors are the defence against chariots and horses, and elephants against cannons.
        let gaps = no_advisors * (7 * self.count(Kind::Chariot) + 4 * self.count(Kind::Horse))
            + no_elephants * 7 * self.count(Kind::Cannon);
        let weakness = 4 + 2 * no_advisors + no_elephants + exposure;
        let attack = self.pressure * self.pressure.min(12) * weakness * (self.force() + 2) / 50;

        self.placement + emptiness * ripening + gaps + attack + exposure * (self.force() + 1) * 2
    }

    /// By how much to divide a lead that seldom suffices to mate.
    fn difficulty_of_winning(&self, weak: &Self) -> Score {
        let (force, soldiers) = (self.force(), self.count(Kind::Soldier));
        let lone_cannon = force == 1 && self.count(Kind::Cannon) == 1;
        match (force, soldiers) {
            (0, 0) => 32,
            (1, 0) if lone_cannon && self.count(Kind::Advisor) == 0 => 16,
            (1, 0) | (0, 1) if weak.guards() + 2 * weak.force() >= 2 => 8,
            (2, 0) if weak.guards() == 4 && self.count(Kind::Chariot) == 1 => 4,
            (..=3, 0) if force - weak.force() <= 1 && weak.guards() >= 2 => 3,
            _ => 1,
        }
    }
}

/// A cannon in line with the general hems the defence in, most of all with nothing in between.
fn cannon_pressure(board: &Board, cannon: Point, defender: Seat) -> Score {
    let general = board.general(defender);
    if !LINES[general.index()].has(cannon) {
        return 0;
    }
    let between = path(cannon, general);
    match (between & board.filled()).len() {
        0 if cannon.file() == general.file() && between.len() >= 2 => 6,
        0..=2 => 2,
        _ => 0,
    }
}
