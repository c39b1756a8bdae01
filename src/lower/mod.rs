//! The fast tier: rules of known shapes are rewritten as tables, and the evaluator keeps the rest.
//!
//! Shapes are recognised by structure alone. A lowered rule builds its moves with the evaluator's
//! own code, so it can differ only in which moves it finds, and tests compare that.

mod atlas;
mod digits;
pub mod fold;
mod foresight;
mod pocket;
mod pool;
mod shapes;
mod strand;
#[cfg(test)]
mod tests;
mod threats;

pub use atlas::Atlas;
pub use pocket::draw_from_pocket;
pub use pool::Pool;

use self::pocket::Pocket;
use self::threats::Threats;
use crate::bind::{Scope, Uses};
use crate::engine::Chores;

/// Lowers what can be lowered only once the whole game is known.
pub fn lower(scope: &mut Scope) {
    let rules = &scope.rules;
    let plays = rules.phases.iter().map(|phase| &phase.play);
    // The fast tier skips and reorders conditions, which is safe only if none has an effect.
    if plays
        .chain(&rules.piece_moves)
        .any(|rule| rule.uses().contains(Uses::WRITES))
    {
        return;
    }
    // Its tables take a piece's directions and its enemies as fixed.
    if rules.has_teams || rules.profile.uses.contains(Uses::ROTATIONS) {
        return;
    }
    // It knows nothing of levels or of chance, and does not write out what a move passes over.
    if rules.is_intricate || rules.chores.intersects(Chores::CHANCE | Chores::PASSAGES) {
        return;
    }
    // Each piece has to stand on one site, of the kind that is played on.
    if rules.equipment.has_large_pieces() || !rules.equipment.annexes.is_empty() {
        return;
    }
    let mut atlas = Atlas::new(&rules.equipment, &rules.piece_moves);
    for piece in scope.equipment().pieces() {
        // A player's piece moves only in that player's turn, so the mover can be taken as known.
        let owner = scope.equipment()[piece].owner;
        if scope.equipment().is_player(owner) {
            _ = scope.evaluate(owner, |m| atlas.lower(piece, m));
        }
    }
    let equipment = scope.equipment();
    atlas.pockets = equipment
        .all_owners()
        .map(|owner| Pocket::new(owner, &atlas, equipment))
        .collect();
    atlas.threats = Threats::new(&atlas, equipment);
    scope.rules.atlas = Some(atlas);
}
