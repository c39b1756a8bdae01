//! The shortest game after which two descriptions disagree on the moves, the pieces or the result.
//!
//! Both are played in step: first every game, the shortest first, and then games at random.
//! Both get the same throws.

mod breadth;
mod kinds;
mod moves;
mod pair;
mod random;

use self::breadth::Breadth;
use self::moves::Step;
use self::pair::Pair;
pub use self::pair::{Difference, Pile};
use super::line::Path;
use super::store::{Budget, Shortfall};
use super::watch::Watch;
use crate::diagnostic::Diagnostic;
use crate::engine::Piece;
use crate::game::Game;

pub struct Comparison {
    pub found: Option<Found>,
    /// Why some positions were not seen. Without that or a difference, the games are the same.
    pub shortfall: Option<Shortfall>,
    /// How many distinct positions were compared, the nearest first.
    pub states: usize,
    /// No game of fewer moves than this shows a difference.
    pub agree_below: usize,
    /// How many more positions were compared in random games, repeats included.
    pub played: usize,
    /// The kinds of piece that were taken to be the same although their names differ.
    pub renamed: Vec<[Piece; 2]>,
}

pub struct Found {
    /// Each move by its index among the legal ones of each game.
    pub path: Path<Step>,
    pub difference: Difference,
}

/// Compares two games from their starts. Each of the two searches has the budget's positions, and
/// `watch` hears of their sum.
pub fn diff(
    games: [&Game; 2],
    budget: Budget,
    seed: u64,
    watch: &mut Watch,
) -> Result<Comparison, Diagnostic> {
    let mut pair = Pair::new(games);
    let mut comparison = Breadth::new(&mut pair, budget)?.search(watch)?;
    if comparison.found.is_none() && comparison.shortfall.is_some() {
        (comparison.found, comparison.played) = random::search(
            &mut pair,
            comparison.agree_below,
            budget.positions,
            seed,
            watch,
        )?;
        if watch.is_interrupted() {
            comparison.shortfall = Some(Shortfall::Interrupted);
        }
    }
    comparison.renamed = pair.renamed();
    Ok(comparison)
}
