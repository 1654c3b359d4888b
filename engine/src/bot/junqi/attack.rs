//! The ways in which an attack can end, how likely each is, and what it gains the bot.

use super::belief::{Belief, Samples};
use super::memory::Memory;
use super::node::Node;
use super::outlook::Outlook;
use super::worth::{SCOUTING, Worth};
use crate::junqi::army::ARMY_SIZE;
use crate::junqi::geometry::points;
use crate::junqi::{Fight, Kind, Move, Rank};

// The enemy cannot see the bot's ranks either. These are the chances that it makes an attack
// which turns out badly for it, one that turns out well, and the latter on a piece that it has
// seen win a fight.
const BLUNDERS: f32 = 0.17;
const DARES: f32 = 0.6;
const DARES_WHEN_EXPOSED: f32 = 0.9;

/// One way in which an attack can end with play going on.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) fight: Fight,
    pub(super) samples: Samples,
    pub(super) chance: f32,
}

/// What to expect of an attack. Any chance that is left over is that the enemy holds back.
pub(super) struct Forecast {
    /// The likeliest comes last.
    pub(super) branches: [Branch; 3],
    /// The bot's gain in each branch, weighted by its chance.
    pub(super) gain: f32,
    pub(super) flag_chance: f32,
}

pub(super) struct Forecaster<'a> {
    belief: &'a Belief,
    worth: &'a Worth,
    outlook: &'a Outlook,
    kind: Kind,
    /// This and the next two go by the pieces' numbers.
    pub(super) own_ranks: [Rank; ARMY_SIZE],
    own_exposed: [bool; ARMY_SIZE],
    enemy_exposed: [bool; ARMY_SIZE],
}

impl<'a> Forecaster<'a> {
    pub(super) fn new(
        memory: &Memory,
        belief: &'a Belief,
        worth: &'a Worth,
        outlook: &'a Outlook,
    ) -> Self {
        let mut own_ranks = [Rank::Flag; ARMY_SIZE];
        for point in points(memory.own()) {
            if let Some(rank) = memory.now.ranks[point.index()] {
                own_ranks[memory.knowledge.number_at(point)] = rank;
            }
        }
        Self {
            belief,
            worth,
            outlook,
            kind: memory.kind,
            own_ranks,
            own_exposed: memory.exposed(memory.seat()),
            enemy_exposed: memory.exposed(memory.seat().other()),
        }
    }

    pub(super) fn forecast(&self, node: &Node, attack: Move) -> Forecast {
        let (own_point, enemy_point) = node.by_turn(attack.from, attack.to);
        let (own_number, enemy_number) = (node.number_at(own_point), node.number_at(enemy_point));
        let mut forecast = Forecast {
            branches: [Fight::Won, Fight::Lost, Fight::Both].map(|fight| Branch {
                fight,
                samples: Samples::default(),
                chance: 0.0,
            }),
            gain: 0.0,
            flag_chance: 0.0,
        };
        let chance_of_each = 1.0 / node.samples.count() as f32;
        for enemy in Rank::ALL {
            let (attacker, defender) = node.by_turn(self.own_ranks[own_number], enemy);
            if self.belief.share(enemy_number, enemy) == 0.0 || !attacker.moves() {
                continue;
            }
            let samples = node.samples & self.belief.holders(enemy_number, enemy);
            let mut chance = samples.count() as f32 * chance_of_each;
            if defender == Rank::Flag {
                forecast.flag_chance += chance;
                continue;
            }
            let fight = Fight::between(attacker, defender, self.kind);
            let gain = self.gain(node, attack, enemy, fight);
            chance *= match self.own_exposed[own_number] {
                _ if node.is_own_turn() => 1.0,
                _ if gain > 0.0 => BLUNDERS,
                false => DARES,
                true => DARES_WHEN_EXPOSED,
            };
            forecast.gain += chance * gain;
            for branch in forecast
                .branches
                .iter_mut()
                .filter(|branch| branch.fight == fight)
            {
                branch.samples |= samples;
                branch.chance += chance;
            }
        }
        forecast
            .branches
            .sort_unstable_by(|one, other| one.chance.total_cmp(&other.chance));
        forecast
    }

    /// What the bot gains by a fight with an enemy piece of a given rank.
    #[inline]
    fn gain(&self, node: &Node, Move { from, to }: Move, enemy: Rank, fight: Fight) -> f32 {
        let (own_point, enemy_point) = node.by_turn(from, to);
        let own = self.own_ranks[node.number_at(own_point)];
        let [attacker_falls, defender_falls] = fight.fallen();
        let (own_falls, enemy_falls) = node.by_turn(attacker_falls, defender_falls);

        let own_after = if own_falls {
            -self.worth.own(own)
        } else {
            self.outlook.own(own, to)
        };
        let enemy_after = match enemy_falls {
            true if self.kind.holding_points() & enemy_point.bit() != 0 => 0.0,
            true => -self.worth.enemy(enemy),
            false if self.enemy_exposed[node.number_at(enemy_point)] => {
                self.outlook.enemy(enemy, to)
            }
            false => self.outlook.enemy(enemy, to) - SCOUTING,
        };
        own_after - self.outlook.own(own, own_point) - enemy_after
            + self.outlook.enemy(enemy, enemy_point)
    }
}
