//! The engine's `Game` as an immutable Python value.

use std::collections::BTreeMap;

use engine::{Variant, Viewer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::past::Past;
use crate::values::{OrRaise, Seed, fresh_seed, read_seat, seat_name};

/// An ending by the rules.
#[pyclass(frozen, get_all, name = "Result", module = "boardhall_engine")]
pub struct Ending {
    winner: Option<&'static str>,
    reason: &'static str,
}

#[pymethods]
impl Ending {
    fn __repr__(&self) -> String {
        format!(
            "<{} wins: {}>",
            self.winner.unwrap_or("nobody"),
            self.reason
        )
    }
}

/// A move that was played.
#[pyclass(frozen, get_all, module = "boardhall_engine")]
pub struct Played {
    r#move: String,
    seat: &'static str,
    captured: Vec<String>,
    outcome: Option<&'static str>,
    announces: Vec<&'static str>,
}

#[pymethods]
impl Played {
    fn __repr__(&self) -> String {
        format!("<{} played {}>", self.seat, self.r#move)
    }
}

/// A game as one player or a spectator may know it.
#[pyclass(frozen, get_all, module = "boardhall_engine")]
pub struct View {
    game: &'static str,
    variant: &'static str,
    position: String,
    legal: Vec<String>,
    possible_ranks: BTreeMap<String, String>,
    losses: String,
}

#[pymethods]
impl View {
    fn __repr__(&self) -> String {
        format!(
            "<view of {} {}: {}>",
            self.game, self.variant, self.position
        )
    }
}

/// A position, with as much of its past as the rules need. It never changes.
#[pyclass(frozen, module = "boardhall_engine")]
pub struct Game {
    pub rules: engine::Game,
    pub past: Past,
}

/// The position that the arguments of `Game` ask for, if not the usual one.
fn first_position(
    py: Python<'_>,
    variant: Variant,
    position: Option<&str>,
    layouts: Option<Vec<Option<String>>>,
    seed: Option<u64>,
) -> PyResult<Option<String>> {
    let is_dealt = layouts.is_some() || seed.is_some() && variant.game().setup.is_some();
    if !is_dealt {
        return Ok(position.map(str::to_owned));
    }
    let layouts = match (position, layouts.as_deref()) {
        (Some(_), _) => Err("give a position, or layouts and a seed, but not both"),
        (None, None) => Ok([None, None]),
        (None, Some([first, second])) => Ok([first.as_deref(), second.as_deref()]),
        (None, Some(_)) => Err("give two layouts, the first seat's and the second's"),
    };
    let layouts = layouts.map_err(PyValueError::new_err)?;
    let dealt = engine::learning::deal(variant, layouts, seed.unwrap_or_else(fresh_seed));
    dealt.map(Some).or_raise(py)
}

/// What `Game` is called with to make the same game again.
type Recipe = (&'static str, &'static str, Option<String>, Vec<String>);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        game, variant = "classic", position = None, moves = None, *, layouts = None, seed = None
    ))]
    fn new(
        py: Python<'_>,
        game: &str,
        variant: &str,
        position: Option<&str>,
        moves: Option<Vec<String>>,
        layouts: Option<Vec<Option<String>>>,
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        let variant = Variant::find(game, variant).or_raise(py)?;
        let start = first_position(py, variant, position, layouts, seed.map(|seed| seed.0))?;
        let mut rules = engine::Game::new(variant, start.as_deref())
            .map_err(|mut refusal| {
                if refusal.reason == "position_needed" {
                    refusal.message = format!("{game} needs a seed, layouts or a position");
                }
                refusal
            })
            .or_raise(py)?;
        let mut past = Past::new(start);
        for text in moves.iter().flatten() {
            past = past.then(rules.play(text).or_raise(py)?);
        }
        Ok(Self { rules, past })
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.rules.variant().game().name
    }

    #[getter]
    fn variant(&self) -> &'static str {
        self.rules.variant().name()
    }

    #[getter]
    fn position(&self) -> String {
        self.rules.position(Viewer::Referee)
    }

    #[getter]
    fn turn(&self) -> &'static str {
        seat_name(self.rules.turn())
    }

    #[getter]
    fn legal(&self) -> Vec<String> {
        self.rules.legal()
    }

    #[getter]
    fn result(&self) -> Option<Ending> {
        self.rules.outcome().map(|outcome| Ending {
            winner: outcome.winner.map(seat_name),
            reason: outcome.reason,
        })
    }

    #[getter]
    fn last(&self) -> Option<Played> {
        self.past.last().cloned().map(|played| Played {
            r#move: played.text,
            seat: seat_name(played.seat),
            captured: played.effects.captured,
            outcome: played.effects.fight,
            announces: played.effects.announces,
        })
    }

    /// The game after a move in any unambiguous spelling.
    fn after(&self, py: Python<'_>, r#move: &str) -> PyResult<Self> {
        let mut rules = self.rules.clone();
        let played = rules.play(r#move).or_raise(py)?;
        let past = self.past.then(played);
        Ok(Self { rules, past })
    }

    /// What a seat may know, or with `None` a spectator.
    #[pyo3(signature = (seat))]
    fn view(&self, seat: Option<&str>) -> PyResult<View> {
        let seat = seat.map(read_seat).transpose()?;
        let view = self
            .rules
            .view(seat.map_or(Viewer::Spectator, Viewer::Player));
        Ok(View {
            game: self.game(),
            variant: self.variant(),
            position: view.position,
            legal: view.legal,
            possible_ranks: view.hints.possible_ranks.into_iter().collect(),
            losses: view.hints.losses,
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Recipe) {
        let start = self.past.start().map(str::to_owned);
        let moves = self.past.moves().into_iter().map(str::to_owned).collect();
        let recipe = (self.game(), self.variant(), start, moves);
        (py.get_type::<Self>(), recipe)
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        format!("<{} {}: {}>", self.game(), self.variant(), self.position())
    }
}
