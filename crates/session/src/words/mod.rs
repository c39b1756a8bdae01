//! Moves and results in words.

mod deeds;
mod ending;
pub mod events;
pub mod legal;
