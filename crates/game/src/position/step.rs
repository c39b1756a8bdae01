//! Going from one position to the next, and back.

use std::sync::Arc;

use krida_core::engine::{Chance, Checkpoints, Machine, Past, Prelude, State, Throw};
use krida_core::lower::MoveMemo;
use krida_syntax::diagnostic::{Diagnostic, Result};

use super::legal::LegalMoves;
use super::{Action, Move, OwnedMachine, Position};
use crate::game::Game;

#[derive(Clone)]
pub struct Step {
    pub kind: StepKind,
    /// All that the players had been shown before it.
    past: Option<Arc<Past>>,
}

/// What comes before a position's moves are listed.
#[derive(Clone, Copy)]
pub enum StepKind {
    Start,
    /// It was set out as it is.
    Given,
    /// By its index among the legal ones.
    Move(usize),
}

impl Position {
    /// One whose moves are still to be listed.
    pub(super) fn unlisted(
        game: &Game,
        state: State,
        chance: Chance,
        past: Option<Arc<Past>>,
    ) -> Self {
        let owned = OwnedMachine::new(game.clone(), |game| {
            let mut m = Machine::new(game.rules(), state);
            m.chance = chance;
            m.allow_undo(true);
            m
        });
        Self {
            owned,
            legal: LegalMoves::default(),
            steps: Vec::new(),
            checkpoints: Checkpoints::default(),
            past,
            aside: None,
        }
    }

    pub(super) fn reached(
        game: &Game,
        state: State,
        mut chance: Chance,
        past: Option<Arc<Past>>,
        kind: StepKind,
    ) -> Result<Self> {
        chance.log.clear();
        let mut position = Self::unlisted(game, state, chance, past);
        position.advance(kind, None)?;
        Ok(position)
    }

    /// Takes a step, with `chance` as the source of its draws if there is one. A failure changes nothing.
    #[inline]
    pub(super) fn advance(&mut self, kind: StepKind, chance: Option<Chance>) -> Result<()> {
        let Self {
            legal,
            checkpoints,
            past,
            ..
        } = self;
        self.steps.push(Step {
            kind,
            past: past.clone(),
        });
        let taken = self.owned.with_dependent_mut(|_, m| {
            let before = m.rules.has_secrets.then(|| m.state.clone());
            checkpoints.push(m);
            if let Some(chance) = chance {
                m.chance = chance;
            }
            let mut made = None;
            let outcome = match kind {
                StepKind::Start => m.restart_for_good(),
                StepKind::Given => Ok(()),
                StepKind::Move(index) => {
                    let list = legal.outline().whole().filter(|_| before.is_some());
                    made = list.map(|list| (list.get(index).0, list.repeat_of(index)));
                    m.play_from(legal.outline(), index)
                }
            };
            let list = legal.push();
            let outcome = outcome.and_then(|()| m.outline(list));
            m.chance.given.clear();
            outcome?;
            if let Some(before) = before {
                *past = Some(match (kind, &past) {
                    (_, Some(past)) => past.then(&before, made, m),
                    (StepKind::Given, None) => Past::begin(Prelude::SetOut(Box::new(before)), m),
                    (_, None) => Past::begin(Prelude::Start, m),
                });
            }
            Ok::<_, Diagnostic>(())
        });
        Ok(taken.inspect_err(|_| _ = self.retreat())?)
    }

    /// Plays a move that is never to be taken back, which spares much writing. `memo` serves in
    /// place of its own, so that many positions can learn from one another. After a failure it is of no use.
    #[inline]
    pub(crate) fn advance_for_good(&mut self, action: Action, memo: &mut MoveMemo) -> Result<()> {
        let index = self.index_of_action(action)?;
        if self.game().has_secrets() {
            return self.advance(StepKind::Move(index), None);
        }
        self.owned.with_dependent_mut(|game, m| {
            m.allow_undo(false);
            std::mem::swap(&mut m.move_memo, memo);
            let outcome = m.play_from(self.legal.outline(), index);
            let outcome = outcome.and_then(|()| m.outline(self.legal.renew()));
            std::mem::swap(&mut m.move_memo, memo);
            m.allow_undo(true);
            self.legal.number(game.numbering());
            Ok(outcome?)
        })
    }

    /// Takes back the last step, and says what it was.
    #[inline]
    pub(super) fn retreat(&mut self) -> Option<StepKind> {
        let Step { kind, past } = self.steps.pop()?;
        self.past = past;
        self.owned.with_dependent_mut(|_, m| {
            self.checkpoints.pop(m);
            if !self.legal.pop() && matches!(kind, StepKind::Move(_)) {
                // They have been listed here before, so this cannot fail.
                _ = m.outline(self.legal.renew());
            }
        });
        self.number_if_in_use();
        Some(kind)
    }

    /// Once anybody has asked for a game's actions, they are numbered in the buffer that is at hand.
    #[inline]
    pub(super) fn number_if_in_use(&mut self) {
        if let Some(numbering) = self.owned.borrow_owner().0.numbering.get() {
            self.legal.number(numbering);
        }
    }
}

/// For the layers above.
#[doc(hidden)]
impl Position {
    /// The position that `machine` is at.
    pub fn of_machine(game: &Game, machine: Machine) -> Result<Self> {
        Self::reached(game, machine.state, machine.chance, None, StepKind::Given)
    }

    /// The same for a machine at this position, but for whose turn it is. Secrets stay as they were.
    pub fn adjusted(&self, machine: Machine) -> Result<Self> {
        let past = self.past.clone();
        Self::reached(
            self.game(),
            machine.state,
            machine.chance,
            past,
            StepKind::Given,
        )
    }

    /// Where one of its moves leads, with another source for all that is drawn from now on.
    /// Only that move can be taken back.
    pub fn followed_by(&self, chosen: &Move, chance: Chance) -> Result<Self> {
        self.branch(self.index_of(chosen)?, chance, false)
    }

    /// The same with a given throw, whatever the limits of turns and moves.
    pub fn after(&self, chosen: &Move, throw: Throw) -> Result<Self> {
        self.branch(
            self.index_of(chosen)?,
            self.chance().clone().giving(throw),
            true,
        )
    }

    fn branch(&self, index: usize, chance: Chance, ignores_limits: bool) -> Result<Self> {
        let mut next = Self::unlisted(self.game(), self.state().clone(), chance, self.past.clone());
        next.owned
            .with_dependent_mut(|_, m| m.ignores_limits = ignores_limits);
        next.legal.copy_from(&self.legal);
        next.advance(StepKind::Move(index), None)?;
        Ok(next)
    }
}
