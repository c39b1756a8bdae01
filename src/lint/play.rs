//! What only playing shows.

use crate::Game;
use crate::diagnostic::Diagnostic;

pub fn lint(game: &Game) -> Vec<Diagnostic> {
    let failure = game.start().err();
    failure.map_or_else(Vec::new, |error| error.diagnostics().to_vec())
}
