//! Alpha-beta search over all sampled armies at once.
//!
//! A fight splits the samples by how it ends, and each part is searched on its own. So a line of
//! play relies only on what the bot would have learnt on the way. Every value is the bot's gain
//! from that node on.

use super::belief::{Belief, Samples};
use super::memory::Memory;
use super::outlook::Outlook;
use super::worth::Worth;
use crate::junqi::army::ARMY_SIZE;
use crate::junqi::geometry::{CAMPS, HEADQUARTERS, POINT_COUNT, Point, points, reach};
use crate::junqi::{Fight, Kind, Move, Rank};

const NODES_BETWEEN_STOP_CALLS: u32 = 512;
const MOST_PLIES: usize = 32;

#[derive(Clone, Copy)]
struct Node {
    own: u64,
    enemy: u64,
    /// The number within its army of the piece on each occupied point.
    numbers: [u8; POINT_COUNT],
    samples: Samples,
    ply: usize,
    /// Plies left in which quiet moves are tried. Below zero, only fights on `contested` go on.
    depth: i32,
    contested: u64,
}

impl Node {
    fn is_own_turn(&self) -> bool {
        self.ply.is_multiple_of(2)
    }

    fn number_at(&self, point: Point) -> usize {
        self.numbers[point.index()].into()
    }

    fn after(&self, Move { from, to }: Move, fight: Fight) -> Self {
        let mut next = *self;
        let (mover, target) = match self.is_own_turn() {
            true => (&mut next.own, &mut next.enemy),
            false => (&mut next.enemy, &mut next.own),
        };
        let [attacker_falls, defender_falls] = fight.fallen();
        *mover ^= from.bit();
        if defender_falls {
            *target ^= to.bit();
        }
        if !attacker_falls {
            *mover |= to.bit();
            next.numbers[to.index()] = self.numbers[from.index()];
        }
        next.ply += 1;
        next.depth -= 1;
        next.contested = to.bit();
        next
    }
}

/// One way in which an attack can end.
#[derive(Clone, Copy)]
struct Branch {
    fight: Fight,
    samples: Samples,
    chance: f32,
    gain: f32,
}

/// The range of values that can still change the choice.
#[derive(Clone, Copy)]
struct Window(f32, f32);

impl Window {
    const OPEN: Self = Self(f32::NEG_INFINITY, f32::INFINITY);

    /// The window for `inner`, where the value in this window is `offset + factor * inner`.
    fn within(self, offset: f32, factor: f32) -> Self {
        Self((self.0 - offset) / factor, (self.1 - offset) / factor)
    }
}

pub(super) struct Search<'a> {
    belief: &'a Belief,
    worth: &'a Worth,
    outlook: &'a Outlook,
    kind: Kind,
    root: Node,
    own_ranks: [Rank; ARMY_SIZE],
    /// Which of the bot's pieces have shown their strength by winning a fight.
    exposed: [bool; ARMY_SIZE],
    mystery: [f32; ARMY_SIZE],
    /// For each ply, the quiet move that last ended a node early.
    killers: [Option<Move>; MOST_PLIES],
    nodes: u32,
    stop: &'a mut dyn FnMut() -> bool,
    stopped: bool,
    p: [f32; 8],
}

impl<'a> Search<'a> {
    pub(super) fn new(
        memory: &Memory,
        belief: &'a Belief,
        worth: &'a Worth,
        outlook: &'a Outlook,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let seat = memory.seat();
        let mut root = Node {
            own: memory.pieces(seat),
            enemy: memory.pieces(seat.other()),
            numbers: [0; POINT_COUNT],
            samples: Samples::ALL,
            ply: 0,
            depth: 0,
            contested: 0,
        };
        let (mut own_ranks, mut mystery) = ([Rank::Flag; ARMY_SIZE], [0.0; ARMY_SIZE]);
        for point in points(root.own | root.enemy) {
            let number = memory.knowledge.number_at(point);
            root.numbers[point.index()] = number as u8;
            match memory.now.ranks[point.index()] {
                Some(rank) if root.own & point.bit() != 0 => own_ranks[number] = rank,
                _ => mystery[number] = memory.mystery(point),
            }
        }
        Self {
            belief,
            worth,
            outlook,
            kind: memory.kind,
            root,
            own_ranks,
            exposed: memory.careers[seat.index()].map(|career| career.wins > 0),
            mystery,
            killers: [None; MOST_PLIES],
            nodes: 0,
            stop,
            stopped: false,
            p: [4.5, 0.94, 0.06, 0.25, 0.55, 0.25, 0.9, 0.0],
        }
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let from_each = points(self.root.own).flat_map(|from| {
            points(self.targets(&self.root, from)).map(move |to| Move { from, to })
        });
        from_each.collect()
    }

