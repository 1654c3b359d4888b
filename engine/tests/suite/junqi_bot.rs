//! The Junqi house bot: what it may know, what it works out, and how well it plays.

use std::collections::HashSet;

use boardhall_engine::bot::{Choice, Level, Seen, choose};
use boardhall_engine::{Game, Seat, Variant, Viewer};
use fastrand::Rng;

use crate::bot::Table;
use crate::junqi::start;
use crate::junqi_secrecy::Record;

const VARIANTS: [&str; 2] = ["classic", "chinese"];
/// About a millisecond of search.
const STOP_CALLS: u32 = 12;

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn table(variant: &str, position: &str, moves: &[&str]) -> Table {
    let mut table = Table::new(start(variant, position));
    for text in moves {
        table.play(text);
    }
    table
}

/// The moves that a level chooses with ten different seeds.
fn choices(table: &Table, level: Level) -> HashSet<String> {
    (0..10)
        .map(|seed| table.ask(level, seed, STOP_CALLS).unwrap().text)
        .collect()
}

fn only(text: &str) -> HashSet<String> {
    HashSet::from([text.to_owned()])
}

/// The choice at the end of a record, by a bot that is handed `viewer`'s view of it.
fn choice_after(record: &Record, viewer: Viewer, level: Level) -> Choice {
    let games = record.games();
    let seen = |(text, game): (&String, &Game)| Seen::new(text, None, game.position(viewer));
    let history: Vec<Seen> = record.moves.iter().zip(&games[1..]).map(seen).collect();
    let mut calls = 0..STOP_CALLS;
    let (variant, first) = (games[0].variant(), games[0].position(viewer));
    choose(variant, &first, &history, level, 9, &mut || {
        calls.next().is_none()
    })
    .unwrap()
}

#[test]
fn changing_unseen_ranks_never_changes_the_choice() {
    let mut random = Rng::with_seed(1);
    let (mut compared, mut shown_flags) = (0, 0);
    for (round, variant) in VARIANTS.repeat(12).into_iter().enumerate() {
        let record = Record::random(variant, round * 9 + round / 2, &mut random);
        let last = record.games().pop().unwrap();
        if last.outcome().is_some() {
            continue;
        }
        let player = Viewer::Player(last.turn());
        let twin = record.twin(player, &mut random);
        assert_ne!(twin.layouts, record.layouts);
        let enemy_flag = ['f', 'F'][last.turn().index()];
        shown_flags += usize::from(last.position(player).contains(enemy_flag));
        for level in (1..=6).map(level) {
            let choice = choice_after(&record, player, level);
            assert_eq!(choice_after(&twin, player, level), choice);
            // Even a caller that hands over the whole board cannot make it cheat.
            assert_eq!(choice_after(&twin, Viewer::Referee, level), choice);
            compared += 1;
        }
    }
    assert!(
        compared >= 100 && shown_flags > 0,
        "{compared} {shown_flags}"
    );
}

#[test]
fn every_level_takes_a_flag_that_it_is_sure_of() {
    // The only enemy piece in a headquarters is the flag; the piece on e6 is easy prey.
    let position = "1f3/1L3/5/5/5/5/3Mp/5/5/5/5/1F3 r";
    for variant in VARIANTS {
        for level in (1..=6).map(level) {
            assert_eq!(
                choices(&table(variant, position, &[]), level),
                only("b11-b12")
            );
        }
    }
}

#[test]
fn it_stops_a_piece_that_is_about_to_take_its_flag() {
    let position = "1f3/5/5/5/5/g4/R4/5/5/1D3/1l3/1F3 r";
    for variant in VARIANTS {
        for level in (3..=5).map(level) {
            assert_eq!(
                choices(&table(variant, position, &[]), level),
                only("b3-b2")
            );
        }
    }
}

