//! Works a network out, in whole numbers so that every processor agrees.

use super::weights::{HIDDEN_ONE, OUTPUT_ONE, WIDTH, WORTH_ONE, Weights};
use super::{Learnable, Subject};
use crate::bot::alphabeta::position::{FAVOURABLE_RULING, Score};

/// No estimate is worth as much as a ruling.
const MOST: i64 = FAVOURABLE_RULING as i64 - 1_000;

/// A number for each hidden unit of two sides.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rows([[i16; WIDTH]; 2]);

/// Weights, laid out for the search.
pub(crate) struct Network {
    /// For each feature, side 0's row and side 1's.
    hidden: Vec<Rows>,
    bias: Rows,
    /// For side 0.
    worth: Vec<i32>,
    /// For each phase, the mover's row and the other side's.
    output: Vec<Rows>,
    tempo: Vec<i16>,
}

impl Network {
    pub fn new(subject: &Subject, weights: &Weights) -> Self {
        let views = (0..subject.features).map(|feature| [feature, (subject.turned)(feature)]);
        let rows = |view: [usize; 2]| Rows(view.map(|row| weights.hidden.as_chunks().0[row]));
        let worth = |[own, other]: [usize; 2]| {
            i32::from(weights.worth[own]) - i32::from(weights.worth[other])
        };
        let output = weights.output.as_chunks().0.as_chunks().0;
        Self {
            hidden: views.clone().map(rows).collect(),
            bias: rows([subject.features; 2]),
            worth: views.map(worth).collect(),
            output: output.iter().copied().map(Rows).collect(),
            tempo: weights.tempo.clone(),
        }
    }
}

/// A network at work. One position of a search is much like the last that was judged, so only the
/// features in which they differ are added and taken away.
pub(crate) struct Judge<'a, P: Learnable> {
    network: &'a Network,
    scale: i64,
    features: P::Features,
    sums: Rows,
    worth: i32,
}

impl<'a, P: Learnable> Judge<'a, P> {
    pub fn new(network: &'a Network, scale: Score) -> Self {
        Self {
            network,
            scale: scale.into(),
            features: Default::default(),
            sums: network.bias,
            worth: 0,
        }
    }

    #[inline(always)]
    pub fn estimate(&mut self, position: &P) -> Score {
        self.turn_to(position.features());
        let (network, side, phase) = (self.network, position.side(), position.phase());
        let ([own, other], sums) = (&network.output[phase].0, &self.sums.0);
        let total = weigh(&sums[side], own) + weigh(&sums[1 - side], other);
        let worth = if side == 0 { self.worth } else { -self.worth };
        let direct = i64::from(worth + i32::from(network.tempo[phase]));
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        let score = (total + direct * (one / i64::from(WORTH_ONE))) * self.scale / one;
        score.clamp(-MOST, MOST) as Score
    }

    #[inline(always)]
    fn turn_to(&mut self, features: P::Features) {
        let (old, new) = (self.features.as_ref(), features.as_ref());
        let mut words = 0_u32;
        for (word, (old, new)) in old.iter().zip(new).enumerate() {
            words |= u32::from(old != new) << word;
        }
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            words &= words - 1;
            let mut changed = old[word] ^ new[word];
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                let (feature, sign) = (word * 64 + bit, (new[word] >> bit & 1) as i16 * 2 - 1);
                self.worth += i32::from(sign) * self.network.worth[feature];
                add(&mut self.sums, &self.network.hidden[feature], sign);
            }
        }
        self.features = features;
    }
}

#[inline(always)]
fn add(sums: &mut Rows, rows: &Rows, sign: i16) {
    for (sum, weight) in (sums.0.as_flattened_mut().iter_mut()).zip(rows.0.as_flattened()) {
        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
    }
}

/// Each unit passes on the square of its clipped sum.
#[inline(always)]
fn weigh(sums: &[i16; WIDTH], weights: &[i16; WIDTH]) -> i64 {
    let mut total = 0_i32;
    for (sum, weight) in sums.iter().zip(weights) {
        let clipped = (*sum).clamp(0, HIDDEN_ONE);
        let product = i32::from(clipped.wrapping_mul(*weight)).wrapping_mul(clipped.into());
        total = total.wrapping_add(product);
    }
    total.into()
}
