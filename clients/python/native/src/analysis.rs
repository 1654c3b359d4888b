//! The engine's view of a position.

use std::time::{Duration, Instant};

use engine::analysis::Options;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::Game;
use crate::values::OrRaise;

/// A move and the best play after it.
#[pyclass(frozen, get_all, module = "boardhall_engine")]
#[derive(Clone)]
pub struct Line {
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
pub struct Analysis {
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
pub fn analyse(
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
    let found = found.or_raise(py)?;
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
