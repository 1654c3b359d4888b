//! Which matches a list holds, and the scores that a player's matches add up to.

use std::collections::BTreeMap;

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::{Score, VariantScore, build};
use serde::Deserialize;

use super::matches::{Stage, Summary, Verdict};
use crate::base::ids::{LobbyId, PlayerId};

#[derive(Clone)]
pub enum Whose {
    Player(PlayerId),
    /// Those that have a verdict.
    Lobby(LobbyId),
}

/// A verdict as one of its players sees it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Win,
    Draw,
    Loss,
}

impl Fate {
    pub fn of(seat: Seat, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Drawn => Self::Draw,
            Verdict::WonBy(winner) if winner == seat => Self::Win,
            Verdict::WonBy(_) => Self::Loss,
        }
    }
}

/// A field that is not set lets every match through.
#[derive(Clone, Default)]
pub struct Filter {
    pub variants: Option<Vec<Variant>>,
    pub opponent: Option<PlayerId>,
    pub fate: Option<(PlayerId, Fate)>,
    pub rated: Option<bool>,
    /// Whether it has a verdict, which an aborted match has not.
    pub finished: Option<bool>,
    /// Leaves out those that wait or were aborted.
    pub only_games: bool,
}

impl Filter {
    pub fn passes(&self, summary: &Summary) -> bool {
        let (options, verdict) = (&summary.header.options, summary.verdict);
        let fate_of = |player| Some(Fate::of(summary.seat_of(player)?, verdict?));
        (self.variants.as_ref()).is_none_or(|variants| variants.contains(&options.variant))
            && self.opponent.is_none_or(|player| summary.seats(player))
            && self
                .fate
                .is_none_or(|(player, fate)| fate_of(player) == Some(fate))
            && self.rated.is_none_or(|rated| rated == options.rated)
            && self
                .finished
                .is_none_or(|finished| finished == verdict.is_some())
            && (!self.only_games || verdict.is_some() || summary.stage == Stage::Running)
    }
}

/// Some of a player's matches that are alike in all that a score asks.
pub struct Alike {
    pub game: String,
    pub variant: String,
    /// None if they have no verdict.
    pub fate: Option<Fate>,
    pub had_spectators: bool,
    pub against_reader: bool,
    pub count: u64,
}

/// By variant, and against the reader. A match that allowed no spectators counts only for its players.
pub fn scores(groups: Vec<Alike>, are_own: bool) -> (Vec<VariantScore>, Option<Score>) {
    let (mut by_variant, mut against_reader) = (BTreeMap::<_, Score>::new(), None);
    for group in groups {
        let may_know = group.had_spectators || group.against_reader || are_own;
        let Some(fate) = group.fate.filter(|_| may_know) else {
            continue;
        };
        let add_to = |score: &mut Score| match fate {
            Fate::Win => score.wins += group.count,
            Fate::Draw => score.draws += group.count,
            Fate::Loss => score.losses += group.count,
        };
        add_to(by_variant.entry((group.game, group.variant)).or_default());
        if group.against_reader {
            add_to(against_reader.get_or_insert_default());
        }
    }
    let row = |((game, variant), score): (_, Score)| {
        build!(VariantScore {
            game,
            variant,
            wins: score.wins,
            draws: score.draws,
            losses: score.losses
        })
    };
    (by_variant.into_iter().map(row).collect(), against_reader)
}
