//! Drawings of a plain [`Scene`], for the terminal and as SVG. Nothing here knows a game's rules.

mod colour;
pub mod course;
pub mod decor;
pub mod numbers;
mod pile;
pub mod place;
pub mod prose;
mod ruler;
mod scene;
pub mod svg;
mod symbols;
#[cfg(test)]
mod tests;
pub mod text;

pub use colour::Colour;
pub use pile::{Owner, Pile, numeral};
pub use scene::{Die, Ground, Hand, Hint, LastMove, Route, Scene};
pub use symbols::Symbols;

/// An author's text, without the characters that would steer a terminal or break an XML file.
pub fn printable(text: &str) -> String {
    let tamed = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        // Overrides of the writing direction, and the two characters that XML forbids.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    };
    text.chars().map(tamed).collect()
}
