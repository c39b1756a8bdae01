//! A general game system that runs board games from Ludii-style descriptions.

mod board;

mod diagnostic;

mod expand;

mod jagged;

mod library;

mod metadata;

#[cfg(feature = "cli")]
mod render;

mod source;

mod syntax;

pub use diagnostic::{Diagnostic, Error, Location, Severity};
