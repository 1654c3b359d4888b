//! Morris with up to four men a side is played perfectly.

use boardhall_engine::analysis::{Options, analyse};
use boardhall_engine::bot::Level;
use boardhall_engine::{Game, Seat, Variant, Viewer};
use fastrand::Rng;

use crate::bot::Table;

fn endings(count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(18);
    let variants =
        ["classic", "lasker", "twelve"].map(|name| Variant::find("morris", name).unwrap());
    let games = variants
        .into_iter()
        .cycle()
        .take(count)
        .map(move |variant| {
            let mut points = ['.'; 24];
            points[..random.usize(3..=4)].fill('W');
            points[4..4 + random.usize(3..=4)].fill('B');
            random.shuffle(&mut points);
            let mut points = points.into_iter();
            let ranks =
                [3, 3, 3, 6, 3, 3, 3].map(|width| points.by_ref().take(width).collect::<String>());
            let position = format!(
                "{} {} 0 0",
                ranks.join("/"),
                if random.bool() { 'w' } else { 'b' }
            );
            Game::new(variant, Some(&position)).unwrap()
        });
    games.filter(|game| game.outcome().is_none())
}

/// For the side to move: 100 less the plies to a win, minus that for a loss, or 0.
fn worth(game: &Game) -> i32 {
    if game.outcome().is_some() {
        return -100;
    }
    let analysis = analyse(game, &Options::new(1, Some(1)), || false).unwrap();
    let line = &analysis.lines[0];
    assert!(line.wins_in.is_some() || line.score == 0, "{game:?}");
    line.wins_in.map_or(0, |plies| plies.signum() * 100 - plies)
}

fn worth_of_move(game: &Game, text: &str) -> i32 {
    let mut next = game.clone();
    next.play(text).unwrap();
    let worth = -worth(&next);
    worth - worth.signum()
}

/// Only the true values agree in this way with the referee's moves and endings.
#[test]
fn a_position_is_worth_what_its_best_move_leaves() {
    let mut seen = [0; 3];
    for game in endings(150) {
        let best = game
            .legal()
            .iter()
            .map(|text| worth_of_move(&game, text))
            .max();
        assert_eq!(Some(worth(&game)), best, "{game:?}");
        seen[(worth(&game).signum() + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn level_5_wins_soonest_and_loses_latest_even_when_stopped_at_once() {
    let mut longest = 0;
    for game in endings(300) {
        let (worth, mover) = (worth(&game), game.turn());
        let plies = if worth == 0 { 6 } else { 100 - worth.abs() };
        let mut table = Table::new(game);
        for ply in 0..plies {
            let text = table
                .ask(Level::new(5).unwrap(), ply as u64, 0)
                .unwrap()
                .text;
            table.play(&text);
        }
        let position = table.game.position(Viewer::Referee);
        let winner = table.game.outcome().and_then(|outcome| outcome.winner);
        let expected: Option<Seat> =
            [Some(mover.other()), None, Some(mover)][(worth.signum() + 1) as usize];
        assert_eq!(winner, expected, "{position}");
        assert!(worth != 0 || self::worth(&table.game) == 0, "{position}");
        longest = longest.max(plies);
    }
    assert!(longest >= 17, "{longest}");
}
