//! Refusals, seats and seeds, between Rust and Python.

use std::hash::{BuildHasher, RandomState};

use engine::Seat;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    boardhall_engine,
    Refusal,
    PyValueError,
    "A game, position, move or action that the rules do not allow."
);

pub trait OrRaise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, engine::Refusal> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|refusal| {
            let error = Refusal::new_err(refusal.message);
            let named = error.value(py).setattr("reason", refusal.reason);
            named.err().unwrap_or(error)
        })
    }
}

pub fn seat_name(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "first",
        Seat::Second => "second",
    }
}

pub fn read_seat(name: &str) -> PyResult<Seat> {
    let seat = Seat::BOTH.into_iter().find(|&seat| seat_name(seat) == name);
    seat.ok_or_else(|| PyValueError::new_err(format!("a seat is first or second, not {name:?}")))
}

/// Reads an integer. One that does not fit `T` is a `ValueError` with this message.
pub fn read_number<'a, 'py, T: FromPyObject<'a, 'py>>(
    number: Borrowed<'a, 'py, PyAny>,
    message: impl FnOnce() -> String,
) -> PyResult<T> {
    number
        .extract::<T>()
        .map_err(Into::into)
        .map_err(
            |error: PyErr| match error.is_instance_of::<PyOverflowError>(number.py()) {
                true => PyValueError::new_err(message()),
                false => error,
            },
        )
}

pub struct Seed(pub u64);

impl<'a, 'py> FromPyObject<'a, 'py> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        read_number(seed, || "a seed is from 0 to 2**64 - 1".to_owned()).map(Self)
    }
}

pub fn seed_or_fresh(seed: Option<Seed>) -> u64 {
    seed.map_or_else(fresh_seed, |seed| seed.0)
}

/// With the process's id, since the children of a fork inherit the same `RandomState`.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::process::id())
}
