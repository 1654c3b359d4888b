//! Alpha-beta search over all sampled armies at once.
//!
//! A fight splits the samples by how it ends, and each part is searched on its own. So a line of
//! play relies only on what the bot would have learnt on the way. Every value is the bot's gain
//! from that node on.

use smallvec::SmallVec;

use super::attack::Forecaster;
use super::belief::Belief;
use super::levels::DEEPEST;
use super::memory::Memory;
use super::node::Node;
use super::outlook::Outlook;
use super::worth::{WIN, Worth};
use crate::junqi::army::ARMY_SIZE;
use crate::junqi::geometry::{CAMPS, HEADQUARTERS, Point, points, reach};
use crate::junqi::{Fight, Move, Rank};

const NODES_BETWEEN_STOP_CALLS: u32 = 512;
/// The depth at which even an exchange is followed no further.
const HORIZON: i32 = -4;
/// What a gain is worth for each ply that it lies ahead.
const DISCOUNT: f32 = 0.94;
/// Quiet moves after this many are first tried with less depth.
const FULL_DEPTH_MOVES: usize = 3;
/// An enemy piece is taken to stay put if it is this likely to be a mine or the flag.
const LIKELY_FIXED: f32 = 0.7;
/// An enemy piece is taken to turn corners if it is this likely to be an engineer.
const LIKELY_ENGINEER: f32 = 0.5;

/// Time ran out.
pub(super) struct Stopped;

/// The range of values that can still change the choice.
#[derive(Clone, Copy)]
struct Window {
    low: f32,
    high: f32,
}

impl Window {
    const OPEN: Self = Self::above(f32::NEG_INFINITY);

    const fn above(low: f32) -> Self {
        Self {
            low,
            high: f32::INFINITY,
        }
    }

    /// The window for `inner`, where the value in this window is `offset + factor * inner`.
    fn within(self, offset: f32, factor: f32) -> Self {
        Self {
            low: (self.low - offset) / factor,
            high: (self.high - offset) / factor,
        }
    }
}

/// The best value so far for the side to move at one node.
struct Tally {
    own_turn: bool,
    best: f32,
    window: Window,
}

impl Tally {
    fn new(own_turn: bool, worst: f32, window: Window) -> Self {
        let mut tally = Self {
            own_turn,
            best: worst,
            window,
        };
        tally.add(worst);
        tally
    }

    fn add(&mut self, value: f32) {
        if self.own_turn {
            self.best = self.best.max(value);
            self.window.low = self.window.low.max(value);
        } else {
            self.best = self.best.min(value);
            self.window.high = self.window.high.min(value);
        }
    }

    fn is_improved_by(&self, value: f32) -> bool {
        if self.own_turn {
            value > self.window.low
        } else {
            value < self.window.high
        }
    }

    fn is_settled(&self) -> bool {
        self.window.low >= self.window.high
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gait {
    Fixed,
    Straight,
    TurnsCorners,
}

impl Gait {
    fn new(moves: bool, turns_corners: bool) -> Self {
        match (moves, turns_corners) {
            (false, _) => Self::Fixed,
            (true, false) => Self::Straight,
            (true, true) => Self::TurnsCorners,
        }
    }
}

pub(super) struct Search<'a> {
    belief: &'a Belief,
    outlook: &'a Outlook,
    forecaster: Forecaster<'a>,
    root: Node,
    holding_points: u64,
    /// For the bot and then the enemy, by the pieces' numbers.
    gaits: [[Gait; ARMY_SIZE]; 2],
    /// For each ply, the quiet move that last proved best.
    killers: [Option<Move>; DEEPEST as usize],
    nodes: u32,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        memory: &Memory,
        belief: &'a Belief,
        worth: &'a Worth,
        outlook: &'a Outlook,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let forecaster = Forecaster::new(memory, belief, worth, outlook);
        let own_gaits = forecaster
            .own_ranks
            .map(|rank| Gait::new(rank.moves(), rank == Rank::Engineer));
        let enemy_gaits = std::array::from_fn(|piece| {
            let share = |rank| belief.share(piece, rank);
            let fixed = share(Rank::Mine) + share(Rank::Flag);
            Gait::new(
                fixed < LIKELY_FIXED,
                share(Rank::Engineer) > LIKELY_ENGINEER,
            )
        });
        Self {
            belief,
            outlook,
            forecaster,
            root: Node::root(memory),
            holding_points: memory.kind.holding_points(),
            gaits: [own_gaits, enemy_gaits],
            killers: [None; DEEPEST as usize],
            nodes: 0,
            stop,
        }
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let moves_from =
            |from| points(self.targets(&self.root, from)).map(move |to| Move { from, to });
        points(self.root.own).flat_map(moves_from).collect()
    }

