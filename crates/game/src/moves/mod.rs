//! Moves and throws as people type them, and advice on those that are not legal.

mod advice;
mod attempt;
mod gloss;
mod read;
#[cfg(test)]
mod tests;
mod throw;

use krida_syntax::diagnostic::Result;

pub use self::advice::{any_move, prospects, sites_in_words, targets_of};
pub use self::attempt::Attempt;
pub use self::gloss::{covered_by, glosses};
pub use self::read::{check_names, meanings, read, split, subjects_called};
pub use self::throw::read_throw;
use crate::notation;
use crate::position::{Move, Position};

impl Position {
    /// The legal move that has this text, in any letter case. Looser spellings such as `a1 a2` or
    /// `k@d1` will do if they fit only one move.
    ///
    /// # Errors
    ///
    /// If there is none. The error says what the piece in question may do instead.
    pub fn find_move(&self, text: &str) -> Result<Move> {
        Ok(read(text, self)?.clone())
    }

    /// Plays some moves as they are typed, as in `A1-A2 H3-H2`. A throw among them, as in
    /// `[3,5] A1-A4`, takes the place of the one that fell.
    ///
    /// ```
    /// let mut position = krida::Game::load("backgammon")?.start()?;
    /// position.play_text("[6,5]")?;
    /// assert_eq!(position.transcript(), ["[6,5]"]);
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one is not legal, or the rules fail. The position is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        let (played, throw) = (self.moves_played(), self.chance().throw());
        let outcome = split(text).try_for_each(|word| match notation::is_throw(word) {
            true => read_throw(word, self).map(|it| *self = it.with_future_of(self)),
            false => self.play(&self.find_move(word)?),
        });
        if outcome.is_err() {
            while self.moves_played() > played && self.undo() {}
            *self = self.with_throw(throw)?.with_future_of(self);
        }
        outcome
    }
}