#[test]
fn only_a_bot_that_tracks_ranks_avoids_a_piece_that_has_beaten_its_general() {
    let position = "lfnpe/nnjcp/5/5/5/5/5/m4/GD3/5/1N3/NFN1P b";
    for variant in VARIANTS {
        let table = table(variant, position, &["a5-a4"]);
        assert!(!choices(&table, level(5)).contains("b4-a4"));
        assert!(!choices(&table, level(4)).contains("b4-a4"));
        assert!(choices(&table, level(4).without_tracking()).contains("b4-a4"));
    }
}

#[test]
fn it_bombs_a_piece_that_must_be_the_marshal() {
    // If it is spared, it takes the major general or the brigadier.
    let position = "lfnpe/nnjcp/5/5/5/5/R4/m4/GB3/D4/1N1JC/NFN1P b";
    for variant in VARIANTS {
        assert_eq!(
            choices(&table(variant, position, &["a5-a4"]), level(5)),
            only("b4-a4")
        );
    }
}

#[test]
fn it_does_not_throw_away_its_last_movable_piece() {
    // Bombing the marshal would leave it without a move.
    let position = "1f1n1/5/5/5/5/2m2/2GB1/5/5/5/4p/1F3 b";
    for variant in VARIANTS {
        let table = table(variant, position, &["c7-c6"]);
        for level in [4, 5].map(level) {
            assert!(!choices(&table, level).contains("d6-c6"));
        }
    }
}

#[test]
fn it_accepts_a_draw_only_when_behind_or_stalled() {
    for (variant, number) in VARIANTS
        .into_iter()
        .flat_map(|variant| [(variant, 4), (variant, 5)])
    {
        let accepts = |table: &Table| {
            table
                .ask(level(number), 0, STOP_CALLS)
                .unwrap()
                .accepts_draw
        };
        let behind = "1f3/5/5/mgddr/r4/5/5/5/5/5/L4/1F3 r";
        assert!(accepts(&table(variant, behind, &[])));
        let about_to_win = "1f3/1L3/5/mgddr/r4/5/5/5/5/5/5/1F3 r";
        assert!(!accepts(&table(variant, about_to_win, &[])));
        let ahead = "1f3/l4/5/5/5/5/5/R4/MGDDR/5/5/1F3 r";
        assert!(!accepts(&table(variant, ahead, &[])));

        let junqi = Variant::find("junqi", variant).unwrap();
        let mut level_game = Table::opening(junqi, &mut Rng::with_seed(5));
        assert!(!accepts(&level_game));
        level_game.play("c5-b5");
        level_game.play("c8-b8");
        for text in ["b5-c4", "b8-c9", "c4-b5", "c9-b8"].repeat(9) {
            level_game.play(text);
        }
        assert!(accepts(&level_game));
    }
}

#[test]
fn levels_one_to_four_play_the_games_that_they_played_when_released() {
    let endings = [
        [
            (191, "2nL1/3n1/5/2E2/5/5/5/1g1e1/5/5/P1LNR/2NFC b"),
            (314, "1pnfn/3n1/5/5/5/5/5/3rL/5/5/2NN1/1LNe1 r"),
        ],
        [
            (
                77,
                "lpnDn/ner2/e1bp1/4d/j4/m1d2/3jE/1DB1R/1R3/1LLJG/1NPLP/NFNP1 b",
            ),
            (145, "1pnLn/5/2e2/5/5/5/4j/2l2/4L/1L1P1/1N3/NFNPP b"),
        ],
        [
            (100, "cflnc/rn2n/1p1L1/2pl1/1p3/5/5/2J2/5/3J1/3NN/CgNPP r"),
            (130, "cflnc/1np1n/1p3/5/5/3p1/5/g2L1/5/1L3/3NN/CdNPP r"),
        ],
        [
            (92, "nfnR1/2n1j/1l3/5/5/1ep1J/5/c4/5/1E3/N1N1L/CLNe1 r"),
            (
                59,
                "nJnlc/2n1R/1lpj1/2d2/5/2e2/J4/1p3/PP3/E2CP/N1NEL/CLNFL b",
            ),
        ],
    ];
    for (number, endings) in (1..).zip(endings) {
        for (variant, ending) in VARIANTS.into_iter().zip(endings) {
            let mut random = Rng::with_seed(number.into());
            let mut table = Table::opening(Variant::find("junqi", variant).unwrap(), &mut random);
            while table.game.outcome().is_none() {
                let choice = table.ask(level(number), random.u64(..), u32::MAX);
                table.play(&choice.unwrap().text);
            }
            let position = table.game.position(Viewer::Referee);
            assert_eq!((table.histories[0].len(), &*position), ending);
        }
    }
}

