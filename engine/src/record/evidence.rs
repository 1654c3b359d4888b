//! What the games of a file say about each other's dialect. A file is nearly always of one kind,
//! so a game that can be read in two ways is read as the others have to be.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::dialects::{self, Assumed, Candidates, Names};
use super::line::Effort;
use super::raw::RawGame;
use super::replay::{self, Wishes};

/// Once so many telling games leave one reading, or none in common, the rest will add nothing.
const ENOUGH_GAMES: usize = 32;
const FEW_MISPRINTS: usize = 3;

#[derive(Default)]
pub(super) struct Evidence {
    /// For each set of readings, how many games are legal in just those.
    games: BTreeMap<Names, usize>,
    /// More games show that the order of their tags says nothing than bear it out.
    hints_mislead: bool,
    /// The readings that are usual for a telling game. They win a tie.
    usual: Names,
    /// The games that no reading fits.
    misfits: usize,
}

impl Evidence {
    pub fn gather(games: impl Iterator<Item = RawGame>, assumed: Assumed) -> Self {
        let (mut evidence, mut effort) = (Self::default(), Effort::default());
        let (mut common, mut telling) = (Names::ALL, 0);
        let (mut with_hint, mut against_hint) = (0, BTreeMap::<Names, usize>::new());
        for raw in games.filter(|raw| raw.fault.is_none()) {
            let Ok(candidates) = dialects::candidates(&raw, assumed) else {
                continue;
            };
            let legal = match candidates.names() {
                declared if declared.len() == 1 => declared,
                _ => replay::legal_readings(&raw, &candidates, &mut effort),
            };
            let is_telling = legal.len() == 1 || legal != candidates.names();
            let (is_hinted, hinted) = (candidates.hint.len() > 0, candidates.hint.and(legal));
            if is_telling {
                evidence.usual = evidence.usual.or(candidates.usual_names());
            }
            evidence.misfits += usize::from(legal.len() == 0);
            if legal.len() > 0 && !effort.is_spent() {
                let games = match is_hinted && hinted.len() == 0 {
                    true => &mut against_hint,
                    false => &mut evidence.games,
                };
                *games.entry(legal).or_default() += 1;
                with_hint += usize::from(is_telling && hinted.len() > 0);
                common = common.and(legal);
                telling += usize::from(is_telling);
            }
            if effort.is_spent() || telling >= ENOUGH_GAMES && common.len() <= 1 {
                break;
            }
        }
        // A few games that go against their own tags are misprints, and no evidence.
        evidence.hints_mislead = against_hint.values().sum::<usize>() > with_hint;
        if evidence.hints_mislead {
            for (legal, games) in against_hint {
                *evidence.games.entry(legal).or_default() += games;
            }
        }
        evidence
    }

    fn count(&self, fits: impl Fn(Names) -> bool) -> usize {
        let fitting = self.games.iter().filter(|(legal, _)| fits(**legal));
        fitting.map(|(_, games)| games).sum()
    }

    /// The readings that the file leaves to a game, likeliest first. One falls away if another
    /// fits every game that it fits, and more.
    pub fn wishes(&self, candidates: &Candidates) -> Wishes {
        // Where a third of the games fit nothing, the file is of a variant that is not played here,
        // such as Czech, and what the others fit is chance.
        if self.misfits > FEW_MISPRINTS && 2 * self.misfits > self.count(|_| true) {
            return Wishes::default();
        }
        let mut all: Vec<&'static str> = Vec::new();
        for name in candidates.readings.iter().map(|reading| reading.name()) {
            all.extend((!all.contains(&name)).then_some(name));
        }
        let fits_more = |one, other| self.count(|legal| legal.has(one) && !legal.has(other)) > 0;
        let is_beaten = |one| (all.iter()).any(|by| fits_more(by, one) && !fits_more(one, by));
        let mut kept: Vec<_> = all.iter().copied().filter(|one| !is_beaten(one)).collect();
        kept.sort_by_key(|one| Reverse((self.count(|legal| legal.has(one)), self.usual.has(one))));
        // The game's own tags weigh more than its neighbours do, but do not rule those out.
        let is_hinted = |one: &&str| !self.hints_mislead && candidates.hint.has(one);
        if !kept.iter().any(is_hinted) {
            kept.extend(all.iter().copied().find(is_hinted));
        }
        kept.sort_by_key(|one| !is_hinted(one));
        Wishes::for_readings(if kept == all { Vec::new() } else { kept })
    }
}
