//! A general game system: it runs board games straight from descriptions in Ludii's language.
//!
//! Load a [`Game`], take its start [`Position`], and play its [`Move`]s until there is a result:
//!
//! ```
//! let game = krida::Game::load("caturvimsati")?;
//! let mut position = game.start()?;
//! while let Some(first) = position.moves().first().cloned() {
//!     position.play(&first)?;
//! }
//! let ranks = position.ranks().expect("a position without moves has a result");
//! assert_eq!(ranks.iter().sum::<f64>(), 3.0);
//! # Ok::<(), krida::Error>(())
//! ```
//!
//! A [`Loader`] chooses options, rulesets and limits, and finds games in a copy of Ludii.
//! Nothing here prints or panics: every failure is an [`Error`], which [`miette`] can show
//! with the text at fault underlined.

// Some of the engine serves only the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod agents;
#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod bind;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod editor;
mod engine;
#[cfg(feature = "cli")]
mod evidence;
mod expand;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod format;
mod game;
mod jagged;
mod library;
#[cfg(feature = "cli")]
mod lint;
mod loader;
mod lower;
mod ludemes;
mod metadata;
mod notation;
mod position;
#[cfg(test)]
mod properties;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod saved;
mod shipped;
mod sight;
mod source;
mod syntax;
#[cfg(feature = "cli")]
mod trial;
mod variant;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use diagnostic::{Diagnostic, Error, Location, Severity};
pub use game::Game;
pub use loader::Loader;
pub use position::{Move, Position};

/// The way in for the fuzzer, since trials are no part of the library's interface.
#[cfg(all(fuzzing, feature = "cli"))]
pub fn replay_trial(bytes: &[u8], game: &str) {
    if let Ok(source) = syntax::decode("fuzz.trl", bytes, false, &mut Vec::new()) {
        _ = trial::replay(&source, game, &Loader::new());
    }
}
