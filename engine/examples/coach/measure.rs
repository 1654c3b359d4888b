//! How right the reviews and puzzles are, and how quick.

use std::ops::RangeInclusive;
use std::slice;

use boardhall_engine::analysis::{Options, analyse};
use boardhall_engine::coach::{Review, Verdict};
use boardhall_engine::{Game, Variant, Viewer, record};
use fastrand::Rng;
use serde::Deserialize;

use crate::Outcome;
use crate::fit::logistic;
use crate::judge::Judge;
use crate::self_play::play;

/// The judge glances at every position, and takes a look where a move seems to lose something.
/// It searches deep where that still seems so, and wherever the review gives a verdict.
const GLANCE: &str = "nodes 8000";
const LOOK: &str = "nodes 30000";
const DEEP: &str = "nodes 300000";
const SUSPICIOUS: f32 = 0.09;
/// Lichess's curve for Stockfish's centipawns.
const JUDGE_SCALE: u16 = 272;
/// The losses that the judge calls an error and a blunder.
const ERROR: f32 = 0.05;
const BLUNDER: f32 = 0.15;

/// This thread's CPU time, on Linux.
fn cpu_seconds() -> Outcome<f64> {
    // The kernel brings the count up to date when it schedules.
    std::thread::yield_now();
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(counts.split(' ').next().unwrap_or("").parse::<f64>()? / 1e9)
}

/// With the seconds that it took in all, and in its longest step.
fn review(start: &Game, moves: &[String]) -> Outcome<(Review, f64, f64)> {
    let (began, mut longest) = (cpu_seconds()?, 0.0_f64);
    let (mut review, mut done) = (Review::new(start, moves)?, false);
    while !done {
        let before = cpu_seconds()?;
        done = review.advance(|| false);
        longest = longest.max(cpu_seconds()? - before);
    }
    Ok((review, cpu_seconds()? - began, longest))
}

/// The longest that an analysis of a third of a second leaves `stop` unasked, in seconds.
fn longest_silence(game: &Game) -> Outcome<f64> {
    let began = cpu_seconds()?;
    let (mut last, mut longest) = (began, 0.0_f64);
    analyse(game, &Options::new(3, None), || {
        let now = cpu_seconds().unwrap_or(f64::MAX);
        (last, longest) = (now, longest.max(now - last));
        now > began + 0.3
    })?;
    Ok(longest.max(cpu_seconds()? - last))
}

/// Level 2 errs so often that its games use up every second look.
pub fn time(variants: &[Variant], seed: u64) -> Outcome {
    println!("| Variant | Review | Longest step | Longest wait for a stop |\n|---|--:|--:|--:|");
    for &variant in variants {
        let mut random = Rng::with_seed(seed);
        let mut played = play(variant, 2, &mut random)?;
        while played.moves.len() < 120 {
            played = play(variant, 2, &mut random)?;
        }
        let (_, all, step) = review(&played.positions[0], &played.moves[..120])?;
        let wait = 1e3 * longest_silence(&played.positions[30])?;
        println!("| {variant:?} | {all:.1} s | {step:.2} s | {wait:.1} ms |");
    }
    let tangle = "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";
    let tangle = Game::new(Variant::find("draughts", "international")?, Some(tangle))?;
    let wait = 1e3 * longest_silence(&tangle)?;
    println!("| A king among 17, with thousands of routes | | | {wait:.1} ms |");
    Ok(())
}

