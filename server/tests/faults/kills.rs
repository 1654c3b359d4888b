//! `kill -9` while all four games are played flat out.

use std::thread::sleep;
use std::time::Duration;

use crate::load::{Load, total, wait_for_moves};
use crate::process::assert_sound_database;
use crate::support::field::Field;
use crate::support::{GAMES, Server, eventually, json};

const WORK: &str = "--matches 4 --spectators 2 --plies 30 --clock 10+5 --reconnect";
const SOCKETS: f64 = 40.0;

fn survive(kills: u64) {
    let mut random = fastrand::Rng::with_seed(kills);
    let mut server = Server::start(&["--no-rate-limits"]);
    let mut loads = GAMES.map(|game| Load::start(&server, &format!("--game {game} {WORK}")));
    for kill in 0..=kills {
        // Every fourth strikes while the players are still coming back.
        if kill % 4 != 3 || kill == kills {
            eventually("everyone to be back", || {
                loads.iter_mut().for_each(Load::assert_running);
                (server.metric("boardhall_sockets", None) >= SOCKETS).then_some(())
            });
            wait_for_moves(&server, &mut loads, random.u32(50..250));
        }
        sleep(Duration::from_micros(random.u64(..60_000)));
        if kill < kills {
            server.restart();
        }
    }
    let reports = loads.map(Load::finish);
    let [moves, matches, reconnects] =
        ["/verified/moves", "/verified/matches", "/reconnects"].map(|field| total(&reports, field));
    assert!(
        moves >= 30 * kills && reconnects >= 8 * kills,
        "{reports:?}"
    );
    server.kill();
    assert_sound_database(&server);
    println!(
        "figures: {kills} times `kill -9` under all four games: after {reconnects} reconnects, \
         the records of {matches} matches held all {moves} moves that were shown."
    );
}

#[test]
fn a_tournament_loses_no_result_and_pairs_nobody_twice() {
    let (mut server, mut random) = (
        Server::start(&["--no-rate-limits"]),
        fastrand::Rng::with_seed(1),
    );
    let swiss = json!({"format": "swiss", "rounds": 6, "rated": true});
    let field = Field::start(&[&server], 24, Duration::ZERO, swiss);
    // Many of these fall on a round's last result, and so on the pairing of the next.
    for results in (6..72).step_by(6) {
        eventually("more results", || {
            (field.results_seen() >= results).then_some(())
        });
        sleep(Duration::from_micros(random.u64(..10_000)));
        server.restart();
    }
    assert_eq!(field.finish(&server)["round"], 6);
    server.kill();
    assert_sound_database(&server);
}

#[test]
fn a_few_lose_no_shown_move() {
    survive(6);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_lose_no_shown_move() {
    survive(200);
}
