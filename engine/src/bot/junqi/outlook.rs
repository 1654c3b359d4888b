//! What it is worth to stand on each point. This leads pieces to goals beyond the search's reach.

use super::belief::Belief;
use super::memory::Memory;
use super::worth::{SCOUTING, Worth};
use crate::junqi::army::ARMY_SIZE;
use crate::junqi::geometry::{CAMPS, POINT_COUNT, Point, neighbours, points, reach};
use crate::junqi::{Fight, QUIET_MOVE_LIMIT, Rank};

type ByPoint = [f32; POINT_COUNT];
const EVERYWHERE: u64 = (1 << POINT_COUNT) - 1;

/// What a goal is worth for each move that it lies away, to the bot and to the enemy.
const OWN_DECAY: f32 = 0.55;
const ENEMY_DECAY: f32 = 0.48;
/// The chance to get past a piece of the same side.
const PAST_FRIEND: f32 = 0.8;

/// The share of its best path's gain that a piece of the bot is credited with.
const AMBITION: f32 = 0.8;
const ENEMY_FLAG_LURE: f32 = 2.3;
const OWN_CAMP: f32 = 0.02;
/// On top of `OWN_CAMP`, for a camp that covers the way to the bot's flag.
const GUARD_CAMP: f32 = 0.11;

/// The share of a piece's worth that counts as a threat when the enemy can get at it.
const ENEMY_GREED: f32 = 0.3;
const OWN_FLAG_LURE: f32 = 1.45;
const ENEMY_CAMP: f32 = 0.03;
/// What a mine next to the enemy's flag is worth, over any other.
const GATE_MINE: f32 = 0.2;
/// The chances that an assault goes on past a defender that loses, trades or wins.
const PAST_LOSER: f32 = 0.9;
const PAST_TRADE: f32 = 0.45;
const PAST_WINNER: f32 = 0.28;

/// The bonus for attacking grows steadily with quiet moves, and steeply just before a draw.
const STEADY_URGE: f32 = 0.09;
const LATE_URGE: f32 = 0.4;
/// How much a lead adds to that bonus, and a deficit takes from it.
const URGE_PER_LEAD: f32 = 3.0;

