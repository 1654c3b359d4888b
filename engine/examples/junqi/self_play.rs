//! Games between two bots that look one move ahead, and the lessons that they give.

use boardhall_engine::bot::junqi_training::{DISCOUNT, DRAW, Features, Pupil, Thought};
use boardhall_engine::junqi::{Board, Junqi, Move, Point, Rank};
use boardhall_engine::{Rules, Seat, Setup, Variant, Viewer};
use fastrand::Rng;

use crate::learner::Learner;
use crate::{Outcome, Stage};

/// The share of each later surprise that is credited to the move before: λ in TD(λ).
const TRACE: f32 = 0.75;
/// What follows a move that seemed this much worse than the best says nothing of best play.
const BLUNDER: f32 = 0.08;
/// The share of moves that are made at random, in each stage.
const RANDOM_MOVES: [f32; 2] = [0.01, 0.002];
/// The share of layouts that are shuffled, since people try every set-up.
const ODD_LAYOUTS: f32 = 0.2;
/// Engineers have many quiet moves that are much alike. Only this share is weighed, to save time.
const ENGINEER_MOVES: f32 = 0.4;
/// Guesses change slowly, so only this share of them is checked against the true ranks.
const GUESSES_CHECKED: f32 = 0.2;

pub struct Summary {
    pub plies: u32,
    pub is_drawn: bool,
}

/// Players differ, so that the weights do not rely on an opponent who plays as they do.
struct Style {
    noise: f32,
    /// By how much it overrates any attack.
    zeal: f32,
    whims: f32,
}

/// One move, as its player saw it.
struct Step {
    before: Features,
    /// The value of the move that the position is judged by.
    expected: f32,
    is_blunder: bool,
    /// The features and the value after it, unless it took the flag.
    after: Option<(Features, f32)>,
}

pub fn play(stage: Stage, learner: &mut Learner, random: &mut Rng) -> Outcome<Summary> {
    let variant = if random.f32() < 0.6 {
        "classic"
    } else {
        "chinese"
    };
    let setup = Variant::find("junqi", variant)?
        .game()
        .setup
        .ok_or("Junqi has no set-up")?;
    let [red, blue] = [(); 2].map(|()| layout(setup, random));
    let start = setup.position([Some(&red), Some(&blue)], Viewer::Referee)?;
    let mut board = Junqi::new(variant, Some(&start))?.board();
    let armies = Seat::BOTH.map(|seat| army(&board, seat));
    let styles = [(); 2].map(|()| Style::random(stage, random));
    let [first, second] = Seat::BOTH.map(|seat| Pupil::new(variant, &board, seat));
    let mut pupils = [first?, second?];
    let mut steps: [Vec<Step>; 2] = Default::default();

    while board.outcome().is_none() && !pupils[0].is_stalled() {
        let seat = board.turn().index();
        let mut thought = pupils[seat].ponder(&learner.weights)?;
        if random.f32() < GUESSES_CHECKED {
            learner.slopes.check_guesses(&thought, &armies[1 - seat]);
        }
        let (played, value, best) = styles[seat]
            .choose(&board, &mut thought, random)
            .ok_or("no move")?;
        let expected = if stage == Stage::Explore { best } else { value };
        let takes_flag = matches!(board.piece(played.to), Some((_, Rank::Flag)));
        let fight = board.play(played);
        steps[seat].push(Step {
            before: thought.features(),
            expected,
            is_blunder: expected - value > BLUNDER,
            after: (!takes_flag).then(|| thought.after(played, fight)),
        });
        drop(thought);
        for pupil in &mut pupils {
            pupil.observe(played, fight, &board);
        }
    }

    let winner = board.outcome().and_then(|outcome| outcome.winner);
    let plies = steps.iter().map(Vec::len).sum::<usize>() as u32;
    for (seat, steps) in Seat::BOTH.into_iter().zip(steps) {
        let result = winner.map_or(DRAW, |winner| if winner == seat { 1.0 } else { -1.0 });
        teach(learner, steps, result);
    }
    Ok(Summary {
        plies,
        is_drawn: winner.is_none(),
    })
}

/// Works back from the result. A move is credited with what its fight was expected to bring, not
/// with the luck of it.
fn teach(learner: &mut Learner, steps: Vec<Step>, result: f32) {
    let mut later = result;
    for step in steps.into_iter().rev() {
        let mut surprise = 0.0;
        if let Some((features, value)) = step.after {
            learner.add_lesson(features, DISCOUNT * later);
            surprise = DISCOUNT * later - value;
        }
        later = step.expected
            + if step.is_blunder {
                0.0
            } else {
                TRACE * surprise
            };
        learner.add_lesson(step.before, later);
    }
}

impl Style {
    fn random(stage: Stage, random: &mut Rng) -> Self {
        let (noise, zeal) = match random.u8(..10) {
            0 => (0.12, 0.0),
            1 | 2 => (0.02, 0.15 * random.f32()),
            _ => (0.015, 0.0),
        };
        Self {
            noise,
            zeal,
            whims: RANDOM_MOVES[stage as usize],
        }
    }

    /// A move, its value, and the value of the best.
    fn choose(
        &self,
        board: &Board,
        thought: &mut Thought<'_>,
        random: &mut Rng,
    ) -> Option<(Move, f32, f32)> {
        let noise = if random.f32() < self.whims {
            100.0
        } else {
            self.noise
        };
        let (mut chosen, mut top_appeal, mut best) = (None, f32::MIN, f32::MIN);
        board.for_each_move(|legal| {
            let is_attack = board.piece(legal.to).is_some();
            let is_engineer = matches!(board.piece(legal.from), Some((_, Rank::Engineer)));
            if is_engineer && !is_attack && chosen.is_some() && random.f32() > ENGINEER_MOVES {
                return;
            }
            let value = thought.glance(legal);
            let appeal = value + noise * random.f32() + self.zeal * f32::from(is_attack);
            best = best.max(value);
            if appeal > top_appeal {
                (chosen, top_appeal) = (Some((legal, value)), appeal);
            }
        });
        chosen.map(|(legal, value)| (legal, value, best))
    }
}

fn layout(setup: &Setup, random: &mut Rng) -> String {
    let mut layout = setup.random(&mut || random.u64(..));
    let swaps = if random.f32() < ODD_LAYOUTS {
        random.u32(..80)
    } else {
        0
    };
    for _ in 0..swaps {
        let mut symbols: Vec<char> = layout.chars().collect();
        symbols.swap(random.usize(..layout.len()), random.usize(..layout.len()));
        layout = setup.check(&String::from_iter(symbols)).unwrap_or(layout);
    }
    layout
}

/// The ranks of a seat's pieces, from a1 to e12.
fn army(board: &Board, seat: Seat) -> Vec<Rank> {
    let names = (1..=12).flat_map(|rank| ('a'..='e').map(move |file| format!("{file}{rank}")));
    let pieces = names.filter_map(|name| board.piece(Point::named(&name)?));
    pieces
        .filter(|&(owner, _)| owner == seat)
        .map(|(_, rank)| rank)
        .collect()
}
