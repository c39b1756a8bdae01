//! The other ways that chance could have fallen on the way to a position.

use krida_core::engine::{Chance, Throw};
use krida_syntax::diagnostic::Result;

use super::{Position, StepKind};
use crate::notation;
use crate::rng::Rng;

impl Position {
    /// What was thrown or drawn since the last move was chosen, as in `[3,5]`, if anything was.
    /// Dice are thrown before the moves are listed, so this is the throw that they are for.
    pub fn throw(&self) -> Option<String> {
        notation::write_throw(&self.chance().throw(), &self.game().rules().equipment)
    }

    /// Each way that [the throw](Self::throw) could have fallen: the position that there would
    /// then be, and its probability. If nothing was thrown, that is this one, with certainty.
    ///
    /// ```
    /// let text = r#"(game "Fours" (players 2)
    ///     (equipment {(board (square 2)) (dice faces:{0 0 0 4} num:1)})
    ///     (rules (play (do (roll) next:(move Pass)))
    ///         (end (if (= (count Pips) 4) (result Mover Win)))))"#;
    /// let position = krida::Loader::new().parse("fours.game", text)?.start()?;
    /// let mut throws = Vec::new();
    /// for outcome in position.outcomes() {
    ///     let (position, probability) = outcome?;
    ///     throws.push(format!("{} {probability}", position.throw().unwrap()));
    /// }
    /// assert_eq!(throws, ["[0] 0.75", "[4] 0.25"]);
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The list ends with one if the rules fail after some throw.
    pub fn outcomes(&self) -> impl Iterator<Item = Result<(Self, f64)>> {
        let (rules, before) = (self.game().rules(), self.before_throw());
        let mut way = Some(Chance::first_way());
        std::iter::from_fn(move || {
            let chance = way.take()?;
            let Some((before, kind)) = &before else {
                return Some(Ok((self.clone(), 1.0)));
            };
            let mut outcome = before.clone();
            Some(outcome.advance(*kind, Some(chance)).map(|()| {
                way = outcome.chance().next_way(rules);
                let probability = outcome.chance().probability(rules);
                (outcome.with_future_of(self), probability)
            }))
        })
    }

    /// Lets all that is still to be thrown follow from another seed. A search that plays on in a
    /// copy of a position would otherwise see the throws that are to come.
    ///
    /// ```
    /// let position = krida::Game::load("backgammon")?.start()?;
    /// let mut imagined = position.clone();
    /// imagined.reseed(99);
    /// assert_eq!(imagined.throw(), position.throw());
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn reseed(&mut self, seed: u64) {
        let source = Rng::seeded(seed).0;
        (self.owned).with_dependent_mut(|_, m| m.chance.draw_from(source));
    }

    /// What is still to be thrown will fall as it would have in `other`.
    pub(crate) fn with_future_of(mut self, other: &Self) -> Self {
        self.owned.with_dependent_mut(|_, m| {
            let log = std::mem::replace(&mut m.chance, other.chance().clone()).log;
            m.chance.log = log;
        });
        self
    }

    /// The position before the last step, with that step, if anything was drawn in it.
    fn before_throw(&self) -> Option<(Self, StepKind)> {
        if self.draws().is_empty() {
            return None;
        }
        let mut before = self.clone();
        before.retreat().map(|kind| (before, kind))
    }
}

/// For the layers above.
#[doc(hidden)]
impl Position {
    /// The same step, with its draws falling as given. One that cannot is left to chance.
    pub fn with_throw(&self, throw: Throw) -> Result<Self> {
        match throw == self.chance().throw() {
            true => Ok(self.clone()),
            false => self.again(|before| before.clone().giving(throw)),
        }
    }

    /// The same step, with another source for its draws.
    pub fn with_chance(&self, chance: Chance) -> Result<Self> {
        self.again(|_| chance)
    }

    fn again(&self, chance: impl FnOnce(&Chance) -> Chance) -> Result<Self> {
        let Some((mut other, kind)) = self.before_throw() else {
            return Ok(self.clone());
        };
        other.advance(kind, Some(chance(other.chance())))?;
        Ok(other)
    }
}
