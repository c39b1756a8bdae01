//! The colours of a figure. Those that must be told apart differ in lightness too.

use crate::render::Owner;

pub const PAGE: &str = "#ffffff";
pub const INK: &str = "#26221d";
pub const FAINT_INK: &str = "#6e665a";
pub const BOARD: &str = "#f4ecd9";
pub const LINE: &str = "#8a7c64";
pub const LAST_MOVE: &str = "#e6c879";
pub const ARROW: &str = "#9a4a1c";
pub const HIGHLIGHT: &str = "#2f6f5e";

/// The colours of an owner's discs, and of the letters on them.
pub fn piece(owner: Owner) -> (&'static str, &'static str) {
    const OTHERS: [&str; 7] = [
        "#a63d32", "#2f5f98", "#3f7a4a", "#7a4a8c", "#9a6a14", "#23767c", "#a84670",
    ];
    match owner {
        Owner::Player(1) => (PAGE, INK),
        Owner::Player(2) => ("#33302c", PAGE),
        Owner::Player(number) => (
            OTHERS[usize::from(number.wrapping_sub(3)) % OTHERS.len()],
            PAGE,
        ),
        Owner::Neutral | Owner::Shared => ("#c4c0b8", INK),
    }
}