    /// Whether a legal move takes the flag in every sampled army.
    pub(super) fn takes_flag(&self, legal: Move) -> bool {
        self.is_attack(legal) && self.belief.share(self.root.number_at(legal.to), Rank::Flag) == 1.0
    }

    /// The value of a legal move if the enemy made no reply.
    pub(super) fn glance(&self, legal: Move) -> f32 {
        if !self.is_attack(legal) {
            return self.quiet_gain(&self.root, legal);
        }
        let forecast = self.forecaster.forecast(&self.root, legal);
        self.outlook.urge + forecast.gain + forecast.flag_chance * WIN
    }

    /// The value of a legal move, or at most `floor` if it is no better.
    pub(super) fn judge(&mut self, legal: Move, depth: i32, floor: f32) -> Result<f32, Stopped> {
        let mut root = self.root;
        root.depth = depth;
        if !self.is_attack(legal) {
            return self.step(&root, legal, 0, Window::above(floor));
        }
        let urge = self.outlook.urge;
        Ok(urge + self.attack(&root, legal, 0.0, Window::above(floor - urge))?)
    }

    fn is_attack(&self, legal: Move) -> bool {
        self.root.enemy & legal.to.bit() != 0
    }

    /// Where a piece of the side to move can go.
    fn targets(&self, node: &Node, from: Point) -> u64 {
        let gait = self.gaits[node.ply % 2][node.number_at(from)];
        if gait == Gait::Fixed || self.holding_points & from.bit() != 0 {
            return 0;
        }
        let (side, other) = node.by_turn(node.own, node.enemy);
        reach(from, side | other, gait == Gait::TurnsCorners) & !(side | other & CAMPS)
    }

    fn value(&mut self, node: &Node, window: Window) -> Result<f32, Stopped> {
        if node.own & !(node.fixed | self.holding_points) == 0 {
            return Ok(self.value_when_stranded(node));
        }
        if node.depth <= HORIZON {
            return Ok(0.0);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CALLS) && (self.stop)() {
            return Err(Stopped);
        }
        let mut tally = Tally::new(node.is_own_turn(), 0.0, window);
        if node.depth > 0 {
            tally = self.try_quiet_moves(node, window)?;
        }
        if !tally.is_settled() {
            self.try_attacks(node, &mut tally)?;
        }
        Ok(tally.best)
    }

    /// With no piece left that can move, the bot loses unless the enemy has none either.
    fn value_when_stranded(&self, node: &Node) -> f32 {
        let moves = |point| self.gaits[1][node.number_at(point)] != Gait::Fixed;
        if points(node.enemy & !self.holding_points).any(moves) {
            -WIN
        } else {
            0.0
        }
    }

