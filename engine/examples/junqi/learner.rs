//! Fits the weights to recent lessons, by gradient descent with Adam.

use std::collections::VecDeque;

use boardhall_engine::bot::junqi_training::{
    Features, LEAD_FEATURE, Narrow, PLACEMENT_FEATURES, Thought, Weights, Wide, add_scaled,
};
use boardhall_engine::junqi::Rank;
use fastrand::Rng;

const LESSONS_KEPT: usize = 100_000;
const BATCH: usize = 512;
/// How often a lesson is studied, on average.
const REPEATS: usize = 3;
/// The full size of a step.
const VALUE_RATE: f32 = 1e-3;
const CLUE_RATE: f32 = 8e-3;
/// How strongly weights are drawn to zero. Those for what stands where have the least evidence.
const DECAY: f32 = 0.02;
const PLACEMENT_DECAY: f32 = 0.3;

pub struct Learner {
    pub weights: Weights,
    pub slopes: Slopes,
    /// Running means of each slope and of its square.
    means: Weights,
    squares: Weights,
    steps: i32,
    lessons: VecDeque<(Features, f32)>,
    /// How many lessons are still to be studied.
    due: usize,
}

/// How the error changes with each weight, summed since the last step.
#[derive(Default)]
pub struct Slopes {
    sums: Weights,
    value_error: Mean,
    rank_error: Mean,
    flag_error: Mean,
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, figure: f32) {
        self.sum += f64::from(figure);
        self.count += 1.0;
    }

    fn take(&mut self) -> f64 {
        let Self { sum, count } = std::mem::take(self);
        sum / count
    }
}

/// Weights that know only that a lead in material is good.
pub fn first_weights(random: &mut Rng) -> Weights {
    let mut weights = Weights::default();
    let mut scatter =
        |numbers: &mut [f32], size: f32| numbers.fill_with(|| size * (2.0 * random.f32() - 1.0));
    for feature in &mut weights.features[PLACEMENT_FEATURES..] {
        scatter(&mut feature[1..], 0.1);
    }
    scatter(weights.middle.as_flattened_mut(), 0.3);
    scatter(&mut weights.output, 0.1);
    weights.bias.fill(0.1);
    weights.features[LEAD_FEATURE][0] = 1.0;
    weights.direct[0] = 0.6;
    weights
}

