//! What holds for the house bot of every game.

use boardhall_engine::bot::{Choice, Level, Seen, choose};
use boardhall_engine::{Game, Refusal, Seat, Variant, Viewer};

/// A game, with what each seat has seen of it.
pub struct Table {
    pub game: Game,
    pub starts: [String; 2],
    pub histories: [Vec<Seen>; 2],
}

impl Table {
    pub fn new(game: Game) -> Self {
        let starts = Seat::BOTH.map(|seat| game.position(Viewer::Player(seat)));
        Self {
            game,
            starts,
            histories: Default::default(),
        }
    }

    pub fn opening(variant: Variant, random: &mut fastrand::Rng) -> Self {
        let position = variant.game().setup.map(|setup| {
            let [red, blue] = [(); 2].map(|()| setup.random(&mut || random.u64(..)));
            setup
                .position([Some(&red), Some(&blue)], Viewer::Referee)
                .unwrap()
        });
        Self::new(Game::new(variant, position.as_deref()).unwrap())
    }

    pub fn play(&mut self, text: &str) {
        let played = self.game.play(text).unwrap();
        for seat in Seat::BOTH {
            let position = self.game.position(Viewer::Player(seat));
            self.histories[seat.index()].push(Seen::new(
                &played.text,
                played.effects.fight,
                position,
            ));
        }
    }

    /// Thinking is bounded by calls of `stop` rather than by time, so that runs repeat.
    pub fn ask(&self, level: Level, seed: u64, most_calls: u32) -> Result<Choice, Refusal> {
        let seat = self.game.turn().index();
        let mut calls = 0;
        let mut stop = || {
            calls += 1;
            calls > most_calls
        };
        choose(
            self.game.variant(),
            &self.starts[seat],
            &self.histories[seat],
            level,
            seed,
            &mut stop,
        )
    }
}

#[test]
fn every_level_plays_legally_even_when_stopped_at_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for variant in Variant::all() {
        let mut table = Table::opening(variant, &mut random);
        for number in (1..=6).cycle().take(60) {
            let choice = table.ask(Level::new(number).unwrap(), random.u64(..), 0);
            if table.game.outcome().is_some() {
                assert_eq!(choice.unwrap_err().reason, "game_over");
                break;
            }
            let text = choice.unwrap().text;
            assert!(table.game.legal().contains(&text), "{variant:?}: {text}");
            table.play(&text);
        }
    }
}

#[test]
fn the_seed_decides_the_choice() {
    let level = Level::new(1).unwrap();
    for variant in Variant::all() {
        let table = Table::opening(variant, &mut fastrand::Rng::with_seed(2));
        let choices = || (0..20).map(|seed| table.ask(level, seed, 5).unwrap());
        assert!(choices().eq(choices()), "{variant:?}");
        let first = choices().next().unwrap();
        assert!(choices().any(|choice| choice != first), "{variant:?}");
    }
}

#[test]
fn nonsense_is_refused() {
    for number in [0, 7] {
        assert_eq!(Level::new(number).unwrap_err().reason, "unknown_level");
    }
    let level = Level::new(3).unwrap();
    for variant in Variant::all() {
        let table = Table::opening(variant, &mut fastrand::Rng::with_seed(3));
        let refusal = |start: &str, history: &[Seen]| {
            choose(variant, start, history, level, 0, &mut || true).unwrap_err()
        };
        assert_eq!(refusal("?", &[]).reason, "bad_position");
        let history = [Seen::new("?", None, "")];
        assert_eq!(
            refusal(&table.starts[0], &history).reason,
            "unreadable_move"
        );
    }
}
