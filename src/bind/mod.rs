//! The one binder: it matches an expanded tree against the table of ludemes, then builds typed rules.
//!
//! Matching picks a signature for every form and knows nothing of the game. Building runs the
//! declarations that were picked, within a [`Scope`] that resolves the game's names.

mod args;
mod explain;
mod matcher;
mod missing;
mod profile;
mod rule;
mod scope;
mod shape;
mod slot;
mod table;
mod tags;
#[cfg(test)]
mod tests;

pub use args::Args;
pub use matcher::bind;
pub use missing::{is_missing, unsupported};
pub use profile::{Counter, Horizon, Profile, Uses};
pub use rule::{Family, Rule};
pub use scope::{NamedMap, NamedRegion, Scope, Tier, site_on, unknown};
pub use shape::{Shape, Way};
pub use slot::{Either, Later, Located, Slot, Term};
pub use table::{Ludeme, Table};
