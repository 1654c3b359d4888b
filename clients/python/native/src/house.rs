//! The house bots, as opponents that need no server.

use std::time::Instant;

use engine::Viewer;
use engine::bot::{Level, Seen, choose};
use pyo3::prelude::*;

use crate::game::Game;
use crate::values::{OrRaise, Seed, read_number, seed_or_fresh};

/// A search is not stopped before it has asked this often. The lower levels end by themselves
/// sooner, so a busy machine cannot change their moves.
const ASSURED_CHECKS: u32 = 200;

/// A house bot of one level.
#[pyclass(frozen, module = "boardhall_engine")]
pub struct House(Level);

#[pymethods]
impl House {
    #[new]
    fn new(level: &Bound<'_, PyAny>) -> PyResult<Self> {
        let unknown = || format!("there is no house bot of level {level}");
        let number = read_number(level.as_borrowed(), unknown)?;
        Level::new(number).map(Self).or_raise(level.py())
    }

    /// Its move for the seat to move, from what that seat may know. Other threads run meanwhile.
    #[pyo3(signature = (game, seed = None))]
    fn choose(&self, py: Python<'_>, game: &Game, seed: Option<Seed>) -> PyResult<String> {
        let seed = seed_or_fresh(seed);
        py.detach(|| self.think(game, seed)).or_raise(py)
    }

    fn __getnewargs__(&self) -> (u8,) {
        (self.0.number(),)
    }

    fn __repr__(&self) -> String {
        format!("House({})", self.0.number())
    }
}

impl House {
    fn think(&self, game: &Game, seed: u64) -> Result<String, engine::Refusal> {
        let (variant, viewer) = (game.rules.variant(), Viewer::Player(game.rules.turn()));
        let mut replay = engine::Game::new(variant, game.past.start())?;
        let (start, mut history) = (replay.position(viewer), Vec::new());
        for text in game.past.moves() {
            let fight = replay.play(text)?.effects.fight;
            history.push(Seen::new(text, fight, replay.position(viewer)));
        }
        let (deadline, mut checks) = (Instant::now() + self.0.thinking_time(), 0);
        let mut stop = || {
            checks += 1;
            checks > ASSURED_CHECKS && Instant::now() >= deadline
        };
        Ok(choose(variant, &start, &history, self.0, seed, &mut stop)?.text)
    }
}
