//! Positions to learn from. Each is 16-bit numbers: its target, phase and length, and its features.

use boardhall_engine::bot::practice::Ply;

#[derive(Clone, Copy)]
pub struct Sample<'a>(&'a [u16]);

impl<'a> Sample<'a> {
    /// The points that the mover can expect.
    pub fn target(self) -> f32 {
        f32::from(self.0[0]) / f32::from(u16::MAX)
    }

    pub fn phase(self) -> usize {
        self.0[1].into()
    }

    pub fn features(self) -> &'a [u16] {
        &self.0[3..]
    }
}

pub fn write(ply: &Ply, target: f32, file: &mut Vec<u8>) {
    let target = (target * f32::from(u16::MAX)).round() as u16;
    let head = [target, ply.phase as u16, ply.features.len() as u16];
    file.extend((head.iter().chain(&ply.features)).flat_map(|number| number.to_le_bytes()));
}

/// Oldest first.
#[derive(Default)]
pub struct Samples {
    numbers: Vec<u16>,
    starts: Vec<usize>,
}

impl Samples {
    pub fn add(&mut self, file: &[u8]) {
        let mut start = self.numbers.len();
        (self.numbers).extend(file.as_chunks().0.iter().copied().map(u16::from_le_bytes));
        while start < self.numbers.len() {
            self.starts.push(start);
            start += self.at(start).0.len();
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn newest(&self, share: f64) -> Vec<Sample<'_>> {
        let skipped = (self.len() as f64 * (1.0 - share)) as usize;
        let starts = self.starts[skipped..].iter();
        starts.map(|&start| self.at(start)).collect()
    }

    fn at(&self, start: usize) -> Sample<'_> {
        Sample(&self.numbers[start..][..3 + usize::from(self.numbers[start + 2])])
    }
}
