//! Finds and loads [krida](https://docs.rs/krida)'s descriptions, and plays them a move at a time.
//!
//! This is the one crate below the program that reads files.

mod batch;
mod board;
pub mod build;
pub mod files;
pub mod fingerprint;
mod game;
pub mod library;
mod loader;
mod metadata;
pub mod moves;
pub mod notation;
mod position;
pub mod record;
mod rng;
mod scene;
pub mod sight;
pub mod stamp;
pub mod texts;
pub mod threads;

pub use batch::Batch;
pub use board::Board;
pub use game::Game;
pub use loader::{Loader, Parcel, Reading};
pub use metadata::Info;
pub use position::{Action, Move, MoveView, PieceView, Playout, Position, View, Way};
pub use rng::Rng;