    fn try_quiet_moves(&mut self, node: &Node, window: Window) -> Result<Tally, Stopped> {
        let own_turn = node.is_own_turn();
        let (movers, prey) = node.by_turn(node.own, node.enemy);
        let sign = if own_turn { 1.0 } else { -1.0 };
        let killer = self.killers[node.ply];
        let mut moves = SmallVec::<[(f32, Move); 128]>::new();
        for from in points(movers) {
            for to in points(self.targets(node, from) & !prey) {
                let quiet = Move { from, to };
                let bonus = if Some(quiet) == killer { WIN } else { 0.0 };
                moves.push((bonus + sign * self.quiet_gain(node, quiet), quiet));
            }
        }
        // An enemy that seems to have no move may have one with a piece taken for a mine.
        let worst = if moves.is_empty() && !own_turn {
            0.0
        } else {
            -sign * WIN
        };
        let mut tally = Tally::new(own_turn, worst, window);
        for index in 0..moves.len() {
            if tally.is_settled() {
                break;
            }
            // Most nodes are settled by their first move, so the rest are sorted only if needed.
            let by_promise = |one: &(f32, Move), other: &(f32, Move)| other.0.total_cmp(&one.0);
            match index {
                0 => _ = moves.select_nth_unstable_by(0, by_promise),
                1 => moves[1..].sort_unstable_by(by_promise),
                _ => {}
            }
            let quiet = moves[index].1;
            let reduction = if index >= FULL_DEPTH_MOVES && node.depth > 1 {
                (node.depth - 1).min(2)
            } else {
                0
            };
            let mut value = self.step(node, quiet, reduction, tally.window)?;
            if reduction > 0 && tally.is_improved_by(value) {
                value = self.step(node, quiet, 0, tally.window)?;
            }
            if tally.is_improved_by(value) {
                self.killers[node.ply] = Some(quiet);
            }
            tally.add(value);
        }
        Ok(tally)
    }

    fn try_attacks(&mut self, node: &Node, tally: &mut Tally) -> Result<(), Stopped> {
        let (mut movers, mut prey) = node.by_turn(node.own, node.enemy);
        if node.depth < 0 {
            prey &= (node.contested | HEADQUARTERS) & !CAMPS;
            movers &=
                points(prey).fold(0, |near, at| near | reach(at, node.own | node.enemy, true));
        }
        for from in points(movers) {
            for to in points(self.targets(node, from) & prey) {
                tally.add(self.attack(node, Move { from, to }, tally.best, tally.window)?);
                if tally.is_settled() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn quiet_gain(&self, node: &Node, Move { from, to }: Move) -> f32 {
        let piece = node.number_at(from);
        if node.is_own_turn() {
            let rank = self.forecaster.own_ranks[piece];
            self.outlook.own(rank, to) - self.outlook.own(rank, from)
        } else {
            self.outlook.enemy_piece(piece, from) - self.outlook.enemy_piece(piece, to)
        }
    }

    fn step(
        &mut self,
        node: &Node,
        quiet: Move,
        reduction: i32,
        window: Window,
    ) -> Result<f32, Stopped> {
        let gain = self.quiet_gain(node, quiet);
        let mut next = node.after(quiet, Fight::Moved);
        next.depth -= reduction;
        Ok(gain + DISCOUNT * self.value(&next, window.within(gain, DISCOUNT))?)
    }

    /// `otherwise` is the node's value in the armies with which the enemy would not attack.
    fn attack(
        &mut self,
        node: &Node,
        attack: Move,
        otherwise: f32,
        window: Window,
    ) -> Result<f32, Stopped> {
        let forecast = self.forecaster.forecast(node, attack);
        let mut value = forecast.gain;
        if node.is_own_turn() {
            value += forecast.flag_chance * WIN;
        } else {
            let fought: f32 = forecast.branches.iter().map(|branch| branch.chance).sum();
            value += (1.0 - fought - forecast.flag_chance) * otherwise - forecast.flag_chance * WIN;
        }
        for (index, branch) in forecast.branches.iter().enumerate() {
            if branch.chance == 0.0 {
                continue;
            }
            let mut next = node.after(attack, branch.fight);
            next.samples = branch.samples;
            let factor = branch.chance * DISCOUNT;
            // Only the last branch can be given a window, so the others get less depth instead.
            let mut inner = Window::OPEN;
            if index == forecast.branches.len() - 1 {
                inner = window.within(value, factor);
            } else if next.depth > 1 {
                next.depth -= 2;
            }
            value += factor * self.value(&next, inner)?;
        }
        Ok(value)
    }
}
