//! Fits a network to samples by gradient descent.

use std::time::Instant;

use boardhall_engine::bot::practice::{Instructions, Subject, Weights};
use fastrand::Rng;

use crate::model::Model;
use crate::samples::Sample;

const BATCH: usize = 2048;
const PASSES: usize = 4;
const RATE: f32 = 0.003;
const WARMING_STEPS: f32 = 300.0;
/// One sample in this many is kept back, to show how well the rest was learnt.
const KEPT_BACK: usize = 50;

/// Goes on from `earlier`, at a rate that rises quickly and then falls to nothing.
pub fn fit(
    subject: &Subject,
    earlier: Option<&Weights>,
    samples: &[Sample],
    random: &mut Rng,
) -> Weights {
    let (mut model, began) = (Model::new(subject, earlier, random), Instant::now());
    let (studied, kept_back) = samples.split_at(samples.len() - samples.len() / KEPT_BACK);
    let (mut studied, before) = (studied.to_vec(), model.mean_error(kept_back));
    let (steps, mut step) = (PASSES * studied.len().div_ceil(BATCH), 0);
    for _ in 0..PASSES {
        random.shuffle(&mut studied);
        for batch in studied.chunks(BATCH) {
            step += 1;
            let rate =
                RATE * (step as f32 / WARMING_STEPS).min(1.0) * (1.0 - step as f32 / steps as f32);
            Instructions::best().run(
                #[inline(always)]
                || model.learn(batch, rate, random),
            );
        }
    }
    let [seen, after] = [&studied[..kept_back.len()], kept_back].map(|some| model.mean_error(some));
    let time = began.elapsed();
    eprintln!("  error {before:.4} to {after:.4} ({seen:.4} on what it studied) in {time:.0?}");
    model.weights(samples)
}

#[cfg(test)]
mod tests {
    use boardhall_engine::bot::practice::{Pupil, SUBJECTS};

    use super::*;
    use crate::samples::Samples;

    #[test]
    fn a_seed_gives_one_network_which_fits_its_games_better_than_at_first() {
        let subject = SUBJECTS[1];
        let (mut samples, mut random) = (Samples::default(), Rng::with_seed(1));
        samples.add(&crate::self_play::play(
            &Pupil::new(subject, None),
            subject,
            3_000,
            &mut random,
        ));
        let samples = samples.newest(1.0).repeat(20);
        let [weights, again] =
            [(); 2].map(|()| fit(subject, None, &samples, &mut Rng::with_seed(2)));
        assert!(Weights::read(subject, &again.to_bytes()).as_ref() == Some(&weights));

        let mut error =
            |weights| Model::new(subject, weights, &mut random).mean_error(&samples[..3_000]);
        let (before, after) = (error(None), error(Some(&weights)));
        assert!(after < 0.95 * before, "{before} {after}");
    }
}
