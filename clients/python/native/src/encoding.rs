//! A variant's actions and planes.

use engine::{Variant, learning};
use pyo3::prelude::*;

use crate::values::OrRaise;

/// A variant's numbering of actions, and its planes.
#[pyclass(frozen, module = "boardhall_engine")]
pub struct Encoding(pub &'static learning::Encoding);

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (game, variant = "classic"))]
    fn new(py: Python<'_>, game: &str, variant: &str) -> PyResult<Self> {
        let encoding = Variant::find(game, variant).and_then(learning::Encoding::of);
        encoding.map(Self).or_raise(py)
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.0.variant().game().name
    }

    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    #[getter]
    fn version(&self) -> u32 {
        learning::VERSION
    }

    #[getter]
    fn has_setup(&self) -> bool {
        self.0.variant().game().setup.is_some()
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    #[getter]
    fn planes(&self) -> Vec<&'static str> {
        self.0.planes().iter().map(|plane| &*plane.0).collect()
    }

    #[getter]
    fn highs(&self) -> Vec<u32> {
        self.0.planes().iter().map(|plane| plane.1.into()).collect()
    }

    #[getter]
    fn actions(&self) -> Vec<String> {
        self.0.action_names().collect()
    }

    fn __getnewargs__(&self) -> (&'static str, &'static str) {
        (self.game(), self.variant())
    }

    fn __repr__(&self) -> String {
        format!("Encoding({:?}, {:?})", self.game(), self.variant())
    }
}
