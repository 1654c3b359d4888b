use super::super::standings::{Format, rank};
use super::*;

/// The tiebreaks' names, and for each row its entrant, rank, points and tiebreaks.
fn table(format: Format, seeds: &[usize], rounds: &[Vec<Game>]) -> (String, Vec<Vec<u32>>) {
    let rows = rank(format, seeds, rounds);
    let names = Vec::from_iter(rows[0].tiebreaks.iter().map(|(name, _)| *name));
    let figures = rows.iter().map(|row| {
        let tiebreaks = row.tiebreaks.iter().map(|(_, value)| *value);
        let own = [row.entrant as u32, row.rank as u32, row.points];
        own.into_iter().chain(tiebreaks).collect()
    });
    (names.join(" "), figures.collect())
}

#[test]
fn buchholz_counts_a_forfeit_as_an_opponent_and_cuts_a_bye_or_a_missed_round() {
    let rounds = [
        vec![game(0, 2, WIN), game(3, 1, DRAW), bye(4)],
        vec![forfeit(4, 0, LOSS), game(1, 2, WIN)],
    ];
    let (names, rows) = table(Format::Swiss, &in_order(5), &rounds);
    assert_eq!(names, "buchholz buchholz_cut wins");
    let expected = [
        [0, 1, 4, 2, 2, 1],
        [1, 2, 3, 1, 1, 1],
        [4, 3, 2, 4, 4, 0],
        [3, 4, 1, 3, 3, 0],
        [2, 5, 0, 7, 4, 0],
    ];
    assert_eq!(rows, expected);
}

#[test]
fn buchholz_counts_an_opponent_once_a_round_and_only_after_a_result() {
    let rounds = [
        vec![game(0, 1, WIN), game(1, 0, DRAW)],
        vec![playing(0, 2), playing(2, 0)],
    ];
    let expected = [[0, 1, 3, 1, 0, 1], [1, 2, 1, 3, 3, 0], [2, 3, 0, 0, 0, 0]];
    assert_eq!(table(Format::Swiss, &in_order(3), &rounds).1, expected);
}

#[test]
fn a_round_robin_goes_by_sonneborn_berger_and_then_the_direct_result() {
    let rounds = [vec![
        game(0, 1, LOSS),
        game(0, 2, WIN),
        game(0, 3, DRAW),
        game(0, 4, WIN),
        game(1, 2, DRAW),
        game(1, 3, LOSS),
        game(1, 4, WIN),
        game(2, 3, WIN),
        game(2, 4, WIN),
        game(3, 4, WIN),
    ]];
    let (names, rows) = table(Format::RoundRobin, &in_order(5), &rounds);
    assert_eq!(names, "sonneborn_berger direct wins");
    assert_eq!(
        rows[..4],
        [0, 1, 2, 3].map(|entrant| [entrant, 1, 5, 15, 3, 2])
    );

    let rounds = [vec![
        game(0, 1, LOSS),
        game(0, 2, WIN),
        game(2, 3, WIN),
        game(3, 4, WIN),
    ]];
    let expected = [
        [1, 1, 2, 4, 2, 1],
        [0, 1, 2, 4, 2, 1],
        [2, 3, 2, 4, 0, 1],
        [3, 4, 2, 0, 0, 1],
        [4, 5, 0, 0, 0, 0],
    ];
    assert_eq!(
        table(Format::RoundRobin, &[1, 0, 2, 3, 4], &rounds).1,
        expected
    );
}

#[test]
fn an_arena_prefers_wins_to_draws_and_equals_share_a_rank_in_order_of_seed() {
    let rounds = [vec![game(0, 1, DRAW), game(1, 0, DRAW), game(2, 3, WIN)]];
    let (names, rows) = table(Format::Arena, &[3, 1, 0, 2], &rounds);
    assert_eq!(names, "wins");
    assert_eq!(
        rows,
        [[2, 1, 2, 1], [1, 2, 2, 0], [0, 2, 2, 0], [3, 4, 0, 0]]
    );
}

#[test]
fn in_a_knock_out_all_who_are_still_in_share_the_lead() {
    let rounds = [vec![game(0, 3, LOSS), playing(1, 2)]];
    let expected = [[1, 1, 0], [2, 1, 0], [3, 1, 2], [0, 4, 0]];
    assert_eq!(table(Format::Knockout, &in_order(4), &rounds).1, expected);
}
