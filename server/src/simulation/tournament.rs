//! A tournament of each format among the same faults: no result is lost, and no game made twice.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Message, State, Tournament, TournamentStatus};
use fastrand::Rng;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::disk::Disk;
use crate::api::session::Session;
use crate::app::open_hall_with;
use crate::base::secrets::SEEDED;
use crate::base::settings::Settings;
use crate::runtime::compute::Pool;
use crate::runtime::hall::Hall;
use crate::store::sql;
use crate::workers::TOURNAMENTS;

struct World {
    disk: Arc<Disk>,
    create: Value,
    entrants: usize,
    id: Option<String>,
    /// The newest that anyone was shown.
    shown: Option<Tournament>,
    /// By number: each game's players, and its match and points once anyone was shown them.
    games: BTreeMap<u32, [Value; 3]>,
}

impl World {
    fn count(&self, query: &'static str) -> u64 {
        self.disk.peek(&sql!(query))[0].take().unwrap()
    }

    fn see(&mut self, view: Tournament) {
        let games = Vec::from_iter(view.rounds.iter().flatten());
        let scored = games
            .iter()
            .filter(|game| game.second.is_some() && game.points.is_some());
        let stored =
            self.count("SELECT COUNT(*) FROM tournament_events WHERE event LIKE '%\"scored\"%'");
        assert!(
            scored.count() as u64 <= stored,
            "a result was shown before it was stored"
        );
        assert!(
            games.len() >= self.games.len(),
            "a pairing that was shown is lost"
        );
        for game in games {
            let now = [
                json!([game.first, game.second]),
                json!(game.match_id),
                json!(game.points),
            ];
            let before = self
                .games
                .insert(game.number, now.clone())
                .unwrap_or_default();
            assert!(
                before
                    .iter()
                    .zip(&now)
                    .all(|(before, now)| before.is_null() || before == now),
                "{before:?} became {now:?}"
            );
        }
        self.shown = Some(view);
    }

    fn check_at_the_end(&self) {
        let games = Vec::from_iter(
            self.shown
                .iter()
                .flat_map(|view| view.rounds.iter().flatten()),
        );
        let mut verdicts = BTreeMap::<String, Option<String>>::new();
        for mut row in self.disk.peek(&sql!("SELECT id, verdict FROM matches")) {
            verdicts.insert(row.take().unwrap(), row.take().unwrap());
        }
        assert!(!verdicts.is_empty());
        for game in &games {
            let Some(id) = &game.match_id else { continue };
            let points = match verdicts.remove(id).expect("a match of its own").as_deref() {
                Some("first") => [2, 0],
                Some("second") => [0, 2],
                Some(_) => [1, 1],
                None => [0, 0],
            };
            assert_eq!(game.points, Some(points));
        }
        assert!(verdicts.is_empty(), "a match is in no pairing");
        if self.create["format"] == "swiss" {
            let pairs = BTreeSet::from_iter(
                games
                    .iter()
                    .map(|game| BTreeSet::from([Some(&game.first), game.second.as_ref()])),
            );
            assert_eq!(pairs.len(), games.len(), "a pair met twice");
        }
    }
}

/// The first is the organiser, who alone watches the whole.
struct Entrant {
    is_organiser: bool,
    /// Enters, but never plays.
    is_idle: bool,
    random: Rng,
    token: Option<String>,
}

impl Entrant {
    async fn run(&mut self, hall: &Arc<Hall>, world: &RefCell<World>) {
        loop {
            sleep(Duration::from_millis(self.random.u64(1..1500))).await;
            let hello = json!({"type": "hello", "protocol": 1, "token": self.token}).to_string();
            let Ok((mut session, resumption)) =
                Session::open(hall, Ipv4Addr::LOCALHOST.into(), Some(&hello)).await
            else {
                continue;
            };
            session.resume(resumption, || ()).await;
            let mut states = BTreeMap::new();
            while !session.socket.is_closed() && self.random.u8(..100) > 0 {
                sleep(Duration::from_millis(self.random.u64(1..400))).await;
                while let Some(frame) = session.socket.take_frame() {
                    match serde_json::from_str(&frame).unwrap() {
                        Message::Welcome(welcome) => self.token = Some(welcome.token),
                        Message::Ok(answer) if answer.tournament.is_some() => {
                            world.borrow_mut().id = answer.tournament
                        }
                        Message::Tournament(view) => world.borrow_mut().see(view),
                        Message::State(state) => drop(states.insert(state.match_id.clone(), state)),
                        _ => {}
                    }
                }
                states.retain(|_, state| state.result.is_none());
                let wish = self.wish(&world.borrow(), &states);
                if let Some(mut request) = wish {
                    request["id"] = 1.into();
                    session.heed_signals().await;
                    session.handle(Some(&request.to_string())).await;
                }
            }
        }
    }