    /// The value of a legal move, or at most `floor` if it is no better. `None` once stopped.
    /// Depth 0 weighs the move alone, and always gives a value.
    pub(super) fn judge(&mut self, legal: Move, depth: i32, floor: f32) -> Option<f32> {
        let mut root = self.root;
        root.depth = if depth == 0 { -100 } else { depth };
        let window = Window(floor, f32::INFINITY);
        let value = if root.enemy & legal.to.bit() == 0 {
            self.step(&root, legal, window)
        } else {
            let urge = self.outlook.urge;
            urge + self.attack(&root, legal, 0.0, window.within(urge, 1.0))
        };
        (!self.stopped).then_some(value)
    }

    fn targets(&self, node: &Node, from: Point) -> u64 {
        let (occupied, number) = (node.own | node.enemy, node.number_at(from));
        let (side, moves, turns_corners) = if node.is_own_turn() {
            let rank = self.own_ranks[number];
            (node.own, rank.moves(), rank == Rank::Engineer)
        } else {
            let share = |rank| self.belief.share(number, rank);
            (
                node.enemy,
                share(Rank::Mine) + share(Rank::Flag) < 0.7,
                share(Rank::Engineer) > 0.5,
            )
        };
        if !moves || self.kind.holding_points() & from.bit() != 0 {
            return 0;
        }
        reach(from, occupied, turns_corners) & !(side | occupied & CAMPS)
    }

    fn value(&mut self, node: &Node, mut window: Window) -> f32 {
        if node.depth < -3 {
            return 0.0;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CALLS) && !self.stopped {
            self.stopped = (self.stop)();
        }
        if self.stopped {
            return 0.0;
        }
        let own_turn = node.is_own_turn();
        let (movers, prey) = if own_turn {
            (node.own, node.enemy)
        } else {
            (node.enemy, node.own)
        };
        let mut best = match (node.depth > 0, own_turn) {
            (false, _) => 0.0,
            (true, true) => -self.p[0],
            (true, false) => self.p[0],
        };
        // Takes a move's value in, and tells whether the node is settled.
        let settles = |best: &mut f32, window: &mut Window, value: f32| {
            if own_turn {
                *best = best.max(value);
                window.0 = window.0.max(*best);
            } else {
                *best = best.min(value);
                window.1 = window.1.min(*best);
            }
            window.0 >= window.1
        };
        let start = best;
        if settles(&mut best, &mut window, start) {
            return best;
        }
        if node.depth > 0 {
            let killer = self.killers[node.ply].filter(|killer| {
                movers & killer.from.bit() != 0
                    && self.targets(node, killer.from) & !prey & killer.to.bit() != 0
            });
            if let Some(quiet) = killer {
                let value = self.step(node, quiet, window);
                if settles(&mut best, &mut window, value) {
                    return best;
                }
            }
            let mut any = false;
            for from in points(movers) {
                for to in points(self.targets(node, from) & !prey) {
                    let quiet = Move { from, to };
                    any = true;
                    if Some(quiet) == killer {
                        continue;
                    }
                    let (before, value) = (best, self.step(node, quiet, window));
                    let done = settles(&mut best, &mut window, value);
                    if best != before {
                        self.killers[node.ply] = Some(quiet);
                    }
                    if done {
                        return best;
                    }
                }
            }
            if !any && !own_turn {
                best = 0.0;
            }
        }
        let (prey, movers) = if node.depth < 0 {
            let prey = prey & (node.contested | HEADQUARTERS) & !CAMPS;
            (
                prey,
                points(prey).fold(0, |near, at| near | reach(at, node.own | node.enemy, true))
                    & movers,
            )
        } else {
            (prey, movers)
        };
        for from in points(movers) {
            for to in points(self.targets(node, from) & prey) {
                let value = self.attack(node, Move { from, to }, best, window);
                if settles(&mut best, &mut window, value) {
                    return best;
                }
            }
        }
        best
    }