impl Learner {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            slopes: Slopes::default(),
            means: Weights::default(),
            squares: Weights::default(),
            steps: 0,
            lessons: VecDeque::new(),
            due: 0,
        }
    }

    pub fn add_lesson(&mut self, features: Features, value: f32) {
        if self.lessons.len() == LESSONS_KEPT {
            self.lessons.pop_front();
        }
        self.lessons.push_back((features, value.clamp(-1.0, 1.0)));
        // The first few games would be learnt by heart.
        if self.lessons.len() > LESSONS_KEPT / 10 {
            self.due += REPEATS;
        }
    }

    /// `pace` is the share of the full size that a step has.
    pub fn study(&mut self, pace: f32, random: &mut Rng) {
        while self.due >= BATCH {
            self.due -= BATCH;
            // Copied first, which fetches them from memory much sooner than one at a time.
            let (mut all, mut batch) = (Vec::with_capacity(BATCH * 300), Vec::new());
            for _ in 0..BATCH {
                let (features, value) = &self.lessons[random.usize(..self.lessons.len())];
                batch.push((all.len()..all.len() + features.len(), *value));
                all.extend_from_slice(features);
            }
            for (features, value) in batch {
                self.slopes
                    .check_value(&self.weights, &all[features], value);
            }
            self.step(pace);
        }
    }

    pub fn report(&mut self) -> String {
        format!(
            "values off by {:.3}; log loss of ranks {:.3}, of flags {:.3}",
            self.slopes.value_error.take().sqrt(),
            self.slopes.rank_error.take(),
            self.slopes.flag_error.take(),
        )
    }

    fn step(&mut self, pace: f32) {
        const KEEP_MEAN: f32 = 0.9;
        const KEEP_SQUARE: f32 = 0.998;
        // A rare feature's slope stays small next to this, so that its weights move little.
        const LEAST_SLOPE: f32 = 0.05;
        self.steps += 1;
        let warmth = (1.0 - KEEP_SQUARE.powi(self.steps)).sqrt();
        let rates = [
            VALUE_RATE, VALUE_RATE, VALUE_RATE, VALUE_RATE, VALUE_RATE, CLUE_RATE,
        ];
        let parts = self
            .weights
            .parts()
            .into_iter()
            .zip(self.slopes.sums.parts());
        let moments = self.means.parts().into_iter().zip(self.squares.parts());
        for (((weights, slopes), (means, squares)), rate) in parts.zip(moments).zip(rates) {
            let (stride, shrink) = (rate * pace * warmth, 1.0 - VALUE_RATE * pace * DECAY);
            let moments = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
                // The tiny term keeps unused numbers from becoming subnormal, which is slow.
                let slope = std::mem::take(slope) + 1e-12;
                *mean = KEEP_MEAN * *mean + (1.0 - KEEP_MEAN) * slope;
                *square = KEEP_SQUARE * *square + (1.0 - KEEP_SQUARE) * slope * slope;
                *weight = shrink * *weight - stride * *mean / (square.sqrt() + LEAST_SLOPE);
            }
        }
        for weight in self.weights.features[..PLACEMENT_FEATURES].as_flattened_mut() {
            *weight *= 1.0 - VALUE_RATE * pace * PLACEMENT_DECAY;
        }
    }
}

impl Slopes {
    /// Makes the true army likelier, at the cost of those that were guessed.
    pub fn check_guesses(&mut self, thought: &Thought<'_>, army: &[Rank]) {
        for guess in thought.guesses() {
            let is_right = army[guess.flag] == Rank::Flag;
            if is_right {
                self.flag_error.add(-guess.chance.ln());
            }
            for (piece, rank) in army.iter().enumerate() {
                let mut slope = guess.ranks[piece].map(|chance| chance * guess.chance);
                if is_right {
                    slope[rank.index()] -= 1.0;
                    self.rank_error.add(-guess.ranks[piece][rank.index()].ln());
                }
                thought.clues(guess, piece, |clue, amount| {
                    add_scaled(&mut self.sums.clues[clue], &slope, amount);
                });
            }
        }
    }

    fn check_value(&mut self, weights: &Weights, features: &[(u16, f32)], wanted: f32) {
        let mut wide = Wide::default();
        weights.add(&mut wide, features, 1.0);
        let (narrow, value) = weights.conclude(&wide);
        let error = value - wanted;
        self.value_error.add(error * error);

        // The last squashing is left out of the slopes, as in logistic regression, all but a part
        // that stops sure results from driving the sums up without end.
        let error = error * (1.0 - value * value).sqrt();
        let narrow_slopes: Narrow = std::array::from_fn(|lane| {
            f32::from(narrow[lane] > 0.0) * error * weights.output[lane]
        });
        let mut wide_slopes = weights.direct.map(|weight| error * weight);
        for (lane, &sum) in wide.iter().enumerate().filter(|&(_, &sum)| sum > 0.0) {
            add_scaled(&mut self.sums.middle[lane], &narrow_slopes, sum);
            let onward = weights.middle[lane].iter().zip(narrow_slopes);
            wide_slopes[lane] += onward.map(|(weight, slope)| weight * slope).sum::<f32>();
        }
        add_scaled(&mut self.sums.output, &narrow, error);
        add_scaled(&mut self.sums.direct, &wide, error);
        add_scaled(&mut self.sums.bias, &narrow_slopes, 1.0);
        for &(feature, amount) in features {
            add_scaled(
                &mut self.sums.features[usize::from(feature)],
                &wide_slopes,
                amount,
            );
        }
    }
}
