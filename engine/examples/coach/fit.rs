//! Fits the curve from scores to expected points.

use boardhall_engine::Variant;
use fastrand::Rng;

use crate::Outcome;
use crate::self_play::{OPENING_PLIES, best_line, play, quick_depth};

/// Odd, so that both sides are sampled.
const PLIES_APART: usize = 7;

/// A score, and the points that its side went on to get.
type Sample = (i32, f32);

pub fn run(variants: &[Variant], games: usize, seed: u64) -> Outcome {
    println!("| Variant | Positions | Scale | By halves | Expected, 0.7 to 0.9 | Scored |");
    println!("|---|--:|--:|--:|--:|--:|");
    for &variant in variants {
        let mut random = Rng::with_seed(seed);
        let halves = [
            sample(variant, games / 2, &mut random)?,
            sample(variant, games / 2, &mut random)?,
        ];
        let (all, [first, second]) = (halves.concat(), halves.each_ref().map(|half| fit(half)));
        // The first half's curve is tried on the second half, from the side that leads.
        let (mut count, mut expected, mut scored) = (0.0, 0.0, 0.0);
        for &(score, points) in &halves[1] {
            let chance = logistic(score.abs(), first);
            if (0.7..0.9).contains(&chance) {
                count += 1.0;
                expected += chance;
                scored += if score > 0 { points } else { 1.0 - points };
            }
        }
        let (positions, scale) = (all.len(), fit(&all));
        let (expected, scored) = (expected / count, scored / count);
        println!(
            "| {variant:?} | {positions} | {scale} | {first}, {second} | {expected:.2} | {scored:.2} |"
        );
    }
    Ok(())
}

/// Two levels take turns to play themselves. An unfinished game counts as drawn.
fn sample(variant: Variant, games: usize, random: &mut Rng) -> Outcome<Vec<Sample>> {
    let mut samples = Vec::new();
    // Levels 3 and 4 throw away so many leads in xiangqi that their curve excuses real blunders.
    let levels = if variant.game().name == "xiangqi" {
        [6, 6]
    } else {
        [3, 4]
    };
    for level in levels.into_iter().cycle().take(games) {
        let mut positions = play(variant, level, random)?.positions;
        let winner = positions.pop().and_then(|last| last.outcome()?.winner);
        for game in positions.iter().skip(OPENING_PLIES).step_by(PLIES_APART) {
            let points = winner.map_or(0.5, |winner| f32::from(winner == game.turn()));
            samples.push((best_line(game, quick_depth(variant))?.score, points));
        }
    }
    Ok(samples)
}

pub fn logistic(score: i32, scale: u16) -> f32 {
    1.0 / (1.0 + (-score as f32 / f32::from(scale)).exp())
}

/// The scale with the least squared error.
fn fit(samples: &[Sample]) -> u16 {
    let error = |scale: &u16| {
        let miss = |&(score, points): &Sample| (logistic(score, *scale) - points).powi(2);
        // Positive floats are ordered as their bits are.
        samples.iter().map(miss).sum::<f32>().to_bits()
    };
    (10..1000).step_by(5).min_by_key(error).unwrap_or_default()
}
