//! The learnt numbers, and the small network that turns features into a value.

use std::sync::LazyLock;

use super::features::FEATURE_COUNT;
use super::guess::CLUE_COUNT;
use super::{ByRank, add_scaled};

/// The sums that features add to.
pub type Wide = [f32; 32];
/// The layer between those and the value.
pub type Narrow = [f32; 16];

/// Made by `engine/examples/junqi`, with the commands in `docs/junqi-bot.md`.
pub(super) static LEARNT: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(FILE).expect("a test checks the file"));
const FILE: &[u8] = include_bytes!("weights.bin");

/// All that is learnt.
#[derive(Clone)]
#[non_exhaustive]
pub struct Weights {
    /// What a unit of each feature adds to the wide layer.
    pub features: Vec<Wide>,
    /// What each positive sum of the wide layer adds to the narrow one.
    pub middle: [Narrow; 32],
    /// What the narrow layer starts from.
    pub bias: Narrow,
    /// What each positive sum of the narrow layer adds to the value.
    pub output: Narrow,
    /// What each sum of the wide layer adds to the value directly.
    pub direct: Wide,
    /// What a unit of each clue adds to the logarithm of the odds of each rank.
    pub clues: Vec<ByRank>,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            features: vec![Wide::default(); FEATURE_COUNT],
            middle: Default::default(),
            bias: Default::default(),
            output: Default::default(),
            direct: Default::default(),
            clues: vec![ByRank::default(); CLUE_COUNT],
        }
    }
}

impl Weights {
    /// Reads little-endian numbers, if there is one for each weight.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (mut numbers, mut weights) = (bytes.as_chunks().0.iter(), Self::default());
        for weight in weights.parts().into_iter().flatten() {
            *weight = f32::from_le_bytes(*numbers.next()?);
        }
        numbers.next().is_none().then_some(weights)
    }

    /// Every number, in the order of the file.
    pub fn parts(&mut self) -> [&mut [f32]; 6] {
        [
            self.features.as_flattened_mut(),
            self.middle.as_flattened_mut(),
            &mut self.bias,
            &mut self.output,
            &mut self.direct,
            self.clues.as_flattened_mut(),
        ]
    }

    /// Adds these amounts of features to the wide layer, or with a `sign` of -1 takes them away.
    // Inlined into its callers, this and `conclude` are vectorised badly.
    #[inline(never)]
    pub fn add(&self, wide: &mut Wide, features: &[(u16, f32)], sign: f32) {
        let mut sums = *wide;
        for &(feature, amount) in features {
            add_scaled(
                &mut sums,
                &self.features[usize::from(feature)],
                sign * amount,
            );
        }
        *wide = sums;
    }

    /// The narrow layer, and the value from -1 to 1.
    #[inline(never)]
    pub fn conclude(&self, wide: &Wide) -> (Narrow, f32) {
        // Two halves, so that one addition need not wait for the last.
        let (mut narrow, mut rest) = (self.bias, Narrow::default());
        let active = wide.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        for lane in 0..16 {
            add_scaled(&mut narrow, &self.middle[lane], active[lane]);
            add_scaled(&mut rest, &self.middle[lane + 16], active[lane + 16]);
        }
        add_scaled(&mut narrow, &rest, 1.0);
        let narrow = narrow.map(|sum| if sum > 0.0 { sum } else { 0.0 });
        let terms: Narrow = std::array::from_fn(|lane| {
            narrow[lane] * self.output[lane]
                + wide[lane] * self.direct[lane]
                + wide[lane + 16] * self.direct[lane + 16]
        });
        let [a, b, c, d] = std::array::from_fn(|lane| {
            (terms[lane] + terms[lane + 4]) + (terms[lane + 8] + terms[lane + 12])
        });
        let total = (a + c) + (b + d);
        (narrow, total / (1.0 + total * total).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_fits_the_features() {
        assert!(Weights::read(FILE).is_some());
        assert!(Weights::read(&FILE[4..]).is_none());
    }
}
