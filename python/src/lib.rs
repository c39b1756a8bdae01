//! The native part of the Python package. It only converts: every rule and analysis is the library's.
//!
//! The comments on what Python sees are its docstrings, and `krida/_native.pyi` has the types.

mod agent;
mod analysis;
mod arrays;
mod authoring;
mod batch;
mod convert;
mod game;
mod position;
mod reading;
mod spares;
mod studies;
mod work;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the `krida` program, and gives its exit status.
#[pyfunction]
fn run_program(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| krida::run_program(arguments));
    // Python's exit would not. Like Rust's, it does not mind if the reader has gone.
    _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::analysis::{bench, diff, perft, solve, think, why};
    #[pymodule_export]
    use super::authoring::{check, explain, export, format, sheet};
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::position::{Move, Position};
    #[pymodule_export]
    use super::reading::{Reading, find, games, read, unpack};
    #[pymodule_export]
    use super::run_program;
    #[pymodule_export]
    use super::studies::{compare, ladder, merge, reconstruct, simulate, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
