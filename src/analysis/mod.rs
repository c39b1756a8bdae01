//! Questions about a game as a whole. The answers are plain data.

pub mod perft;
