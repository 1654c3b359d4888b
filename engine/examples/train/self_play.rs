//! Quick games of the engine against itself, and what each position turned out to be worth.

use std::time::Instant;

use boardhall_engine::bot::practice::{Next, Ply, Pupil, Subject};
use fastrand::Rng;

use crate::samples;

/// Many shallow games teach a small network more than a few deep ones.
const NODES: u64 = 200;
/// Of the moves after the opening, one in this many is random. A search meets such positions.
const SLIP_EVERY: u32 = 60;
/// Three games in four end once the result has been this sure for some plies.
const SURE: f32 = 0.98;
const SURE_PLIES: usize = 4;
/// After this many plies without progress nothing more is learnt, and an even game ends.
const STALE: usize = 20;
const EVEN: f32 = 0.58;
/// A target blends what came soon after the position with what came much later. Each is given as
/// its share, and the part of it that passes back through a ply.
const HORIZONS: [(f32, f32); 2] = [(0.75, 0.7), (0.25, 0.97)];

struct Turn {
    ply: Ply,
    chance: f32,
    slipped: bool,
}

/// A file of at least `wanted` samples.
pub fn play(pupil: &Pupil, subject: &Subject, wanted: usize, random: &mut Rng) -> Vec<u8> {
    let (mut file, mut written, mut games, began) = (Vec::new(), 0, 0, Instant::now());
    while written < wanted {
        let (turns, points) = play_one(pupil, subject, random);
        written += write(&turns, points, &mut file);
        games += 1;
    }
    eprintln!("  {games} games in {:.0?}", began.elapsed());
    file
}

/// The turns, and the points of the side that moved last if the game was played out.
fn play_one(pupil: &Pupil, subject: &Subject, random: &mut Rng) -> (Vec<Turn>, Option<f32>) {
    let opening = match subject.game {
        "draughts" => random.usize(3..12),
        _ => random.usize(1..7),
    };
    let (mut turns, mut dice, ends_early) = (Vec::<Turn>::new(), random.fork(), random.u8(..4) > 0);
    let points = pupil.play(opening, NODES, random, &mut |ply| {
        let chance = 1.0 / (1.0 + (-ply.score as f32 / subject.scale as f32).exp());
        let certainty = |chance: f32| chance.max(1.0 - chance);
        let is_dead = ply.reversible_plies > STALE && certainty(chance) < EVEN;
        // Slips come thicker at first, so that games differ.
        let slipped = dice.u32(..SLIP_EVERY.min(8 + 3 * turns.len() as u32)) == 0;
        turns.push(Turn {
            ply,
            chance,
            slipped,
        });
        let sure = turns
            .iter()
            .rev()
            .take_while(|turn| certainty(turn.chance) > SURE);
        if is_dead || ends_early && sure.count() >= SURE_PLIES {
            Next::Stop
        } else if slipped {
            Next::Random
        } else {
            Next::Best
        }
    });
    (turns, points)
}

/// Writes the calm positions, last first, and counts them.
fn write(turns: &[Turn], points: Option<f32>, file: &mut Vec<u8>) -> usize {
    let Some(last) = turns.last() else {
        return 0;
    };
    let last_points = points.unwrap_or((last.chance * 2.0).round() / 2.0);
    let (mut outlooks, mut written) = ([last_points; 2], 0);
    for turn in turns.iter().rev() {
        let mut target = 0.0;
        for (outlook, (share, carried)) in outlooks.iter_mut().zip(HORIZONS) {
            // What follows a random move says nothing of the position before it.
            let carried = if turn.slipped { 0.0 } else { carried };
            let blend = carried * *outlook + (1.0 - carried) * turn.chance;
            target += share * blend;
            *outlook = 1.0 - blend;
        }
        if turn.ply.is_calm && turn.ply.reversible_plies <= STALE {
            samples::write(&turn.ply, target, file);
            written += 1;
        }
    }
    written
}
