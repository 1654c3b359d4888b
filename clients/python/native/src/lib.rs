//! The engine for Python. `boardhall_engine.pyi` describes it.

mod analysis;
mod arrays;
mod batch;
mod draft;
mod encoding;
mod game;
mod house;
mod past;
mod values;

/// The rules of draughts, morris, xiangqi and Junqi, as a Boardhall server referees them.
#[pyo3::pymodule]
mod boardhall_engine {
    #[pymodule_export]
    use crate::{
        analysis::{Analysis, Line, analyse},
        batch::Batch,
        draft::Draft,
        encoding::Encoding,
        game::{Ending, Game, Played, View},
        house::House,
        values::Refusal,
    };
}
