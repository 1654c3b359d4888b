//! One seat's next move, put together from actions.

use std::collections::BTreeMap;

use engine::{Variant, learning};
use numpy::PyArrayDyn;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::arrays::{array, import_numpy};
use crate::game::Game;
use crate::values::{OrRaise, read_number, read_seat};

/// A move or a layout in the making, with what its seat observes meanwhile.
#[pyclass(module = "boardhall_engine")]
pub struct Draft(learning::Draft);

#[pymethods]
impl Draft {
    #[new]
    #[pyo3(signature = (game, seat = None))]
    fn new(py: Python<'_>, game: &Game, seat: Option<&str>) -> PyResult<Self> {
        let seat = seat.map_or(Ok(game.rules.turn()), read_seat)?;
        let draft = learning::Draft::new(&game.rules, seat);
        draft.map(Self).or_raise(py)
    }

    /// Begins a layout.
    #[staticmethod]
    #[pyo3(signature = (game, variant = "classic"))]
    fn for_layout(py: Python<'_>, game: &str, variant: &str) -> PyResult<Self> {
        let draft = Variant::find(game, variant).and_then(learning::Draft::for_layout);
        draft.map(Self).or_raise(py)
    }

    /// For the Junqi player on move, from what a server has sent them.
    #[staticmethod]
    fn from_view(
        py: Python<'_>,
        variant: &str,
        position: &str,
        possible_ranks: BTreeMap<String, String>,
        legal: Vec<String>,
        quiet_moves: u32,
    ) -> PyResult<Self> {
        let ranks = Vec::from_iter(possible_ranks);
        let draft = learning::Draft::from_view(variant, position, &ranks, &legal, quiet_moves);
        draft.map(Self).or_raise(py)
    }

    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        import_numpy(py)?;
        array(py, self.0.observation(), &self.0.encoding().shape())
    }

    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        import_numpy(py)?;
        array(py, self.0.mask(), &[self.0.encoding().action_count()])
    }

    /// Takes an action, and gives the move or layout once it is whole.
    fn step(&mut self, action: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let py = action.py();
        let number = read_number(action.as_borrowed(), || {
            format!("there is no action {action}")
        });
        let is_mistyped = |error: &PyErr| error.is_instance_of::<PyTypeError>(py);
        if action.is_instance_of::<PyBool>() || number.as_ref().is_err_and(is_mistyped) {
            let message = format!(
                "an action is one integer, not {:.60}",
                action.repr()?.to_string()
            );
            return Err(PyTypeError::new_err(message));
        }
        self.0.step(number?).or_raise(py)
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }
}