/// The percentage that `bot` scores in 60 games, against random play if there is no `rival`.
fn score(bot: Level, rival: Option<Level>) -> usize {
    const GAMES: usize = 60;
    let mut half_points = 0;
    for round in 0..GAMES {
        let mut random = Rng::with_seed(round as u64 / 2);
        let variant = Variant::find("junqi", VARIANTS[round / 2 % 2]).unwrap();
        let (mut table, seat) = (Table::opening(variant, &mut random), Seat::BOTH[round % 2]);
        while table.game.outcome().is_none() {
            let player = if table.game.turn() == seat {
                Some(bot)
            } else {
                rival
            };
            let text = match player {
                Some(level) => table.ask(level, random.u64(..), STOP_CALLS).unwrap().text,
                None => random.choice(table.game.legal()).unwrap(),
            };
            table.play(&text);
        }
        let winner = table.game.outcome().unwrap().winner;
        half_points += winner.map_or(1, |winner| 2 * usize::from(winner == seat));
    }
    50 * half_points / GAMES
}

#[test]
fn each_level_outscores_the_one_below() {
    for number in 2..=5 {
        let percent = score(level(number), Some(level(number - 1)));
        assert!(percent >= 60, "level {number}: {percent}%");
    }
}

#[test]
fn the_top_level_beats_random_play_and_itself_without_tracking() {
    assert!(score(level(5), None) >= 95);
    assert!(score(level(5), Some(level(5).without_tracking())) >= 70);
}

#[test]
fn the_top_level_thinks_until_it_is_stopped_and_no_longer() {
    let variant = Variant::find("junqi", "classic").unwrap();
    let table = Table::opening(variant, &mut Rng::with_seed(6));
    let mut calls = 0;
    let mut stop = || {
        calls += 1;
        calls >= 500
    };
    choose(variant, &table.starts[0], &[], level(5), 0, &mut stop).unwrap();
    assert_eq!(calls, 500);
}

#[test]
fn a_damaged_history_is_refused_or_answered() {
    let mut random = Rng::with_seed(7);
    let (mut refused, mut answered) = (0, 0);
    for variant in VARIANTS.repeat(10) {
        let record = Record::random(variant, 40, &mut random);
        let games = record.games();
        let viewer = Viewer::Player(games.last().unwrap().turn());
        for level in [4, 5].repeat(20).into_iter().map(level) {
            let mut calls = 0..3;
            let mut positions: Vec<String> =
                games.iter().map(|game| game.position(viewer)).collect();
            let damaged = random.usize(..positions.len() * 2).min(positions.len() - 1);
            let at = random.usize(..positions[damaged].len());
            let symbol = char::from(*random.choice(b"MEBNFXmebnfx1/").unwrap());
            positions[damaged].replace_range(at..=at, &symbol.to_string());
            let seen = |(text, position)| Seen::new(text, None, position);
            let history: Vec<Seen> = record.moves.iter().zip(&positions[1..]).map(seen).collect();
            match choose(
                games[0].variant(),
                &positions[0],
                &history,
                level,
                0,
                &mut || calls.next().is_none(),
            ) {
                Ok(_) => answered += 1,
                Err(refusal) => {
                    let causes = ["bad_history", "bad_position", "game_over"];
                    assert!(causes.contains(&refusal.reason), "{refusal:?}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100 && answered > 100, "{refused} {answered}");
}