    fn wish(&mut self, world: &World, states: &BTreeMap<String, State>) -> Option<Value> {
        let Some(id) = &world.id else {
            return self.is_organiser.then(|| world.create.clone());
        };
        let on_tournament =
            |verb: &str| json!({"type": format!("{verb}_tournament"), "tournament": id});
        let all_have_entered = world
            .shown
            .as_ref()
            .is_some_and(|view| view.entrants as usize == world.entrants);
        Some(match self.random.u8(..40) {
            0..4 => on_tournament("join"),
            4..8 if self.is_organiser => on_tournament("watch"),
            8..12 if self.is_organiser && all_have_entered => on_tournament("start"),
            12 if self.is_organiser => on_tournament("pause"),
            13..18 if self.is_organiser => on_tournament("resume"),
            _ if self.is_idle => return None,
            roll => {
                let State {
                    match_id,
                    step,
                    legal,
                    ..
                } = self.random.choice(states.values())?;
                match roll {
                    18..20 => json!({"type": "resign", "match": match_id}),
                    20..24 => {
                        json!({"type": "offer", "match": match_id, "what": "draw", "step": step})
                    }
                    _ => {
                        json!({"type": "move", "match": match_id, "move": self.random.choice(legal)?, "step": step})
                    }
                }
            }
        })
    }
}

/// True if the tournament was seen to end first.
async fn run_until_crash(
    world: &RefCell<World>,
    entrants: &mut [Entrant],
    random: &mut Rng,
) -> bool {
    let disk = Arc::clone(&world.borrow().disk);
    let settings =
        Settings::from_flags(["--no-rate-limits", "--first-move-timeout", "4s"]).unwrap();
    disk.set_faults(false);
    let hall = open_hall_with(
        settings,
        Arc::clone(&disk) as _,
        Pool::inline(),
        &[TOURNAMENTS],
    )
    .await
    .unwrap();
    disk.set_faults(true);
    let weather = async {
        for _ in 0..random.u8(..30) {
            sleep(Duration::from_millis(random.u64(..1000))).await;
            if random.u8(..40) == 0 {
                disk.go_away(random.bool(), Duration::from_millis(random.u64(2000..8000)))
                    .await;
            }
        }
        world
            .borrow()
            .shown
            .as_ref()
            .is_some_and(|view| view.status == TournamentStatus::Finished)
    };
    let play = join_all(entrants.iter_mut().map(|entrant| entrant.run(&hall, world)));
    tokio::select! { biased; has_ended = weather => has_ended, _ = play => unreachable!() }
}

/// Gives the crashes, the matches and the forfeits that it met.
fn simulate(seed: u64) -> [u64; 3] {
    println!("seed {seed}");
    let mut random = Rng::with_seed(seed);
    SEEDED.set(Some(random.fork()));
    let mut create = json!({"type": "create_tournament", "name": "Cup", "game": "morris", "key": "only",
                            "clock": {"initial_ms": 10_000}, "rated": random.bool(), "pause_ms": random.u64(..2) * 700});
    let (format, field, value) = [
        ("swiss", "rounds", 3),
        ("round_robin", "games", 1),
        ("knockout", "games", 2),
        ("arena", "minutes", 1),
    ][seed as usize % 4];
    (create["format"], create[field]) = (format.into(), value.into());
    let entrant = |number| Entrant {
        is_organiser: number == 0,
        is_idle: number == 3 && seed.is_multiple_of(5),
        random: random.fork(),
        token: None,
    };
    let mut entrants = Vec::from_iter((0..4 + seed % 3).map(entrant));
    let world = RefCell::new(World {
        disk: Arc::new(Disk::new(seed)),
        create,
        entrants: entrants.len(),
        id: None,
        shown: None,
        games: BTreeMap::new(),
    });
    let crashes = (0..1000).find(|_| {
        super::paused_runtime().block_on(run_until_crash(&world, &mut entrants, &mut random))
    });
    let (crashes, world) = (
        crashes.expect("the tournament never ends"),
        world.into_inner(),
    );
    world.check_at_the_end();
    let forfeits = world.count("SELECT COUNT(*) FROM events WHERE event LIKE 'ended % forfeit%'");
    [
        crashes,
        world.count("SELECT COUNT(*) FROM matches"),
        forfeits,
    ]
}

fn simulate_all(seeds: std::ops::Range<u64>) {
    let add = |sums: [u64; 3], met: [u64; 3]| [0, 1, 2].map(|kind| sums[kind] + met[kind]);
    let [crashes, matches, forfeits] = seeds.map(simulate).fold([0; 3], add);
    println!("{matches} matches, {forfeits} of them forfeited, through {crashes} crashes");
    assert!(crashes > 0 && forfeits > 0);
}

#[test]
fn a_tournament_keeps_its_promises_among_faults() {
    simulate_all(0..12);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_tournaments() {
    simulate_all(1000..2000);
}
