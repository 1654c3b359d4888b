//! The chance of each rank for each enemy piece.

use smallvec::SmallVec;

use super::super::deeds::Deed;
use super::super::memory::{Career, Memory, bad_history};
use super::weights::Weights;
use super::{ByRank, add_scaled, sum, times};
use crate::Refusal;
use crate::junqi::army::{ARMY_SIZE, Ranks};
use crate::junqi::matching::deal;
use crate::junqi::{Kind, Rank};

/// A clue is the point of a half where a piece was set up, or a deed in one of the variants.
const ORIGINS: usize = 30;
pub(super) const CLUE_COUNT: usize = ORIGINS + 2 * Deed::COUNT;
const BALANCING_ROUNDS: usize = 10;
/// However a piece has behaved, no rank that it can have is less likely than this, before
/// balancing and next to its likeliest. People do odd things.
const LEAST_ODDS: f32 = 0.002;

/// The enemy's army, supposing that a certain piece is its flag. Mines and much else are set up
/// around the flag, so each place for it is thought through on its own.
#[non_exhaustive]
pub struct Guess {
    /// The number of that piece. Pieces are numbered by their first points, from a1 to e12.
    pub flag: usize,
    /// The chance that it is the flag.
    pub chance: f32,
    /// For each piece, fallen or not, the chance of each rank.
    pub ranks: [ByRank; ARMY_SIZE],
}

pub(super) type Guesses = SmallVec<[Guess; 2]>;

pub(super) fn guesses(memory: &Memory, weights: &Weights) -> Result<Guesses, Refusal> {
    let enemy = memory.seat().other();
    let allowed = memory.knowledge.army(enemy);
    deal(&allowed).ok_or_else(|| bad_history("no enemy army fits it"))?;
    let careers = &memory.careers[enemy.index()];

    let mut guesses = Guesses::new();
    for flag in (0..ARMY_SIZE).filter(|&piece| allowed[piece].contains(Rank::Flag)) {
        let mut log_chance = 0.0;
        let mut ranks = std::array::from_fn(|piece| {
            let mut logs = ByRank::default();
            clues(
                &careers[piece],
                &careers[flag],
                memory.kind,
                |clue, amount| {
                    add_scaled(&mut logs, &weights.clues[clue], amount);
                },
            );
            let fits = allowed[piece].filter(|rank| (rank == Rank::Flag) == (piece == flag));
            let top = fits
                .iter()
                .map(|rank| logs[rank.index()])
                .fold(f32::MIN, f32::max);
            log_chance += top;
            odds(&logs, top, fits)
        });
        let chance = log_chance + balance(&mut ranks);
        guesses.push(Guess {
            flag,
            chance,
            ranks,
        });
    }
    // So far each chance is a logarithm, up to a common term.
    let top = guesses
        .iter()
        .map(|guess| guess.chance)
        .fold(f32::MIN, f32::max);
    let odds = |guess: &Guess| (guess.chance - top).exp().max(LEAST_ODDS);
    let total: f32 = guesses.iter().map(odds).sum();
    for guess in &mut guesses {
        guess.chance = odds(guess) / total;
    }
    Ok(guesses)
}

/// Visits each clue to a piece's rank, with how much of it there is.
pub(super) fn clues(piece: &Career, flag: &Career, kind: Kind, mut visit: impl FnMut(usize, f32)) {
    if let (Some(origin), Some(flag)) = (piece.origin, flag.origin) {
        let file = origin.index() % 5;
        let file = if flag.index() % 5 < 2 { file } else { 4 - file };
        visit(origin.row() * 5 + file, 1.0);
    }
    for (deed, amount) in piece.deeds.evidence() {
        visit(deed_clue(deed, kind), amount);
    }
}

pub(super) fn deed_clue(deed: usize, kind: Kind) -> usize {
    ORIGINS + kind as usize * Deed::COUNT + deed
}

fn odds(logs: &ByRank, top: f32, fits: Ranks) -> ByRank {
    let mut odds = ByRank::default();
    for rank in fits.iter().map(Rank::index) {
        odds[rank] = (logs[rank] - top).exp().max(LEAST_ODDS);
    }
    odds
}

/// Scales odds until each piece has one rank in all and each rank its number of pieces (Sinkhorn's
/// method). Returns about the logarithm of the summed odds of all armies.
fn balance(pieces: &mut [ByRank; ARMY_SIZE]) -> f32 {
    let wanted = Rank::ALL.map(|rank| rank.per_army() as f32);
    let mut scales = wanted;
    for _ in 0..BALANCING_ROUNDS {
        let mut found = ByRank::default();
        for odds in pieces.iter() {
            add_scaled(&mut found, odds, sum(times(odds, &scales)).recip());
        }
        scales = std::array::from_fn(|rank| wanted[rank] / found[rank]);
    }
    let mut log_total = -sum(times(&wanted, &scales.map(f32::ln)));
    for odds in pieces {
        let scaled = times(odds, &scales);
        let total = sum(scaled);
        *odds = scaled.map(|share| share / total);
        log_total += total.ln();
    }
    log_total
}
