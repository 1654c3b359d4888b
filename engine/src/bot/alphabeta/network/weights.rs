//! A network's numbers, and their file.

use super::Subject;

/// The hidden units for each side.
pub const WIDTH: usize = 128;
/// The number of sets of output weights.
pub const PHASES: usize = 8;
/// What stands for 1 in the hidden layer, where it is also the most that a unit passes on.
pub const HIDDEN_ONE: i16 = 255;
/// What stands for 1 in the output weights. They stay below 2, so that a product fits 16 bits.
pub const OUTPUT_ONE: i16 = 64;
/// What stands for 1 in the terms that go straight to the output.
pub const WORTH_ONE: i16 = 1024;

/// A file is little-endian 16-bit numbers: these fields in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// A row for each feature, and a last one that always counts.
    pub hidden: Vec<i16>,
    /// What each feature adds to the output for the side that sees it.
    pub worth: Vec<i16>,
    /// For each phase, a row for the mover's units and one for the other side's.
    pub output: Vec<i16>,
    /// What having the move adds in each phase.
    pub tempo: Vec<i16>,
}

impl Weights {
    /// `None` unless the bytes are a whole network of this subject.
    pub fn read(subject: &Subject, bytes: &[u8]) -> Option<Self> {
        let mut rest = bytes;
        let mut take = |count: usize| -> Option<Vec<i16>> {
            let pairs = rest.split_off(..2 * count)?.as_chunks().0;
            Some(pairs.iter().copied().map(i16::from_le_bytes).collect())
        };
        let weights = Self {
            hidden: take((subject.features + 1) * WIDTH)?,
            worth: take(subject.features)?,
            output: take(PHASES * 2 * WIDTH)?,
            tempo: take(PHASES)?,
        };
        rest.is_empty().then_some(weights)
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let fields = [&self.hidden, &self.worth, &self.output, &self.tempo];
        let numbers = fields.into_iter().flatten();
        numbers.flat_map(|number| number.to_le_bytes()).collect()
    }
}
