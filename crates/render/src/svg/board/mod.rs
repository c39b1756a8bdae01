//! A board of cells or of lines, and all that is painted on it.

pub mod emblems;
pub mod ground;
mod jumps;
pub mod rim;
mod shades;
pub mod surface;
mod traditions;
