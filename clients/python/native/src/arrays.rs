//! NumPy arrays. The rest of the package works without NumPy.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyModuleNotFoundError;
use pyo3::prelude::*;

/// Comes before any array is made, which would panic without NumPy.
pub fn import_numpy(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("numpy").map_err(|cause| {
        let error = PyModuleNotFoundError::new_err("arrays need NumPy: pip install numpy");
        error.set_cause(py, Some(cause));
        error
    })
}

/// Hands the values over without copying them.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    PyArray1::from_vec(py, values).reshape(shape)
}
