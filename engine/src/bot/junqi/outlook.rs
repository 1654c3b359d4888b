//! What it is worth to stand on each point. This leads pieces to goals beyond the search's reach.

use super::belief::Belief;
use super::memory::Memory;
use super::worth::Worth;
use crate::junqi::geometry::{CAMPS, POINT_COUNT, Point, neighbours, points, reach};
use crate::junqi::{Fight, Rank};

type ByPoint = [f32; POINT_COUNT];
const EVERYWHERE: u64 = (1 << POINT_COUNT) - 1;

pub(super) struct Outlook {
    own: [ByPoint; Rank::ALL.len()],
    enemy: [ByPoint; 12],
    enemy_mean: [ByPoint; 25],
    gate: ByPoint,
    /// The bonus for any attack, which grows as a draw by lack of progress comes near.
    pub(super) urge: f32,
}

/// What comes of entering a point.
#[derive(Clone, Copy)]
struct Entry {
    gain: f32,
    /// The chance to go on from there.
    onward: f32,
}

const FREE_ENTRY: Entry = Entry {
    gain: 0.0,
    onward: 1.0,
};

impl Outlook {
    pub(super) fn survey(memory: &Memory, belief: &Belief, worth: &Worth) -> Self {
        let idle = memory.quiet_moves as f32 / 70.0;
        let will = (1.0 + 3.0 * worth.lead).clamp(0.0, 2.0);
        let mut outlook = Self {
            own: [[0.0; POINT_COUNT]; Rank::ALL.len()],
            enemy: Rank::ALL.map(|rank| {
                if rank.moves() {
                    menace(rank, memory, worth)
                } else {
                    [0.0; POINT_COUNT]
                }
            }),
            enemy_mean: [[0.0; 60]; 25],
            gate: [0.0; 60],
            urge: will * (0.09 * idle + 0.4 * idle.powi(3)),
        };
        for at in points(memory.pieces(memory.seat().other())) {
            let piece = memory.knowledge.number_at(at);
            for rank in Rank::ALL {
                let share = belief.share(piece, rank);
                if share > 0.0 {
                    for i in 0..60 {
                        outlook.enemy_mean[piece][i] += share * outlook.enemy[rank.index()][i];
                    }
                }
            }
            let f = belief.share(piece, Rank::Flag);
            if f > 0.0 {
                for n in points(neighbours(at.bit())) {
                    outlook.gate[n.index()] += f * 0.2;
                }
            }
        }
        for rank in Rank::ALL.into_iter().filter(|rank| rank.moves()) {
            if memory.own_points(|own| own == rank) != 0 {
                outlook.own[rank.index()] = outlook.prospects(rank, memory, belief, worth);
            }
        }
        outlook
    }

    #[inline]
    pub(super) fn own(&self, rank: Rank, point: Point) -> f32 {
        self.own[rank.index()][point.index()]
    }

    /// What an enemy piece on this point costs the bot.
    #[inline]
    pub(super) fn enemy(&self, rank: Rank, point: Point) -> f32 {
        self.enemy[rank.index()][point.index()]
            + if rank == Rank::Mine {
                self.gate[point.index()]
            } else {
                0.0
            }
    }
    pub(super) fn enemy_mean(&self, piece: usize, point: Point) -> f32 {
        self.enemy_mean[piece][point.index()]
    }

