//! The fast tier: rules of known shapes are rewritten as tables, and the evaluator keeps the rest.
//!
//! Shapes are recognised by structure alone. A lowered rule builds its moves with the evaluator's
//! own code, so it can differ only in which moves it finds, and tests compare that.

pub mod fold;
mod foresight;
mod paths;
mod pool;
mod shapes;
mod strand;
#[cfg(test)]
mod tests;

pub use paths::PathTable;
pub use pool::Pool;

use crate::bind::{Scope, Uses};

/// The most table entries for one game, which is some tens of megabytes. Past it, pieces stay as written.
const BUDGET: usize = 2_000_000;

/// Lowers what can be lowered only once the whole game is known.
pub fn lower(scope: &mut Scope) {
    let rules = &scope.rules;
    let plays = rules.phases.iter().map(|phase| &phase.play);
    if plays
        .chain(&rules.piece_moves)
        .any(|rule| rule.uses().contains(Uses::WRITES))
    {
        return;
    }
    scope.rules.can_draw = true;

    let mut budget = BUDGET;
    scope.rules.piece_paths.push(None);
    for piece in scope.equipment().pieces() {
        let (kind, rule) = (
            scope.equipment()[piece].clone(),
            scope.rules.piece_moves.get(piece.index()).cloned(),
        );
        // A player's piece moves only in that player's turn, so its table can take the mover as known.
        let rule = rule.filter(|_| scope.equipment().is_player(kind.owner));
        let table = scope.evaluate(kind.owner, |m| {
            PathTable::new(&rule?, kind.facing, &mut budget, m)
        });
        scope.rules.piece_paths.push(table.ok().flatten());
    }
}
