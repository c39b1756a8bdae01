//! Boards as drawn graphs.

mod site;

pub use site::{Site, SiteKind};
