//! A best-first search, which spends its time on the lines that are likeliest to be played.
//!
//! Every value is the bot's. A fight leads to one node for each way in which it can end, so a plan
//! relies only on what the bot would have learnt on the way.

use std::ops::Range;

use smallvec::SmallVec;

use super::DISCOUNT;
use super::position::{Field, OWN, Position};
use crate::junqi::{Fight, Move};

/// Each descent adds the lines of at most one node, so this bounds the memory, at 21 MB.
const MOST_DESCENTS: usize = 30_000;
const DEEPEST: usize = 48;
/// How many of a node's moves are kept.
const ROOT_LINES: usize = 24;
const LINES: usize = 8;

/// A move of the bot that seems this much worse than its best gets half as many visits.
const HALF_AS_GOOD: f32 = 0.05;
/// The chance that the enemy finds a move that gains next to nothing, and one that gains at least
/// `HIGH_STAKE`.
const FINDS_TRIFLE: f32 = 0.4;
const FINDS_PRIZE: f32 = 0.9;
const HIGH_STAKE: f32 = 0.3;
/// For how many visits a node's own glance counts, beside what lies ahead.
const GLANCE_WEIGHT: f32 = 0.5;
/// What is taken off a move at the root that has not been looked into.
const UNTRIED: f32 = 0.05;

#[derive(Clone, Copy)]
struct Node {
    /// How the move before it ended, and the chance of that.
    fight: Fight,
    chance: f32,
    /// Its value without looking ahead.
    glance: f32,
    value: f32,
    visits: u16,
    first_line: u32,
    line_count: u8,
}

/// A move and what follows.
#[derive(Clone, Copy)]
struct Line {
    played: Move,
    readiness: f32,
    flag_chance: f32,
    value: f32,
    visits: u16,
    first_node: u32,
    node_count: u8,
}

impl Node {
    fn new(fight: Fight, chance: f32, glance: f32) -> Self {
        Self {
            fight,
            chance,
            glance,
            value: glance,
            visits: 0,
            first_line: 0,
            line_count: 0,
        }
    }

    /// The best for the side to move comes first.
    fn lines(&self) -> Range<usize> {
        self.first_line as usize..self.first_line as usize + usize::from(self.line_count)
    }
}

impl Line {
    /// Adds to `nodes` the ways in which the move can end.
    fn new(
        field: &mut Field<'_>,
        position: &Position,
        played: Move,
        nodes: &mut Vec<Node>,
    ) -> Self {
        let forecast = field.forecast(position, played);
        let mut line = Self {
            played,
            readiness: forecast.readiness,
            flag_chance: forecast.flag_chance,
            value: 0.0,
            visits: 0,
            first_node: nodes.len() as u32,
            node_count: forecast.fights.len() as u8,
        };
        for (fight, chance) in forecast.fights {
            let glance = field.after(position, played, fight, |field, next| field.value(next));
            nodes.push(Node::new(fight, chance, glance));
        }
        line.revalue(nodes, position.turn);
        line
    }

    fn nodes(&self) -> Range<usize> {
        self.first_node as usize..self.first_node as usize + usize::from(self.node_count)
    }

    fn revalue(&mut self, nodes: &[Node], turn: usize) {
        let onward: f32 = nodes[self.nodes()]
            .iter()
            .map(|node| node.chance * node.value)
            .sum();
        self.value = match turn {
            OWN => onward + self.flag_chance,
            _ => DISCOUNT * (onward - self.flag_chance),
        };
    }
}

/// The value of one of the bot's moves, without looking further.
pub(super) fn glance(field: &mut Field<'_>, position: &Position, played: Move) -> f32 {
    let forecast = field.forecast(position, played);
    let onward = forecast.fights.into_iter().map(|(fight, chance)| {
        chance * field.after(position, played, fight, |field, next| field.value(next))
    });
    forecast.flag_chance + onward.sum::<f32>()
}

pub(super) struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    lines: Vec<Line>,
}

impl Tree {
    pub(super) fn grow(
        mut field: Field<'_>,
        root: &Position,
        stop: &mut dyn FnMut() -> bool,
    ) -> Self {
        let most_lines = ROOT_LINES + MOST_DESCENTS * LINES;
        let mut tree = Self {
            nodes: Vec::with_capacity(1 + 3 * most_lines),
            lines: Vec::with_capacity(most_lines),
        };
        tree.nodes.push(Node::new(Fight::Moved, 1.0, 0.0));
        tree.expand(&mut field, root, 0);
        tree.revalue(0, OWN);
        let has_choice = tree.lines.len() > 1 && tree.lines[0].node_count > 0;
        for _ in 0..MOST_DESCENTS {
            if !has_choice || stop() {
                break;
            }
            tree.descend(&mut field, root, 0, 0);
        }
        tree
    }