pub fn agree(cache: &str, file: &str, numbers: RangeInclusive<usize>) -> Outcome {
    let mut judge = Judge::start(cache)?;
    let records = record::read(&std::fs::read(file)?, Some("xiangqi"), None)?;
    let (mut plies, mut verdicts, mut seconds) = (0, Vec::new(), 0.0);
    for (number, record) in (1..).zip(records).filter(|(at, _)| numbers.contains(at)) {
        let record = record?;
        let start = Game::new(record.variant, record.start.as_deref())?;
        let (fen, moves) = (start.position(Viewer::Referee), &record.moves);
        let (review, took, _) = review(&start, moves)?;
        (plies, seconds) = (plies + moves.len(), seconds + took);

        let mut after = judge.ask(&fen, moves, GLANCE, &[])?;
        for (index, judged) in review.moves().iter().enumerate().rev() {
            let before = judge.ask(&fen, &moves[..index], GLANCE, &[])?;
            let mut loss_within = |limit| loss_of_last(&mut judge, &fen, &moves[..=index], limit);
            if judged.verdict.is_some()
                || before.best != moves[index]
                    && loss(before.score, -after.score) >= SUSPICIOUS
                    && loss_within(LOOK)? >= SUSPICIOUS
            {
                let lost = loss_within(DEEP)?;
                let (ply, ours) = (index + 1, judged.chance - judged.chance_after);
                eprintln!("game {number}, ply {ply}: review {ours:.3}, judge {lost:.3}");
                verdicts.push((judged.verdict, lost));
            }
            after = before;
        }
    }

    println!("{plies} plies, reviewed in {seconds:.0} s");
    let share = |name: &str, tests: Vec<bool>| {
        let passed = tests.iter().filter(|&&passed| passed).count();
        println!("{name}: {passed} of {}", tests.len());
    };
    for least in [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder] {
        let blunders = verdicts.iter().filter(|(_, lost)| *lost >= BLUNDER);
        let found = blunders.map(|(verdict, _)| *verdict >= Some(least));
        share(
            &format!("its blunders that are at least our {least:?}"),
            found.collect(),
        );
        let flagged = verdicts
            .iter()
            .filter(|(verdict, _)| *verdict >= Some(least));
        let right = flagged.map(|(_, lost)| *lost >= ERROR);
        share(
            &format!("at least our {least:?}, and an error to it"),
            right.collect(),
        );
    }
    Ok(())
}

fn loss(before: i32, after: i32) -> f32 {
    logistic(before, JUDGE_SCALE) - logistic(after, JUDGE_SCALE)
}

/// What the last move loses against the judge's choice, both searched to the same depth.
fn loss_of_last(judge: &mut Judge, fen: &str, moves: &[String], limit: &str) -> Outcome<f32> {
    let (played, earlier) = moves.split_last().ok_or("no move")?;
    let best = judge.ask(fen, earlier, limit, &[])?;
    if best.best == *played {
        return Ok(0.0);
    }
    let limit = format!("depth {} {limit}", best.depth);
    let instead = judge.ask(fen, earlier, &limit, slice::from_ref(played))?;
    Ok(loss(best.score, instead.score))
}

#[derive(Deserialize)]
struct Puzzle {
    game: String,
    position: String,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    play: String,
    #[serde(default)]
    also: Vec<String>,
    reply: Option<String>,
}

/// At each step, the judge's choice has to be one that the puzzle accepts.
pub fn confirm(cache: &str, file: &str) -> Outcome {
    let mut judge = Judge::start(cache)?;
    let (mut puzzles, mut agreed, mut winning) = (0, 0, 0);
    for line in std::fs::read_to_string(file)?.lines() {
        let puzzle: Puzzle = serde_json::from_str(line)?;
        if puzzle.game != "xiangqi" {
            continue;
        }
        let (mut moves, mut agrees, mut least) = (Vec::new(), true, 1.0_f32);
        for step in puzzle.steps {
            let answer = judge.ask(&puzzle.position, &moves, "depth 12 nodes 50000", &[])?;
            agrees &= answer.best == step.play || step.also.contains(&answer.best);
            least = least.min(logistic(answer.score, JUDGE_SCALE));
            moves.extend([step.play].into_iter().chain(step.reply));
        }
        if !agrees || least < 0.7 {
            eprintln!("same moves: {agrees}, least chance {least:.2}: {line}");
        }
        puzzles += 1;
        agreed += u32::from(agrees);
        winning += u32::from(least >= 0.7);
    }
    println!("of {puzzles} puzzles, the judge plays an accepted move at every step of {agreed},");
    println!("and gives the solver at least 0.7 throughout {winning}");
    Ok(())
}