pub(super) struct Outlook {
    own: [ByPoint; Rank::ALL.len()],
    enemy: [ByPoint; Rank::ALL.len()],
    /// `enemy`, averaged over the ranks that each enemy piece may have.
    enemy_pieces: [ByPoint; ARMY_SIZE],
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

/// The board as one rank finds it.
struct Terrain {
    entries: [Entry; POINT_COUNT],
    /// A run along a railway ends at these points.
    stops: u64,
    /// No path enters these.
    walls: u64,
    /// No path leaves these.
    held: u64,
    turns_corners: bool,
}

impl Outlook {
    pub(super) fn survey(memory: &Memory, belief: &Belief, worth: &Worth) -> Self {
        let idleness = memory.quiet_moves as f32 / QUIET_MOVE_LIMIT as f32;
        let will_to_win = (1.0 + URGE_PER_LEAD * worth.lead).clamp(0.0, 2.0);
        let enemy = Rank::ALL.map(|rank| match rank {
            Rank::Flag => [0.0; POINT_COUNT],
            Rank::Mine => gates(memory, belief),
            _ => menace(rank, memory, worth),
        });
        let mut outlook = Self {
            own: [[0.0; POINT_COUNT]; Rank::ALL.len()],
            enemy,
            enemy_pieces: [[0.0; POINT_COUNT]; ARMY_SIZE],
            urge: will_to_win * (STEADY_URGE * idleness + LATE_URGE * idleness.powi(3)),
        };
        for rank in Rank::ALL.into_iter().filter(|rank| rank.moves()) {
            for (piece, means) in outlook.enemy_pieces.iter_mut().enumerate() {
                for (mean, threat) in means.iter_mut().zip(&enemy[rank.index()]) {
                    *mean += belief.share(piece, rank) * threat;
                }
            }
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

    /// What an enemy piece of this rank on this point costs the bot.
    #[inline]
    pub(super) fn enemy(&self, rank: Rank, point: Point) -> f32 {
        self.enemy[rank.index()][point.index()]
    }

    /// What the enemy piece with this number costs the bot if it moves to this point.
    #[inline]
    pub(super) fn enemy_piece(&self, piece: usize, point: Point) -> f32 {
        self.enemy_pieces[piece][point.index()]
    }

    /// What a piece of the bot with this rank can hope for from each point.
    fn prospects(&self, rank: Rank, memory: &Memory, belief: &Belief, worth: &Worth) -> ByPoint {
        let friends = memory.own_points(|own| own != rank);
        let mut terrain = Terrain::new(rank, friends, memory.enemy(), memory);
        terrain.walls |= memory.own_points(|own| !own.moves()) | memory.own() & terrain.held;
        let exposed = memory.exposed(memory.seat().other());
        for point in points(memory.enemy()) {
            let piece = memory.knowledge.number_at(point);
            let fight = |defender| Fight::between(rank, defender, memory.kind);
            let prize = |defender| worth.enemy(defender) + self.enemy(defender, point);
            let gain = belief.mean(piece, |defender| match fight(defender) {
                _ if defender == Rank::Flag => ENEMY_FLAG_LURE,
                Fight::Won if terrain.held & point.bit() != 0 => -worth.own(rank),
                Fight::Won => prize(defender),
                Fight::Both => prize(defender) - worth.own(rank),
                _ if exposed[piece] => -worth.own(rank),
                _ => SCOUTING - worth.own(rank),
            });
            terrain.entries[point.index()] = Entry {
                gain: gain + self.urge,
                onward: belief.mean(piece, |defender| (fight(defender) == Fight::Won).into()),
            };
        }
        let mut values = terrain.best_paths(OWN_DECAY).map(|gain| AMBITION * gain);
        let flag = memory.own_points(|own| own == Rank::Flag);
        add(&mut values, CAMPS, OWN_CAMP);
        add(
            &mut values,
            CAMPS & neighbours(neighbours(flag)),
            GUARD_CAMP,
        );
        add(&mut values, terrain.held, -worth.own(rank));
        values
    }
}

fn add(values: &mut ByPoint, set: u64, amount: f32) {
    for point in points(set) {
        values[point.index()] += amount;
    }
}

/// How much an enemy mine on each point shields its flag.
fn gates(memory: &Memory, belief: &Belief) -> ByPoint {
    let mut values = [0.0; POINT_COUNT];
    for point in points(memory.enemy()) {
        let flag_chance = belief.share(memory.knowledge.number_at(point), Rank::Flag);
        add(
            &mut values,
            neighbours(point.bit()),
            GATE_MINE * flag_chance,
        );
    }
    values
}

/// How much an enemy piece of this rank threatens from each point.
fn menace(rank: Rank, memory: &Memory, worth: &Worth) -> ByPoint {
    let mut terrain = Terrain::new(rank, memory.enemy(), memory.own(), memory);
    for point in points(memory.own()) {
        let Some(defender) = memory.now.ranks[point.index()] else {
            continue;
        };
        let prize = worth.own(defender);
        let (gain, onward) = match Fight::between(rank, defender, memory.kind) {
            _ if defender == Rank::Flag => (OWN_FLAG_LURE, 0.0),
            Fight::Won => (ENEMY_GREED * prize, PAST_LOSER),
            Fight::Both => (
                ENEMY_GREED * (prize - worth.enemy(rank)).max(0.0),
                PAST_TRADE,
            ),
            _ => (0.0, PAST_WINNER),
        };
        terrain.entries[point.index()] = Entry { gain, onward };
    }
    let mut values = terrain.best_paths(ENEMY_DECAY);
    add(&mut values, CAMPS, ENEMY_CAMP);
    values
}

impl Terrain {
    /// Leaves it to the caller to say what comes of attacking each of `foes`.
    fn new(rank: Rank, friends: u64, foes: u64, memory: &Memory) -> Self {
        let mut entries = [Entry {
            gain: 0.0,
            onward: 1.0,
        }; POINT_COUNT];
        for point in points(friends) {
            entries[point.index()].onward = PAST_FRIEND;
        }
        Self {
            entries,
            stops: foes,
            walls: foes & CAMPS,
            held: memory.kind.holding_points(),
            turns_corners: rank == Rank::Engineer,
        }
    }

    /// For each point, the gain of the best path from it, with each move on the way costing a share.
    fn best_paths(&self, decay: f32) -> ByPoint {
        const LONGEST_PATH: usize = 12;
        // Smaller improvements are not worth passing on.
        const NOTABLY_MORE: f32 = 1.01;
        let mut values = [0.0; POINT_COUNT];
        let mut changed = EVERYWHERE;
        for _ in 0..LONGEST_PATH {
            for to in points(std::mem::take(&mut changed) & !self.walls) {
                let Entry { gain, onward } = self.entries[to.index()];
                let value = decay * (gain + onward * values[to.index()]);
                if value <= 0.0 {
                    continue;
                }
                // Every way can be travelled in both directions.
                let sources = reach(to, self.stops | self.walls, self.turns_corners);
                for from in points(sources & !self.held) {
                    if value > values[from.index()] * NOTABLY_MORE {
                        values[from.index()] = value;
                        changed |= from.bit();
                    }
                }
            }
        }
        values
    }
}
