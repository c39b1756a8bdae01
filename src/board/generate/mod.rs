//! The basic shapes that boards are built from.
//!
//! A size counts the sites that are played on, so most generators ask which kind those are.

mod rectangle;

pub use rectangle::{Diagonals, diamond, limping, rectangle};

use super::error::{BoardError, Result, check_size};

/// A size as written, if it is at least `least` and not absurd.
fn size(found: i32, least: i32) -> Result<i32> {
    if found < least {
        return Err(BoardError::TooSmall { found, least });
    }
    check_size(found as usize)?;
    Ok(found)
}

/// The `(row, column)` pairs of a grid, row by row.
fn grid(rows: i32, columns: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
