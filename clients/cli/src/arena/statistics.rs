//! Scores and Elo, with 95% intervals.

use std::f64::consts::LN_10;

const Z_95: f64 = 1.959_964;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// One bot's results against another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub bots: [usize; 2],
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn games(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub fn points(&self) -> f64 {
        f64::from(self.won) + f64::from(self.drawn) / 2.0
    }

    /// Wilson's interval, which holds at 100% too. Draws make it wider than it need be.
    pub fn score(&self) -> Estimate {
        let games = f64::from(self.games());
        let (value, pull) = (self.points() / games, Z_95 * Z_95 / games);
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let low = if value == 0.0 { 0.0 } else { centre - reach };
        let high = if value == 1.0 { 1.0 } else { centre + reach };
        Estimate { value, low, high }
    }

    /// The lead that would give that score: infinite at 0% and 100%.
    pub fn elo(&self) -> Estimate {
        let elo = |score: f64| ELO_PER_LOGIT * (score / (1.0 - score)).ln();
        let score = self.score();
        Estimate {
            value: elo(score.value),
            low: elo(score.low),
            high: elo(score.high),
        }
    }
}

/// The Bradley-Terry ratings that fit all the games best, with the first bot at 0. Each pair is
/// given one extra draw, so that a clean sweep has a finite rating. The pairs must join all bots.
pub fn ratings(bots: usize, tallies: &[Tally]) -> Vec<Estimate> {
    let mut strengths = vec![0.0_f64; bots];
    let mut covariance = Vec::new();
    // Newton's method on the log-likelihood, whose curvature also gives the intervals.
    for _ in 0..200 {
        let (mut slope, mut curvature) = (vec![0.0; bots], vec![vec![0.0; bots]; bots]);
        for tally in tallies {
            let [one, other] = tally.bots;
            let (games, points) = (f64::from(tally.games() + 1), tally.points() + 0.5);
            let expected = 1.0 / (1.0 + (strengths[other] - strengths[one]).exp());
            let (surprise, weight) = (
                points - games * expected,
                games * expected * (1.0 - expected),
            );
            for (bot, rival, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                slope[bot] += sign * surprise;
                curvature[bot][bot] += weight;
                curvature[bot][rival] -= weight;
            }
        }
        covariance = invert(curvature[1..].iter().map(|row| row[1..].to_vec()).collect());
        let step = |row: &Vec<f64>| row.iter().zip(&slope[1..]).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps
            .iter()
            .fold(1.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths[1..].iter_mut().zip(steps) {
            *strength += step / longest;
        }
    }
    let estimate = |(bot, strength): (usize, &f64)| {
        let variance = bot
            .checked_sub(1)
            .map_or(0.0, |index| covariance[index][index]);
        let (value, reach) = (
            ELO_PER_LOGIT * strength,
            ELO_PER_LOGIT * Z_95 * variance.sqrt(),
        );
        Estimate {
            value,
            low: value - reach,
            high: value + reach,
        }
    };
    strengths.iter().enumerate().map(estimate).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[index][index], 1.0);
        matrix[index].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = matrix[index].clone();
        for (_, row) in matrix
            .iter_mut()
            .enumerate()
            .filter(|(other, _)| *other != index)
        {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(bots: [usize; 2], won: u32, drawn: u32, lost: u32) -> Tally {
        Tally {
            bots,
            won,
            drawn,
            lost,
        }
    }

    fn rounded(estimate: Estimate, scale: f64) -> [f64; 3] {
        [estimate.value, estimate.low, estimate.high].map(|figure| (figure * scale).round())
    }

    #[test]
    fn scores_have_wilsons_interval() {
        assert_eq!(
            rounded(tally([0, 1], 40, 20, 40).score(), 1e4),
            [5000.0, 4038.0, 5962.0]
        );
        assert_eq!(
            rounded(tally([0, 1], 100, 0, 0).score(), 1e4),
            [1e4, 9630.0, 1e4]
        );
        assert_eq!(tally([0, 1], 75, 0, 25).elo().value.round(), 191.0);
        assert_eq!(tally([0, 1], 0, 0, 9).elo().low, f64::NEG_INFINITY);
    }

    #[test]
    fn along_a_ladder_leads_and_variances_add_up() {
        // With the extra draw each step is 75 of 100: 190.8 Elo, give or take 78.6.
        let found = ratings(3, &[tally([1, 0], 74, 1, 24), tally([2, 1], 74, 1, 24)]);
        assert_eq!(rounded(found[0], 1.0), [0.0; 3]);
        assert_eq!(rounded(found[1], 1.0), [191.0, 112.0, 269.0]);
        assert_eq!(rounded(found[2], 1.0), [382.0, 270.0, 493.0]);
    }

    #[test]
    fn the_interval_covers_the_truth_19_times_in_20() {
        let (truth, mut random) = ([0.0, 150.0, -100.0, 250.0], fastrand::Rng::with_seed(1));
        let mut trial = || {
            let play = |bots: [usize; 2]| {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[bots[1]] - truth[bots[0]]) / 400.0));
                let won = (0..100).filter(|_| random.f64() < chance).count() as u32;
                tally(bots, won, 0, 100 - won)
            };
            let found = ratings(
                4,
                &[[1, 0], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2]].map(play),
            )[3];
            (found.low..found.high).contains(&truth[3])
        };
        let covered = (0..300).filter(|_| trial()).count();
        assert!((273..=296).contains(&covered), "{covered}");
    }
}
