//! Many games at once, as NumPy arrays.

use engine::Variant;
use engine::learning::{self, Rows};
use numpy::{PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{array, import_numpy};
use crate::encoding::Encoding;
use crate::values::{OrRaise, Seed, seed_or_fresh};

/// Many games of one variant, stepped together.
#[pyclass(module = "boardhall_engine")]
pub struct Batch {
    games: learning::Batch,
    shown: Shown,
}

/// Each step makes new arrays, so those that a caller has kept stay as they were.
struct Shown {
    observations: Py<PyArrayDyn<u8>>,
    masks: Py<PyArrayDyn<bool>>,
    turns: Py<PyArray1<i8>>,
}

type Results<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

fn show<'py>(
    py: Python<'py>,
    games: &learning::Batch,
    rows: Rows,
) -> PyResult<(Shown, Results<'py>)> {
    let (size, encoding) = (games.size(), games.encoding());
    let [planes, height, width] = encoding.shape();
    let shown = Shown {
        observations: array(py, rows.observations, &[size, planes, height, width])?.unbind(),
        masks: array(py, rows.masks, &[size, encoding.action_count()])?.unbind(),
        turns: PyArray1::from_vec(py, rows.turns).unbind(),
    };
    let rewards = PyArray1::from_vec(py, rows.rewards);
    Ok((shown, (rewards, PyArray1::from_vec(py, rows.done))))
}

/// A copy, since another thread may write to the caller's array during the step.
fn read_actions(actions: &Bound<'_, PyAny>, size: usize) -> PyResult<Vec<i64>> {
    let actions = import_numpy(actions.py())?.call_method1("asarray", (actions,))?;
    let actions = actions.cast::<PyUntypedArray>()?;
    if actions.shape() != [size] {
        let shape = actions.getattr("shape")?;
        let message = format!("actions need the shape ({size},), one for each game, not {shape}");
        return Err(PyValueError::new_err(message));
    }
    if !b"iu".contains(&actions.dtype().kind()) {
        let message = format!("actions are integers, not {}", actions.dtype());
        return Err(PyTypeError::new_err(message));
    }
    let actions = actions.call_method1("astype", ("int64",))?;
    Ok(actions.cast::<PyArray1<i64>>()?.to_vec()?)
}

fn busy<E>(_: E) -> PyErr {
    PyRuntimeError::new_err("another thread is stepping this batch; give each thread its own")
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, variant = "classic", size = 1024, seed = None, *, setup = false))]
    fn new(
        py: Python<'_>,
        game: &str,
        variant: &str,
        size: i128,
        seed: Option<Seed>,
        setup: bool,
    ) -> PyResult<Self> {
        import_numpy(py)?;
        let variant = Variant::find(game, variant).or_raise(py)?;
        let (size, seed) = (usize::try_from(size).unwrap_or(0), seed_or_fresh(seed));
        let games = py.detach(|| learning::Batch::new(variant, size, seed, setup));
        let (games, rows) = games.or_raise(py)?;
        let (shown, _) = show(py, &games, rows)?;
        Ok(Self { games, shown })
    }

    #[getter]
    fn encoding(this: &Bound<'_, Self>) -> PyResult<Encoding> {
        Ok(Encoding(this.try_borrow().map_err(busy)?.games.encoding()))
    }

    #[getter]
    fn observations(this: &Bound<'_, Self>) -> PyResult<Py<PyArrayDyn<u8>>> {
        let batch = this.try_borrow().map_err(busy)?;
        Ok(batch.shown.observations.clone_ref(this.py()))
    }

    #[getter]
    fn masks(this: &Bound<'_, Self>) -> PyResult<Py<PyArrayDyn<bool>>> {
        let batch = this.try_borrow().map_err(busy)?;
        Ok(batch.shown.masks.clone_ref(this.py()))
    }

    #[getter]
    fn turns(this: &Bound<'_, Self>) -> PyResult<Py<PyArray1<i8>>> {
        let batch = this.try_borrow().map_err(busy)?;
        Ok(batch.shown.turns.clone_ref(this.py()))
    }

    /// For each game, a legal action at random.
    fn random_actions<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let games = &mut this.try_borrow_mut().map_err(busy)?.games;
        Ok(PyArray1::from_vec(this.py(), games.random_actions()))
    }

    /// Takes an action in each game. Other threads run meanwhile.
    fn step<'py>(this: &Bound<'py, Self>, actions: &Bound<'py, PyAny>) -> PyResult<Results<'py>> {
        let py = this.py();
        let actions = read_actions(actions, Self::__len__(this)?)?;
        let Self { games, shown } = &mut *this.try_borrow_mut().map_err(busy)?;
        let rows = py.detach(|| games.step(&actions)).or_raise(py)?;
        let results;
        (*shown, results) = show(py, games, rows)?;
        Ok(results)
    }

    fn __len__(this: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(this.try_borrow().map_err(busy)?.games.size())
    }
}
