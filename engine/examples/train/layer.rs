//! Weights that follow their slopes by Adam's rule, and decay.

/// Weights of one kind, with what Adam remembers of each.
pub struct Layer {
    pub values: Vec<f32>,
    pub slopes: Vec<f32>,
    moments: Vec<f32>,
    squares: Vec<f32>,
    /// What stands for 1 in the file.
    one: f32,
}

impl Layer {
    pub fn new(values: Vec<f32>, one: i16) -> Self {
        let zeros = vec![0.0; values.len()];
        Self {
            values,
            slopes: zeros.clone(),
            moments: zeros.clone(),
            squares: zeros,
            one: one.into(),
        }
    }

    pub fn read(&mut self, numbers: &[i16]) {
        self.values = numbers
            .iter()
            .map(|&number| f32::from(number) / self.one)
            .collect();
    }

    pub fn rounded(&self) -> Vec<i16> {
        self.values
            .iter()
            .map(|value| (value * self.one).round() as i16)
            .collect()
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32, largest: f32) {
        let memory = self.moments.iter_mut().zip(&mut self.squares);
        for ((value, slope), (moment, square)) in
            self.values.iter_mut().zip(&mut self.slopes).zip(memory)
        {
            // The small terms keep what is never used from becoming subnormal, and so slow.
            *moment = 0.9 * *moment + 0.1 * *slope + 1e-20;
            *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-20;
            let change = *moment / (square.sqrt() + 1e-4) + decay * *value;
            *value = (*value - rate * change).clamp(-largest, largest);
            *slope = 0.0;
        }
    }
}