    fn step(&mut self, node: &Node, quiet: Move, window: Window) -> f32 {
        let gain = if node.is_own_turn() {
            let rank = self.own_ranks[node.number_at(quiet.from)];
            self.outlook.own(rank, quiet.to) - self.outlook.own(rank, quiet.from)
        } else {
            let piece = node.number_at(quiet.from);
            self.outlook.enemy_mean(piece, quiet.from) - self.outlook.enemy_mean(piece, quiet.to)
        };
        let discount = self.p[1];
        gain + discount
            * self.value(
                &node.after(quiet, Fight::Moved),
                window.within(gain, discount),
            )
    }

    /// `otherwise` is the node's value in the armies with which the enemy would not attack.
    fn attack(&mut self, node: &Node, attack: Move, otherwise: f32, window: Window) -> f32 {
        let (mut branches, flag_chance) = self.branches(node, attack);
        let win = if node.is_own_turn() {
            self.p[0]
        } else {
            -self.p[0]
        };
        let tried: f32 = branches.iter().map(|branch| branch.chance).sum();
        let mut value = flag_chance * win;
        if !node.is_own_turn() {
            value += (1.0 - tried - flag_chance) * otherwise;
        }
        value += branches
            .iter()
            .map(|branch| branch.chance * branch.gain)
            .sum::<f32>();

        // The likeliest branch goes last, when the others' values give it a narrow window.
        branches.sort_unstable_by(|one, other| one.chance.total_cmp(&other.chance));
        for (index, branch) in branches.iter().enumerate() {
            if branch.chance == 0.0 {
                continue;
            }
            let mut next = node.after(attack, branch.fight);
            next.samples = branch.samples;
            let factor = branch.chance * self.p[1];
            let window = if index == branches.len() - 1 {
                window.within(value, factor)
            } else {
                if next.depth > 1 {
                    next.depth -= 2;
                }
                Window::OPEN
            };
            value += factor * self.value(&next, window);
        }
        value
    }

    /// The ways in which an attack can end with play going on, and the chance that a flag falls.
    fn branches(&self, node: &Node, Move { from, to }: Move) -> ([Branch; 3], f32) {
        let own_turn = node.is_own_turn();
        let (own_point, enemy_point) = if own_turn { (from, to) } else { (to, from) };
        let (own_number, enemy_number) = (node.number_at(own_point), node.number_at(enemy_point));
        let own = self.own_ranks[own_number];
        let mut branches = [Fight::Won, Fight::Lost, Fight::Both].map(|fight| Branch {
            fight,
            samples: Samples::default(),
            chance: 0.0,
            gain: 0.0,
        });
        let (mut flag_chance, each) = (0.0, 1.0 / node.samples.count() as f32);
        for enemy in Rank::ALL {
            if self.belief.share(enemy_number, enemy) == 0.0 || !own_turn && !enemy.moves() {
                continue;
            }
            let samples = node.samples & self.belief.holders(enemy_number, enemy);
            let mut chance = samples.count() as f32 * each;
            let (attacker, defender) = if own_turn { (own, enemy) } else { (enemy, own) };
            if defender == Rank::Flag {
                flag_chance += chance;
                continue;
            }
            let fight = Fight::between(attacker, defender, self.kind);
            let [attacker_falls, defender_falls] = fight.fallen();
            let (own_falls, enemy_falls) = if own_turn {
                (attacker_falls, defender_falls)
            } else {
                (defender_falls, attacker_falls)
            };
            let mut gain =
                self.outlook.enemy(enemy, enemy_point) - self.outlook.own(own, own_point);
            gain += if own_falls {
                -self.worth.own(own)
            } else {
                self.outlook.own(own, to)
                    - if self.exposed[own_number] {
                        0.0
                    } else {
                        self.p[7] * self.worth.own(own)
                    }
            };
            gain += if enemy_falls {
                if self.kind.holding_points() & enemy_point.bit() != 0 {
                    0.0
                } else {
                    self.worth.enemy(enemy)
                }
            } else {
                self.p[2] * self.mystery[enemy_number] - self.outlook.enemy(enemy, to)
            };
            if !own_turn {
                chance *= match (self.exposed[own_number], gain > 0.0) {
                    (false, true) => self.p[3],
                    (false, false) => self.p[4],
                    (true, true) => self.p[5],
                    (true, false) => self.p[6],
                };
            }
            let branch = &mut branches[fight as usize - 1];
            branch.samples |= samples;
            branch.chance += chance;
            branch.gain += chance * gain;
        }
        for branch in branches.iter_mut().filter(|branch| branch.chance > 0.0) {
            branch.gain /= branch.chance;
        }
        (branches, flag_chance)
    }
}
