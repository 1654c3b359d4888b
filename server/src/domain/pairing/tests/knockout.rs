use super::super::knockout::{Next, next};
use super::super::standings::{Format, rank};
use super::*;

#[test]
fn the_best_seeds_have_the_byes_and_stand_apart() {
    let bracket = vec![(1, None), (4, Some(5)), (2, None), (3, Some(6))];
    assert_eq!(next(&[1, 2, 3, 4, 5, 6], &[], 1), Next::Round(bracket));
    assert_eq!(next(&[1], &[], 1), Next::Over);
}

#[test]
fn a_level_tie_has_two_deciders_and_then_goes_to_the_higher_seed() {
    let seeds = [3, 2, 1, 0];
    let mut round = vec![game(3, 0, DRAW), playing(2, 1)];
    let after = |round: &Vec<Game>| next(&seeds, std::slice::from_ref(round), 1);
    assert_eq!(after(&round), Next::Deciders(vec![(0, Some(3))]));
    round.push(playing(0, 3));
    assert_eq!(after(&round), Next::Wait);
    round[2] = game(0, 3, DRAW);
    assert_eq!(after(&round), Next::Deciders(vec![(3, Some(0))]));
    round.push(game(3, 0, DRAW));
    assert_eq!(after(&round), Next::Wait);
    round[1] = game(2, 1, LOSS);
    assert_eq!(after(&round), Next::Round(vec![(1, Some(3))]));
}

#[test]
fn a_tie_goes_by_the_points_of_all_its_games() {
    let level = vec![game(0, 1, WIN), game(1, 0, WIN)];
    assert_eq!(
        next(&[0, 1], &[level], 2),
        Next::Deciders(vec![(0, Some(1))])
    );
    let won = [vec![game(0, 1, LOSS), game(1, 0, DRAW)]];
    assert_eq!(next(&[0, 1], &won, 2), Next::Over);
    assert_eq!(rank(Format::Knockout, &[0, 1], &won)[0].entrant, 1);
}

#[test]
fn the_higher_seed_goes_on_if_neither_came() {
    let past = [vec![bye(0), forfeit(2, 1, [0, 0])]];
    assert_eq!(next(&[0, 1, 2], &past, 1), Next::Round(vec![(1, Some(0))]));
}

#[test]
fn correcting_an_earlier_round_brings_nobody_back() {
    let past = [
        vec![game(0, 3, LOSS), game(1, 2, DRAW)],
        vec![game(0, 1, LOSS)],
    ];
    assert_eq!(next(&in_order(4), &past, 1), Next::Over);
    let rows = rank(Format::Knockout, &in_order(4), &past);
    let ranks = Vec::from_iter(rows.iter().map(|row| (row.entrant, row.rank)));
    assert_eq!(ranks, [(1, 1), (0, 2), (2, 3), (3, 3)]);
}

#[test]
fn any_field_halves_each_round_down_to_one_winner() {
    for entrants in 2..70 {
        let mut rng = Rng::with_seed(entrants as u64);
        let (seeds, mut past) = (shuffled(entrants, &mut rng), Vec::<Vec<Game>>::new());
        loop {
            let mut played = |pairs: Vec<Pair>| play(&pairs, |_, _| any_result(&mut rng));
            match next(&seeds, &past, 1) {
                Next::Round(pairs) => {
                    assert_eq!(
                        pairs.len(),
                        entrants.next_power_of_two() >> (past.len() + 1)
                    );
                    past.push(played(pairs));
                }
                Next::Deciders(pairs) => past.last_mut().unwrap().extend(played(pairs)),
                Next::Wait => panic!("no game is being played"),
                Next::Over => break,
            }
        }
        let rows = rank(Format::Knockout, &seeds, &past);
        for (index, row) in rows.iter().enumerate() {
            assert_eq!(row.rank, (index + 1).next_power_of_two() / 2 + 1);
        }
        let lost =
            |seat: super::super::Seat| seat.entrant == rows[0].entrant && seat.points == Some(0);
        assert!(!super::super::seats(&past).any(lost));
    }
}