    /// The best move and its value. `noise` says by how much to overrate each.
    pub(super) fn best(&self, mut noise: impl FnMut() -> f32) -> Option<(Move, f32)> {
        let appeal = |line: &Line| match line.node_count {
            // It is sure to take the flag.
            0 => f32::INFINITY,
            _ => line.value + noise() - UNTRIED / f32::from(line.visits + 1).sqrt(),
        };
        let lines = &self.lines[self.nodes[0].lines()];
        let best = &lines[greatest(lines.iter().map(appeal))?];
        Some((best.played, best.value))
    }

    fn descend(&mut self, field: &mut Field<'_>, position: &Position, node: usize, depth: usize) {
        if depth > 0 && (depth >= DEEPEST || field.ending(position).is_some()) {
            self.nodes[node].visits += 1;
            return;
        }
        if self.nodes[node].visits == 0 {
            self.expand(field, position, node);
        } else if let Some(index) = self.most_neglected(node, position.turn) {
            let line = self.lines[index];
            let due = |next: &Node| next.chance / f32::from(next.visits + 1);
            if let Some(offset) = greatest(self.nodes[line.nodes()].iter().map(due)) {
                let next = line.nodes().start + offset;
                field.after(
                    position,
                    line.played,
                    self.nodes[next].fight,
                    |field, after| {
                        self.descend(field, after, next, depth + 1);
                    },
                );
            }
            self.lines[index].visits += 1;
            self.lines[index].revalue(&self.nodes, position.turn);
        }
        self.revalue(node, position.turn);
    }

    /// Weighs every move of a node, and keeps those that matter most.
    fn expand(&mut self, field: &mut Field<'_>, position: &Position, node: usize) {
        let mut nodes = Vec::with_capacity(128);
        let moves = field.moves(position).into_iter();
        let mut lines: Vec<Line> = moves
            .map(|played| Line::new(field, position, played, &mut nodes))
            .collect();
        let mean = lines.iter().map(|line| line.value).sum::<f32>() / lines.len() as f32;
        let promise = |line: &Line| match position.turn {
            OWN => line.value,
            _ => line.readiness * (mean - line.value),
        };
        lines.sort_unstable_by(|one, other| promise(other).total_cmp(&promise(one)));
        lines.truncate(if node == 0 { ROOT_LINES } else { LINES });

        self.nodes[node].first_line = self.lines.len() as u32;
        self.nodes[node].line_count = lines.len() as u8;
        for line in lines {
            let first_node = self.nodes.len() as u32;
            self.nodes.extend_from_slice(&nodes[line.nodes()]);
            self.lines.push(Line { first_node, ..line });
        }
    }

    /// Counts a visit to a node, and brings its value and the order of its lines up to date.
    fn revalue(&mut self, node: usize, turn: usize) {
        let node = &mut self.nodes[node];
        let lines = &mut self.lines[node.lines()];
        node.visits += 1;
        let ahead = if turn == OWN {
            lines.sort_by(|one, other| other.value.total_cmp(&one.value));
            lines.first().map_or(-1.0, |best| best.value)
        } else {
            lines.sort_by(|one, other| one.value.total_cmp(&other.value));
            enemy_choice(lines).map_or(node.glance, |(value, _)| value)
        };
        let doubt = GLANCE_WEIGHT / (f32::from(node.visits) + GLANCE_WEIGHT);
        node.value = ahead + doubt * (node.glance - ahead);
    }

    /// The line whose visits fall furthest short of its importance.
    fn most_neglected(&self, node: usize, turn: usize) -> Option<usize> {
        let range = self.nodes[node].lines();
        let lines = &self.lines[range.clone()];
        let best = lines.first()?.value;
        let importance: SmallVec<[f32; LINES]> = match turn {
            OWN => lines
                .iter()
                .map(|line| (1.0 + ((best - line.value) / HALF_AS_GOOD).powi(2)).recip())
                .collect(),
            _ => enemy_choice(lines)?.1,
        };
        let due = |(line, importance): (&Line, f32)| importance / f32::from(line.visits + 1);
        Some(range.start + greatest(lines.iter().zip(importance).map(due))?)
    }
}

/// The value of the enemy's choice among lines that are sorted for it, and the chance of each.
///
/// It cannot see the bot's ranks, so it may pass over its best move, though seldom when much is at
/// stake. And it can make a move only if the piece has a rank that fits.
fn enemy_choice(lines: &[Line]) -> Option<(f32, SmallVec<[f32; LINES]>)> {
    let (last, better) = lines.split_last()?;
    let mut value = last.value;
    let mut chances = SmallVec::from_elem(1.0, lines.len());
    for (line, chance) in better.iter().zip(&mut chances).rev() {
        let stake = value - line.value;
        let finds = FINDS_TRIFLE + (FINDS_PRIZE - FINDS_TRIFLE) * (stake / HIGH_STAKE).min(1.0);
        *chance = line.readiness * finds.max(line.flag_chance);
        value -= *chance * stake;
    }
    let mut left = 1.0;
    for chance in &mut chances {
        *chance *= left;
        left -= *chance;
    }
    Some((value, chances))
}

/// The index of the greatest figure.
fn greatest(figures: impl Iterator<Item = f32>) -> Option<usize> {
    let best = figures
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(index, _)| index)
}
