//! Lints: what is wrong with a description that loads.
//!
//! They run only for `check` and the language server, so an ordinary load pays nothing for them.

#![allow(dead_code, reason = "the language server reads the rest")]

mod play;

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::evidence::Case;
use crate::loader::{Found, Home};
use crate::{Game, Loader};

/// How far an examination goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Loads the game and reads its rules, which is quick enough for every keystroke.
    Reading,
    /// Also plays a few seeded games.
    Playing,
}

pub struct Examination {
    /// The game, if it loads.
    pub game: Option<Game>,
    /// Everything that was found, errors first.
    pub diagnostics: Vec<Diagnostic>,
}

/// Examines a text as if it were saved at `path`.
pub fn examine_text(path: &Path, text: &str, loader: &Loader, depth: Depth) -> Examination {
    let (name, home) = (path.display().to_string(), Home::File(path.to_owned()));
    let found = Found::decode(&name, text.as_bytes(), home);
    match found.and_then(|found| Case::of(found, &[], Vec::new(), loader)) {
        Ok(case) => examine(&case, loader, depth),
        Err(error) => error.into(),
    }
}

/// Examines the reading that `loader` chooses, with its evidence.
pub fn examine(case: &Case, loader: &Loader, depth: Depth) -> Examination {
    let game = match case.hear(loader) {
        Ok(hearing) => hearing.game,
        Err(error) => return error.into(),
    };
    let mut diagnostics = Vec::new();
    if depth == Depth::Playing {
        diagnostics.extend(play::lint(&game));
    }
    diagnostics.extend_from_slice(game.warnings());
    Examination {
        game: Some(game),
        diagnostics,
    }
}

impl From<crate::Error> for Examination {
    fn from(error: crate::Error) -> Self {
        Self {
            game: None,
            diagnostics: error.diagnostics().to_vec(),
        }
    }
}
