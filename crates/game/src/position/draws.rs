//! A throw one draw at a time, for programs that want chance as nodes of a tree.

use krida_core::engine::{Draw, MOST_WAYS};
use krida_syntax::diagnostic::{Diagnostic, Result};

use super::Position;
use crate::notation::fall_text;

/// One way in which a draw can fall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// Its place among the faces of the die, or among whatever else is drawn from.
    pub number: usize,
    /// As a throw has it.
    pub text: String,
    /// How likely it is, given the draws before it.
    pub probability: f64,
}

impl Position {
    /// How many dice were thrown and other choices drawn for its [throw](Self::throw).
    pub fn num_draws(&self) -> usize {
        self.draws().len()
    }

    /// The ways that one of those could have fallen. Unlike [all the outcomes](Self::outcomes),
    /// they are few even when a whole pack is dealt.
    ///
    /// ```
    /// let mut position = krida::Game::load("backgammon")?.start()?;
    /// assert_eq!((position.num_draws(), position.ways(0)?.len()), (2, 6));
    /// position.redraw(0, 5)?;
    /// position.redraw(1, 2)?;
    /// assert_eq!(position.throw().unwrap(), "[6,3]");
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such draw, or it has too many to list.
    pub fn ways(&self, draw: usize) -> Result<Vec<Way>> {
        let (rules, Draw { lot, .. }) = (self.game().rules(), self.draw(draw)?);
        if lot.len(rules) as usize > MOST_WAYS {
            let message = format!("a draw can fall in more than {MOST_WAYS} ways");
            return Err(Diagnostic::error("too-large", message).into());
        }
        let way = |fall| {
            Some(Way {
                number: lot.find(fall, rules)? as usize,
                text: fall_text(fall, &rules.equipment),
                probability: lot.probability(fall, rules),
            })
        };
        Ok(lot.falls(0, rules).filter_map(way).collect())
    }

    /// Lets a draw fall in the way that has this number. Those after it are made again.
    ///
    /// # Errors
    ///
    /// If there is no such way, or the rules fail. The position is then unchanged.
    pub fn redraw(&mut self, draw: usize, way: usize) -> Result<()> {
        let (rules, Draw { lot, .. }) = (self.game().rules(), self.draw(draw)?);
        let number = u32::try_from(way).ok().filter(|&it| it < lot.len(rules));
        let fall = number.map(|number| lot.fall(number, rules));
        let Some(fall) = fall.filter(|&fall| lot.find(fall, rules) == number) else {
            let message = format!("{way} is no way in which this draw can fall");
            return Err(Diagnostic::error("bad-throw", message).into());
        };
        let mut throw = self.chance().throw();
        if throw[draw] != fall {
            throw.splice(draw.., [fall]);
            *self = self.with_throw(throw)?.with_future_of(self);
        }
        Ok(())
    }

    fn draw(&self, index: usize) -> Result<&Draw, Diagnostic> {
        self.draws().get(index).ok_or_else(|| {
            let message = format!("there is no draw {index} here");
            Diagnostic::error("bad-throw", message)
        })
    }
}
