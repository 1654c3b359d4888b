//! The engine's `Game` as an immutable Python value. `boardhall_engine.pyi` describes it.

use std::time::{Duration, Instant};

use engine::analysis::Options;
use engine::{Seat, Variant, Viewer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    boardhall_engine,
    Refusal,
    PyValueError,
    "A game, position or move that the rules do not allow."
);

fn raise(py: Python<'_>, refusal: engine::Refusal) -> PyErr {
    let error = Refusal::new_err(refusal.message);
    let named = error.value(py).setattr("reason", refusal.reason);
    named.err().unwrap_or(error)
}

fn seat_name(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "first",
        Seat::Second => "second",
    }
}

/// An ending by the rules.
#[pyclass(frozen, get_all, name = "Result", module = "boardhall_engine")]
struct Ending {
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
struct Played {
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

/// A position, with as much of its past as the rules need. It never changes.
#[pyclass(frozen, module = "boardhall_engine")]
struct Game {
    rules: engine::Game,
    last: Option<engine::Played>,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, variant = "classic", position = None))]
    fn new(py: Python<'_>, game: &str, variant: &str, position: Option<&str>) -> PyResult<Self> {
        let rules = Variant::find(game, variant)
            .and_then(|variant| engine::Game::new(variant, position))
            .map_err(|refusal| raise(py, refusal))?;
        Ok(Self { rules, last: None })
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
        self.last.clone().map(|played| Played {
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
        let played = rules.play(r#move).map_err(|refusal| raise(py, refusal))?;
        let last = Some(played);
        Ok(Self { rules, last })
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

/// A move and the best play after it.
#[pyclass(frozen, get_all, module = "boardhall_engine")]
#[derive(Clone)]
struct Line {
    moves: Vec<String>,
    score: i32,
    wins_in: Option<i32>,
}

#[pymethods]
impl Line {
    fn __repr__(&self) -> String {
        format!("<{:+}: {}>", self.score, self.moves.join(" "))
    }
}

/// What `analyse` found.
#[pyclass(frozen, get_all, module = "boardhall_engine")]
struct Analysis {
    depth: u32,
    lines: Vec<Line>,
}

#[pymethods]
impl Analysis {
    fn __repr__(&self) -> String {
        let lines: Vec<_> = self.lines.iter().map(Line::__repr__).collect();
        format!("<depth {}: {}>", self.depth, lines.join(", "))
    }
}

const USUAL_THINK_MS: u64 = 200;
/// How often a search takes the interpreter's lock, to notice Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// The best lines of a position. Other threads run meanwhile.
#[pyfunction]
#[pyo3(signature = (game, *, think_ms = None, depth = None, lines = 1))]
fn analyse(
    py: Python<'_>,
    game: &Game,
    think_ms: Option<u64>,
    depth: Option<u32>,
    lines: usize,
) -> PyResult<Analysis> {
    if lines == 0 || depth == Some(0) {
        return Err(PyValueError::new_err("lines and depth must be at least 1"));
    }
    let think_ms = think_ms.or(depth.is_none().then_some(USUAL_THINK_MS));
    let limit = think_ms.map_or(Duration::MAX, Duration::from_millis);
    let (began, mut next_check, mut signals) = (Instant::now(), SIGNAL_INTERVAL, Ok(()));
    let stop = || {
        let elapsed = began.elapsed();
        if elapsed >= next_check {
            next_check = elapsed + SIGNAL_INTERVAL;
            signals = Python::attach(|py| py.check_signals());
        }
        elapsed >= limit || signals.is_err()
    };
    let options = Options::new(lines, depth);
    let found = py.detach(|| engine::analysis::analyse(&game.rules, &options, stop));
    signals?;
    let found = found.map_err(|refusal| raise(py, refusal))?;
    let line = |line: engine::analysis::Line| Line {
        moves: line.moves,
        score: line.score,
        wins_in: line.wins_in,
    };
    Ok(Analysis {
        depth: found.depth,
        lines: found.lines.into_iter().map(line).collect(),
    })
}

/// The rules of draughts, morris, xiangqi and Junqi, as a Boardhall server referees them.
#[pymodule]
mod boardhall_engine {
    #[pymodule_export]
    use super::{Analysis, Ending, Game, Line, Played, Refusal, analyse};
}