    fn prospects(&self, rank: Rank, memory: &Memory, belief: &Belief, worth: &Worth) -> ByPoint {
        let (own, enemy) = (
            memory.pieces(memory.seat()),
            memory.pieces(memory.seat().other()),
        );
        let held = memory.kind.holding_points();
        let walls = memory.own_points(|rank| !rank.moves()) | own & held | enemy & CAMPS;
        let mut entries = [FREE_ENTRY; POINT_COUNT];
        for point in points(own & !memory.own_points(|own| own == rank)) {
            entries[point.index()].onward = 0.8;
        }
        let (lure, probe) = (2.6, 0.06);
        for point in points(enemy) {
            let piece = memory.knowledge.number_at(point);
            let fight = |defender| Fight::between(rank, defender, memory.kind);
            let prize = |defender| worth.enemy(defender) + self.enemy(defender, point);
            let gain = belief.mean(piece, |defender| match fight(defender) {
                _ if defender == Rank::Flag => lure,
                Fight::Won if held & point.bit() != 0 => -worth.own(rank),
                Fight::Won => prize(defender),
                Fight::Both => prize(defender) - worth.own(rank),
                _ => probe * memory.mystery(point) - worth.own(rank),
            });
            entries[point.index()] = Entry {
                gain: gain + self.urge,
                onward: belief.mean(piece, |defender| (fight(defender) == Fight::Won).into()),
            };
        }
        let mut values = spread(
            &entries,
            enemy | walls,
            walls,
            held,
            rank == Rank::Engineer,
            0.56,
        );
        let flag = memory.own_points(|rank| rank == Rank::Flag);
        let (kappa, camp, guard, guard2) = (0.7, 0.01, 0.0, 0.07);
        for point in points(EVERYWHERE) {
            let is = |set: u64| f32::from(set & point.bit() != 0);
            values[point.index()] = kappa * values[point.index()]
                + camp * is(CAMPS)
                + guard * is(neighbours(flag))
                + guard2 * is(neighbours(neighbours(flag)) & CAMPS)
                - worth.own(rank) * is(held);
        }
        values
    }
}

/// How much an enemy piece of this rank threatens from each point.
fn menace(rank: Rank, memory: &Memory, worth: &Worth) -> ByPoint {
    let own = memory.pieces(memory.seat());
    let held = memory.kind.holding_points();
    let mut entries = [FREE_ENTRY; POINT_COUNT];
    let (menace, greed, mpass, pass, wpass, ecrowd) = (1.8, 0.4, 0.4, 0.25, 0.9, 0.8);
    for point in points(memory.pieces(memory.seat().other())) {
        entries[point.index()].onward = ecrowd;
    }
    for point in points(own) {
        let defender = memory.now.ranks[point.index()].unwrap();
        entries[point.index()] = match Fight::between(rank, defender, memory.kind) {
            _ if defender == Rank::Flag => Entry {
                gain: menace,
                onward: 0.0,
            },
            Fight::Won => Entry {
                gain: greed * worth.own(defender),
                onward: wpass,
            },
            Fight::Both => Entry {
                gain: greed * (worth.own(defender) - worth.enemy(rank)).max(0.0),
                onward: mpass,
            },
            _ => Entry {
                gain: 0.0,
                onward: pass,
            },
        };
    }
    let mut values = spread(
        &entries,
        own,
        own & CAMPS,
        held,
        rank == Rank::Engineer,
        0.56,
    );
    for point in points(CAMPS) {
        values[point.index()] += 0.03;
    }
    values
}

/// For each point, the gain of the best path from it, with each move on the way costing a share.
/// A run along a railway ends at `stops`; no path enters `walls` or leaves `held`.
fn spread(
    entries: &[Entry; POINT_COUNT],
    stops: u64,
    walls: u64,
    held: u64,
    turns_corners: bool,
    decay: f32,
) -> ByPoint {
    const LONGEST_PATH: usize = 12;
    let mut values = [0.0; POINT_COUNT];
    let mut changed = EVERYWHERE;
    for _ in 0..LONGEST_PATH {
        for to in points(std::mem::take(&mut changed) & !walls) {
            let Entry { gain, onward } = entries[to.index()];
            let value = decay * (gain + onward * values[to.index()]);
            if value <= 0.0 {
                continue;
            }
            // Every way can be travelled in both directions.
            for from in points(reach(to, stops, turns_corners) & !held) {
                if value > values[from.index()] * 1.01 {
                    values[from.index()] = value;
                    changed |= from.bit();
                }
            }
        }
    }
    values
}
