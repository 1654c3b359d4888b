//! What only the passing of time does to a tournament.

use boardhall_protocol::TournamentStatus as Status;
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::base::ids::{MatchId, PlayerId, TournamentId};

const MINUTE: u64 = 60_000;
const DAY: u64 = 1440 * MINUTE;

/// A tournament whose entrants are all connected, and whose dates are its hall time.
struct Bench(Tournament, u64);

fn plan(fields: Value) -> Plan {
    let mut request =
        json!({"name": "Cup", "game": "morris", "clock": {"initial_ms": MINUTE}, "pause_ms": 0});
    request
        .as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    Plan::requested(&serde_json::from_value(request).unwrap(), 0).unwrap()
}

fn moment(now: u64) -> Moment<'static> {
    Moment {
        now,
        date: now,
        grace_until: 0,
        is_connected: &|_| true,
    }
}

impl Bench {
    fn new(entrants: u128, fields: Value) -> Self {
        let header = Header {
            id: TournamentId(Uuid::nil()),
            organiser: PlayerId(Uuid::nil()),
            created_at: 0,
            plan: plan(fields),
        };
        let mut bench = Self(Tournament::new(header), 0);
        for player in (1..=entrants).map(Uuid::from_u128).map(PlayerId) {
            bench.act(Command::Join {
                player,
                rating: 1500,
                is_bot: false,
            });
        }
        bench
    }

    fn act(&mut self, command: Command) {
        for event in self.0.decide(&command, &moment(self.1)).unwrap() {
            self.0.apply(self.1, &event);
        }
        self.wait(0);
    }

    fn wait(&mut self, time: u64) {
        self.1 += time;
        let (Self(tournament, now), mut rev) = (self, None);
        while rev.replace(tournament.rev) != Some(tournament.rev) {
            tournament
                .due_events(&moment(*now))
                .iter()
                .for_each(|event| tournament.apply(*now, event));
            if let Some(event) = tournament
                .call_to_pair(&moment(*now))
                .and_then(|call| tournament.pair(call))
            {
                tournament.apply(*now, &event);
            }
            for game in tournament.unstarted_games(&moment(*now)) {
                let id = MatchId(Uuid::from_u128(game as u128));
                match tournament.start_of(game, *now) {
                    Some(Start::Play(..)) => tournament.apply(*now, &Event::Began { game, id }),
                    Some(Start::Forfeit(event)) => tournament.apply(*now, &event),
                    None => {}
                }
            }
        }
    }

    fn end_a_game(&mut self, points: [u32; 2]) {
        let id = self.0.running_matches().next().unwrap();
        self.act(Command::Report(
            id,
            Score {
                points,
                absent: [false; 2],
            },
        ));
    }

    fn stage(&self) -> (Status, usize, usize) {
        (self.0.status, self.0.boards.len(), self.0.running.len())
    }
}

#[test]
fn an_arena_runs_for_its_minutes_besides_pauses_and_its_last_game_counts() {
    let mut arena = Bench::new(2, json!({"format": "arena", "minutes": 10}));
    arena.act(Command::Start);
    arena.act(Command::Pause);
    arena.end_a_game([2, 0]);
    arena.wait(60 * MINUTE);
    assert_eq!(
        (arena.stage(), arena.0.countdown(&moment(arena.1))),
        ((Status::Running, 1, 0), Some(10 * MINUTE))
    );
    arena.act(Command::Resume);
    arena.wait(10 * MINUTE);
    assert_eq!(arena.stage(), (Status::Running, 2, 1));
    arena.end_a_game([1, 1]);
    assert_eq!(arena.stage(), (Status::Finished, 2, 0));
}

#[test]
fn there_is_a_rest_before_each_game_and_round_but_none_after_the_last() {
    let mut swiss = Bench::new(
        2,
        json!({"format": "round_robin", "twice": true, "games": 2, "pause_ms": MINUTE}),
    );
    swiss.act(Command::Start);
    for paired in [2, 2, 4] {
        swiss.end_a_game([2, 0]);
        swiss.wait(MINUTE - 1);
        assert_eq!(swiss.stage(), (Status::Running, paired, 0));
        swiss.wait(1);
    }
    swiss.end_a_game([2, 0]);
    assert_eq!(swiss.stage(), (Status::Finished, 4, 0));
}

#[test]
fn a_drawn_final_has_two_deciders_and_then_the_higher_seed_wins() {
    let mut cup = Bench::new(2, json!({"format": "knockout"}));
    cup.act(Command::Start);
    (0..3).for_each(|_| cup.end_a_game([1, 1]));
    let top = cup.0.view(&Cards::new(), None).standings.remove(0);
    assert_eq!(
        (cup.stage(), top.seed, top.rank),
        ((Status::Finished, 3, 0), 1, 1)
    );
}

#[test]
fn who_has_left_a_round_robin_loses_the_rest_unplayed() {
    let mut league = Bench::new(2, json!({"format": "round_robin", "games": 3}));
    league.act(Command::Start);
    league.act(Command::Leave(league.0.player(0)));
    league.end_a_game([1, 1]);
    let points = Vec::from_iter(
        league
            .0
            .view(&Cards::new(), None)
            .standings
            .iter()
            .map(|row| (row.seed, row.points)),
    );
    assert_eq!(
        (points, league.0.played_matches().len()),
        (vec![(2, 5), (1, 1)], 1)
    );
}

#[test]
fn a_timed_start_needs_two_and_a_forgotten_tournament_is_cancelled() {
    for (entrants, status) in [(2, Status::Running), (1, Status::Open)] {
        let mut swiss = Bench::new(entrants, json!({"format": "swiss", "starts_at": DAY}));
        assert_eq!(swiss.0.deadline(&moment(0)), Some(DAY));
        swiss.wait(DAY);
        assert_eq!(swiss.0.status, status);
        swiss.wait(30 * DAY);
        assert_eq!(swiss.0.is_cancelled, entrants == 1);
    }
    let mut distant = Bench::new(2, json!({"format": "swiss", "starts_at": 100 * DAY}));
    distant.wait(99 * DAY);
    distant.wait(DAY);
    assert_eq!(distant.0.status, Status::Running);
}

#[test]
fn the_field_is_as_large_as_the_games_allow() {
    for (fields, most) in [
        (json!({"format": "swiss", "rounds": 50}), 2000),
        (json!({"format": "swiss", "rounds": 20, "games": 10}), 500),
        (json!({"format": "round_robin"}), 316),
        (json!({"format": "knockout", "games": 10}), 2000),
    ] {
        assert_eq!(plan(fields).most_entrants(), most);
    }
}
