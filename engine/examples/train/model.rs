//! The engine's network in floating point, with the slopes of its error.

use boardhall_engine::bot::practice::{
    HIDDEN_ONE, OUTPUT_ONE, PHASES, Subject, WIDTH, WORTH_ONE, Weights,
};
use fastrand::Rng;

use crate::layer::Layer;
use crate::samples::Sample;

/// Strong, since the positions of one game tell much the same.
const DECAY: f32 = 0.25;
/// Weights stay within these, so that the engine's 16 bits hold their sums and products.
const LARGEST: f32 = 1.98;
const LARGEST_WORTH: f32 = 31.0;

pub struct Model {
    hidden: Layer,
    worth: Layer,
    output: Layer,
    tempo: Layer,
    /// For each symmetry and feature, its row for the mover and for the other side.
    rows: Vec<Vec<[u16; 2]>>,
    /// The clipped sums of the last sample, the mover's first.
    units: [[f32; WIDTH]; 2],
}

impl Model {
    pub fn new(subject: &Subject, earlier: Option<&Weights>, random: &mut Rng) -> Self {
        let features = subject.features;
        let mut noise =
            |count, size: f32| (0..count).map(|_| size * (random.f32() - 0.5)).collect();
        let material = |feature| (subject.material)(feature) as f32 / subject.scale as f32;
        let rows = |symmetry| {
            let laid = (0..features).map(|feature| (subject.reflected)(feature, symmetry));
            laid.map(|row| [row as u16, (subject.turned)(row) as u16])
                .collect()
        };
        let mut model = Self {
            hidden: Layer::new(noise((features + 1) * WIDTH, 0.15), HIDDEN_ONE),
            worth: Layer::new((0..features).map(material).collect(), WORTH_ONE),
            output: Layer::new(noise(PHASES * 2 * WIDTH, 0.15), OUTPUT_ONE),
            tempo: Layer::new(vec![0.0; PHASES], WORTH_ONE),
            rows: (0..subject.symmetries).map(rows).collect(),
            units: [[0.0; WIDTH]; 2],
        };
        model.hidden.values[features * WIDTH..].fill(0.2);
        if let Some(earlier) = earlier {
            model.hidden.read(&earlier.hidden);
            model.worth.read(&earlier.worth);
            model.output.read(&earlier.output);
            model.tempo.read(&earlier.tempo);
        }
        model
    }

    /// The chance that the model gives the sample, less its target.
    #[inline(always)]
    fn error(&mut self, sample: Sample, symmetry: usize) -> f32 {
        let rows = &self.rows[symmetry];
        let hidden = self.hidden.values.as_chunks::<WIDTH>().0;
        let output = &self.output.values.as_chunks::<WIDTH>().0[sample.phase() * 2..];
        let mut lanes = [0.0; 16];
        for (side, units) in self.units.iter_mut().enumerate() {
            let mut sums = hidden[rows.len()];
            for &feature in sample.features() {
                let row = usize::from(rows[usize::from(feature)][side]);
                add(&mut sums, &hidden[row]);
            }
            for unit in 0..WIDTH {
                units[unit] = sums[unit].clamp(0.0, 1.0);
                sums[unit] = units[unit] * units[unit] * output[side][unit];
            }
            for products in sums.as_chunks().0 {
                add(&mut lanes, products);
            }
        }
        let mut odds = lanes.iter().sum::<f32>() + self.tempo.values[sample.phase()];
        for &feature in sample.features() {
            let [own, other] = rows[usize::from(feature)].map(usize::from);
            odds += self.worth.values[own] - self.worth.values[other];
        }
        1.0 / (1.0 + (-odds).exp()) - sample.target()
    }

    /// Adds the slopes of the sample's cross-entropy.
    #[inline(always)]
    fn study(&mut self, sample: Sample, symmetry: usize) {
        let error = self.error(sample, symmetry);
        let rows = &self.rows[symmetry];
        let hidden = self.hidden.slopes.as_chunks_mut::<WIDTH>().0;
        for (side, units) in self.units.iter().enumerate() {
            let place = sample.phase() * 2 + side;
            let weights = &self.output.values.as_chunks::<WIDTH>().0[place];
            let output = &mut self.output.slopes.as_chunks_mut::<WIDTH>().0[place];
            let mut slopes = [0.0; WIDTH];
            for unit in 0..WIDTH {
                output[unit] += error * units[unit] * units[unit];
                let open = if units[unit] < 1.0 { units[unit] } else { 0.0 };
                slopes[unit] = 2.0 * error * weights[unit] * open;
            }
            add(&mut hidden[rows.len()], &slopes);
            for &feature in sample.features() {
                let row = usize::from(rows[usize::from(feature)][side]);
                add(&mut hidden[row], &slopes);
            }
        }
        self.tempo.slopes[sample.phase()] += error;
        for &feature in sample.features() {
            let [own, other] = rows[usize::from(feature)].map(usize::from);
            self.worth.slopes[own] += error;
            self.worth.slopes[other] -= error;
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, batch: &[Sample], rate: f32, random: &mut Rng) {
        // Fetching the whole batch at once lets the waits for memory overlap.
        let ends = batch.iter().filter_map(|sample| sample.features().last());
        std::hint::black_box(ends.max());
        for &sample in batch {
            self.study(sample, random.usize(..self.rows.len()));
        }
        self.hidden.step(rate, DECAY, LARGEST);
        self.output.step(rate, DECAY, LARGEST);
        self.worth.step(rate, 0.0, LARGEST_WORTH);
        self.tempo.step(rate, 0.0, LARGEST_WORTH);
    }

    pub fn mean_error(&mut self, samples: &[Sample]) -> f32 {
        let squares = samples
            .iter()
            .map(|&sample| f64::from(self.error(sample, 0)).powi(2));
        (squares.sum::<f64>() / samples.len() as f64).sqrt() as f32
    }

    pub fn weights(&self, samples: &[Sample]) -> Weights {
        let mut hidden = self.hidden.rounded();
        let mut is_unused = vec![true; self.worth.values.len()];
        for &feature in samples.iter().flat_map(|sample| sample.features()) {
            if is_unused[usize::from(feature)] {
                for row in self.rows.iter().flat_map(|rows| rows[usize::from(feature)]) {
                    is_unused[usize::from(row)] = false;
                }
            }
        }
        // A feature that never came up still has its random start.
        for (row, is_unused) in hidden.chunks_mut(WIDTH).zip(is_unused) {
            if is_unused {
                row.fill(0);
            }
        }
        Weights {
            hidden,
            worth: self.worth.rounded(),
            output: self.output.rounded(),
            tempo: self.tempo.rounded(),
        }
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
