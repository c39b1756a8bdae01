//! The value of a two-player game when both play their best. Endless play is a draw.
//!
//! Two searches take turns, with growing shares of the budget. One lists every position, and works
//! back from the finished ones. The other only looks for a forced win, and so sees further ahead.
//! A game of chance has a search of its own, and so has a deduction puzzle.

mod certainty;
mod chances;
mod deepening;
mod expansion;
mod graph;
mod odds;
mod puzzle;
mod request;
mod retrograde;
#[cfg(test)]
mod tests;
mod value;
mod verdict;

pub use self::chances::solve_chances;
pub use self::odds::Bounds;
pub use self::request::{MoveChances, Solution, Solve, solve};
pub use self::value::{Aim, SHARED_RESULT, Valuation, Value, check_solvable, solve_certain};
use self::value::{Proof, SECOND, is_shared, shared_result, winner};
